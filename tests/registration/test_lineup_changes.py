from datetime import date

import pytest

from tests.factories import (
    ClubFactory,
    make_reserve,
    make_team,
    members,
    transfer,
    write,
)
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Membership, Standing
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, lineup_changes, lineups

OCTOBER, NOVEMBER, JUNE = date(2026, 10, 5), date(2026, 11, 10), date(2027, 6, 10)


@pytest.fixture
def team(season, club):
    return make_team(season, "Sasok", club=club)


def points(team):
    return Standing.objects.get(team=team).points


def replace(team, leaving, on, joining=None):
    joining = joining or make_reserve(team, None)
    return lineups.substitute(actor=SHELL, team=team, leaving=leaving, joining=joining, on=on)


def change_of(team, day, *players):
    crossings = lineup_changes.changes(team)[day]
    keys = [each.key for each in crossings if not players or each.membership.player in players]
    return {"actor": SHELL, "team": team, "day": day, "keys": keys}


def line_ups():
    return list(Membership.objects.order_by("pk").values())


def test_a_substitutions_day_is_corrected_and_then_undone_on_the_page(desk, club, team, bence):
    before, leaver = line_ups(), members(team)[0]
    reserve = replace(team, leaver, JUNE)
    write(reserve, bence, on=NOVEMBER)
    write(leaver, bence, 0, 50, on=NOVEMBER)
    page = url("club:lineup_changes", club, team)
    assert page in desk.get(url("club:team", club, team)).text
    assert points(team) == 1

    slip = {"day": JUNE, "keys": change_of(team, JUNE)["keys"], "on": OCTOBER}
    desk.post(page, slip)
    assert points(team) == 3
    assert "changed meanwhile" in text(desk.post(page, slip))

    desk.post(page, {"day": OCTOBER, "keys": slip["keys"], "undo": ""})
    assert (points(team), line_ups()) == (1, before)
    assert list(lineups.reserves(club, team.season)) == [reserve]


def test_one_of_two_substitutions_of_a_day_is_mended_alone(team):
    first, second, *_others = members(team)
    stays, goes = replace(team, first, NOVEMBER), replace(team, second, NOVEMBER)
    with pytest.raises(Refusal, match="more than four"):
        lineup_changes.move_change(**change_of(team, NOVEMBER, goes), on=OCTOBER)
    lineup_changes.undo_change(**change_of(team, NOVEMBER, second, goes))
    assert set(lineups.members(team)) == {second, stays, *_others}


def test_a_change_cannot_pass_a_later_one(team):
    reserve = replace(team, members(team)[0], OCTOBER)
    replace(team, reserve, NOVEMBER)
    before = line_ups()
    with pytest.raises(Refusal, match="before joining"):
        lineup_changes.move_change(**change_of(team, OCTOBER), on=JUNE)
    with pytest.raises(Refusal, match="later change first"):
        lineup_changes.undo_change(**change_of(team, OCTOBER))
    assert line_ups() == before


def test_no_correction_lets_a_game_count_for_two_teams(season, club, team):
    mover, other = members(team)[0], make_team(season, club=club)
    replace(team, mover, OCTOBER)
    replace(other, members(other)[0], NOVEMBER, mover)
    with pytest.raises(Refusal, match="two places at once"):
        lineup_changes.move_change(**change_of(team, OCTOBER), on=JUNE)
    with pytest.raises(Refusal, match="two places at once"):
        lineup_changes.undo_change(**change_of(team, OCTOBER))


def test_leaving_before_having_joined_wipes_nothing_out(team):
    reserve = replace(team, members(team)[0], NOVEMBER)
    with pytest.raises(Refusal, match="not in the team yet"):
        admissions.withdraw_player(actor=SHELL, player=reserve, on=OCTOBER)


@pytest.mark.parametrize("on", [OCTOBER, JUNE])
@pytest.mark.parametrize("page", ["pupil's", "team's"])
def test_an_undone_withdrawal_gives_the_place_and_the_games_back(team, bence, on, page):
    before, leaver = line_ups(), members(team)[0]
    write(leaver, bence, on=NOVEMBER)
    admissions.withdraw_player(actor=SHELL, player=leaver, on=on)
    if page == "pupil's":
        admissions.reinstate(actor=SHELL, entry=leaver)
    else:
        lineup_changes.undo_change(**change_of(team, on))
    leaver.refresh_from_db()
    assert (leaver.admission, leaver.role) == ("approved", "member")
    assert (points(team), line_ups()) == (3, before)


def test_a_withdrawal_dated_in_june_is_moved_and_the_place_filled(team):
    leaver = members(team)[0]
    admissions.withdraw_player(actor=SHELL, player=leaver, on=JUNE)
    lineup_changes.move_change(**change_of(team, JUNE), on=NOVEMBER)
    replace(team, None, NOVEMBER)
    admissions.reinstate(actor=SHELL, entry=leaver)
    assert (leaver.role, lineups.members(team).count()) == ("reserve", 4)


def test_before_the_season_begins_its_first_day_is_offered(
    desk, season, club, team, clock, organiser
):
    clock.move_to(date(2026, 8, 20))
    desk.force_login(organiser)
    page = url("club:withdraw_player", club, members(team)[0].pupil, season)
    for form in (page, url("club:substitute", club, team)):
        assert 'value="2026-09-01"' in desk.get(form).text
    desk.post(page, {"on": "2026-08-20"})
    assert list(lineup_changes.changes(team)) == [season.starts_on]


def test_the_old_team_gets_nothing_that_is_played_at_the_new_school(team, clock):
    mover = members(team)[0]
    admissions.withdraw_player(actor=SHELL, player=mover, on=JUNE)
    transfer(mover.pupil, ClubFactory())
    (day,) = lineup_changes.changes(team)
    assert day == date(2026, 12, 1)
    with pytest.raises(Refusal, match="changed school"):
        lineup_changes.move_change(**change_of(team, day), on=JUNE)
    with pytest.raises(Refusal, match="cannot return"):
        lineup_changes.undo_change(**change_of(team, day))


def test_a_member_who_changed_school_after_the_last_deadline_can_be_replaced_unnamed(
    client, teacher, club, team, clock
):
    mover = members(team)[0]
    clock.move_to(date(2027, 7, 1))
    transfer(mover.pupil, ClubFactory())
    client.force_login(teacher)
    page = url("club:substitute", club, team)
    assert "A pupil who has changed school" in text(client.get(page))
    change = {"leaving": mover.public_id, "joining": make_reserve(team).public_id, "on": JUNE}
    client.post(page, change)
    assert mover not in lineups.members(team)
    for address in (page, url("club:lineup_changes", club, team)):
        assert mover.pupil.name not in text(client.get(address))
