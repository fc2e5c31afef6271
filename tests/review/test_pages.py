import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import make_individual, make_team, members, play, write
from tests.gamelogs.sample_logs import VALID
from tests.pages import markup
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Membership, Row
from vuk_league.league.seasons import closing


@pytest.fixture(autouse=True)
def _at_the_desk(client, organiser):
    client.force_login(organiser)


def settle(client, season, case, choice, **more):
    fields = {"subject": case.subject, "key": case.key, "seen": case.seen, "choice": choice}
    url = reverse("desk:settle", args=[season.slug])
    return client.post(url, fields | more, follow=True)


def test_queue_makes_as_many_queries_for_two_cases_as_for_six(client, season):
    def queries(pairs):
        for _ in range(pairs):
            one, other = make_individual(season), make_individual(season)
            write(one, other), write(other, one), write(one, codes.new_player_codes(1)[0])
        with CaptureQueriesContext(connection) as made:
            page = client.get(reverse("desk:review", args=[season.slug]))
        return len(made), len(page.context["cases"])

    few, _cases = queries(1)
    assert queries(2) == (few, 6)


def test_confirmed_game_is_shown_the_right_way_round_on_both_pages(client, anna, bence):
    play(anna, bence, 50, 0)
    for player, score in ((anna, "50 : 0"), (bence, "0 : 50")):
        assert f">{score}<" in markup(
            client.get(reverse("desk:player_rows", args=[player.public_id]))
        )


def test_teams_figures_lead_to_the_rows_played_while_in_it(client, season, anna):
    team = make_team(season)
    leaver = members(team)[0]
    Membership.objects.filter(player=leaver).update(left_on=date(2026, 11, 1))
    won, _lost = write(leaver, anna), write(leaver, anna, 0, 50)
    write(leaver, anna, on=date(2026, 11, 1))
    url = reverse("desk:team_rows", args=[team.public_id])
    page = client.get(url).context
    assert page["total"] == page["standing"].points == 4
    assert [found[0].row for found in client.get(url, {"show": "wins"}).context["rows"]] == [won]


def test_row_without_a_booklet_is_corrected_and_decided_on_its_page(
    client, organiser, season, anna, bence
):
    row = write(anna, bence, 30, 20)
    Row.objects.update(booklet=None)
    url = reverse("desk:row", args=[row.public_id])
    fields = {"played_on": "2026-10-06", "land": 31, "code0": bence.pupil.code, "land0": 19}
    page = client.post(url, fields | {"version": 1}, follow=True)
    assert all(text in markup(page) for text in ("31 : 19", "30 : 20", organiser.name))
    page = settle(client, season, page.context["case"], "void", row=row.public_id)
    assert "could not be verified" in page.text
    assert "in force" in page.text


def test_log_that_contradicts_its_row_is_a_case(client, season, anna, bence):
    row = write(anna, bence, 1, 2)
    submit_log(actor=SHELL, pupil=anna.pupil, text=VALID, seat=0, row=row)
    page = client.get(reverse("desk:review", args=[season.slug]))
    assert "but the booklet says 1 : 2" in page.text
    page = settle(client, season, *page.context["cases"], "pass")
    assert page.context["cases"] == []
    undo = reverse("desk:undo", args=[season.slug, page.context["recent"][0].public_id])
    assert len(client.post(undo, follow=True).context["cases"]) == 1


def test_late_row_of_a_closed_season_can_be_found_without_reopening_it(client, season, anna, bence):
    closing.close_season(actor=SHELL, season=season)
    row = write(anna, bence)
    queue = reverse("desk:review", args=[season.slug]) + "?only=waiting"
    assert queue in client.get(reverse("desk:reopen", args=[season.slug])).text
    page = client.get(queue).text
    assert "Correct the date" in page
    assert reverse("desk:booklet", args=[row.booklet.serial]) + "?row=1" in page


def test_nul_in_a_posted_id_finds_nothing(client, season, anna, bence):
    write(anna, bence), write(bence, anna)
    [case] = client.get(reverse("desk:review", args=[season.slug])).context["cases"]
    resolution = settle(client, season, case, "void").context["recent"][0]
    undo = reverse("desk:undo", args=[season.slug, resolution.public_id])
    assert client.post(undo, {"row": "a\0b"}).url == reverse("desk:review", args=[season.slug])
    packed = client.post(reverse("desk:pack", args=[season.slug]), {"awards": "a\0b"}, follow=True)
    assert "left as it is" in packed.text


def test_identical_results_are_offered_once(desk, season, anna, bence):
    play(anna, bence, 40, 20)
    page = desk.get(reverse("desk:review", args=[season.slug])).text
    assert (page.count('value="stand:'), "The result is right" in page) == (1, True)


def test_undoing_an_earlier_decision_keeps_the_kind_of_cases_on_show(desk, season, anna, bence):
    write(anna, bence), write(bence, anna)
    doubted = reverse("desk:review", args=[season.slug], query={"only": "doubted"})
    settle(desk, season, *desk.get(doubted).context["cases"], "void")
    undo = re.search(r'action="([^"]+/undo/[^"]+)"', desk.get(doubted).text)[1]
    assert desk.post(undo).url == doubted
