from datetime import date, timedelta
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from vuk_league.results.games import Game, Result, Seat, Telling
from vuk_league.results.judging import judge
from vuk_league.results.matching import match

A, B, C = 1, 2, 3
ids = count(1)


def told(owner, *lands, day=0):
    """`lands` are A's, B's and so on."""
    number = next(ids)
    result = Result.of(Seat(player, land) for player, land in enumerate(lands, 1))
    return Telling(number, owner, date(2026, 10, 5) + timedelta(day), owner, number, result)


def grouping(tellings, decided=()):
    return {frozenset(game.tellings) for game in match(tellings, decided)}


def games(*groups):
    return {frozenset(group) for group in groups}


def judged(telling, tellings, spans=None):
    game = next(game for game in match(tellings) if telling in game.tellings)
    found = judge(telling, game, spans or {}, needs_witness=False)
    return found.status, found.outcome, found.land


def test_two_games_a_day_in_another_order_and_one_km2_off():
    rows = [told(A, 30, 20), told(A, 10, 40), told(B, 11, 39), told(B, 29, 21)]
    assert grouping(rows) == games([rows[0], rows[3]], [rows[1], rows[2]])
    assert judged(rows[0], rows) == ("confirmed", "win", 29)
    assert judged(rows[2], rows) == ("confirmed", "win", 39)


def test_identical_result_beats_a_nearer_date():
    mine, near, identical = told(A, 30, 20), told(B, 31, 19), told(B, 30, 20, day=3)
    assert grouping([mine, near, identical]) == games([mine, identical], [near])


def test_four_days_apart_are_two_games():
    assert len(match([told(A, 30, 20), told(B, 30, 20, day=4)])) == 2


def test_other_outcome_is_the_same_game_only_on_the_same_date():
    assert len(match([told(A, 50, 0), told(B, 0, 50)])) == 1
    assert len(match([told(A, 50, 0), told(B, 0, 50, day=1)])) == 2


def test_ties_go_to_the_nearest_date_and_then_the_first_row():
    his, far, first, second = (
        told(B, 9, 1),
        told(A, 9, 1, day=2),
        *(told(A, 9, 1, day=1) for _ in "12"),
    )
    assert grouping([his, far, second, first]) == games([his, first], [second], [far])


def test_all_rows_of_a_game_lie_within_three_days():
    rows = [told(A, 40, 30, 20), told(B, 40, 30, 20, day=2), told(C, 40, 30, 20, day=5)]
    assert grouping(rows) == games(rows[:2], rows[2:])


def test_other_players_never_witness():
    assert len(match([told(A, 30, 20), told(B, 30, 20, 0)])) == 2


def test_quarrel_over_the_top_does_not_touch_the_third_player():
    rows = [told(A, 40, 30, 20), told(B, 30, 40, 20), told(C, 40, 30, 20)]
    assert [judged(row, rows)[0] for row in rows] == ["doubted", "doubted", "confirmed"]


def test_absence_raises_a_doubt_only_when_every_opponent_would_have_the_game():
    row = told(A, 60, 20, 10)
    span = [(row.played_on, row.played_on)]
    assert judged(row, [row], {B: span}) == ("unwitnessed", "win", 60)
    assert judged(row, [row], {B: span, C: span}) == ("doubted", "loss", 30)


def test_late_witness_joins_a_decided_game():
    hers, his = told(A, 50, 0), told(B, 50, 0)
    decided = Game((hers,), hers.result, frozenset([hers.id]))
    assert grouping([his], [decided]) == games([hers, his])


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 3), st.integers(0, 2), st.integers(0, 6)), max_size=14),
    st.randoms(),
)
def test_every_row_is_in_one_game_whatever_the_order(drawn, random):
    rows = [told(owner, land, 1, 0, day=day) for owner, land, day in drawn]
    found = grouping(rows)
    assert sorted(row.id for game in found for row in game) == [row.id for row in rows]
    assert all(len({row.owner for row in game}) == len(game) for game in found)
    assert grouping(random.sample(rows, len(rows))) == found
