"""While somebody else holds the write lock, or the database is full."""

import html
import re
from contextlib import contextmanager
from threading import Event

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.urls import reverse

from tests.api.calling import Caller, faults
from tests.at_once import at_once, elsewhere
from vuk_league.league import lock
from vuk_league.league.models import Player
from vuk_league.league.outages import TooManyWaiting

pytestmark = pytest.mark.django_db(transaction=True)

PUPIL = {"name": 'Szűcs "Örsi" Anna', "class_label": "8.a"}


@pytest.fixture(autouse=True)
def _short_wait(monkeypatch):
    monkeypatch.setattr(lock, "REQUEST_WAITS_SECONDS", 0.1)


def kept_fields(page):
    form = page[page.index('<form method="post">') :].split("</form>")[0]
    found = re.findall(r'name="(.*?)" value="(.*?)"', form)
    return {name: html.unescape(value) for name, value in found}


def test_form_is_told_that_the_site_is_busy_and_can_be_sent_again(desk, club, season):
    address = reverse("club:register_individual", args=[club.public_id])
    with elsewhere(lock.write_lock):
        reply = desk.post(address, PUPIL)
        by_script = desk.post(address, PUPIL, headers={"X-CSRFToken": "x"})
    assert (reply.status_code, "The site is busy" in reply.text) == (503, True)
    assert "The site is busy" in by_script.json()["message"]
    assert (kept_fields(reply.text), Player.objects.count()) == (PUPIL, 0)
    assert desk.post(address, kept_fields(reply.text)).status_code == 302
    assert Player.objects.count() == 1


def test_api_reads_while_a_write_is_told_to_come_back(organiser, anna):
    caller = Caller(organiser)
    with elsewhere(lock.write_lock):
        assert caller.get("clubs/").status_code == 200
        refused = caller.post("decisions/", {})
    assert (faults(refused, 503), refused["Retry-After"]) == ([("busy", None)], "10")


def test_waiting_requests_leave_threads_for_readers(season, monkeypatch):
    monkeypatch.setattr(lock, "REQUEST_WAITS_SECONDS", 60)
    one_is_turned_away = Event()

    def request(number):
        if number == 0:
            return one_is_turned_away.wait(60) and holder.__exit__(None, None, None)
        try:
            with lock.impatiently(), lock.write_lock():
                return "served"
        except TooManyWaiting:
            one_is_turned_away.set()
            return "turned away"

    holder = elsewhere(lock.write_lock)
    holder.__enter__()
    _releaser, *fates = at_once(request, range(lock.MAX_WAITING_REQUESTS + 2))
    assert sorted(fates) == ["served"] * lock.MAX_WAITING_REQUESTS + ["turned away"]


@pytest.fixture
def full_database(season, club):
    """SQLite can be given a largest size. PostgreSQL is made to raise its own error instead."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            grow = "INSERT INTO cache VALUES ('filler', zeroblob(100000000), '')"
            cursor.execute(
                f"CREATE TEMP TRIGGER fill BEFORE INSERT ON league_pupil BEGIN {grow}; END"
            )
            cursor.execute("PRAGMA max_page_count = 1")
        else:
            cursor.execute(
                "CREATE FUNCTION pg_temp.fill() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER fill BEFORE INSERT ON league_pupil EXECUTE FUNCTION pg_temp.fill()"
            )
    yield
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER fill" + " ON league_pupil" * (connection.vendor != "sqlite"))
    connection.close()


def test_save_without_room_says_so_is_logged_and_keeps_the_form(desk, club, full_database, caplog):
    reply = desk.post(reverse("club:register_individual", args=[club.public_id]), PUPIL)
    assert (reply.status_code, "no room to write" in reply.text) == (503, True)
    assert (kept_fields(reply.text), "for want of room" in caplog.text) == (PUPIL, True)


def test_session_that_cannot_be_saved_is_no_bad_request(client, organiser):
    client.force_login(organiser)

    @contextmanager
    def holding_sessions():
        with transaction.atomic():
            list(Session.objects.select_for_update())
            yield

    if connection.vendor == "postgresql":
        connection.cursor().execute("SET lock_timeout = 100")
    with elsewhere(holding_sessions):
        reply = client.post(reverse("new_api_token"), {"name": "Címkék"})
    connection.close()
    assert (reply.status_code, kept_fields(reply.text)) == (503, {"name": "Címkék"})
