import re
from datetime import timedelta

import pypdfium2
import pytest
from django.test import Client
from django.utils import timezone

from tests.events.tournaments import (
    byes_of,
    finish,
    make_field,
    make_tournament,
    pair,
    seat,
    tables_of,
)
from tests.factories import DAY, UserFactory, give_result, make_individual, make_team, members
from tests.pages import at, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.events.helper_links import open_helper_link, revoke_helper_link
from vuk_league.league.events.progress import Progress
from vuk_league.league.models import Event, Pupil, Round, Row
from vuk_league.league.privacy.erasure import erase_pupils

NAMES = ["Álmos", "Bori", "Csaba", "Dóra", "Elek"]


@pytest.fixture
def codes(season, club):
    codes = make_field(season, club, 5)
    for code, name in zip(codes, NAMES, strict=True):
        pupil = Pupil.objects.get(code=code)
        pupil.name = f"Minta {name}"
        pupil.save()
    return codes


@pytest.fixture
def event(season, club, codes):
    return make_tournament(season, club, codes, name="Őszi <kupa>")


@pytest.fixture
def host(client, teacher, clock):
    client.force_login(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def page_of(event, name, *parts):
    return url(f"tournament:{name}", event, *parts)


def press(client, event, do, *, stamp=None, **fields):
    seated = Progress(event).rounds[-1]
    fields |= {"do": do, "stamp": stamp or seated.stamp}
    return client.post(page_of(event, "change_round", seated.round.number), fields, follow=True)


def pdf_pages(response):
    document = pypdfium2.PdfDocument(response.getvalue())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def new(**fields):
    usual = {"name": "Kupa", "played_on": DAY, "format": "swiss", "table_size": 2}
    return usual | {"round_minutes": 30} | fields


def test_ticking_who_came_gives_a_draft_of_the_first_round(host, club, codes):
    start = url("club:new_tournament", club)
    advice = host.post(start, new(players=codes), headers={"HX-Request": "true"})
    assert text(advice) == "5 players: 3 rounds, about 90 minutes. You can stop sooner."
    assert not Event.objects.exists()
    refused = host.post(start, new(players=codes[:2], played_on="2020-01-01"))
    assert "is not in the 2026/27 season" in text(refused)
    assert len(re.findall(r'name="players"\s+value="\d+"\s+checked', refused.text)) == 2
    assert "Round 1 of 3 draft" in text(host.post(start, new(players=codes), follow=True))


def test_the_organiser_pastes_codes_and_searches_for_more(desk, anna, bence, codes):
    pasted = f"{codes[0]}, {str(codes[1])[:3]} {str(codes[1])[3:]}\n{anna.pupil.code}"
    assert "“x” is not a player code" in text(desk.post(at("new_tournament"), new(players="x")))
    desk.post(at("new_tournament"), new(players=pasted))
    event = Event.objects.get(club=None)
    assert event.participants.count() == 3
    assert "Minta Bence" in text(desk.get(page_of(event, "players"), {"q": "bence"}))
    page = desk.post(page_of(event, "players"), {"players": [bence.pupil.code, ""]}, follow=True)
    assert "Tap a name to find them one: Minta Bence" in text(page)
    assert "Kupa" in text(desk.get(at("tournaments")))


def test_a_button_of_a_stale_page_changes_nothing(host, event, codes):
    round = seat(event, codes[:2], codes[2:4])
    swap = {"stamp": Progress(event).rounds[0].stamp, "player": codes[0], "other": codes[2]}
    press(host, event, "swap", **swap)
    assert "have changed since" in text(press(host, event, "swap", **swap))
    assert tables_of(round)[0] == [codes[2], codes[1]]
    press(host, event, "undo")
    assert not Round.objects.exists()


def test_seating_by_hand_keeps_the_tables_numbers_and_names_a_lonely_player(host, event, codes):
    a, b, c, d, _e = codes
    typed = {f"table_{a}": 7, f"table_{b}": 7, f"bye_{c}": "on"}
    address = page_of(event, "by_hand", 1)
    refused = host.post(address, typed | {f"table_{d}": 2})
    assert "Minta Dóra A table has 2 to 6 players." in text(refused)
    host.post(address, typed)
    round = Round.objects.get(tables__number=7, shown_at=None)
    assert (tables_of(round), byes_of(round)) == ([[a, b]], [c])


def test_a_second_phone_sees_the_firsts_result_before_it_can_overwrite_it(host, event, codes):
    table = seat(event, codes[:2]).tables.get()
    address, typed = page_of(event, "table", table), {"land_0": 10, "land_1": 40}
    give_result(table, 30, 20)
    overtaken = host.post(address, typed | {"version": 0})
    assert "your figures are right. 30 Minta Álmos 20 Minta Bori" in text(overtaken)
    assert Row.objects.get(pupil__code=codes[0]).land == 30
    for _twice in range(2):
        assert host.post(address, typed | {"version": overtaken.context["version"]}).url
    assert Row.objects.get(pupil__code=codes[0]).land == 10
    host.post(address, {"clear": "", "version": 2})
    assert not Row.objects.exists()


def test_a_helper_sees_the_running_tables_and_no_more(teacher, event, codes):
    past = finish(seat(event, codes[:2])).tables.get()
    table = seat(event, codes[2:4]).tables.get()
    seat(event, [codes[0], codes[4]], draft=True)
    token, phone = open_helper_link(actor=teacher, event=event).token, Client()
    pages = phone.get(url("helper:home", token)).text
    pages += phone.get(url("helper:table", token, table)).text
    pages += phone.get(url("helper:table", token, past), follow=True).text
    assert [name for name in NAMES if name in pages] == ["Csaba", "Dóra"]
    assert not any(str(secret) in pages for secret in [*codes, event.public_id, event.club.school])
    typed = {"version": 0, "land_0": 30, "land_1": 20}
    phone.post(url("helper:table", token, table), typed)
    assert table.rows.count() == 2
    revoke_helper_link(actor=teacher, event=event)
    assert phone.get(url("helper:home", token)).status_code == 404


def test_the_projector_follows_the_tournament_but_never_shows_a_draft(host, event, codes):
    def wall(**headers):
        return host.get(page_of(event, "projector"), headers=headers)

    round = seat(event, [codes[1], codes[0]], byes=[codes[2]], draft=True)
    assert "Minta" not in wall().text
    press(host, event, "show")
    shown = wall()
    assert "1 Minta Álmos Minta Bori 1 Minta Bori goes first Minta Álmos – Minta Cs" in text(shown)
    assert "Őszi &lt;kupa&gt;" in shown.text
    stamp = {"X-Stamp": shown.context["progress"].stamp}
    assert wall(**stamp).status_code == 204
    finish(round)
    assert "Standings 1 Minta Bori 3 2 Minta Csaba 3 3 Minta Álmos 1" in text(wall(**stamp))


def test_nobody_has_a_rank_or_a_medal_before_their_first_result(host, event, codes):
    give_result(seat(event, codes[:2], codes[2:4]).tables.first(), 30, 20)
    for page in ("projector", "standings"):
        shown = re.findall(r'class="rank[^>]*>\s*(\S)', host.get(page_of(event, page)).text)
        assert shown == ["1", "2", "–", "–", "–"]


def test_one_tap_brings_a_tournament_forward_to_today(host, season, club, codes):
    today = timezone.localdate()
    event = make_tournament(season, club, codes, played_on=today + timedelta(7), planned_rounds=2)
    pair(event)
    assert "We are playing today" in text(host.get(page_of(event, "home")))
    page = host.post(page_of(event, "settings"), {"today": ""}, follow=True)
    assert "We are playing today" not in text(page)
    event.refresh_from_db()
    assert (event.played_on, event.name, event.planned_rounds) == (today, "Őszi kupa", 2)


def test_namesakes_are_told_apart_by_their_codes(season, club):
    twins = [make_individual(season, "Minta Anna", club=club) for _ in range(2)]
    event = make_tournament(season, club, [player.pupil.code for player in twins])
    names = [each.name for each in Progress(event).competitors.values()]
    assert names == [f"Minta Anna ({player.pupil.code})" for player in twins]


def test_another_teacher_finds_no_tournament(client, event):
    client.force_login(UserFactory())
    assert client.get(page_of(event, "home")).status_code == 404


def test_one_pdf_has_the_pairings_by_name_and_a_slip_for_each_table(host, event, codes):
    seat(event, [codes[3], codes[0]], codes[1:3], byes=codes[4:])
    pairings, slips = pdf_pages(host.get(page_of(event, "slips", 1)))
    assert "Minta Álmos 1 Minta Dóra Minta Bori 2 goes first Minta Csaba" in pairings
    assert "Minta Elek – bye" in pairings
    assert f"Minta Dóra {codes[3]} Minta Álmos {codes[0]}" in slips
    assert slips.count("Őszi <kupa> · Round 1") == 2


@pytest.mark.thorough
@pytest.mark.parametrize(("size", "sheets"), [(2, 3), (3, 2), (4, 2), (5, 2), (6, 2)])
def test_the_slips_of_every_size_of_table_fit_their_sheets(host, season, club, size, sheets):
    codes = make_field(season, club, 24)
    event = make_tournament(season, club, codes, table_size=size)
    pair(event)
    _pairings, *slips = pdf_pages(host.get(page_of(event, "slips", 1)))
    assert len(slips) == sheets
    assert all(str(code) in " ".join(slips) for code in codes)


@pytest.mark.thorough
def test_a_certificate_has_no_code_for_a_name(host, event, codes):
    finish(seat(event, codes[:2]))
    erase_pupils(actor=SHELL, pupils=[Pupil.objects.get(code=codes[0])])
    first, second = pdf_pages(host.get(page_of(event, "certificates")))
    assert "Place 1" in first
    assert str(codes[0]) not in first
    assert "Minta Bori" in second


def test_certificates_name_the_event_for_the_first_three_players_and_teams(host, season, club):
    teams = [make_team(season, name, club=club) for name in ("Sasok", "Baglyok")]
    event = make_tournament(season, club, [p.pupil.code for team in teams for p in members(team)])
    address = page_of(event, "certificates")
    assert "once there are results" in text(host.get(address, follow=True))
    for table, land in zip(pair(event).tables.all(), (50, 45, 40, 35), strict=True):
        give_result(table, land, 50 - land)
    pages = pdf_pages(host.get(address))
    assert all("Őszi kupa" in page for page in pages)
    assert [re.search("(Team place|Place) .", page)[0] for page in pages[:4]] == [
        *("Place 1", "Place 2", "Place 3", "Team place 1")
    ]
    assert len(pages) == 3 + 8
    assert sum("Well played" in p for p in pdf_pages(host.get(address, {"everybody": ""}))) == 5
