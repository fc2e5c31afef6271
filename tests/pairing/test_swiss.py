from decimal import Decimal
from itertools import combinations, product
from math import ceil

import pytest

from tests.pairing.fields import Judge, every_seating, next_round, played, tournament
from vuk_league.pairing import pairs
from vuk_league.pairing.history import Contender, Seating, TooFewPlayers
from vuk_league.pairing.planning import swiss_rounds
from vuk_league.results.scoring import Scoring

thorough = pytest.mark.thorough
SIZES = range(2, 7)


def sets(seating):
    return {frozenset(table) for table in seating.tables}


def assert_rules_hold(players, size, rounds):
    for present, earlier, seating in tournament(players, size=size, rounds=rounds, seed=players):
        count, sizes = len(present), [len(table) for table in seating.tables]
        assert sorted(seating.players) == [each.id for each in present]
        assert len(seating.byes) == (count % 2 if size == 2 else 0)
        assert len(sizes) == (count // 2 if size == 2 else ceil(count / size))
        assert 2 <= min(sizes) <= max(sizes) <= min(size, min(sizes) + 1)
        # With so many strangers left, a seating without a clash exists (Hajnal and Szemerédi).
        if len(earlier) * (size - 1) + 3 < len(sizes):
            assert Judge(present, earlier).faults(seating)[:2] == (0, 0)


@pytest.mark.parametrize("size", SIZES)
def test_everybody_present_is_seated_evenly_and_meets_strangers(size):
    for players in (2, 3, 5, 7, 23, 64, 200):
        assert_rules_hold(players, size, rounds=3)


@thorough
@pytest.mark.parametrize("size", SIZES)
def test_the_rules_hold_for_every_field_up_to_200(size):
    for players in range(2, 201) if size == 2 else range(size - 1, 201, 4):
        assert_rules_hold(max(players, 2), size, rounds=3)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("fields", [range(2, 9), pytest.param(range(9, 12), marks=thorough)])
def test_no_other_seating_keeps_the_rules_better(size, fields):
    for players in fields:
        for present, earlier, seating in tournament(players, size=size, rounds=6, seed=players):
            judge = Judge(present, earlier)
            others = every_seating(list(judge.who), [len(table) for table in seating.tables])
            assert judge.faults(seating) == min(map(judge.faults, others))


def test_no_equally_good_pairing_shares_going_first_better():
    for players in range(2, 9):
        for present, earlier, seating in tournament(players, size=2, rounds=5, seed=players):
            judge = Judge(present, earlier)
            equals = [
                Seating(tables, other.byes)
                for other in every_seating(list(judge.who), [2] * len(seating.tables))
                if judge.faults(other) == judge.faults(seating) and other.byes == seating.byes
                for tables in product(*((table, table[::-1]) for table in other.tables))
            ]
            assert judge.unfairness(seating) == min(map(judge.unfairness, equals))


def test_whoever_has_gone_first_least_starts_at_a_large_table():
    earlier = [played((1, 2, 3, 4)), played((2, 1, 3, 4)), played((4, 1, 2, 3))]
    assert next_round([1, 2, 3, 4], earlier, size=4).tables[0][0] == 3


@pytest.mark.parametrize(
    ("size", "fields"),
    [(4, [16]), *(pytest.param(size, range(13, 23), marks=thorough) for size in (3, 4))],
)
def test_the_search_repeats_a_meeting_only_where_every_seating_does(size, fields):
    for players in fields:
        for present, earlier, seating in tournament(players, size=size, rounds=6, seed=players):
            judge = Judge(present, earlier)
            if judge.faults(seating)[0]:
                without = every_seating(
                    list(judge.who),
                    [len(table) for table in seating.tables],
                    lambda t, met=judge.met: not any(met[frozenset(p)] for p in combinations(t, 2)),
                )
                assert next(without, None) is None


@pytest.mark.parametrize("size", [2, 4])
def test_no_swap_improves_a_large_field(size):
    *_, (present, earlier, seating) = tournament(41, size=size, rounds=3, seed=1)
    judge = Judge(present, earlier)
    for one, other in combinations(judge.who, 2):
        swap = {one: other, other: one}
        tables = [[swap.get(player, player) for player in table] for table in seating.tables]
        swapped = Seating(tables, [swap.get(player, player) for player in seating.byes])
        assert judge.faults(swapped) >= judge.faults(seating)


@pytest.mark.parametrize("players", [120, pytest.param(451, marks=thorough)])
def test_neighbours_alone_pair_a_large_field_as_well_as_all_pairs(players, monkeypatch):
    monkeypatch.setattr(pairs, "MAX_WHOLE_FIELD", 50)
    rounds = list(tournament(players, size=2, rounds=7, seed=2))
    monkeypatch.setattr(pairs, "MAX_WHOLE_FIELD", players + 1)
    for present, earlier, seating in rounds:
        judge = Judge(present, earlier)
        assert judge.faults(seating) == judge.faults(next_round(present, earlier))


def test_a_large_field_looks_beyond_neighbours_to_part_clubmates():
    field = [Contender(number, club=number % 2) for number in range(600)]
    assert all((one - other) % 2 for one, other in next_round(field).tables)


@pytest.mark.parametrize("size", [2, 4])
def test_scoring_with_fine_fractions_keeps_the_order_of_the_rules(size):
    scoring = Scoring(Decimal("999.99"), Decimal("500.02"), Decimal("0.01"))
    for present, earlier, seating in tournament(151, size=size, rounds=4, seed=3, scoring=scoring):
        assert Judge(present, earlier, scoring).faults(seating)[:2] == (0, 0)


def test_four_players_meet_their_third_opponent_in_round_three():
    earlier = [played((1, 2), (3, 4)), played((1, 3), (2, 4))]
    assert sets(next_round([1, 2, 3, 4], earlier)) == {frozenset((1, 4)), frozenset((2, 3))}


def test_leaders_are_parted_rather_than_leave_the_last_two_a_rematch():
    earlier = [played((1, 2), (3, 4), (5, 6)), played((1, 4), (3, 5), (2, 6))]
    earlier.append(played((2, 5), (4, 6), byes=[1]))
    present = [Contender(number) for number in range(1, 7)]
    assert Judge(present, earlier).faults(next_round(present, earlier))[0] == 0


def test_nobody_gets_a_second_bye_while_somebody_has_none():
    for seed in range(10):
        earlier = []
        for _round in range(5):
            seating = next_round(range(5), earlier, seed=seed)
            earlier.append(played(*seating.tables, byes=seating.byes))
        assert sorted(each.seating.byes[0] for each in earlier) == [0, 1, 2, 3, 4]


def test_the_bye_goes_to_the_fewest_points_and_the_leaders_get_table_one():
    earlier = [played((1, 2), (3, 4), byes=[5]), played((1, 5), (3, 2), byes=[4])]
    seating = next_round(range(1, 6), earlier)
    assert (seating.byes, set(seating.tables[0])) == ((2,), {1, 3})


def test_a_leaver_is_not_paired_and_a_latecomer_is():
    seating = next_round([1, 2, 3, 9], [played((1, 2), (3, 4))])
    assert sets(seating) == {frozenset((1, 3)), frozenset((2, 9))}


@pytest.mark.parametrize("present", [[], [1]])
def test_there_is_no_round_once_everybody_has_left(present):
    with pytest.raises(TooFewPlayers):
        next_round(present, [played((1, 2))])


def test_a_seed_gives_one_seating_whatever_the_order_of_the_players():
    assert next_round(range(30), size=4) == next_round(range(29, -1, -1), size=4)
    assert next_round(range(30), size=4) != next_round(range(30), size=4, seed=1)


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(2, 2, 1), (4, 2, 3), (8, 2, 3), (9, 2, 4), (22, 2, 5), (4, 4, 1), (22, 4, 3), (65, 4, 4)],
)
def test_suggested_rounds(players, size, rounds):
    assert swiss_rounds(players, size) == rounds
