from datetime import date, timedelta
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tests.events.tournaments import (
    byes_of,
    finish,
    make_field,
    make_tournament,
    pair,
    points_in,
    seat,
    tables_of,
)
from tests.factories import (
    DAY,
    ClubFactory,
    UserFactory,
    give_result,
    make_individual,
    make_team,
    members,
    transfer,
)
from vuk_league.league.access import SHELL
from vuk_league.league.events import helper_links, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.tournaments import Attendance
from vuk_league.league.models import Event, Pupil, Row
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.results.games import Seat


@pytest.fixture
def codes(season, club):
    return make_field(season, club, 4)


@pytest.fixture
def event(season, club, codes):
    return make_tournament(season, club, codes)


def attend(event, code, attendance):
    tournaments.set_attendance(actor=SHELL, event=event, player=code, attendance=attendance)


def test_what_cannot_be_played_is_refused_by_its_field(season, club, codes):
    for field, value in {
        "name": " ",
        "played_on": date(2025, 1, 1),
        "format": "ladder",
        "table_size": 7,
        "planned_rounds": 0,
        "round_minutes": 999,
    }.items():
        with pytest.raises(Refusal) as refused:
            make_tournament(season, club, codes, **{field: value})
        assert refused.value.field == field
    for players, message in [([codes[0]] * 2, "listed twice"), ([12], "not a player code")]:
        with pytest.raises(Refusal, match=message):
            make_tournament(season, club, players)
    assert not Event.objects.exists()


def test_a_teacher_hosts_only_for_her_club_and_enters_only_her_pupils(season, club, teacher):
    stranger = make_individual(season)
    for host in (None, stranger.club):
        with pytest.raises(PermissionDenied):
            make_tournament(season, host, [], actor=teacher)
    with pytest.raises(Refusal, match="not one of your players"):
        make_tournament(season, club, [stranger.pupil.code], actor=teacher)


def test_a_latecomer_is_paired_and_a_leaver_is_not(season, club, event, codes):
    finish(pair(event))
    [late] = make_field(season, club, 1)
    tournaments.enter_players(actor=SHELL, event=event, players=[late])
    attend(event, codes[0], Attendance.LEFT)
    assert {code for table in tables_of(pair(event)) for code in table} == {late, *codes[1:]}
    assert codes[0] in points_in(event)


def test_sitting_out_lasts_one_round_and_earns_nothing(event, codes):
    attend(event, codes[0], Attendance.SITS_OUT)
    first = finish(pair(event))
    assert {*tables_of(first)[0], *byes_of(first)} == set(codes[1:])
    assert points_in(event)[codes[0]] == 0
    assert len(tables_of(pair(event))) == 2


def test_there_is_no_round_once_everybody_has_left(event, codes):
    for code in codes:
        attend(event, code, Attendance.LEFT)
    with pytest.raises(Refusal, match="at least two players"):
        pair(event)
    tournaments.enter_players(actor=SHELL, event=event, players=codes[:2])
    assert set(points_in(event)) == set(codes[:2])


def test_teams_and_schools_are_kept_apart_and_ranked(season):
    teams = [make_team(season), make_team(season)]
    own, guests = ([player.pupil.code for player in members(team)] for team in teams)
    event = make_tournament(season, None, own + guests)
    assert all(len(set(table) & set(own)) == 1 for table in tables_of(pair(event, draft=True)))
    event.rounds.all().delete()
    finish(seat(event, *zip(guests, own, strict=True)))
    progress = Progress(event)
    ranked = [(line.id, line.points) for line in progress.team_standings]
    assert ranked == [(teams[1].pk, 12), (teams[0].pk, 4)]
    assert progress.school_standings[0].id == teams[1].club.school_id


def test_the_games_move_with_the_day(event):
    finish(pair(event))
    later = DAY + timedelta(days=1)
    tournaments.change_tournament(
        actor=SHELL, event=event, name="Kupa", played_on=later, round_minutes=20
    )
    assert set(Row.objects.values_list("played_on", flat=True)) == {later}


def test_only_a_tournament_without_results_can_be_deleted(season, club, event, codes):
    finish(pair(event))
    with pytest.raises(Refusal, match="has results"):
        tournaments.delete_tournament(actor=SHELL, event=event)
    slip = make_tournament(season, club, codes)
    pair(slip)
    tournaments.delete_tournament(actor=SHELL, event=slip)
    assert list(Event.objects.all()) == [event]


