from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from tests.pairing.fields import played
from vuk_league.pairing.history import Encounters, NothingLeftToPlay
from vuk_league.pairing.planning import round_robin_rounds
from vuk_league.pairing.round_robin import round_robin_round


def play_out(entered, present=None, *, earlier=(), size=2, rounds=60):
    earlier = list(earlier)
    with suppress(NothingLeftToPlay):
        for _round in range(rounds):
            seating = round_robin_round(entered, present or entered, earlier, size=size, seed=0)
            earlier.append(played(*seating.tables, byes=seating.byes))
    return earlier


def meetings(rounds, players):
    met = Encounters(rounds).meetings
    return {met[pair] for pair in combinations(players, 2)}


@pytest.mark.parametrize("count", [*range(2, 13), 25])
def test_everybody_meets_once_in_the_fewest_rounds(count):
    players = list(range(100, 100 + count))
    rounds = play_out(players)
    assert len(rounds) == round_robin_rounds(count, 2)
    assert meetings(rounds, players) == {1}
    assert Encounters(rounds).byes == Counter(players * (count % 2))
    firsts = Counter(table[0] for each in rounds for table in each.seating.tables)
    assert {firsts[player] for player in players} <= {(count - 1) // 2, count // 2}


@pytest.mark.parametrize("count", range(4, 10))
def test_a_latecomer_meets_everybody_and_a_leaver_nobody_more(count):
    early = play_out(list(range(count)), rounds=2)
    present = list(range(1, count + 1))
    rounds = play_out(list(range(count + 1)), present, earlier=early)
    assert meetings(rounds, present) == {1}
    assert all(0 not in each.seating.players for each in rounds[2:])
    assert max(Encounters(rounds).byes.values(), default=0) <= 1


@pytest.mark.parametrize(("count", "size", "expected"), [(4, 4, 1), (9, 3, 4), (6, 3, 4)])
def test_larger_tables_go_on_until_all_have_met(count, size, expected):
    rounds = play_out(list(range(count)), size=size)
    assert len(rounds) == expected
    assert 0 not in meetings(rounds, range(count))
