"""An animal's traits, strength, attack and defence: always computed, never stored."""

from typing import NamedTuple

from vuk_league.engine.cards import Card, Effect, Filter
from vuk_league.engine.findings import Refusal
from vuk_league.engine.state import Piece, State, Sum
from vuk_league.engine.vocabulary import (
    ANIMAL,
    BUILDING,
    DIETS,
    GROUPS,
    LOCATION,
)

STRONGEST = 20  # page 8

_FEW_CARDS = 10


class UnknownFact(Refusal):
    """A rule needs a fact that the card does not list."""


class Figures(NamedTuple):
    """Each is None if it depends on a fact that the card does not list."""

    strength: int | None
    attack: int | None
    defence: int | None


def figures(state: State, piece: Piece) -> Figures:
    """What an animal is worth at this moment, for showing."""
    values: list[int | None] = []
    for terms in (strength_sum, attack_sum, defence_sum):
        try:
            values.append(total(terms(state, piece)) if piece.card.kind is ANIMAL else None)
        except Refusal:
            values.append(None)
    return Figures(*values)


def total(terms: Sum) -> int:
    result = 0
    for amount, _ in terms:
        result += amount
    return result


def strength_sum(state: State, piece: Piece) -> Sum:
    return _strength(state, piece, _influences(state, piece))


def attack_sum(state: State, piece: Piece) -> Sum:
    cards = _influences(state, piece)
    terms = _strength(state, piece, cards)
    if piece.food:
        terms += ((piece.food, ":food"),)
    if cards:
        terms += _modifiers(state, piece, cards, "attack")
    worth = total(terms)
    if worth < 0:
        return (*terms, (-worth, ":floor"))
    return _capped(terms) if worth > STRONGEST else terms


def defence_sum(state: State, piece: Piece) -> Sum:
    cards = _influences(state, piece)
    terms = _strength(state, piece, cards)
    if piece.food:
        terms = _capped((*terms, (piece.food, ":food")))
    place = (1, ":border") if piece.on_border else (2, ":centre")  # page 10
    return (*terms, place, *_modifiers(state, piece, cards, "defence"))


def is_dead(state: State, piece: Piece) -> bool:
    """An unknown group or diet is asked for only if the animal's life hangs on it."""
    lives_unaided = piece.poisoned_by < min(STRONGEST, piece.card.strength or 0)
    if lives_unaided and not state.any_weakening:
        return False
    cards = _influences(state, piece)
    try:
        return total(_strength(state, piece, cards)) <= 0
    except UnknownFact:
        least = most = piece.card.strength or 0
        for card in cards:
            for effect in card.effects:
                if effect.what != "strength":
                    continue
                try:
                    amount = _modifier(state, piece, cards, card, effect)
                    least, most = least + amount, most + amount
                except UnknownFact:
                    amount = effect.amount or 0
                    least, most = least + min(amount, 0), most + max(amount, 0)
        dead = min(STRONGEST, most) <= piece.poisoned_by
        if dead or min(STRONGEST, least) > piece.poisoned_by:
            return dead
        raise


def trait_level(state: State, piece: Piece, trait: str) -> int | None:
    """The animal's level of a printed or granted trait, or None if it lacks the trait."""
    if trait in state.granted:
        level = _level(state, piece, _influences(state, piece), trait)
    else:
        level = piece.card.traits.get(trait)
    if level is None and trait in piece.card.unknown:
        raise missing(piece.card, trait)
    return level


def fits(state: State, piece: Piece, terms: Filter) -> bool:
    return _fits(state, piece, _influences(state, piece), terms)


def _influences(state: State, piece: Piece) -> tuple[Card, ...]:
    cards = piece.accessories + piece.this_turn + state.players[piece.owner].buildings
    if piece.diseases:
        cards += tuple([disease.card for disease in piece.diseases])
    if state.location:
        cards += (state.location,)
    if len(cards) > _FEW_CARDS:
        state.spend(len(cards))
    return cards


def _strength(state: State, piece: Piece, cards: tuple[Card, ...]) -> Sum:
    printed = piece.card.strength or 0
    terms: Sum = ((printed, ":strength"),)
    modifiers = _modifiers(state, piece, cards, "strength") if cards else ()
    if modifiers or printed > STRONGEST:
        terms = _capped(terms + modifiers)
    return (*terms, (-piece.poisoned_by, ":poison")) if piece.poisoned_by else terms


def _capped(terms: Sum) -> Sum:
    excess = total(terms) - STRONGEST
    return (*terms, (-excess, ":cap")) if excess > 0 else terms


def _modifiers(state: State, piece: Piece, cards: tuple[Card, ...], what: str) -> Sum:
    terms: Sum = ()
    for card in cards:
        if what in card.does:
            state.spend(len(card.effects))
            for effect in card.effects:
                if effect.what == what and (amount := _modifier(state, piece, cards, card, effect)):
                    terms += ((amount, card.name),)
    return terms


def _modifier(
    state: State, piece: Piece, cards: tuple[Card, ...], card: Card, effect: Effect
) -> int:
    if effect.condition and not _fits(state, piece, cards, effect.condition):
        return 0
    if card.only and _is_limited(card) and not _fits(state, piece, cards, card.only):
        return 0
    return effect.amount or 0


def _is_limited(card: Card) -> bool:
    """The `only` of any other kind was checked when the card was put on the animal."""
    return bool(card.only) and card.kind in (LOCATION, BUILDING)


def _level(state: State, piece: Piece, cards: tuple[Card, ...], trait: str) -> int | None:
    level = piece.card.traits.get(trait)
    for card in cards if trait in state.granted else ():
        if "grants" not in card.does:
            continue
        state.spend(len(card.effects))
        for effect in card.effects:
            granted = effect.trait
            if not granted or granted.word != trait or (level or -1) >= granted.level:
                continue
            # Limited grants do not qualify an animal for each other, so they cannot go in circles.
            if not _is_limited(card) or _fits(state, piece, _unlimited(cards), card.only):
                level = granted.level
    return level


def _unlimited(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if not _is_limited(card))


def _fits(state: State, piece: Piece, cards: tuple[Card, ...], terms: Filter) -> bool:
    state.spend(len(terms) * (1 + len(cards)))
    unknown = None
    for word, least in terms:
        if word in GROUPS or word in DIETS:
            has = piece.card.group if word in GROUPS else piece.card.diet
            if has == word:
                return True
            if has is None and not unknown:
                unknown = "group" if word in GROUPS else "diet"
        elif (level := _level(state, piece, cards, word)) is not None and level >= least:
            return True
        elif word in piece.card.unknown and not unknown:
            unknown = word
    if unknown:
        raise missing(piece.card, unknown)
    return False


def missing(card: Card, fact: str) -> Refusal:
    return UnknownFact("missing_fact", card=card.name, fact=f":fact_{fact}")
