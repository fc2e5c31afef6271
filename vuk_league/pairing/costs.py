"""The rules of seating as numbers: for each two players, what it costs that they share a table."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vuk_league.pairing.history import Encounters

Costs = NDArray[Any]
"""Square and symmetric, of whole numbers, by the players' places in a list."""


def meetings(players: Sequence[int], encounters: Encounters) -> Costs:
    place = {player: index for index, player in enumerate(players)}
    costs = np.zeros((len(players), len(players)), np.int64)
    for (one, other), times in encounters.meetings.items():
        if one in place and other in place:
            costs[place[one], place[other]] = times
    return costs


def fellows(groups: Sequence[int | None]) -> Costs:
    """One for two players of the same team or club."""
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    column = np.array([-1 if group is None else numbers[group] for group in groups])
    costs: Costs = (column[:, None] == column) & (column >= 0)
    np.fill_diagonal(costs, False)
    return costs


def steps(figures: Sequence[Decimal | int]) -> Costs:
    """The figures as the smallest whole numbers with the same gaps, in proportion."""
    column = np.array([int(figure * 100) for figure in figures], np.int64)
    column -= column.min()
    return column // (np.gcd.reduce(column) or 1)


def gaps(figures: Sequence[Decimal | int]) -> Costs:
    column = steps(figures)
    distances: Costs = np.abs(column[:, None] - column)
    return distances


def in_order(rules: Sequence[Costs], pairs: int) -> Costs:
    """One cost in which each rule outweighs all later ones together, over so many pairs."""
    weights, ceiling = [], 0
    for rule in reversed(rules):
        weights.append(ceiling + 1)
        ceiling += weights[-1] * int(rule.max()) * pairs
    # Python's own integers are slower, but odd scoring in a large field outgrows 64 bits.
    kind = np.int64 if ceiling < 2**60 else object
    total = np.zeros(rules[0].shape, kind)
    for weight, rule in zip(weights, reversed(rules), strict=True):
        if rule.any():
            total += rule.astype(kind) * weight
    return total
