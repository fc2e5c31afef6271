"""A table is drawn once for all its readers, and is never stale."""

import pytest
from django.test import Client

from tests.factories import play
from tests.pages import text
from vuk_league.league.access import SHELL
from vuk_league.league.privacy.consent import record_consent, withdraw_consent
from vuk_league.league.seasons import opening

PAGE = "/leaderboards/2026-27/individuals/"
SHARED = [PAGE, "/leaderboards/individuals.json", "/embed/individuals/"]
EVERY = [*SHARED, "/leaderboards/individuals.csv"]


@pytest.mark.parametrize("address", SHARED)
def test_unchanged_table_costs_one_query(client, anna, address, django_assert_num_queries):
    first = client.get(address)
    with django_assert_num_queries(1):
        again = Client().get(address)
    assert (again.content, again.headers, again.cookies) == (first.content, first.headers, {})
    assert anna.pupil.alias in again.text


@pytest.mark.parametrize("address", EVERY)
def test_withdrawn_consent_is_gone_from_the_next_reply(client, anna, address):
    record_consent(actor=SHELL, pupils=[anna.pupil])
    named = client.get(address)
    asking = {"If-None-Match": named["ETag"]}
    assert ("Minta Anna" in named.text, named["Cache-Control"]) == (True, "no-cache")
    assert client.get(address, headers=asking).status_code == 304
    withdraw_consent(actor=SHELL, pupils=[anna.pupil])
    reply = client.get(address, headers=asking)
    assert (reply.status_code, "Minta Anna" in reply.text) == (200, False)


def test_etag_outlasts_a_save_in_another_table(client, anna, bence):
    asking = {"If-None-Match": client.get("/leaderboards/2026-27/teams/")["ETag"]}
    play(anna, bence)
    assert client.get("/leaderboards/2026-27/teams/", headers=asking).status_code == 304


def test_each_language_and_each_account_gets_its_own_page(client, teacher, anna):
    pages = [text(client.get(PAGE, headers={"Accept-Language": it})) for it in ("en", "hu")]
    client.force_login(teacher)
    pages += [text(client.get(PAGE)), text(Client().get(PAGE))]
    assert ["Sign in" in page for page in pages] == [True, False, False, True]


def test_notice_for_one_visitor_is_not_shown_to_the_next(client, teacher, anna):
    client.force_login(teacher)
    client.post("/accounts/logout/")
    assert 'class="messages"' in client.get(PAGE).text
    assert 'class="messages"' not in Client().get(PAGE).text


def test_new_season_is_current_from_midnight(client, season, clock):
    opening.start_season(actor=SHELL, name="2027/28")
    assert client.get("/leaderboards/teams.json").json()["season"] == "2026/27"
    clock.move_to("2027-09-01")
    assert client.get("/leaderboards/teams.json").json()["season"] == "2027/28"


def test_visitor_needs_no_token_to_switch_language_but_an_account_does(teacher):
    client, asked = Client(enforce_csrf_checks=True), {"language": "hu", "next": PAGE}
    assert client.post("/language/", asked).cookies["django_language"].value == "hu"
    client.force_login(teacher)
    assert client.post("/language/", asked).status_code == 403
