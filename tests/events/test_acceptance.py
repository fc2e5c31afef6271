import re

import pytest
from django.core.exceptions import PermissionDenied

from tests.events.club_days import TODAY, add, duel_of, points
from tests.pages import at, confirm, seen, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.events import acceptance, days
from vuk_league.league.models import Job
from vuk_league.league.seasons import closing, opening


@pytest.fixture
def waiting(season, teacher, anna, bela):
    acceptance.change_counting(actor=SHELL, season=season, games_count_at_once=False)
    return add(anna, bela, actor=teacher)


@pytest.fixture
def desk(client, organiser):
    client.force_login(organiser)
    return client


def accepting(page):
    games = re.findall(r'type="hidden"\s+name="game"\s+value="([^"]+)"', page.text)
    return {"game": games, "seen": seen(page), "accept": ""}


def test_new_season_counts_at_once_whatever_the_last_one_did(waiting):
    assert opening.start_season(actor=SHELL, name="2027/28").games_count_at_once


def test_organiser_sees_the_effect_and_accepts_only_what_was_shown(
    desk, teacher, club, waiting, anna, bela
):
    assert "1 recorded game to accept" in text(desk.get(url("desk:home")))
    assert club.school.name in text(desk.get(at("recorded")))
    page = desk.get(at("recorded_by", club.public_id))
    assert ("Totals of points that would change: 2" in text(page), points(anna)) == (True, [0])
    later = add(anna, bela, 40, actor=teacher)
    desk.post(at("recorded_by", club.public_id), accepting(page))
    assert (points(anna, bela), list(acceptance.waiting_games(anna.season))) == ([3, 1], [later])


def test_game_corrected_since_the_preview_is_not_accepted(desk, teacher, club, waiting, anna, bela):
    page = desk.get(at("recorded_by", club.public_id))
    days.correct_game(actor=teacher, table=waiting, version=1, day=TODAY, seats=duel_of(bela, anna))
    reply = desk.post(at("recorded_by", club.public_id), accepting(page), follow=True)
    assert ("has changed since you opened" in text(reply), points(anna)) == (True, [0])


def test_accepted_game_waits_again_if_the_club_changes_it(teacher, waiting, anna, bela):
    with pytest.raises(PermissionDenied):
        acceptance.accept_games(actor=teacher, seen={waiting.public_id: 1})
    acceptance.accept_games(actor=SHELL, seen={waiting.public_id: 1})
    days.correct_game(actor=teacher, table=waiting, version=2, day=TODAY, seats=duel_of(bela, anna))
    assert (waiting.state, points(anna, bela)) == ("waiting", [0, 0])


def test_club_reads_why_a_game_was_refused(desk, settings, teacher, club, waiting):
    settings.MAIL_IS_SET_UP = True
    refusal = {"game": f"{waiting.public_id}:1", "note": "Anna was ill.", "refuse": ""}
    desk.post(at("recorded_by", club.public_id), refusal)
    mail = Job.objects.filter(kind="mail").latest("pk").params
    assert ("games that you recorded" in mail["subject"], "Anna" in mail["body"]) == (True, False)
    desk.force_login(teacher)
    assert "not accepted Anna was ill." in text(desk.get(url("club:day", club)))


def test_both_settings_are_made_at_the_desk(desk, teacher, season, club, anna, bela):
    confirm(desk, url("desk:counting", season), {"step": "see"}, step="apply")
    assert add(anna, bela, actor=teacher).state == "waiting"
    for choice, state in [("True", "counted"), ("", "waiting")]:
        override = {"games_count_at_once": choice, "override": ""}
        desk.post(at("recorded_by", club.public_id), override)
        assert add(anna, bela, actor=teacher).state == state


def test_closing_warns_of_waiting_games_and_they_need_the_season_reopened(
    desk, season, club, waiting
):
    assert "1 recorded game to accept" in text(desk.get(url("desk:close", season)))
    closing.close_season(actor=SHELL, season=season)
    assert "is closed. Reopen" in text(desk.get(at("recorded_by", club.public_id)))
