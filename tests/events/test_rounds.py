import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.at_once import at_once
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
from tests.factories import UserFactory, give_result
from vuk_league.league.access import SHELL
from vuk_league.league.events import recording, rounds, seatings, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.tournaments import Attendance
from vuk_league.league.models import Round, Row, Standing
from vuk_league.league.refusals import Refusal
from vuk_league.pairing import swiss


@pytest.fixture
def codes(season, club):
    return make_field(season, club, 5)


@pytest.fixture
def event(season, club, codes):
    return make_tournament(season, club, codes)


def leave(event, code):
    tournaments.set_attendance(actor=SHELL, event=event, player=code, attendance=Attendance.LEFT)


def test_a_bye_is_a_win_in_the_event_and_no_game_of_the_league(event):
    [idle] = byes_of(finish(pair(event)))
    assert points_in(event)[idle] == 3
    assert Standing.objects.get(player__pupil__code=idle).games == 0
    assert Row.objects.count() == 4


def test_a_draft_counts_for_nothing_until_it_is_shown(event):
    draft = pair(event, draft=True)
    assert set(points_in(event).values()) == {0}
    for refused in (lambda: pair(event), lambda: finish(draft)):
        with pytest.raises(Refusal, match="still a draft"):
            refused()
    rounds.show_round(actor=SHELL, round=draft)
    assert points_in(event)[byes_of(draft)[0]] == 3


def test_a_draft_that_seats_a_leaver_must_be_drawn_again(event, codes):
    draft = pair(event, draft=True)
    leave(event, codes[0])
    with pytest.raises(Refusal, match="does not play this round"):
        rounds.show_round(actor=SHELL, round=draft)
    again = rounds.draw_again(actor=SHELL, round=Round.objects.get())
    assert {code for table in tables_of(again) for code in table} == set(codes[1:])
    with pytest.raises(seatings.StaleRound):
        rounds.show_round(actor=SHELL, round=draft)


def test_swiss_waits_for_results_unless_told_not_to(event):
    give_result(pair(event).tables.first(), 30, 20)
    with pytest.raises(Refusal, match=r"Round 1 still lacks results\. Tables: 2\."):
        pair(event)
    assert pair(event, despite_missing=True).number == 2


def test_swiss_goes_on_past_its_plan_and_past_every_opponent(season, club, codes):
    event = make_tournament(season, club, codes[:2])
    finish(pair(event))
    assert Progress(event).is_over
    assert [finish(pair(event)).number for _ in range(2)] == [2, 3]


def test_a_round_robin_ends_when_all_have_met(season, club, codes):
    event = make_tournament(season, club, codes[:3], format="round_robin")
    assert Progress(event).planned_rounds == 3
    assert {byes_of(finish(pair(event)))[0] for _ in range(3)} == set(codes[:3])
    assert Progress(event).is_over
    with pytest.raises(Refusal, match="has met everybody"):
        pair(event)


def test_free_play_is_seated_by_hand(season, club, codes):
    event = make_tournament(season, club, codes, format="free")
    with pytest.raises(Refusal, match="by hand"):
        pair(event)
    round = seat(event, codes[:3], byes=codes[3:])
    assert (tables_of(round), byes_of(round)) == ([codes[:3]], codes[3:])


def test_a_seating_by_hand_is_checked(event, codes, anna):
    leave(event, codes[4])
    for tables, byes, message in [
        ([], [], "at least one table"),
        ([codes[:1]], [], "2 to 6 players"),
        ([codes[:2]], codes[:1], "listed twice"),
        ([[codes[0], anna.pupil.code]], [], "not in this tournament"),
        ([codes[3:]], [], "has left"),
    ]:
        with pytest.raises(Refusal, match=message):
            seat(event, *tables, byes=byes)


def test_asking_again_for_a_round_gives_that_round(event):
    first = pair(event, number=1)
    assert pair(event, number=1) == first
    with pytest.raises(seatings.StaleRound):
        pair(event, number=3)


def test_two_requests_at_once_make_one_round(transactional_db, event):
    made = at_once(lambda _phone: pair(event, number=1).pk, range(3))
    assert set(made) == {Round.objects.get().pk}


def test_the_matching_runs_unlocked_and_again_if_somebody_leaves_meanwhile(
    transactional_db, event, codes, monkeypatch
):
    swiss_round = swiss.swiss_round

    def while_another_phone_writes(*args, **kwargs):
        assert not connection.in_atomic_block
        at_once(lambda code: leave(event, code), codes[:1])
        return swiss_round(*args, **kwargs)

    monkeypatch.setattr(swiss, "swiss_round", while_another_phone_writes)
    assert {code for table in tables_of(pair(event)) for code in table} == set(codes[1:])


def test_pairing_takes_as_many_queries_for_any_field(season, club):
    counts = set()
    for players in (3, 9):
        event = make_tournament(season, club, make_field(season, club, players))
        finish(pair(event))
        with CaptureQueriesContext(connection) as queries:
            pair(event)
        counts.add(len(queries))
    assert len(counts) == 1


