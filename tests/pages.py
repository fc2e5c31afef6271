"""Asking for pages, and reading them."""

import re

from django.urls import reverse


def url(route, *parts):
    return reverse(route, args=[getattr(p, "public_id", getattr(p, "slug", p)) for p in parts])


def at(route, *args):
    return reverse(f"desk:{route}", args=["2026-27", *args])


def text(response):
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def markup(response):
    """The page with no white space but single spaces, and none that only lays its tags out."""
    return re.sub(r"(?<=>) | (?=[<>])", "", " ".join(response.text.split()))


def seen(response):
    """The fingerprint that a preview's page would send."""
    return re.search(r'name="seen" value="(\w+)"', response.text)[1]


def confirm(client, url, typed, **button):
    """Ask for the preview, and apply it."""
    return client.post(url, typed | button | {"seen": seen(client.post(url, typed))}, follow=True)
