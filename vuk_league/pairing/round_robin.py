"""Everybody meets everybody."""

from collections.abc import Collection, Sequence
from random import Random

import numpy as np

from vuk_league.pairing import costs
from vuk_league.pairing.groups import cheapest_groups, pairs_at
from vuk_league.pairing.history import (
    Encounters,
    NothingLeftToPlay,
    PlayedRound,
    Seating,
    TooFewPlayers,
)
from vuk_league.pairing.pairs import cheapest_pairs
from vuk_league.pairing.planning import table_sizes


def round_robin_round(
    entered: Sequence[int],
    present: Collection[int],
    earlier: Sequence[PlayedRound],
    *,
    size: int,
    seed: int | str,
) -> Seating:
    """The next round. `entered` is everybody in the order of entry, leavers included.

    At tables of two nobody meets twice. Whoever has no new opponent gets a bye the first time, and
    after that is left out of the round. Larger tables make as many new meetings as they can.
    """
    players = [player for player in entered if player in present]
    if len(players) < 2:
        raise TooFewPlayers
    encounters = Encounters(earlier)
    if encounters.all_have_met(players):
        raise NothingLeftToPlay
    meetings = costs.meetings(players, encounters)
    if size > 2:
        sizes = table_sizes(len(players), size)
        rules = costs.in_order([meetings > 0, meetings], pairs_at(sizes))
        groups = cheapest_groups(rules, meetings > 0, sizes, Random(seed))
        tables = [encounters.in_turn(players[place] for place in group) for group in groups]
        return Seating(tuple(tables))
    number = {player: index for index, player in enumerate(entered)}
    numbers = np.array([number[player] for player in players])
    due_in = _schedule(len(entered))[np.ix_(numbers, numbers)]
    unmet = (meetings == 0) & ~np.eye(len(players), dtype=bool)
    fullest = np.bincount(due_in[unmet]).argmax()
    tables = [
        _in_turn(entered, numbers[one], numbers[other])
        for one, other in cheapest_pairs((due_in != fullest).astype(int), unmet)
    ]
    seated = {player for table in tables for player in table}
    byes = [player for player in players if player not in seated and not encounters.byes[player]]
    return Seating(tuple(tables), tuple(byes))


def _schedule(players: int) -> costs.Costs:
    """The round in which each two meet by the circle method, which never runs into a dead end."""
    rounds = players - 1 + players % 2
    numbers = np.arange(players)
    due_in: costs.Costs = (numbers[:, None] + numbers) % rounds
    if players > rounds:
        due_in[-1] = due_in[:, -1] = 2 * numbers % rounds
    return due_in


def _in_turn(entered: Sequence[int], lower: int, higher: int) -> tuple[int, ...]:
    """By parity, so that in the end everybody has gone first in half of their games."""
    pair = entered[lower], entered[higher]
    return pair if (lower + higher) % 2 else pair[::-1]