def test_correcting_an_earlier_result_leaves_later_seats(event, codes):
    first = finish(seat(event, codes[:2], codes[2:4]))
    seats = tables_of(second := pair(event))
    give_result(first.tables.first(), 0, 50)
    assert (points_in(event)[codes[1]], tables_of(second)) == (3, seats)


def test_undoing_a_round_takes_its_games_out_of_the_league(event):
    first, second = finish(pair(event)), finish(pair(event))
    with pytest.raises(Refusal, match="Only the last"):
        rounds.undo_round(actor=SHELL, round=first, results=2)
    with pytest.raises(Refusal, match="more results meanwhile"):
        rounds.undo_round(actor=SHELL, round=second, results=1)
    rounds.undo_round(actor=SHELL, round=second, results=2)
    assert sum(Standing.objects.values_list("games", flat=True)) == Row.objects.count() == 4
    assert pair(event).number == 2


def test_seats_are_swapped_until_the_table_has_its_result(event, codes):
    a, b, c, d, e = codes
    round = seat(event, [a, b], [c, d], byes=[e])
    seatings.swap_seats(actor=SHELL, round=round, one=b, other=e)
    assert (tables_of(round), byes_of(round)) == ([[a, e], [c, d]], [b])
    give_result(round.tables.first(), 30, 20)
    with pytest.raises(Refusal, match="Table 1 has its result"):
        seatings.swap_seats(actor=SHELL, round=round, one=a, other=c)
    seatings.reseat_round(actor=SHELL, round=round, tables={1: [a, e], 5: [b, c, d]}, byes=[])
    assert (tables_of(round), Row.objects.count()) == ([[a, e], [b, c, d]], 2)


def test_a_result_for_a_table_that_was_seated_anew_is_refused(event, codes):
    round = seat(event, codes[:2])
    table = round.tables.get()
    seatings.swap_seats(actor=SHELL, round=round, one=codes[0], other=codes[1])
    with pytest.raises(recording.StaleTable):
        recording.remove_result(actor=SHELL, table=table, version=None)


def test_a_latecomer_meets_whoever_has_the_bye_or_joins_a_short_table(season, club, event, codes):
    a, b, c, d, e = codes
    round = seat(event, [a, b], byes=[c])
    assert seatings.seat_latecomer(actor=SHELL, round=round, player=d) == 2
    assert seatings.seat_latecomer(actor=SHELL, round=round, player=e) is None
    assert (tables_of(round), byes_of(round)) == ([[a, b], [c, d]], [])
    round = seat(make_tournament(season, club, codes, table_size=3), [a, b], [c, d])
    seatings.seat_latecomer(actor=SHELL, round=round, player=e)
    assert tables_of(round) == [[a, b], [c, d, e]]


def test_the_opponent_of_one_who_does_not_turn_up_gets_a_bye(event, codes):
    round = seat(event, codes[:2], codes[2:])
    for absent in (codes[0], codes[2]):
        seatings.strike_from_round(actor=SHELL, round=round, player=absent)
    assert (tables_of(round), byes_of(round)) == ([codes[3:]], [codes[1]])


def test_a_knock_out_decides_the_top_places(event, codes):
    a, b, c, d, e = codes
    round = seat(event, [a, b], [c, d])
    for table, land in zip(round.tables.all(), (50, 30), strict=True):
        give_result(table, land, 50 - land)
    semis = rounds.start_final(actor=SHELL, event=event, finalists=4, one_table=False)
    assert tables_of(semis) == [[a, b], [c, d]]
    give_result(semis.tables.first(), 10, 40)
    give_result(semis.tables.last(), 25, 25)
    final = pair(event)
    assert tables_of(final) == [[c, b]]
    give_result(final.tables.get(), 10, 40)
    assert list(points_in(event)) == [b, c, a, d, e]
    assert Progress(event).is_over
    with pytest.raises(Refusal, match="has been played"):
        pair(event)


def test_a_final_table_seats_the_best_who_are_still_here(event, codes):
    with pytest.raises(Refusal, match="after its other rounds"):
        rounds.start_final(actor=SHELL, event=event, finalists=3, one_table=True)
    finish(pair(event))
    best, *others = points_in(event)
    leave(event, best)
    final = rounds.start_final(actor=SHELL, event=event, finalists=3, one_table=True)
    assert tables_of(final) == [others[:3]]


def test_only_the_host_runs_the_rounds(event, codes):
    round, stranger = pair(event, draft=True), UserFactory()
    for act in (rounds.show_round, rounds.undo_round, rounds.draw_again):
        with pytest.raises(PermissionDenied):
            act(actor=stranger, round=round)
    with pytest.raises(PermissionDenied):
        rounds.pair_next_round(actor=stranger, event=event, number=1)
    with pytest.raises(PermissionDenied):
        seatings.strike_from_round(actor=stranger, round=round, player=codes[0])
