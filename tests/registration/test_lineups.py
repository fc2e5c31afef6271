from datetime import date

import pytest

from tests.factories import (
    make_individual,
    make_reserve,
    make_team,
    members,
    play,
    write,
)
from vuk_league.league.access import SHELL
from vuk_league.league.models import Pupil, Standing, Team
from vuk_league.league.pupils import corrections, overview
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, approval, lineups
from vuk_league.league.registration.recognition import Entrant
from vuk_league.league.seasons import closing

OCTOBER, NOVEMBER = date(2026, 10, 5), date(2026, 11, 10)


@pytest.fixture
def team(season, club):
    return make_team(season, "Sasok", club=club)


@pytest.fixture
def rival(season):
    return make_individual(season)


def standing(entry):
    return Standing.objects.get(**{"team" if isinstance(entry, Team) else "player": entry})


def test_a_december_booklet_typed_in_february_is_the_replaced_members_and_the_teams(
    teacher, team, rival, clock
):
    replaced, reserve = members(team)[0], make_reserve(team)
    clock.move_to(date(2027, 1, 10))
    lineups.substitute(
        actor=teacher, team=team, leaving=replaced, joining=reserve, on=date(2027, 1, 10)
    )
    clock.move_to(date(2027, 2, 20))
    write(replaced, rival, on=date(2026, 12, 8))
    assert [standing(each).points for each in (replaced, reserve, team)] == [3, 0, 3]

    write(reserve, rival, on=date(2027, 1, 9))
    write(replaced, rival, on=date(2027, 1, 10))
    assert [standing(each).points for each in (replaced, reserve, team)] == [6, 3, 3]
    write(reserve, rival, on=date(2027, 1, 10))
    assert standing(team).points == 6


def test_a_new_substitute_needs_approval_even_after_registration_has_closed(
    teacher, season, team, rival
):
    season.registration_closes_on = OCTOBER
    season.save()
    newcomer = lineups.substitute(
        actor=teacher,
        team=team,
        leaving=members(team)[0],
        joining=Entrant("Új Ubul", "6.a"),
        on=NOVEMBER,
    )
    assert newcomer.admission == "pending"
    approval.approve(actor=SHELL, players=[newcomer])
    write(newcomer, rival, on=NOVEMBER)
    assert (standing(team).points, standing(team).grade) == (3, 6)


def test_a_refused_substitute_leaves_the_place_vacant(teacher, team):
    newcomer = lineups.substitute(
        actor=teacher,
        team=team,
        leaving=members(team)[0],
        joining=Entrant("Új Ubul", "5.a"),
        on=NOVEMBER,
    )
    approval.refuse(actor=SHELL, reason="Nem.", players=[newcomer])
    assert overview.team_lines([team])[0].vacancies == 1
    lineups.substitute(
        actor=teacher, team=team, leaving=None, joining=make_reserve(team), on=NOVEMBER
    )
    admissions.resubmit(actor=teacher, entry=newcomer)
    assert (newcomer.admission, newcomer.role) == ("pending", "reserve")
    assert lineups.members(team).count() == 4


def test_a_team_never_has_five_players_on_one_day(teacher, team):
    reserve = make_reserve(team)
    with pytest.raises(Refusal, match="Choose who leaves"):
        lineups.substitute(actor=teacher, team=team, leaving=None, joining=reserve, on=NOVEMBER)
    admissions.withdraw_player(actor=teacher, player=members(team)[0], on=NOVEMBER)
    with pytest.raises(Refusal, match="still had four players"):
        lineups.substitute(actor=teacher, team=team, leaving=None, joining=reserve, on=OCTOBER)


def test_a_game_never_counts_for_two_teams(teacher, season, club, team):
    mover, other = members(team)[0], make_team(season, club=club)
    lineups.substitute(
        actor=teacher, team=team, leaving=mover, joining=make_reserve(team), on=NOVEMBER
    )
    with pytest.raises(Refusal, match="still in a team on that day"):
        lineups.substitute(
            actor=teacher, team=other, leaving=members(other)[0], joining=mover, on=OCTOBER
        )
    assert lineups.members(other).count() == 4


@pytest.mark.parametrize(
    ("label", "on", "cause"), [("7.a", NOVEMBER, "grade 7"), ("5.a", date(2025, 1, 1), "2026/27")]
)
def test_a_substitute_must_fit_the_team_and_the_season(teacher, team, label, on, cause):
    with pytest.raises(Refusal, match=cause):
        lineups.substitute(
            actor=teacher,
            team=team,
            leaving=members(team)[0],
            joining=Entrant("Új Ubul", label),
            on=on,
        )


def test_a_team_stays_ranked_when_a_member_withdraws(teacher, team, rival):
    leaver = members(team)[0]
    play(leaver, rival)
    admissions.withdraw_player(actor=teacher, player=leaver, on=NOVEMBER)
    assert (standing(team).division, standing(team).points) == ("teams", 3)
    assert standing(leaver).points == 3
    assert rival.pupil.verdicts.get().status == "confirmed"


def test_a_withdrawn_team_leaves_the_table_and_can_return_whole(teacher, team, rival):
    play(members(team)[0], rival)
    admissions.withdraw_team(actor=teacher, team=team)
    assert standing(team).division == ""
    admissions.reinstate(actor=teacher, entry=team)
    assert (standing(team).division, standing(team).points) == ("teams", 3)
    assert {player.admission for player in members(team)} == {"approved"}


def test_reserves_form_a_team_with_the_points_they_have(teacher, season, club, team, rival):
    four = [make_reserve(team, f"Tartalék {name}") for name in ("Anna", "Bori", "Cili", "Dóra")]
    write(four[0], rival)
    formed = lineups.form_team(actor=teacher, club=club, season=season, name="Rókák", players=four)
    approval.approve(actor=SHELL, teams=[formed])
    assert standing(formed).points == 3


def test_taking_a_registration_back_leaves_no_pupil_behind(teacher, season, club):
    pending = make_team(season, club=club, approved=False)
    with pytest.raises(Refusal, match="registered with a team"):
        admissions.take_back(actor=teacher, entry=members(pending)[0])
    admissions.take_back(actor=teacher, entry=pending)
    assert not Pupil.objects.exists()
    assert not Team.objects.exists()


def test_a_registration_approved_meanwhile_cannot_be_taken_back(teacher, season, club):
    stale = make_individual(season, club=club, approved=False)
    approval.approve(actor=SHELL, players=[stale])
    with pytest.raises(Refusal, match="approved"):
        admissions.take_back(actor=teacher, entry=stale)


def test_a_refused_team_cannot_return_under_a_name_taken_since(teacher, season, club):
    refused = make_team(season, "Sasok", club=club, approved=False)
    approval.refuse(actor=SHELL, reason="Nem.", teams=[refused])
    make_team(season, "sasok", club=club)
    with pytest.raises(Refusal, match="has a team named"):
        admissions.resubmit(actor=teacher, entry=refused)


def test_a_closed_season_keeps_its_teams(teacher, season, team):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="closed"):
        admissions.withdraw_player(actor=teacher, player=members(team)[0], on=NOVEMBER)
    with pytest.raises(Refusal, match="closed"):
        corrections.rename_team(actor=teacher, team=team, name="Más")
