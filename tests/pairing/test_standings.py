from decimal import Decimal

import pytest

from tests.pairing.fields import played
from vuk_league.pairing.finals import knock_out_round, next_knock_out_round
from vuk_league.pairing.history import NothingLeftToPlay, PlayedRound, Seating
from vuk_league.pairing.standings import group_placings, placings
from vuk_league.results.games import Result, Seat
from vuk_league.results.scoring import Scoring


def game(*seats, is_final=False):
    table = tuple(seat[0] for seat in seats)
    return PlayedRound(Seating((table,)), [Result.of(Seat(*seat) for seat in seats)], is_final)


def ranks(players, rounds):
    return [(line.rank, line.id) for line in placings(players, rounds, Scoring())]


def test_a_bye_earns_a_wins_points_and_is_no_game():
    [line] = placings([1], [played(byes=[1])], Scoring())
    assert (line.points, line.opponents_points, line.games, line.byes) == (3, 0, 0, 1)


def test_points_are_for_the_outcome_and_not_for_land():
    rounds = [game((1, 40), (2, 40), (3, 10), (4, 70, True))]
    lines = placings([1, 2, 3, 4], rounds, Scoring(per_km2=Decimal(1)))
    assert {line.id: line.points for line in lines} == {1: 2, 2: 2, 3: 1, 4: 1}


def test_opponents_points_then_land_break_a_tie_and_equals_share_a_rank():
    rounds = [game((1, 26), (2, 24)), game((3, 45), (4, 5)), game((5, 30), (6, 20))]
    rounds += [played(byes=[2]), game((7, 30), (8, 20))]
    assert ranks(range(1, 9), rounds) == [
        *[(1, 2), (2, 1), (3, 3), (4, 5), (4, 7)],
        *[(6, 6), (6, 8), (8, 4)],
    ]


def test_a_table_without_a_result_earns_nothing():
    lines = placings([1, 2], [PlayedRound(Seating(((1, 2),)))], Scoring())
    assert [(line.rank, line.points) for line in lines] == [(1, 0), (1, 0)]


def test_a_school_counts_its_best_players_only():
    lines = placings(range(1, 7), [played((1, 3), (2, 4), (5, 6))], Scoring())
    schools = group_placings(lines, {1: 10, 2: 10, 3: 20, 4: 20, 5: 20}, best=2)
    assert [(line.rank, line.id, line.points) for line in schools] == [(1, 10, 6), (2, 20, 4)]


def test_the_best_meets_the_last_and_the_best_pass_an_uneven_round():
    assert knock_out_round([1, 2, 3, 4]) == Seating(((1, 4), (2, 3)))
    assert knock_out_round([1, 2, 3, 4, 5, 6]) == Seating(((3, 6), (4, 5)), (1, 2))


def test_finalists_rank_by_how_far_they_got_and_earn_no_points():
    rounds = [played((1, 5), (2, 3), byes=[4]), played((3, 1), (4, 2), is_final=True)]
    rounds.append(played((3, 4), is_final=True))
    assert ranks(range(1, 6), rounds) == [(1, 3), (2, 4), (3, 1), (3, 2), (5, 5)]
    assert placings(range(1, 6), rounds, Scoring())[0].points == 1


def test_a_level_game_of_a_final_goes_to_the_earlier_seat():
    final = game((3, 30), (1, 30), (2, 50, True), is_final=True)
    assert ranks([1, 2, 3], [final]) == [(1, 3), (2, 1), (3, 2)]


def test_winners_go_on_until_one_is_left():
    semis = played((1, 4), (3, 2), is_final=True)
    assert next_knock_out_round([1, 2, 3, 4], {1, 2, 3, 4}, semis) == Seating(((1, 3),))
    assert next_knock_out_round([1, 2, 3, 4], {2, 3, 4}, semis) == Seating((), (3,))
    with pytest.raises(NothingLeftToPlay):
        next_knock_out_round([1, 3], {1, 3}, played((1, 3), is_final=True))
