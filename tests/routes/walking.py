"""Sending requests to the league as it was, and reading what comes back."""

import html
import itertools
import re
from contextlib import contextmanager
from copy import deepcopy
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve

from tests.routes.scene import FAMILY_NAME, addresses
from vuk_league.hungarian.text import fold
from vuk_league.league.models import ApiToken

OWN_RECORDS = ("league_user", "league_apitoken", "league_job", "league_mailbox", "league_revision")
"""Anybody may sign up, edit their own account, ask for a mail about it, or opt out of letters.

The revision only says that somebody has held the lock.
"""


class Request(NamedTuple):
    method: str
    address: str
    body: str = ""


class Harvest(HTMLParser):
    """A page's search, its links with a query, and its forms as each button sends them."""

    def __init__(self, address, page):
        super().__init__()
        self.address, self.requests, self.form = address, set(), None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "a" and re.match(r"(/[^?]*)?\?", attrs.get("href", "")):
            self.requests.add(Request("GET", urljoin(self.address, attrs["href"])))
        elif tag == "input" and name == "q":
            self.requests.add(Request("GET", f"{self.address}?q=rejt"))
        elif tag == "form" and attrs.get("method") == "post":
            self.form = urljoin(self.address, attrs.get("action", "")), [], []
        elif self.form and tag == "button":
            self.form[2].append([(name, attrs.get("value") or "")] if name else [])
        elif self.form and name and name != "csrfmiddlewaretoken" and attrs.get("type") != "file":
            blank = "on" if attrs.get("type") == "checkbox" else ""
            # Their own words would come back in a refused form, and look like a leak.
            self.form[1].append((name, (attrs.get("value") or blank).replace(FAMILY_NAME, "Más")))

    def handle_endtag(self, tag):
        if tag == "form" and self.form:
            action, fields, buttons = self.form
            self.requests |= {Request("POST", action, urlencode(fields + b)) for b in buttons}
            self.form = None


def league_rows(club):
    """Of clubs, invitations and pupils, only this club's: a stranger may change their own."""
    models = apps.get_app_config("league").get_models(include_auto_created=True)
    tables = {model._meta.db_table: model._base_manager.order_by("pk") for model in models}
    for name in ("league_invitation", "league_pupil"):
        tables[name] = tables[name].filter(club__public_id=club)
    tables["league_club"] = tables["league_club"].filter(public_id=club)
    return {
        name: list(rows.values_list()) for name, rows in tables.items() if name not in OWN_RECORDS
    }


@contextmanager
def noting_writes(writes):
    def note(execute, sql, *rest):
        write = re.match(r'(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "(league_\w+)', sql)
        if write and write[1] not in OWN_RECORDS:
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield


class Walker:
    """Sends each request to the league as it was, and tells what came of it."""

    def __init__(self, user, club):
        self.client = Client(raise_request_exception=False, headers={"Accept-Language": "en"})
        if user:
            self.client.force_login(user)
            _token, secret = ApiToken.objects.create(user=user, name="walk")
            self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
        self.club, self.cookies = club, deepcopy(self.client.cookies)
        self.before = league_rows(club)

    def send(self, request):
        """The reply with its headers and cookies, and the harm: changed tables, or a crash."""
        self.client.cookies, writes = deepcopy(self.cookies), []
        with transaction.atomic(), noting_writes(writes):
            response = self.response = self.client.generic(
                *request, "application/x-www-form-urlencoded"
            )
            text = response.getvalue().decode(errors="ignore")
            after = league_rows(self.club) if writes else self.before
            transaction.set_rollback(True)
        changed = [table for table, rows in after.items() if rows != self.before[table]]
        crash = [repr(response.exc_info[1])] if response.exc_info else []
        return f"{response.headers} {response.cookies} {text}", changed + crash


def told(scene, request, reply):
    """The secrets in a reply, but for those that the request itself held."""
    reply, sent = fold(html.unescape(reply)), fold(f"{request.address} {request.body}")
    return [
        secret
        for secret in scene.secrets
        if (text := fold(secret)) in reply
        and text not in sent
        and re.search(rf"\b{re.escape(text)}\b", reply)
    ]


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def everywhere(scene):
    return list(dict.fromkeys(addresses(scene.arguments)))


def blind_requests(scene):
    """To every address, by every method that it may take."""
    named = urlencode({name: values[0] for name, values in scene.arguments.items()})
    requests = {
        request
        for address in everywhere(scene)
        for request in (
            Request("GET", address),
            Request("GET", f"{address}?{named}"),
            Request("POST", address, named),
        )
    }
    in_api = [address for address in everywhere(scene) if address.startswith("/api/")]
    requests |= {Request(*each) for each in itertools.product(["PUT", "PATCH", "DELETE"], in_api)}
    return requests
