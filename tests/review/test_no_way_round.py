"""What a club, an import or a merge might try, to undo what an organiser has done."""

import pytest

from tests.api.calling import Caller
from tests.factories import (
    DAY,
    ClubFactory,
    make_individual,
    make_reserve,
    make_team,
    members,
    record,
    transfer,
)
from tests.pages import at, text, url
from tests.standings.derived import points
from vuk_league.league.access import SHELL
from vuk_league.league.models import Disqualification, Player, PublicLine
from vuk_league.league.pupils import corrections
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, lineup_changes, lineups
from vuk_league.league.review.disqualifying import disqualify, lift


@pytest.fixture
def cheat(season, club, bence):
    player = make_individual(season, "Csaló Csaba", club=club)
    record(player, bence, wins=4)
    disqualify(actor=SHELL, entry=player, reason="Csalás.")
    return player


@pytest.fixture
def team(season, club, bence):
    team = make_team(season, "Sasok", club=club)
    record(members(team)[0], bence, wins=4)
    return team


def is_out(pupil):
    player = Player.objects.get(pupil=pupil)
    is_listed = PublicLine.objects.filter(standing__player=player).exists()
    return not (points(player) or is_listed or pupil.awards.granted().exists())


@pytest.mark.parametrize("step", ["withdraw", "reinstate", "resubmit", "take_back"])
def test_no_step_with_the_registration_undoes_it(client, teacher, club, season, cheat, step):
    client.force_login(teacher)
    address = url(f"club:{step}_player", club, cheat.pupil, season)
    page = client.post(address, {"send": ""}, follow=True, headers={"accept-language": "en"})
    assert "until an organiser lifts" in text(page)
    assert is_out(cheat.pupil)


def test_it_follows_the_pupil_to_another_club_and_class(teacher, cheat):
    transfer(cheat.pupil, ClubFactory(manager=teacher))
    corrections.correct_pupil(
        actor=teacher, pupil=cheat.pupil, name="Csaló Csaba", player=cheat, class_label="9.b"
    )
    assert is_out(cheat.pupil)


def test_api_registers_the_pupil_no_second_time(teacher, club, cheat):
    entrant = {"name": "Csaló Csaba", "class_label": "8.a", "pupil": cheat.pupil.public_id}
    body = entrant | {"season": "2026-27", "club": club.public_id, "role": "individual"}
    response = Caller(teacher).post("players/", body)
    assert (response.status_code, "already" in response.text) == (422, True)
    assert is_out(cheat.pupil)


def test_roster_that_lists_the_pupil_again_changes_nothing(cheat, command, sheet):
    school = cheat.club.school
    roster = sheet("iskola;település;név;osztály", f"{school.name};Mintafalva;Csaló Csaba;8.a")
    command("import_roster", roster, "--season", "2026/27")
    assert Player.objects.filter(pupil__name="Csaló Csaba").count() == 1
    assert is_out(cheat.pupil)


def test_registering_as_a_new_child_is_pointed_out_at_the_desk(desk, season, cheat):
    make_individual(season, "Csaló Csaba", approved=False)
    assert "a disqualified player has this name" in text(desk.get(at("approvals")))


def test_only_an_organiser_frees_the_name_by_changing_it(teacher, organiser, cheat):
    with pytest.raises(Refusal, match="only an organiser can change the name"):
        corrections.correct_pupil(actor=teacher, pupil=cheat.pupil, name="Más Máté")
    corrections.correct_pupil(actor=organiser, pupil=cheat.pupil, name="Csaló Csanád")
    assert Player.objects.get(pk=cheat.pk).pupil.name == "Csaló Csanád"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("both", [False, True])
def test_merged_pupil_is_disqualified_if_either_record_was(season, cheat, anna, order, both):
    double = make_individual(season, "Csaló Csaba")
    record(double, anna, wins=4)
    if both:
        disqualify(actor=SHELL, entry=double, reason="Ő is.")
    keep, duplicate = [cheat.pupil, double.pupil][::order]
    merge_pupils(actor=SHELL, keep=keep, duplicate=duplicate)
    assert is_out(keep)
    assert Disqualification.objects.count() == 1
    lift(actor=SHELL, entry=keep.players.get())
    assert points(keep.players.get()) == 24


def test_disqualified_member_can_be_replaced_and_joins_no_other_team(teacher, season, team):
    cheat, other = members(team)[0], make_team(season, club=team.club)
    disqualify(actor=SHELL, entry=cheat, reason="Csalás.")
    lineups.substitute(actor=teacher, team=team, leaving=cheat, joining=make_reserve(team), on=DAY)
    with pytest.raises(Refusal, match="not one of the club's reserves"):
        lineups.substitute(
            actor=teacher, team=other, leaving=members(other)[0], joining=cheat, on=DAY
        )


def test_disqualified_team_cannot_be_taken_apart_and_formed_again(teacher, season, club, team):
    reserve, players = make_reserve(team), members(team)
    disqualify(actor=SHELL, entry=team, reason="Csalás.")
    first, start = players[0], season.starts_on
    for step, arguments in (
        (admissions.withdraw_team, {"team": team}),
        (admissions.take_back, {"entry": team}),
        (admissions.withdraw_player, {"player": first, "on": start}),
        (lineups.substitute, {"team": team, "leaving": first, "joining": reserve, "on": start}),
        (lineup_changes.undo_change, {"team": team, "day": start, "keys": ["in-1"]}),
    ):
        with pytest.raises(Refusal, match="until an organiser lifts"):
            step(actor=teacher, **arguments)
    with pytest.raises(Refusal, match="has played in another team"):
        lineups.form_team(actor=teacher, club=club, season=season, name="Újak", players=players)
    assert not PublicLine.objects.filter(division="teams").exists()


def test_club_cannot_undo_the_organisers_withdrawal(client, teacher, organiser, club, season):
    player = make_individual(season, club=club)
    admissions.withdraw_player(actor=organiser, player=player, on=DAY)
    with pytest.raises(Refusal, match="only an organiser can undo"):
        admissions.reinstate(actor=teacher, entry=player)
    client.force_login(teacher)
    page = client.get(url("club:pupil", club, player.pupil))
    assert url("club:reinstate_player", club, player.pupil, season) not in page.text

    admissions.reinstate(actor=organiser, entry=player)
    admissions.withdraw_player(actor=teacher, player=player, on=DAY)
    admissions.reinstate(actor=teacher, entry=player)
    assert player.admission == "approved"


def test_club_cannot_undo_it_by_way_of_the_line_up(teacher, organiser, team):
    admissions.withdraw_player(actor=organiser, player=members(team)[0], on=DAY)
    keys = [crossing.key for crossing in lineup_changes.changes(team)[DAY]]
    with pytest.raises(Refusal, match="only an organiser can undo"):
        lineup_changes.undo_change(actor=teacher, team=team, day=DAY, keys=keys)


def test_club_brings_back_neither_the_team_nor_a_member(teacher, organiser, team):
    admissions.withdraw_team(actor=organiser, team=team)
    for entry in (team, members(team)[0]):
        with pytest.raises(Refusal, match="only an organiser can undo"):
            admissions.reinstate(actor=teacher, entry=entry)
