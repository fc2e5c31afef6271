"""Every route, asked for by those who must not see or change a club's pupils.

The routes come from the URL configuration, so a new one is walked too. If it has an argument of a
new name, the walk fails until `arguments` has a value for it. The links and forms that an
organiser finds on these pages are sent as well, because a guard can only be trusted on a request
that would otherwise work.
"""

import html
import itertools
import re
from contextlib import contextmanager
from copy import deepcopy
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from tests.pages import url
from tests.routes.scene import FAMILY_NAME, addresses
from vuk_league.hungarian.text import fold
from vuk_league.league.models import ApiToken, Booklet, Season
from vuk_league.printing import selection

OWN_RECORDS = ("league_user", "league_apitoken", "league_job")
"""Anybody may sign up, edit their own account, or ask for a mail about it."""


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
    """Of invitations and pupils, only this club's: a stranger may make links for their own."""
    models = apps.get_app_config("league").get_models(include_auto_created=True)
    tables = {model._meta.db_table: model._base_manager.order_by("pk") for model in models}
    for name in ("league_invitation", "league_pupil"):
        tables[name] = tables[name].filter(club__public_id=club)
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
            response = self.client.generic(*request, "application/x-www-form-urlencoded")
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


@pytest.mark.thorough
def test_no_route_shows_or_changes_a_clubs_pupils_for_an_outsider(scene, organiser):
    club = scene.arguments["club"][0]
    everywhere = list(dict.fromkeys(addresses(scene.arguments)))
    named = urlencode({name: values[0] for name, values in scene.arguments.items()})
    requests = {
        request
        for address in everywhere
        for request in (
            Request("GET", address),
            Request("GET", f"{address}?{named}"),
            Request("POST", address, named),
        )
    }
    in_api = [address for address in everywhere if address.startswith("/api/")]
    requests |= {Request(*each) for each in itertools.product(["PUT", "PATCH", "DELETE"], in_api)}

    # The same walk does find things when it is allowed to.
    insider, seen, harvest = Walker(organiser, club), set(), set()
    for address in everywhere:
        reply, _harm = insider.send(Request("GET", address))
        seen.update(told(scene, Request("GET", address), reply))
        harvest |= Harvest(address, reply).requests
    assert seen >= {FAMILY_NAME, "Bizalmas", "Eldugott"}
    assert FAMILY_NAME in insider.send(Request("GET", "/api/v1/players/"))[0]
    erasure = next(r for r in harvest if r.method == "POST" and r.address.endswith("/erase/"))
    assert "league_pupil" in insider.send(erasure)[1]

    requests |= harvest
    faults = []
    for who, user in scene.outsiders.items():
        walker = Walker(user, club)
        for request in sorted(requests | smuggled(requests, club, user)):
            reply, harm = walker.send(request)
            if found := told(scene, request, reply) + harm:
                faults.append(f"{who}: {request.method} {request.address[:90]}: {found}")
    assert not faults, "\n".join(faults)


def smuggled(requests, club, user):
    """The club's pupils, teams and booklets, asked for under an outsider's own club."""
    return {
        request._replace(address=request.address.replace(club, own.public_id))
        for own in (user.clubs.all() if user else ())
        for request in requests
        if club in request.address
    }


@pytest.mark.thorough
def test_no_page_of_a_former_club_names_the_child_who_has_left(scene):
    arguments = scene.former_arguments
    walker = Walker(scene.outsiders["a former teacher"], arguments["club"][0])
    requests = [
        Request("GET", f"{path}?code={arguments['code'][0]}") for path in addresses(arguments)
    ]
    replies = {request: walker.send(request)[0] for request in requests}
    assert any("Maradó Ida" in reply for reply in replies.values())
    assert [request for request, reply in replies.items() if told(scene, request, reply)] == []


@pytest.mark.parametrize("who", ["the teacher", "a former teacher", "another teacher"])
def test_pages_and_api_show_a_teacher_the_same_pupils_and_booklets(scene, teacher, who):
    user = scene.outsiders.get(who, teacher)
    club = user.clubs.get()
    get = Walker(user, club.public_id).client.get

    def in_api(resource):
        return get(f"/api/v1/{resource}/", {"club": club.public_id}).json()["results"]

    players, booklets = in_api("players"), {it["serial"] for it in in_api("booklets")}
    assert players
    assert {it["id"] for it in players} == {
        p.public_id for p in get(url("club:overview", club)).context["page"]
    }
    assert {it["pupil"]["id"] for it in players} == {
        p.public_id for p in get(url("club:consent", club)).context["page"]
    }
    assert booklets == {b.serial for b in get(url("club:results", club)).context["page"]}
    assert booklets == {
        b.serial for b in selection.latest_booklets(selection.players(Season.objects.get(), club))
    }
    for serial in Booklet.objects.values_list("serial", flat=True):
        doors = url("club:booklet", club, serial), f"/api/v1/booklets/{serial}/rows/"
        assert {get(door).status_code for door in doors} == {200 if serial in booklets else 404}
