"""Asking the site what a release was asked, and comparing the answers."""

import io
import json

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import transaction
from django.test import Client


def command(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=out)
    return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()


def organiser_client(release):
    """Signed in for the pages, and with the release's token for the API."""
    league = release.read("league")
    client = Client(headers={"Authorization": f"Bearer {league['api_token']}"})
    client.force_login(get_user_model().objects.get_by_natural_key(league["organiser"]["email"]))
    return client


def answers(release, questions):
    """A question is an address that gives JSON, or a command line."""
    client = organiser_client(release)
    return {
        it: json.loads(client.get(it, follow=True).getvalue())
        if it.startswith("/")
        else command(*it.split())
        for it in questions
    }


def status_of(client, path):
    """At the end of any redirects. Whatever the visit changes is taken back."""
    with transaction.atomic():
        status = client.get(path, follow=True).status_code
        transaction.set_rollback(True)
    return status


def differences(then, now, place=""):
    """An object may have gained keys. All else must be as it was."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [
            difference
            for key, value in then.items()
            for difference in (
                differences(value, now[key], f"{place} {key}")
                if key in now
                else [f"{place} {key}: is gone"]
            )
        ]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return differences(dict(enumerate(then)), dict(enumerate(now)), place)
    return [] if then == now else [f"{place}: was {then!r}, is {now!r}"]
