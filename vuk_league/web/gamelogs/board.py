"""A state of the engine as the pages show it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Action, Card, Kind, Piece, State, Verb
from vuk_league.engine.by_hand import HAND
from vuk_league.engine.strength import Figures
from vuk_league.league.gamelogs.catalogue import invented_keys

_ANIMALS = ("fox", "wolf", "deer", "lynx", "owl", "bear")


@dataclass(frozen=True)
class Tile:
    """A card on the table."""

    piece: Piece
    figures: Figures
    marks: list[str]
    role: str
    """`attacker`, `target` or `spent` in the turn's attacks; otherwise empty."""


@dataclass(frozen=True)
class Side:
    """One player's part of the table."""

    seat: int
    name: str
    land: int
    ap: int
    is_out: bool = False
    has_turn: bool = False
    border: list[Tile] = field(default_factory=list)
    centre: list[Tile] = field(default_factory=list)
    hidden_traps: tuple[int, ...] = ()

    @property
    def picture(self) -> str:
        return picture_of(self.seat)

    @property
    def zones(self) -> list[tuple[str, list[Tile]]]:
        return [(_("Border"), self.border), (_("Centre"), self.centre)]


@dataclass(frozen=True)
class Face:
    """A card in a list."""

    card: Card
    phrases: str
    is_invented: bool = False

    @property
    def known(self) -> str:
        """Without the phrases that only say what is still unknown."""
        return engine.write_phrases(replace(self.card, unknown=frozenset()), language())

    @property
    def parts(self) -> list[str]:
        return self.phrases.split(", ")


def language() -> str:
    """The reader's, as the engine names it."""
    return (get_language() or "hu")[:2]


def picture_of(seat: int) -> str:
    return f"img/animals/{_ANIMALS[seat]}.svg"


def face(card: Card) -> Face:
    return Face(card, engine.write_phrases(card, language()))


def faces(cards: Iterable[Card]) -> list[Face]:
    """For lists, where a sample must not pass for a real card."""
    invented = invented_keys()
    return [replace(face(card), is_invented=card.key in invented) for card in cards]


def sides(state: State) -> list[Side]:
    return [
        Side(
            seat,
            player.name,
            player.land,
            player.ap,
            player.out,
            seat == state.turn and not state.finished,
            [tile(state, piece) for piece in player.border],
            [tile(state, piece) for piece in player.centre],
            player.hidden_traps,
        )
        for seat, player in enumerate(state.players)
    ]


def tile(state: State, piece: Piece) -> Tile:
    return Tile(piece, engine.figures(state, piece), _marks(piece), _role(state, piece))


def told(action: Action, names: list[str]) -> str:
    """An action in a few words, with whose it is."""
    if action.verb is Verb.TURN:
        return _("%s’s turn") % names[action.seat]
    if action.verb is Verb.LAND:
        return _("The score is %s") % " : ".join(map(str, action.figures))
    text = engine.write_action(action._replace(answer=False), names, language())
    if action.verb is Verb.END:
        return text
    return f"{names[action.seat]}: {text.replace('->', '→')}"


def _marks(piece: Piece) -> list[str]:
    card = piece.card
    marks = [_("passive")] if piece.passive else []
    if card.kind is Kind.BUILDING and card.cost and not piece.finished:
        marks.append(
            _("built: %(work)s of %(all)s") % {"work": piece.work, "all": card.cost.amount}
        )
    if piece.doses:
        marks.append(_("poison %s") % sum(dose.level for dose in piece.doses))
    if piece.food:
        marks.append(_("food +%s") % piece.food)
    worn = (*piece.accessories, *(disease.card for disease in piece.diseases), *piece.this_turn)
    return [*marks, *map(_mark_of, worn)]


def _mark_of(card: Card) -> str:
    return f"{HAND} {card.effects[0].amount:+d}" if card.name == HAND else card.name


def _role(state: State, piece: Piece) -> str:
    if state.attack and piece.id in state.attack.attackers:
        return "attacker"
    if state.attack and piece.id == state.attack.target:
        return "target"
    return "spent" if piece.id in state.attacked else ""
