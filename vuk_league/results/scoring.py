"""Points for a game, which games count, and the order of a table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, TypeVar

from vuk_league.results.games import Outcome, starting_land

K = TypeVar("K")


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
    played_on: date = date.min

    @property
    def land_gained(self) -> int:
        return self.land - starting_land(len(self.opponents) + 1)


class Limit(StrEnum):
    OPPONENT = "opponent"
    DAY = "day"


def limits_passed(
    games: Iterable[Played], *, per_opponent: int, per_day: int | None = None
) -> list[Limit | None]:
    """For games in the order played, the limit that keeps each one from counting, if any.

    A game counts while one of its opponents has been met in fewer than `per_opponent` counted
    games, so that two friends cannot climb the table on each other alone. A game that one limit
    leaves out uses up nothing of the other.
    """
    met: dict[int, int] = defaultdict(int)
    days: dict[date, int] = defaultdict(int)
    passed: list[Limit | None] = []
    for game in games:
        if min(map(met.__getitem__, game.opponents), default=per_opponent) >= per_opponent:
            passed.append(Limit.OPPONENT)
        elif per_day and days[game.played_on] >= per_day:
            passed.append(Limit.DAY)
        else:
            passed.append(None)
            days[game.played_on] += 1
            for opponent in game.opponents:
                met[opponent] += 1
    return passed


def best(games: Mapping[K, Played], count: int | None) -> dict[K, Played]:
    """The `count` games that rank highest, by the table's own criteria; all, without a count.

    Of equal games, the one that adds most new opponents is taken, and then the earlier in `games`.
    """
    if count is None or len(games) <= count:
        return dict(games)
    cut = sorted(map(_worth, games.values()))[-count]
    chosen = {key for key, game in games.items() if _worth(game) > cut}
    level = [key for key, game in games.items() if _worth(game) == cut]
    met = {opponent for key in chosen for opponent in games[key].opponents}
    while len(chosen) < count:
        key = max(level, key=lambda key: len(set(games[key].opponents) - met))
        level.remove(key)
        chosen.add(key)
        met.update(games[key].opponents)
    return {key: game for key, game in games.items() if key in chosen}


def best_of_team(
    members: Iterable[Mapping[K, Played]], count: int | None, *, places: int
) -> dict[K, Played]:
    """Each member's best, and of those no more than the team's places could have brought."""
    pooled = {key: game for games in members for key, game in best(games, count).items()}
    return best(pooled, count and count * places)


def _worth(game: Played) -> tuple[Decimal, bool, int]:
    return game.points, game.won, game.land_gained


class Criterion(StrEnum):
    """What orders a table, the weightiest first. The values name fields of `Totals`."""

    POINTS = "points"
    WINS = "wins"
    LAND_GAINED = "land_gained"
    OPPONENTS = "opponents"


class Totals(NamedTuple):
    """`games` and `all_points` are of every counted game, and the rest of the best ones."""

    points: Decimal
    wins: int
    land_gained: int
    opponents: int
    games: int
    confirmed_points: Decimal
    all_points: Decimal

    @property
    def merit(self) -> str:
        """The criteria as one run of digits that sorts alike everywhere; more is better."""
        hundredths = int(self.points * 100)
        return f"{hundredths:014}{self.wins:07}{self.land_gained + 10**9:010}{self.opponents:07}"


def add_up(games: Collection[Played], ranked: Collection[Played]) -> Totals:
    """`ranked` are those of the counted `games` that count towards the rank too."""
    points = confirmed_points = Decimal(0)
    wins = land_gained = 0
    met: set[int] = set()
    for game in ranked:
        points += game.points
        if game.confirmed:
            confirmed_points += game.points
        wins += game.won
        land_gained += game.land_gained
        met.update(game.opponents)
    return Totals(
        points, wins, land_gained, len(met), len(games), confirmed_points, points_of(games)
    )


def points_of(games: Iterable[Played]) -> Decimal:
    return sum([game.points for game in games], Decimal(0))
