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
