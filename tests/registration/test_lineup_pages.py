from datetime import date

import pytest

from tests.factories import (
    make_individual,
    make_team,
    members,
)
from tests.pages import url
from vuk_league.hungarian.classes import next_class
from vuk_league.league.access import SHELL
from vuk_league.league.models import Team
from vuk_league.league.pupils.corrections import correct_pupil
from vuk_league.league.registration import approval
from vuk_league.league.seasons import opening


@pytest.fixture
def client(client, teacher):
    client.force_login(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.mark.parametrize(
    ("stored", "written", "is_asked"),
    [("Sipos Ákos", "ákos sipos", False), ("Sipos Akos", "Sipos Ákos", True)],
)
def test_substitutes_name_changes_as_on_a_list_and_never_unasked(
    client, club, season, stored, written, is_asked
):
    last = opening.start_season(actor=SHELL, name="2025/26")
    returning = members(make_team(last, "Régiek", club=club))[0]
    correct_pupil(actor=SHELL, pupil=(pupil := returning.pupil), name=stored)
    team = make_team(season, "Sasok", club=club)
    label = next_class(returning.class_label).label
    change = {"leaving": members(team)[0].public_id, "name": written, "class_label": label}
    change["on"] = "2026-10-01"
    page = client.post(url("club:substitute", club, team), change)
    assert ("The name will change" in page.text) == is_asked
    if is_asked:
        client.post(url("club:substitute", club, team), change | {"answer": pupil.public_id})
    assert season.players.get(pupil=pupil).pupil.name == "Sipos Ákos"


def test_a_refused_team_is_mended_and_sent_again(client, club, season):
    team = make_team(season, "Csúnya", club=club, approved=False)
    approval.refuse(actor=SHELL, reason="Más nevet kérünk.", teams=[team])
    assert "Más nevet kérünk." in client.get(url("club:team", club, team)).text
    client.post(url("club:team", club, team), {"team": "Szép"})
    change = {"leaving": members(team)[0].public_id, "name": "Új Ubul", "class_label": "5.b"}
    client.post(url("club:substitute", club, team), change)
    client.post(url("club:resubmit_team", club, team))
    admitted = approval.approve(actor=SHELL, teams=[Team.objects.get(name="Szép")])
    assert len(admitted) == 4
    assert "Új Ubul" in {player.pupil.name for player in admitted}


@pytest.mark.parametrize("kind", ["player", "team"])
def test_withdrawing_and_returning(client, club, season, kind):
    entry = (make_team if kind == "team" else make_individual)(season, club=club)
    parts = [entry] if kind == "team" else [entry.pupil, season]
    for step, admission in (("withdraw", "withdrawn"), ("reinstate", "approved")):
        client.post(url(f"club:{step}_{kind}", club, *parts), follow=True)
        entry.refresh_from_db()
        assert entry.admission == admission


def test_moving_up_shows_a_newly_short_team_before_it_registers(client, club, season, clock):
    make_team(season, "Sasok", club=club)
    leaver = members(make_team(season, "Rókák", club=club))[0].pupil
    clock.move_to(date(2027, 9, 5))
    client.force_login(club.managers.get())
    new = opening.start_season(actor=SHELL, name="2027/28")
    address = url("club:move_up", club, new)
    assert address in client.get(url("club:overview", club)).text
    form = {"confirm": "", f"step-{leaver.public_id}": "leave"}

    response = client.post(address, form | {"seen": client.get(address).context["seen"]})
    assert "<strong>Rókák</strong> (3/4)" in response.text
    assert not new.players.exists()

    page = client.post(address, form | {"seen": response.context["seen"]}, follow=True).text
    assert "7 pupils are registered" in page