def test_an_erased_or_moved_pupil_goes_by_their_code(event, codes):
    finish(pair(event))
    erased, moved = (Pupil.objects.get(code=code) for code in codes[:2])
    erase_pupils(actor=SHELL, pupils=[erased])
    transfer(moved, ClubFactory())
    names = {each.code: each.name for each in Progress(event).competitors.values()}
    assert [names[code] == str(code) for code in codes] == [True, True, False, False]
    second = pair(event)
    assert {*tables_of(second)[0], *byes_of(second)} == set(codes[1:])


def test_a_merged_duplicate_brings_its_bye_and_its_code_works_on(event, codes):
    finish(seat(event, codes[2:], byes=[codes[1]]))
    keep, duplicate = (Pupil.objects.get(code=code) for code in codes[:2])
    merge_pupils(actor=SHELL, keep=keep, duplicate=duplicate)
    assert points_in(event)[codes[0]] == 3
    assert tables_of(seat(event, [codes[1], codes[2]])) == [[codes[0], codes[2]]]


@pytest.mark.parametrize(("kept", "merged"), [(0, 2), (2, 0), (2, 3)])
def test_a_merge_gives_nobody_two_wins_in_one_round(event, codes, kept, merged):
    finish(seat(event, codes[:2], byes=codes[2:]))
    keep, duplicate = (Pupil.objects.get(code=codes[n]) for n in (kept, merged))
    merge_pupils(actor=SHELL, keep=keep, duplicate=duplicate)
    assert points_in(event)[keep.code] == 3


def test_a_child_plays_on_whichever_record_the_host_took_out_before_the_merge(event, codes):
    left = tournaments.Attendance.LEFT
    tournaments.set_attendance(actor=SHELL, event=event, player=codes[0], attendance=left)
    keep, duplicate = (Pupil.objects.get(code=code) for code in codes[:2])
    merge_pupils(actor=SHELL, keep=keep, duplicate=duplicate)
    first = pair(event)
    assert {*tables_of(first)[0], *byes_of(first)} == {codes[0], *codes[2:]}


def test_a_club_gets_no_game_of_a_day_to_come_but_the_organiser_may(clock, teacher, event, codes):
    tomorrow = timezone.localdate() + timedelta(days=1)
    move = partial(tournaments.change_tournament, event=event, name="Kupa", round_minutes=30)
    one, other = seat(event, codes[:2], codes[2:]).tables.all()
    give_result(one, 30, 20, actor=teacher)
    with pytest.raises(Refusal, match="still to come"):
        move(actor=teacher, played_on=tomorrow)
    assert {row.played_on for row in Row.objects.all()} == {DAY}
    move(actor=SHELL, played_on=tomorrow)
    with pytest.raises(Refusal, match="still to come"):
        give_result(other, 30, 20, actor=teacher)
    give_result(other, 30, 20)
    assert [row.played_on for row in Row.objects.all()] == [tomorrow] * 4


def as_helper(link, table):
    codes = table.seats.values_list("participant__pupil__code", flat=True)
    seats = [Seat(code, 25) for code in codes]
    helper_links.record_as_helper(token=link.token, table=table, seats=seats, version=table.version)


def test_a_helper_enters_only_this_tournaments_running_round(season, club, teacher, event, codes):
    link = helper_links.open_helper_link(actor=teacher, event=event)
    past, running = finish(pair(event)), pair(event)
    for round in (past, pair(make_tournament(season, club, codes))):
        with pytest.raises(PermissionDenied):
            as_helper(link, round.tables.first())
    as_helper(link, running.tables.first())
    assert running.tables.first().entered_by == teacher


def test_a_helpers_link_ends_when_revoked_outlived_or_its_maker_goes(club, teacher, event, clock):
    def new_link():
        link = helper_links.open_helper_link(actor=teacher, event=event)
        assert helper_links.find_helper_link(link.token) == link
        return link

    assert (revoked := new_link()) == new_link()
    helper_links.revoke_helper_link(actor=teacher, event=event)
    assert helper_links.find_helper_link(revoked.token) is None
    old = new_link()
    clock.shift(timedelta(days=2))
    assert helper_links.find_helper_link(old.token) is None
    orphan = new_link()
    club.managers.set([UserFactory()])
    assert helper_links.find_helper_link(orphan.token) is None
