"""Tables of three to six.

No fast method is known that always finds the best, so a small field is solved exactly and a larger
one by a tabu search. The search is bounded by steps, not by time, so one seed gives one seating.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random

import numpy as np

from vuk_league.pairing.costs import Costs

MAX_EXACT = 12
MAX_MOVERS = 12
"""How many players' swaps one step compares."""
_PATIENCE = 400
_PATIENCE_WITH_CLASHES = 2500

Groups = list[tuple[int, ...]]


def cheapest_groups(costs: Costs, clashes: Costs, sizes: Sequence[int], chance: Random) -> Groups:
    """The players, who are listed best first, at tables of these sizes.

    `clashes` marks the pairs who should not meet at all; the search tries longer to part them.
    """
    if len(costs) <= MAX_EXACT:
        return _exactly(costs.tolist(), sizes)
    room = _Room(costs, clashes, sizes)
    room.descend()
    table_of = room.search(chance)
    return [tuple(np.flatnonzero(table_of == table).tolist()) for table in range(len(sizes))]


def pairs_at(sizes: Sequence[int]) -> int:
    return sum(size * (size - 1) // 2 for size in sizes)


def _exactly(costs: list[list[int]], sizes: Sequence[int]) -> Groups:
    @cache
    def best(players: tuple[int, ...], sizes: tuple[int, ...]) -> tuple[int, Groups]:
        if not players:
            return 0, []
        choices = []
        for size in dict.fromkeys(sizes):
            at = sizes.index(size)
            for others in combinations(players[1:], size - 1):
                table = (players[0], *others)
                rest = tuple(player for player in players if player not in table)
                cost, tables = best(rest, sizes[:at] + sizes[at + 1 :])
                cost += sum(costs[one][other] for one, other in combinations(table, 2))
                choices.append((cost, [table, *tables]))
        return min(choices)

    return best(tuple(range(len(costs))), tuple(sizes))[1]


class _Room:
    """A seating that changes by swaps, and knows what each player would cost at each table."""

    def __init__(self, costs: Costs, clashes: Costs, sizes: Sequence[int]) -> None:
        self.costs, self.clashes = costs, clashes.astype(np.int8)
        self.everybody = np.arange(len(costs))
        self.table_of = np.repeat(np.arange(len(sizes)), sizes)
        starts = np.cumsum([0, *sizes[:-1]])
        self.cost_at = np.add.reduceat(costs, starts)
        self.clashes_at = np.add.reduceat(self.clashes, starts)

    def descend(self) -> None:
        """Make every swap that helps, until none does."""
        improved = True
        while improved:
            improved = False
            for player in self._troubled(self.cost_at):
                change = self._changes(np.array([player]))[0]
                other = int(change.argmin())
                if change[other] < 0:
                    self._swap(player, other)
                    improved = True

    def search(self, chance: Random) -> Costs:
        """Go on with the least bad swaps, never straight back, and give the best seating seen."""
        best, excess = self.table_of.copy(), 0
        barred_until = np.zeros(self.cost_at.shape, np.int64)
        never = np.iinfo(np.int64).max if self.costs.dtype != object else float("inf")
        best_clashes = bool(self._troubled(self.clashes_at))
        step = improved_at = 0
        while step - improved_at < (_PATIENCE_WITH_CLASHES if best_clashes else _PATIENCE):
            step += 1
            troubled = self._troubled(self.clashes_at) or self._troubled(self.cost_at)
            if not troubled:
                break
            movers = np.array(chance.sample(troubled, min(len(troubled), MAX_MOVERS)))
            changes, tables = self._changes(movers), self.table_of[movers]
            barred = (barred_until[:, movers].T[:, self.table_of] > step) | (
                barred_until[tables] > step
            )
            changes[barred & (changes + excess >= 0)] = never
            changes[tables[:, None] == self.table_of] = never
            row, other = divmod(int(changes.argmin()), len(self.costs))
            if changes[row, other] == never:
                continue
            for player in (movers[row], other):
                barred_until[self.table_of[player], player] = step + chance.randint(3, 12)
            self._swap(movers[row], other)
            excess += int(changes[row, other])
            if excess < 0:
                best, excess, improved_at = self.table_of.copy(), 0, step
                best_clashes = bool(self._troubled(self.clashes_at))
        return best

    def _troubled(self, at_table: Costs) -> list[int]:
        players: list[int] = np.flatnonzero(at_table[self.table_of, self.everybody]).tolist()
        return players

    def _changes(self, movers: Costs) -> Costs:
        """What the whole would cost more if a mover swapped with another player, for each two."""
        now, tables = self.cost_at[self.table_of, self.everybody], self.table_of[movers]
        changes: Costs = self.cost_at[:, movers].T[:, self.table_of] + self.cost_at[tables]
        changes -= now + now[movers, None] + 2 * self.costs[movers]
        changes[tables[:, None] == self.table_of] = 0
        return changes

    def _swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        for at_table, between in ((self.cost_at, self.costs), (self.clashes_at, self.clashes)):
            shift = between[other] - between[one]
            at_table[here] += shift
            at_table[there] -= shift
        self.table_of[one], self.table_of[other] = there, here
