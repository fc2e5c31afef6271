"""The rounds of a tournament so far, and what the next one must know of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from math import lcm
from typing import NamedTuple

from vuk_league.results.games import MAX_PLAYERS, Result

_WHOLE_TURN = lcm(*range(2, MAX_PLAYERS + 1))


class TooFewPlayers(Exception):
    """A round needs two."""


class NothingLeftToPlay(Exception):
    """Everybody has met in a round robin, or the final has its winner."""


class Contender(NamedTuple):
    id: int
    team: int | None = None
    club: int | None = None


class Seating(NamedTuple):
    """At each table, the first player goes first."""

    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    @property
    def players(self) -> list[int]:
        return [*(player for table in self.tables for player in table), *self.byes]


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """`results` lacks the tables that have not finished, or never played."""

    seating: Seating
    results: Sequence[Result] = ()
    is_final: bool = False


class Encounters:
    """Who has met whom, had a bye and gone first. A table counts even without its result."""

    def __init__(self, rounds: Iterable[PlayedRound]) -> None:
        self.meetings: Counter[tuple[int, int]] = Counter()
        self.byes: Counter[int] = Counter()
        self.head_start: Counter[int] = Counter()
        """How much more often than their share a player has gone first."""
        for played in rounds:
            self.byes.update(played.seating.byes)
            for table in played.seating.tables:
                self.meetings.update((one, other) for one, other in permutations(table, 2))
                self.head_start[table[0]] += _WHOLE_TURN
                for player in table:
                    self.head_start[player] -= _WHOLE_TURN // len(table)

    def have_met(self, table: Iterable[int]) -> bool:
        """Any two of them."""
        return any(pair in self.meetings for pair in permutations(table, 2))

    def all_have_met(self, players: Iterable[int]) -> bool:
        return all(pair in self.meetings for pair in combinations(players, 2))

    def in_turn(self, table: Iterable[int]) -> tuple[int, ...]:
        """The table with whoever is most owed the first turn in front."""
        return tuple(sorted(table, key=lambda player: self.head_start[player]))
