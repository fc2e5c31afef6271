"""Points for a game, which games count, and the order of a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from vuk_league.results.games import Outcome, starting_land


@dataclass(frozen=True, slots=True)
class Scoring:
    win: Decimal = Decimal(3)
    draw: Decimal = Decimal(2)
    loss: Decimal = Decimal(1)
    per_km2: Decimal = Decimal(0)

    def points(self, outcome: Outcome, land: int) -> Decimal:
        base = {Outcome.WIN: self.win, Outcome.DRAW: self.draw, Outcome.LOSS: self.loss}[outcome]
        return base + self.per_km2 * land


class Played(NamedTuple):
    """A judged game from one player's side."""

    opponents: Sequence[int]
    won: bool
    land: int
    points: Decimal
    confirmed: bool


def within_limit(games: Iterable[Played], limit: int) -> list[bool]:
    """For games in the order played, whether each one counts.

    A game counts while one of its opponents has been met in fewer than `limit` counted games, so
    that two friends cannot climb the table on each other alone.
    """
    met: Counter[int] = Counter()
    counts = []
    for game in games:
        counts.append(any(met[opponent] < limit for opponent in game.opponents))
        if counts[-1]:
            met.update(game.opponents)
    return counts


class Criterion(StrEnum):
    """What orders a table, the weightiest first. The values name fields of `Totals`."""

    POINTS = "points"
    WINS = "wins"
    LAND_GAINED = "land_gained"
    OPPONENTS = "opponents"


class Totals(NamedTuple):
    points: Decimal
    wins: int
    land_gained: int
    opponents: int
    games: int
    confirmed_points: Decimal

    @property
    def merit(self) -> str:
        """The criteria as one run of digits that sorts alike everywhere; more is better."""
        hundredths = int(self.points * 100)
        return f"{hundredths:014}{self.wins:07}{self.land_gained + 10**9:010}{self.opponents:07}"


def add_up(games: Sequence[Played]) -> Totals:
    return Totals(
        points=sum((game.points for game in games), Decimal(0)),
        wins=sum(game.won for game in games),
        land_gained=sum(game.land - starting_land(len(game.opponents) + 1) for game in games),
        opponents=len({opponent for game in games for opponent in game.opponents}),
        games=len(games),
        confirmed_points=sum((game.points for game in games if game.confirmed), Decimal(0)),
    )
