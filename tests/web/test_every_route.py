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
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from tests.factories import (
    DAY,
    ClubFactory,
    UserFactory,
    make_individual,
    make_team,
    members,
    play,
    write,
)
from vuk_league.hungarian.text import fold
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import managers
from vuk_league.league.entry import proposals
from vuk_league.league.entry.rows import Line
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import ApiToken, Award, Batch, Job, Opponent, Settlement
from vuk_league.league.pupils import transfers
from vuk_league.league.registration import approval
from vuk_league.printing import orders

FAMILY_NAME = "Rejtőzködő"
LOG = "Játékosok: Egyik, Másik\n1. Egyik: köröl\n1. Másik: köröl\nVége: Egyik 25, Másik 25\n"
OWN_RECORDS = ("league_user", "league_apitoken", "league_job")
"""Anybody may sign up, edit their own account, or ask for a mail about it."""


class Request(NamedTuple):
    method: str
    address: str
    body: str = ""


class Scene(NamedTuple):
    arguments: dict
    secrets: list
    outsiders: dict
    outsiders_club: str


@pytest.fixture
def scene(season, club, teacher, organiser):
    """A club with one of everything, and no consent for anybody."""
    removed, stranger = UserFactory(), UserFactory()
    club.managers.add(removed)
    club.address = "7600 Mintafalva, Eldugott köz 1."
    club.save()
    strangers_club = ClubFactory(manager=stranger, school=club.school)
    rival = make_individual(season, "Idegen Ivó", club=strangers_club)
    alone = make_individual(season, f"{FAMILY_NAME} Aladár", club=club)
    four = [f"{FAMILY_NAME} {given}" for given in ("Bence", "Csenge", "Dorka", "Ernő")]
    team = make_team(season, "Sasok", club=club, names=four)
    in_team = members(team)
    refused, _pending = (
        make_individual(season, f"{FAMILY_NAME} {given}", club=club, approved=False)
        for given in ("Flóra", "Gergő")
    )
    approval.refuse(actor=SHELL, reason="Bizalmas indoklás.", players=[refused])
    for _ in range(4):
        row, _witness = play(alone, rival)
    write(in_team[0], alone)
    write(alone, in_team[0])
    log = submit_log(actor=SHELL, pupil=alone.pupil, text=LOG, seat=0, row=row)
    booklet = in_team[1].booklets.get()
    proposals.propose_rows(
        actor=removed,
        booklet=booklet,
        version=proposals.version_of(booklet, None),
        lines=[Line(1, DAY, 30, (Opponent(alone.pupil.code, 20),))],
        finished=False,
    )
    proposals.send_batch(actor=removed, club=club, season=season)
    (job,) = orders.order_booklets(actor=removed, season=season, club=club)
    jobs.attach_file(job, name="a.pdf", content=FAMILY_NAME.encode(), pupil_ids=[alone.pupil_id])
    Job.objects.filter(pk=job.pk).update(state="done")
    seen_by_removed = managers.invite(actor=removed, club=club)
    managers.remove_manager(actor=teacher, club=club, manager=removed)
    invitation = managers.invite(actor=teacher, club=club)
    transfer = transfers.offer_pupil(actor=teacher, pupil=alone.pupil)

    addressed = {
        "award": [Award.objects.get(pupil=alone.pupil)],
        "batch": [Batch.objects.get()],
        "club": [club],
        "invitation": [invitation],
        "job": [job],
        "log": [log],
        "organiser": [organiser],
        "player": [alone, in_team[0]],
        "pupil": [alone.pupil],
        "row": [row],
        "school": [club.school],
        "settlement": [Settlement.objects.create(season=season, kind="passed", row=row)],
        "team": [team],
        "user": [teacher],
    }
    arguments = {name: [each.public_id for each in found] for name, found in addressed.items()}
    arguments |= {
        "season": [season.slug],
        "serial": [booklet.serial],
        # The rival has written this code down, so it is no secret; it must unlock nothing.
        "code": [alone.pupil.code],
        "division": ["teams", "individuals", "schools"],
        "key": [*arguments["player"], fold(alone.pupil.alias).replace(" ", "-")],
        "token": [booklet.token, seen_by_removed.token, alone.pupil.public_id],
        "subject": ["players"],
        "file_format": ["csv"],
        "uidb36": [teacher.pk],
    }
    secrets = [FAMILY_NAME, "Bizalmas", "Eldugott", teacher.email, invitation.token, transfer.token]
    secrets += [player.pupil.token for player in (alone, *in_team)]
    # A team member's alias or code on any page would tie it to the team.
    secrets += [text for p in in_team for text in (p.pupil.alias, str(p.pupil.code))]
    outsiders = {"a visitor": None, "another teacher": stranger, "a removed teacher": removed}
    return Scene(arguments, secrets, outsiders, strangers_club.public_id)


def addresses(arguments, patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from addresses(arguments, entry.url_patterns, regex)
            continue
        template, names = normalize(regex)[0]
        assert set(names) <= set(arguments), f"Give the arguments of {template} their values."
        candidates = (
            template % dict(zip(names, values, strict=True))
            for values in itertools.product(*(arguments[name] for name in names))
        )
        fitting = [f"/{path}" for path in candidates if re.match(regex, path)]
        assert fitting, f"No value fits {template}."
        yield from fitting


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
    """Of invitations, only this club's: the stranger may invite colleagues to their own."""
    models = apps.get_app_config("league").get_models(include_auto_created=True)
    tables = {model._meta.db_table: model._base_manager.order_by("pk") for model in models}
    tables["league_invitation"] = tables["league_invitation"].filter(club__public_id=club)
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
    # The club's own pupils, teams and booklets, asked for under the stranger's club.
    smuggled = {
        request._replace(address=request.address.replace(club, scene.outsiders_club))
        for request in requests
        if club in request.address
    }
    faults = []
    for who, user in scene.outsiders.items():
        walker = Walker(user, club)
        for request in sorted(requests | smuggled if who == "another teacher" else requests):
            reply, harm = walker.send(request)
            if found := told(scene, request, reply) + harm:
                faults.append(f"{who}: {request.method} {request.address[:90]}: {found}")
    assert not faults, "\n".join(faults)
