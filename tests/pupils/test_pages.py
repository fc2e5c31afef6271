import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import (
    ClubFactory,
    make_individual,
    make_team,
    members,
    play,
    write,
)
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in, imprints
from vuk_league.league.models import Player, Pupil
from vuk_league.league.privacy import consent
from vuk_league.league.pupils import transfers
from vuk_league.league.registration import approval


@pytest.fixture
def client(client, teacher):
    client.force_login(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def shown(response):
    return [line.player.pupil.name for line in response.context["lines"]]


def test_overview_before_the_first_season_says_so(client, club):
    assert "No season has been opened yet" in client.get(url("club:overview", club)).text


def test_overview_answers_the_teachers_questions(client, club, season):
    winner = make_individual(season, "Minta Anna", club=club)
    loser = make_individual(season, "Minta Bence", club=club)
    refused = make_individual(season, "Minta Csaba", club=club, approved=False)
    make_team(season, "<b>Sasok</b>", club=club, approved=False)
    approval.refuse(actor=SHELL, reason="Ez a tanuló már nevezett.", players=[refused])
    imprints.mark_printed([loser.booklets.get().pk])
    for _ in range(4):
        write(winner, loser)
    check_in.receive_booklet(actor=SHELL, booklet=winner.booklets.get())

    response = client.get(url("club:overview", club))

    assert "Ez a tanuló már nevezett." in response.text
    assert "&lt;b&gt;Sasok&lt;/b&gt;" in response.text
    assert "<strong>12</strong>" in response.text
    assert "1. szintkártya" in response.text
    assert "One pupil needs a new booklet" in response.text
    assert "4 pupils wait for the organiser" in response.text
    groups = {
        "bookless": "Anna",
        "arrived": "Anna",
        "cards": "Anna",
        "out": "Bence",
        "refused": "Csaba",
    }
    for group, name in groups.items():
        assert shown(client.get(url("club:overview", club), {"show": group})) == [f"Minta {name}"]


def test_lists_are_in_hungarian_order_and_searched_without_accents(client, club, season):
    for name in ["Csaba", "Cukor", "Ödön", "Oszkár", "Zsófi", "Zoltán", "Szűcs Örsi"]:
        make_individual(season, name, club=club, approved=False)
    in_order = ["Cukor", "Csaba", "Oszkár", "Ödön", "Szűcs Örsi", "Zoltán", "Zsófi"]
    assert shown(client.get(url("club:overview", club))) == in_order
    assert [p.name for p in client.get(url("club:consent", club)).context["page"]] == in_order
    assert shown(client.get(url("club:overview", club), {"q": "orsi szucs"})) == ["Szűcs Örsi"]


def test_pages_make_as_many_queries_for_many_rows_as_for_few(client, club, season):
    hero = make_individual(season, club=club)
    routes = [url(r, club) for r in ("club:overview", "club:consent", "club:consent_forms")]
    routes.append(url("club:pupil", club, hero.pupil))

    def grow_and_count(teams):
        for _ in range(teams):
            for member in members(make_team(season, club=club))[:2]:
                play(hero, member)
        counts = []
        for route in routes:
            with CaptureQueriesContext(connection) as queries:
                client.get(route)
            counts.append(len(queries))
        return counts

    assert grow_and_count(1) == grow_and_count(3)


def test_pupils_page_names_only_the_opponents_whom_the_club_may_know(client, club, season):
    own = make_individual(season, club=club)
    classmate = make_individual(season, "Saját Sára", club=club)
    public, private = make_individual(season, "Nyílt Nóra"), make_individual(season, "Titkos Tas")
    consent.record_consent(actor=SHELL, pupils=[public.pupil])
    for opponent in (classmate, public, private):
        play(opponent, own, 30, 20)

    page = client.get(url("club:pupil", club, own.pupil)).text

    assert re.search(r"<strong\s*>20</strong>&nbsp;:&nbsp;30", page)
    assert "Saját Sára" in page
    assert "Nyílt Nóra" in page
    assert str(private.pupil.code) in page
    assert "Titkos" not in page
    assert private.pupil.alias not in page


def test_a_refused_correction_keeps_what_was_typed(client, club, season):
    pupil = members(make_team(season, club=club))[0].pupil
    address = url("club:pupil", club, pupil)
    page = client.post(address, {"name": "Javított Név", "class_label": "8.a"}).text
    assert "Replace Javított Név in the team first" in page
    assert 'value="Javított Név"' in page
    assert not Pupil.objects.filter(name="Javított Név").exists()
    client.post(address, {"name": "Javított Név", "class_label": "6.b"})
    assert Player.objects.get(pupil__name="Javított Név").grade == 6


def test_a_revoked_link_is_replaced(client, club, season):
    pupil = make_individual(season, club=club).pupil
    page = client.post(url("club:renew_link", club, pupil), follow=True).text
    assert pupil.token not in page
    assert Pupil.objects.get().token in page


def test_a_pupil_is_received_only_into_ones_own_club(client, club, season):
    pupil = make_individual(season).pupil
    link = reverse(
        "club:receive_pupil", args=[transfers.offer_pupil(actor=SHELL, pupil=pupil).token]
    )
    assert pupil.name in client.get(link).text
    assert client.post(link, {"club": ClubFactory().public_id}).status_code == 404
    assert pupil.name in client.post(link, {"club": club.public_id}, follow=True).text
    assert client.get(link).url == url("club:pupil", club, pupil)


def test_booklets_are_not_asked_back_before_one_is_printed(client, club, season):
    player = make_individual(season, club=club)
    season.deadlines.get_or_create(due_on=season.ends_on)
    assert "Post the booklets back" not in client.get(f"/clubs/{club.public_id}/").text
    imprints.mark_printed([player.booklets.get().pk])
    assert "Post the booklets back" in client.get(f"/clubs/{club.public_id}/").text


def test_a_nul_in_the_query_never_reaches_the_database(client, club, season):
    def refuse_nul(execute, sql, params, *rest):
        assert not any("\0" in str(value) for value in params or ()), "PostgreSQL refuses it"
        return execute(sql, params, *rest)

    asked = "?season= ?q= register/?season= consent/?q= consent/forms/?pupil="
    with connection.execute_wrapper(refuse_nul):
        for page in [*asked.split(), "print/?season=", "print/?team=", "print/?player="]:
            assert client.get(f"/clubs/{club.public_id}/{page}a%00b").status_code in (200, 404)
