"""What a game's end looks like, and how one booklet tells it."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple, Self

MAX_PLAYERS = 6


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


def starting_land(players: int) -> int:
    """Each player's land at the start (rulebook, pages 2 and 11)."""
    return 25 if players == 2 else 10 * players


def exceeds_start(lands: Sequence[int]) -> bool:
    """More land than the game began with: possible with some cards, but often a slip."""
    return sum(lands) > len(lands) * starting_land(len(lands))


class Seat(NamedTuple):
    player: int
    land: int
    conceded: bool = False


class Result(NamedTuple):
    """Everybody's final figures. Two booklets that agree give equal results."""

    seats: tuple[Seat, ...]
    players: tuple[int, ...]
    winners: tuple[int, ...]
    """Of those with land who did not concede, the ones with the most."""
    lands: tuple[int, ...]

    @classmethod
    def of(cls, seats: Iterable[Seat]) -> Self:
        ordered = tuple(sorted(seats))
        players: tuple[int, ...] = ()
        lands = winners = players
        top = 0
        for player, land, conceded in ordered:
            players += (player,)
            lands += (land,)
            if land and land >= top and not conceded:
                winners, top = (*winners, player) if land == top else (player,), land
        return cls(ordered, players, winners, lands)

    @property
    def exceeds_start(self) -> bool:
        return exceeds_start(self.lands)

    def land_of(self, player: int) -> int:
        return self.lands[self.players.index(player)]

    def outcome_of(self, player: int) -> Outcome:
        winners = self.winners
        if player not in winners:
            return Outcome.LOSS
        return Outcome.WIN if len(winners) == 1 else Outcome.DRAW


class Medium(IntEnum):
    """How a game reached the league. Where two tell of one game, the earlier one here counts."""

    RECORD = auto()
    BOOKLET = auto()
    IMPORT = auto()


class Source(NamedTuple):
    """A record of one player's games that holds none of them twice."""

    medium: Medium
    former_code: int = 0
    """Set if it was kept under a duplicate, since merged into the player."""


OWN_BOOKLETS = Source(Medium.BOOKLET)


class Telling(NamedTuple):
    """One game as one of its owner's sources tells it. A row without a booklet has serial 0."""

    id: int
    owner: int
    played_on: date
    serial: int
    number: int
    result: Result
    source: Source = OWN_BOOKLETS
    table: int = 0
    """Shared by the seats of a recorded game."""

    @property
    def opponents(self) -> list[int]:
        return [player for player in self.result.players if player != self.owner]

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome_of(self.owner)

    @property
    def order(self) -> tuple[int, int, int, date, int]:
        """Breaks ties from the facts alone; `id` would tell the order of entry."""
        return self.serial, self.number, self.owner, self.played_on, self.table


class Game(NamedTuple):
    """Tellings of one game. Once `retelling` has set the copies aside, at most one per player.

    Where an organiser has decided, `decided` is the version that stands and `pinned` holds the ids
    of the tellings that the decision names.
    """

    tellings: tuple[Telling, ...]
    decided: Result | None = None
    pinned: frozenset[int] = frozenset()

    def version_of(self, telling: Telling) -> Result:
        return self.decided if self.decided and telling.id in self.pinned else telling.result
