from datetime import date

import pytest

from tests import factories
from tests.factories import make_individual, make_team, members
from vuk_league.league.access import SHELL
from vuk_league.league.models import Player, Pupil, Team
from vuk_league.league.pupils import transfers
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import approval, lineups, moving_up
from vuk_league.league.registration.class_lists import ListLine
from vuk_league.league.registration.moving_up import MoveChoice, YearStep
from vuk_league.league.registration.recognition import Entrant
from vuk_league.league.seasons import opening


@pytest.fixture
def new_season(season, clock):
    clock.move_to(date(2027, 5, 20))
    return opening.start_season(actor=SHELL, name="2027/28")


def register(season, club, name, labels):
    names = [f"Tag {name} Diák {number}" for number in range(4)]
    return make_team(season, name, club=club, names=names, class_label=labels, approved=False)


@pytest.mark.thorough
def test_300_pupils_move_up_in_one_step_and_twice_changes_nothing(
    teacher, club, season, new_season, django_assert_max_num_queries
):
    teams = [register(season, club, f"Csapat {n}", ["4.a"] * 4) for n in range(73)]
    mixed = register(season, club, "Vegyes", ["5.a", "5.a", "6.b", "6.b"])
    sixth = register(season, club, "Hatodikosok", ["6.a"] * 4)
    approval.approve(actor=SHELL, teams=[*teams, mixed, sixth])
    repeater, leaver = members(teams[0])[0].pupil, members(teams[1])[0].pupil
    choices = {
        repeater.public_id: MoveChoice(YearStep.REPEAT, "Csapat 0"),
        leaver.public_id: MoveChoice(YearStep.LEAVE),
    }

    preview = moving_up.plan(club, new_season, choices)
    assert {name: len(m) for name, m in preview.short_teams.items()} == {"Csapat 1": 3, "Vegyes": 2}
    assert not new_season.players.exists()

    with django_assert_max_num_queries(40):
        moving_up.move_up(actor=teacher, club=club, season=new_season, choices=choices)

    players = new_season.players
    assert (players.count(), Pupil.objects.count(), new_season.teams.count()) == (299, 300, 72)
    assert players.get(pupil=repeater).class_label == "4.a"
    assert not players.filter(pupil=leaver).exists()
    alone = players.filter(role="individual").values_list("class_label", flat=True)
    assert sorted(alone) == ["7.a"] * 4 + ["7.b"] * 2
    assert players.filter(role="reserve").count() == 5

    def stored():
        return [list(model.objects.order_by("pk").values()) for model in (Player, Team)]

    before = stored()
    for again in (choices, None):
        assert (
            moving_up.move_up(actor=teacher, club=club, season=new_season, choices=again).size == 0
        )
    assert stored() == before


def test_two_short_teams_can_be_joined_but_not_into_five(teacher, club, season, new_season):
    teams = [register(season, club, name, ["5.a", "5.a", "5.a", "6.a"]) for name in ("Egy", "Két")]
    approval.approve(actor=SHELL, teams=teams)
    assert len(moving_up.plan(club, new_season).stranded) == 6
    joiners = [{p.pupil.public_id: MoveChoice(YearStep.UP, " egy ")} for p in members(teams[1])[:2]]
    with pytest.raises(Refusal, match="has 5"):
        moving_up.move_up(
            actor=teacher, club=club, season=new_season, choices=joiners[0] | joiners[1]
        )
    done = moving_up.move_up(actor=teacher, club=club, season=new_season, choices=joiners[0])
    assert (list(done.teams), len(done.reserves), len(done.individuals)) == (["Egy"], 2, 2)


@pytest.mark.parametrize(
    ("school", "label", "step"),
    [
        ("Minta Általános Iskola", "7.a", YearStep.UP),
        ("Minta Általános Iskola", "8.a", YearStep.LEAVE),
        ("Minta Általános Iskola és Gimnázium", "8.a", YearStep.UP),
        ("Minta Gimnázium", "12.a", YearStep.LEAVE),
    ],
)
def test_a_schools_last_year_is_suggested_to_leave(club, season, new_season, school, label, step):
    club.school.name = school
    club.school.save()
    make_individual(season, club=club, class_label=label)
    assert moving_up.plan(club, new_season).moves[0].choice.step == step


def test_last_seasons_pupil_returns_as_a_substitute_with_their_code(club, season, new_season):
    known = members(make_team(season, club=club))[0].pupil
    team = make_team(new_season, club=club)
    player = lineups.substitute(
        actor=SHELL,
        team=team,
        leaving=members(team)[0],
        joining=Entrant.of(known, "6.a"),
        on=new_season.starts_on,
    )
    assert player.pupil.code == known.code


def test_a_pupil_who_came_over_the_summer_moves_up_with_the_new_club(
    teacher, club, season, new_season, clock
):
    player = members(make_team(season, "Régi csapat"))[0]
    clock.move_to(date(2027, 8, 25))
    offer = transfers.offer_pupil(actor=SHELL, pupil=player.pupil)
    transfers.accept_pupil(actor=teacher, token=offer.token, club=club)
    (move,) = moving_up.plan(club, new_season).moves
    assert (move.player, move.choice) == (player, MoveChoice(YearStep.UP))
    assert move.player.club != club


def test_a_club_that_missed_a_season_moves_up_two_years(season, club, clock):
    team = register(season, club, "Sasok", ["3.a", "3.a", "5.b", "5.b"])
    approval.approve(actor=SHELL, teams=[team])
    clock.move_to(date(2028, 5, 20))
    later = opening.start_season(actor=SHELL, name="2028/29")

    plan = moving_up.plan(
        club, later, {members(team)[0].pupil.public_id: MoveChoice(YearStep.REPEAT)}
    )

    assert [move.school_class.label for move in plan.moves] == ["4.a", "5.a", "7.b", "7.b"]
    assert len(plan.individuals) == 2


def test_only_those_marked_as_not_coming_are_preset_so(teacher, club, season, new_season):
    early, leaver, stayer = (
        make_individual(season, club=club, class_label="7.a").pupil for _ in range(3)
    )
    waiting = [player.pupil for player in members(make_team(season, club=club))]

    def presets():
        return {m.player.pupil: m.choice.step for m in moving_up.plan(club, new_season).moves}

    factories.register(new_season, club, ListLine(early.name, "8.a", code=str(early.code)))
    assert presets() == dict.fromkeys([leaver, stayer, *waiting], YearStep.UP)

    gone = [leaver, waiting.pop()]
    choices = {pupil.public_id: MoveChoice(YearStep.LEAVE) for pupil in gone}
    moving_up.move_up(actor=teacher, club=club, season=new_season, choices=choices)
    assert presets() == dict.fromkeys(gone, YearStep.LEAVE) | dict.fromkeys(waiting, YearStep.UP)
