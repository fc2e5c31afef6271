import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.api.calling import Caller
from tests.factories import DAY, make_individual, make_team, members, record, send
from tests.pages import at, text, url
from tests.review.cheating import case_of, clear, invent, record_day, suspected
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Suspicion
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import settling
from vuk_league.league.review.inquiries import answer_inquiry, ask_about_club, ask_club
from vuk_league.league.seasons import closing


def test_suspect_comes_first_in_review_with_reasons_and_rows_and_is_counted_on_today(
    desk, season, anna, bence
):
    record(bence, make_individual(season, approved=False), wins=1)
    invent(anna, bence, wins=20, a_day=20)
    page = text(desk.get(at("review")))
    assert re.search("Suspicious player Minta Anna .* 20 games on one day.* Held", page)
    assert "50 : 0 Minta Bence" in page
    assert "20 wins out of the 20 games that no witness confirms. Not one game has a" in page
    assert "3 cards of this player wait" in page
    assert "1 suspicious player or club to look at" in text(desk.get("/desk/"))


def test_clubs_case_shows_its_fullest_days(desk, anna, bence):
    record_day(anna, bence, 16)
    page = text(desk.get(at("review"), {"only": "suspect-club"}))
    assert "On one day the club recorded 16 games for each pupil who came." in page
    assert "2 pupils, 16 games each" in page


def test_clubs_case_leads_to_those_who_played_on_its_days(desk, season, anna, bence):
    bystander = make_individual(season, club=anna.club)
    record_day(anna, bence, 16)
    record_day(anna, bystander, 1, on=DAY + timedelta(1))
    page = desk.get(at("review"), {"only": "suspect-club"})
    assert re.search("Who played on these days .2.* Minta Anna .* 16 games", text(page))
    linked = {p for p in (anna, bence, bystander) if url("desk:player_rows", p) in page.text}
    assert linked == {anna, bence}
    assert at("ask_about_club", anna.club.public_id) in page.text


def test_case_shows_its_own_last_question_and_the_answer(desk, season, anna, bence):
    def case(only):
        return text(desk.get(at("review"), {"only": only}))

    record_day(anna, bence, 16)
    invent(anna, bence, a_day=20)
    ask_club(actor=SHELL, entry=anna, question="Ki írta a füzetet?")
    of_club = ask_about_club(actor=SHELL, season=season, club=anna.club, question="Tábor volt?")
    answer_inquiry(actor=SHELL, inquiry=of_club, answer="Egész napos.")
    assert re.search("Ki írta a füzetet.* no answer yet", case("suspect"))
    assert "Tábor volt?" not in case("suspect")
    assert re.search("Tábor volt.* Egész napos", case("suspect-club"))
    assert "Ki írta" not in case("suspect-club")


def test_review_makes_as_many_queries_for_one_suspect_as_for_three(desk, season):
    def queries(suspects):
        for _ in range(suspects):
            invent(make_individual(season), make_individual(season), wins=15)
        with CaptureQueriesContext(connection) as made:
            page = desk.get(at("review"))
        return len(made), len(page.context["cases"])

    few, _cases = queries(1)
    assert queries(2) == (few, 3)


def test_clearing_holds_until_the_games_in_question_grow_by_half(desk, anna, bence):
    invent(anna, bence, wins=20)
    clear(anna)
    invent(anna, bence, wins=29)
    assert suspected() == {}
    assert not Award.objects.on_hold().exists()
    invent(anna, bence, wins=30)
    assert "but the facts have changed much since" in text(desk.get(at("review")))


def test_clearing_outlasts_typing_the_booklet_afresh(anna, bence):
    invent(anna, bence)
    clear(anna)
    invent(anna, bence, wins=0)
    invent(anna, bence)
    assert suspected() == {}


def test_stale_tab_clears_only_what_it_showed(anna, bence):
    invent(anna, bence, wins=16)
    stale = case_of(anna)
    invent(anna, bence, wins=24)
    with pytest.raises(Refusal, match="has changed since you opened it"):
        clear(anna, stale)
    invent(anna, bence, wins=23)
    clear(anna, stale)
    with pytest.raises(Refusal, match="settled meanwhile"):
        clear(anna, stale)
    invent(anna, bence, wins=24)
    assert anna in suspected()


def test_clearing_is_for_organisers_and_refuses_a_garbled_form(desk, anna, bence, teacher):
    invent(anna, bence)
    with pytest.raises(PermissionDenied):
        clear(anna, actor=teacher)
    form = {"subject": "suspicion", "key": case_of(anna).key, "seen": "x", "choice": "clear"}
    assert "Look at it again" in desk.post(at("settle"), form, follow=True).text
    assert anna in suspected()


def test_clearing_is_made_and_undone_on_the_pages_even_in_a_closed_season(
    desk, season, anna, bence
):
    invent(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    case = desk.get(at("review")).context["cases"][0]
    desk.post(
        at("settle"),
        {"subject": "suspicion", "key": case.key, "seen": case.seen, "choice": "clear"},
    )
    assert suspected() == {}
    (undo,) = re.findall(r'action="([^"]+/undo/[^"]+)"', desk.get(at("cleared")).text)
    assert "Undone. Minta Anna: suspicion cleared" in desk.post(undo, follow=True).text
    assert anna in suspected()
    assert "undone already" in desk.post(undo, follow=True).text


def test_closed_season_lists_a_suspect_only_while_a_card_waits(desk, season, anna, bence):
    invent(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    assert "1 suspicious player" in text(desk.get("/desk/"))
    clearing = clear(anna)
    send(anna)
    settling.undo_resolution(actor=SHELL, resolution=clearing)
    assert "suspicious player" not in text(desk.get("/desk/"))


def test_closing_lists_suspects_in_national_county_and_team_places(desk, season, anna, bence):
    team = make_team(season, "Sasok", names=["Minta Csenge", None, None, None])
    invent(anna, bence)
    invent(members(team)[0], bence, wins=16)
    page = text(desk.get(at("close")))
    assert re.search("Suspects in prize places.* Minta Anna .* Place 1 · Baranya", page)
    assert "Place 1 · the whole country Place 1 · Baranya" in page
    assert re.search("Minta Csenge .* Place 1 · the whole country · Sasok", page)
    assert "Suspects hold prize places" in desk.post(at("close"), follow=True).text


def test_erased_suspect_stays_a_case_under_the_alias(desk, anna, bence):
    invent(anna, bence)
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    page = text(desk.get(at("review")))
    assert f"Suspicious player {anna.pupil.alias}" in page
    assert "Minta Anna" not in page


def test_nothing_that_the_child_her_teacher_or_the_public_gets_tells_of_a_suspicion(
    client, season, club, teacher, bence
):
    anna = make_individual(season, club=club)
    invent(anna, bence)
    client.force_login(teacher)
    caller = Caller(teacher)
    addresses = [
        url("own:home", anna.pupil.token),
        url("club:overview", club),
        url("club:pupil", club, anna.pupil),
        "/leaderboards/2026-27/individuals/",
    ]

    def everything():
        pages = [client.get(address) for address in addresses]
        assert {page.status_code for page in pages} == {200}
        export = pupil_data(actor=teacher, pupil=anna.pupil)
        return [*map(text, pages), caller.results("awards/"), export]

    under_suspicion = everything()
    assert Suspicion.objects.all().delete()[0] == 1
    assert everything() == under_suspicion
