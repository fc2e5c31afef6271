"""Bea's and András's table, as the engine sets it from a few moves. So no picture can lie."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Card, Kind, Piece, Report, State
from vuk_league.web.gamelogs import board

PLAYERS = ("Bea", "András")
_RICH = "Bea:|András:|" * 8
"""Idle turns, after which both can pay for anything."""


class PicturedCard(NamedTuple):
    card: Card
    picture: str
    strength: int | None
    is_passive: bool = False
    poison: int = 0

    @property
    def abilities(self) -> str:
        """What its corners do not say."""
        rest = replace(self.card, kind=None, cost=None, strength=None, group=None)
        return board.face(replace(rest, unknown=frozenset())).phrases


class Half(NamedTuple):
    """One player's part of the table."""

    name: str
    picture: str
    land: int
    ap: int
    border: list[PicturedCard]
    centre: list[PicturedCard]
    traps: list[PicturedCard]


class Tableau(NamedTuple):
    """What `learn/table.html` draws. Bea sits at the bottom."""

    halves: list[Half]
    location: PicturedCard | None
    hand: list[PicturedCard]


def sample_cards() -> dict[str, PicturedCard]:
    """By the word that a scene uses for each. All but the rulebook's three are invented."""
    animals = {
        "hare": (_("Hare"), "animal, 2 Ap, strength 3, herbivore"),
        "hedgehog": (_("Hedgehog"), "animal, 2 Ap, strength 3"),
        "owl": (_("Owl"), "animal, 3 Ap, strength 4, flies"),
        "fox": (_("Fox"), "animal, 3 Ap, strength 5, carnivore"),
        "wolf": (_("Wolf"), "animal, 5 Ap, strength 7, pack"),
        "deer": (_("Deer"), "animal, 5 Ap, strength 8, herbivore"),
        "bear": (_("Bear"), "animal, 7 Ap, strength 12"),
    }
    others = {
        "clover": (_("Clover"), "plant, 1 Ap"),
        "toadstool": (_("Toadstool"), "fungus, 2 Ap, poisons 3"),
        "germ": (_("Sniffles"), "disease, 1 Ap, poisons 1"),
        "pit": (_("Pit"), "trap, 2 Ap, destroys, except flies"),
        "potion": (_("Antidote"), "trick, 1 Ap, cures"),
        "lookout": (_("Lookout"), "building, 3 towers, income +1"),
        "helmet": (_("Acorn helmet"), "accessory, 1 Ap, defence +2"),
        "cup": (_("Champion"), "accessory, 4 km2, strength +5"),
    }
    real = {"butterfly": "Fazekas-fémlepke", "termite": "Harcias termesz", "forest": "Gemenci erdő"}
    cards = {word: engine.read_card(*said) for word, said in (animals | others).items()}
    cards |= {word: engine.RULEBOOK_CARDS.as_printed[name] for word, name in real.items()}
    return {
        word: PicturedCard(
            card, f"img/{'animals' if word in animals else 'learn'}/{word}.svg", card.strength
        )
        for word, card in cards.items()
    }


@dataclass(frozen=True)
class Scene:
    """`moves` is a log's body, with `|` for line ends and `{fox}` for a sample card."""

    moves: str
    hand: tuple[str, ...] = ()
    """The cards that Bea is shown to hold. Only then are the Ap real, and shown."""
    trap: str = ""
    """What the face-down trap is. The reader is let into the secret."""

    def play(self, then: str = "") -> Report:
        """By the default rulings: a lesson is the same in every season."""
        samples = {word: it.card for word, it in sample_cards().items()}
        body = f"{'' if self.hand else _RICH}{self.moves}|{then}".replace("|", "\n")
        text = body.format(**{word: card.name for word, card in samples.items()})
        catalogue = engine.Catalogue(samples.values())
        return engine.check_log(engine.write_log(PLAYERS) + text, catalogue)

    @property
    def state(self) -> State:
        return state_of(self.play())

    @property
    def tableau(self) -> Tableau:
        return tableau_of(self.state, self.hand, self.trap)


def state_of(report: Report) -> State:
    if report.state is None:
        raise ValueError(report.findings[0].message("en"))
    return report.state


def tableau_of(state: State, hand: tuple[str, ...] = (), trap: str = "") -> Tableau:
    samples = sample_cards()
    by_name = {it.card.name: it for it in samples.values()}

    def pictured(piece: Piece) -> PicturedCard:
        is_animal = piece.card.kind is Kind.ANIMAL
        return by_name[piece.card.name]._replace(
            strength=engine.figures(state, piece).strength if is_animal else None,
            is_passive=piece.passive,
            poison=sum(dose.level for dose in piece.doses),
        )

    halves = [
        Half(
            player.name,
            f"img/learn/{picture}.svg",
            player.land,
            player.ap,
            list(map(pictured, player.border)),
            list(map(pictured, player.centre)),
            [samples[trap] for _paid in player.hidden_traps],
        )
        for player, picture in zip(state.players, ("bea", "andras"), strict=True)
    ]
    location = by_name[state.location.name] if state.location else None
    return Tableau(halves[::-1], location, [samples[word] for word in hand])
