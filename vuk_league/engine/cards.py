"""A card as printed. A fact that is None is unknown.

A trait that is not listed is absent, unless the card has it among its `unknown` ones.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

from vuk_league.engine.vocabulary import DIETS, DISEASE, GROUPS, MODIFIERS, TRAITS, TRICK, Kind
from vuk_league.hungarian.text import fold

FACTS = ("kind", "cost", "strength", "group", "diet")
MAX_NAME_LENGTH = 100

_KNOWN_TERMS = {*GROUPS, *DIETS, *TRAITS}
_RESERVED = re.compile(r"[#;:,()@/+=>→\"]")
_HYPHENS = str.maketrans(dict.fromkeys("-‐‑–—", " "))
_EFFECTS_OF_KIND = {
    Kind.ANIMAL: {"income"},
    Kind.PLANT: {"income", "cures", "poisons"},
    Kind.FUNGUS: {"income", "cures", "poisons"},
    Kind.ACCESSORY: {*MODIFIERS, "grants"},
    Kind.DISEASE: {*MODIFIERS, "poisons", "stops", "land"},
    Kind.TRAP: {*MODIFIERS, "poisons", "destroys", "stops", "land"},
    Kind.TRICK: {*MODIFIERS, "grants", "poisons", "cures", "destroys", "stops", "land"},
    Kind.LOCATION: {*MODIFIERS, "grants", "income", "allows-extinct"},
    Kind.BUILDING: {*MODIFIERS, "grants", "income"},
}
_NOTHING_BUT_EFFECT = (Kind.ACCESSORY, Kind.DISEASE, Kind.TRAP, Kind.TRICK, Kind.LOCATION)


@dataclass(frozen=True, slots=True)
class Cost:
    amount: int
    unit: Literal["Ap", "km2", "towers"]


class Term(NamedTuple):
    """A group, a diet or a trait, with a trait's level (0 if it has none)."""

    word: str
    level: int = 0


Filter = tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Effect:
    what: str
    amount: int | None = None
    condition: Filter = ()
    trait: Term | None = None
    text: str = ""


@lru_cache(maxsize=4096)
def card_key(name: str) -> str:
    """What two spellings of a card's name have in common."""
    return fold(name.translate(_HYPHENS)).rstrip(". ")


def is_card_name(name: str) -> bool:
    """Whether a log can hold this name: it has none of the notation's own signs."""
    return len(name) <= MAX_NAME_LENGTH and not _RESERVED.search(name) and card_key(name) != ""


def _derived() -> Any:
    return field(init=False, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    number: int | None = None
    kind: Kind | None = None
    cost: Cost | None = None
    strength: int | None = None
    group: str | None = None
    diet: str | None = None
    traits: Mapping[str, int] = field(default_factory=dict, hash=False)
    only: Filter = ()
    immune: Filter = ()
    removable_by: Filter = ()
    effects: tuple[Effect, ...] = ()
    unknown: frozenset[str] = frozenset()  # the traits that nobody has looked for on it yet
    key: str = _derived()
    does: frozenset[str] = _derived()
    income: int = _derived()
    weakens: bool = _derived()
    is_modelled: bool = _derived()
    needs_attack: bool = _derived()
    acts_on_player: bool = _derived()

    def __post_init__(self) -> None:
        derive = partial(object.__setattr__, self)
        derive("key", card_key(self.name))
        derive("does", frozenset(effect.what for effect in self.effects))
        derive("income", sum(it.amount or 0 for it in self.effects if it.what == "income"))
        strengths = (it.amount or 0 for it in self.effects if it.what == "strength")
        derive("weakens", min(strengths, default=0) < 0)
        derive("is_modelled", self._is_modelled())
        derive("acts_on_player", self._acts_on_player())
        stops_attacker = self.kind is TRICK and "stops" in self.does
        derive("needs_attack", self.kind is Kind.TRAP or stops_attacker)

    def _acts_on_player(self) -> bool:
        """A trick or disease that changes land and nothing else takes no animal."""
        if self.kind is TRICK:
            return self.does <= {"land"}
        return self.kind is DISEASE and self.does == {"land"}

    @property
    def lacks_effect(self) -> bool:
        """Such a card is printed for its effect, so one that lists none is not fully known."""
        return not self.effects and self.kind in _NOTHING_BUT_EFFECT

    @property
    def is_playable(self) -> bool:
        """Whether it has the facts that playing it needs."""
        lacks_strength = self.kind is Kind.ANIMAL and self.strength is None
        return bool(self.kind and self.cost) and not lacks_strength and not self.lacks_effect

    @property
    def helps(self) -> bool:
        if not self.effects:
            return False
        first = self.effects[0]
        if first.what in MODIFIERS:
            return (first.amount or 0) > 0
        return first.what in ("cures", "grants")

    def _is_modelled(self) -> bool:
        """Whether the engine has a rule for everything that the card says."""
        if self.kind is None or not self.does <= _EFFECTS_OF_KIND[self.kind]:
            return False
        if self.immune and self.kind is not Kind.TRAP:
            return False
        return not self.removable_by or self.kind in (Kind.PLANT, Kind.FUNGUS, Kind.BUILDING)

    @property
    def unknown_traits(self) -> tuple[str, ...]:
        terms = [*self.only, *self.immune, *self.removable_by]
        for effect in self.effects:
            terms += [*effect.condition, effect.trait] if effect.trait else effect.condition
        words = dict.fromkeys([*self.traits, *(term.word for term in terms)])
        return tuple(word for word in words if word not in _KNOWN_TERMS)

    def disagreements(self, other: "Card") -> list[str]:
        """The facts that both cards know, and know differently."""
        pairs = {fact: (getattr(self, fact), getattr(other, fact)) for fact in FACTS}
        return [fact for fact, pair in pairs.items() if None not in pair and pair[0] != pair[1]]

    def completed_by(self, other: "Card") -> "Card":
        """This card with its unknown facts, traits and effect taken from the other."""
        taken = [fact for fact in FACTS if getattr(self, fact) is None]
        if self.lacks_effect or (self.kind is None and not self.effects):
            taken += [name for name in ("effects", "only", "immune") if not getattr(self, name)]
        traits = {word: level for word, level in other.traits.items() if word in self.unknown}
        return replace(
            self,
            traits={**self.traits, **traits},
            unknown=self.unknown & other.unknown,
            **{name: getattr(other, name) for name in taken},
        )

    def corrected_by(self, other: "Card") -> "Card":
        """As `completed_by`, but where the two differ on a fact, the other's stands."""
        facts = {fact: getattr(other, fact) for fact in self.disagreements(other)}
        return replace(self.completed_by(other), **facts)
