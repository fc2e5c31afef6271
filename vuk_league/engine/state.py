"""The table at one moment.

A rule changes the state and its players in place, but whatever those hold is replaced, never
altered. So a copy is cheap, and every step of a replay can be kept.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from vuk_league.engine.cards import Card
from vuk_league.engine.catalogue import Catalogue
from vuk_league.engine.findings import Event, Refusal
from vuk_league.engine.rulings import Rulings

Sum = tuple[tuple[int, str], ...]  # amounts, each labelled with a card's name or a `:word`

QUICK_WALK = 32  # so many cards can be looked over for one unit of effort

_CHANGES_KEPT = 4
_MAX_EFFORT = 500_000  # a unit is roughly a microsecond
_ID = attrgetter("id")


class Dose(NamedTuple):
    level: int
    giver: int


class Bite(NamedTuple):
    """From an animal whose venom is unknown. That matters only when a dose would act."""

    card: Card
    giver: int


class Disease(NamedTuple):
    card: Card
    giver: int


@dataclass(slots=True)
class Piece:
    """An animal, plant, fungus or building on the table. Ids grow in the order of play."""

    id: int
    owner: int
    card: Card
    copy: int
    passive: bool = False
    on_border: bool = False
    work: int = 0
    food: int = 0
    poisoned_by: int = 0  # the strength that poison has taken
    doses: tuple[Dose, ...] = ()
    accessories: tuple[Card, ...] = ()
    diseases: tuple[Disease, ...] = ()
    this_turn: tuple[Card, ...] = ()  # tricks and traps that last until the turn ends
    bites: tuple[Bite, ...] = ()

    def changed(self) -> "Piece":
        """A copy to alter and `put`: earlier states may still hold this one."""
        return Piece(
            self.id,
            self.owner,
            self.card,
            self.copy,
            self.passive,
            self.on_border,
            self.work,
            self.food,
            self.poisoned_by,
            self.doses,
            self.accessories,
            self.diseases,
            self.this_turn,
            self.bites,
        )

    @property
    def label(self) -> str:
        return self.card.name if self.copy == 1 else f"{self.card.name}/{self.copy}"

    @property
    def finished(self) -> bool:
        """Whether the work on a building has reached its towers."""
        return self.card.cost is not None and self.work >= self.card.cost.amount


@dataclass(slots=True)
class Attack:
    """An attack that is declared and open to answers. A capture has no target."""

    attackers: tuple[int, ...]
    defender: int
    target: int | None
    may_retreat: tuple[int, ...] = ()


@dataclass(slots=True)
class Player:
    name: str
    land: int
    hand: int
    deck: int | None  # cards left to draw, if the log states the deck's size
    played: dict[str, int]  # how many of each card
    ap: int = 0
    turns: int = 0
    out: bool = False
    table: tuple[Piece, ...] = ()
    hidden_traps: tuple[int, ...] = ()  # the Ap paid for each
    buildings: tuple[Card, ...] = ()  # those that act: finished, and one of a name
    ap_changes: Sum = ()
    land_changes: Sum = ()
    any_passive: bool = False  # these two spare most turns a walk over the cards
    any_income: bool = False

    @property
    def border(self) -> list[Piece]:
        return [piece for piece in self.table if piece.on_border]

    @property
    def centre(self) -> list[Piece]:
        return [piece for piece in self.table if not piece.on_border]

    def find(self, piece_id: int) -> Piece | None:
        index = bisect_left(self.table, piece_id, key=_ID)
        if index < len(self.table) and self.table[index].id == piece_id:
            return self.table[index]
        return None

    def change_ap(self, amount: int, reason: str) -> None:
        self.ap += amount
        self.ap_changes = (*self.ap_changes, (amount, reason))[-_CHANGES_KEPT:]

    def change_land(self, amount: int, reason: str) -> None:
        self.land += amount
        self.land_changes = (*self.land_changes, (amount, reason))[-_CHANGES_KEPT:]

    def ap_sum(self) -> Sum:
        return _from_earlier(self.ap, self.ap_changes)

    def land_sum(self) -> Sum:
        return _from_earlier(self.land, self.land_changes)

    def copy(self) -> "Player":
        return Player(
            self.name,
            self.land,
            self.hand,
            self.deck,
            self.played,
            self.ap,
            self.turns,
            self.out,
            self.table,
            self.hidden_traps,
            self.buildings,
            self.ap_changes,
            self.land_changes,
            self.any_passive,
            self.any_income,
        )


def _from_earlier(now: int, changes: Sum) -> Sum:
    earlier = now - sum(amount for amount, _ in changes)
    return ((earlier, ":earlier"), *changes) if earlier or not changes else changes


@dataclass(slots=True)
class State:
    """Read it freely; only `apply` and `settle` make the next one."""

    catalogue: Catalogue
    rulings: Rulings
    players: list[Player]
    turn: int | None = None  # whose it is; None before the first
    location: Card | None = None
    attack: Attack | None = None
    finished: bool = False
    moving: bool = False  # in a run of moves, whose border count is still to come
    attacked: tuple[int, ...] = ()  # these three: the pieces that have done so in this turn
    fought: tuple[int, ...] = ()
    built: tuple[int, ...] = ()
    pieces_played: int = 0
    poisoners: frozenset[int] = frozenset()  # these four spare most actions a walk over the cards
    any_fleeting: bool = False
    any_weakening: bool = False
    granted: frozenset[str] = frozenset()  # the traits that any card has granted so far
    effort: int = field(default=0, compare=False)
    narrated: bool = field(default=True, compare=False)  # False if nobody will read the events
    events: tuple[Event, ...] = field(default=(), compare=False)  # of the last action
    trusts_players: bool = False  # to do by hand what the engine cannot; never so in a check

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def winners(self) -> list[int]:
        """The winning seats: none until the game is over, several in a draw."""
        left = {seat: player.land for seat, player in enumerate(self.players) if not player.out}
        return [seat for seat in left if self.finished and left[seat] == max(left.values())]

    def opponents(self, seat: int) -> list[int]:
        return [i for i, player in enumerate(self.players) if i != seat and not player.out]

    def attackers(self) -> list[Piece]:
        if self.attack is None or self.turn is None:
            return []
        return list(filter(None, map(self.players[self.turn].find, self.attack.attackers)))

    def put(self, piece: Piece) -> None:
        """Stores a changed piece."""
        owner = self.players[piece.owner]
        table = list(owner.table)
        table[bisect_left(table, piece.id, key=_ID)] = piece
        owner.table = tuple(table)

    def remove(self, piece: Piece) -> None:
        owner = self.players[piece.owner]
        index = bisect_left(owner.table, piece.id, key=_ID)
        owner.table = owner.table[:index] + owner.table[index + 1 :]

    def spend(self, effort: int) -> None:
        """Counts the work that grows with the table, so that no log can keep a server busy."""
        self.effort += effort
        if self.effort > _MAX_EFFORT:
            raise Refusal("manual_effect.crowded")

    def tell(self, key: str, /, **params: Any) -> None:
        if self.narrated:
            self.events += (Event(key, params),)

    def note(self, key: str, /, **params: Any) -> None:
        """An event that the report lists too."""
        self.events += (Event(key, params),)

    def copy(self) -> "State":
        return State(
            self.catalogue,
            self.rulings,
            [player.copy() for player in self.players],
            self.turn,
            self.location,
            self.attack,
            self.finished,
            self.moving,
            self.attacked,
            self.fought,
            self.built,
            self.pieces_played,
            self.poisoners,
            self.any_fleeting,
            self.any_weakening,
            self.granted,
            self.effort,
            True,
            (),
            self.trusts_players,
        )
