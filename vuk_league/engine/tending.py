"""What a player does with the cards on their own side: move, build, feed, use."""

from __future__ import annotations  # or the inner functions' would be evaluated at each call

from collections import Counter

from vuk_league.engine.actions import Action, Verb
from vuk_league.engine.cards import Card
from vuk_league.engine.effects import (
    add_dose,
    cure,
    refresh_buildings,
    require_fit,
    sick_first,
    update,
)
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import (
    card_named,
    first_legal,
    opposing_copies,
    own_copies,
    require_active,
    require_animal,
    require_place,
    require_ready,
    target_of,
    with_team,
    wrong_kind,
)
from vuk_league.engine.state import Piece, State
from vuk_league.engine.strength import missing, trait_level
from vuk_league.engine.vocabulary import (
    ANIMAL,
    BUILDING,
    FUNGUS,
    PLANT,
)

BORDER_PLACES = 3  # page 9

_BORDER = Verb.BORDER
_MENUS = {
    "herbivore": (PLANT,),
    "carnivore": (ANIMAL,),
    "insectivore": (ANIMAL,),
    "omnivore": (PLANT, FUNGUS, ANIMAL),
}


def move(state: State, action: Action) -> None:
    to_border = action.verb is _BORDER

    def attempt(piece: Piece) -> None:
        require_ready(piece, border=not to_border)
        if piece.id in state.built:
            raise Refusal("already_used.move", card=piece.label)
        piece = piece.changed()
        piece.on_border = to_border
        state.put(piece)
        state.moving = True

    first_legal(state, own_copies(state, action.seat, action.cards[0]), attempt)


def count_border(state: State, seat: int) -> None:
    border = state.players[seat].border
    if len(border) <= BORDER_PLACES:
        return
    state.spend(len(border))
    copies = Counter(piece.card.key for piece in border)

    def place_of(piece: Piece) -> int | str:
        is_pack = copies[piece.card.key] > 1 and trait_level(state, piece, "pack") is not None
        return piece.card.key if is_pack else piece.id

    places = {place_of(piece): piece.label for piece in reversed(border)}
    if len(places) > BORDER_PLACES:
        raise Refusal("border_full", count=len(places), cards=list(places.values())[::-1])


def build(state: State, action: Action) -> None:
    def check(piece: Piece) -> None:
        require_ready(piece, border=False)
        if piece.id in state.built:
            raise Refusal("already_used.build", card=piece.label)

    def attempt(team: list[Piece]) -> None:
        levels = [trait_level(state, piece, "builds") for piece in team]
        _add_work(state, action, sum(1 if level is None else level for level in levels))
        state.built += tuple(piece.id for piece in team)

    with_team(state, action, check, attempt)


def _add_work(state: State, action: Action, work: int) -> None:
    def attempt(site: Piece) -> None:
        if site.card.kind is not BUILDING:
            raise wrong_kind(site.card, target=True)
        if site.finished:
            raise Refusal("bad_target.finished", card=site.label)
        site = site.changed()
        site.work += work
        state.put(site)
        if site.finished:
            state.tell("finished", card=site.label, player=state.players[site.owner].name)
            refresh_buildings(state, site.owner)

    target = target_of(action, card_named(state, action.cards[0]))
    first_legal(state, own_copies(state, action.seat, target, target=True), attempt)


def feed(state: State, action: Action) -> None:
    def offer(food: Piece) -> None:
        if food.card.kind is BUILDING:
            raise wrong_kind(food.card)
        require_active(food)
        require_place(food, border=False)

        def eat(eater: Piece) -> None:
            require_animal(eater, target=True)
            require_place(eater, border=True)
            _require_diet(state, eater, food.card)
            state.remove(food)
            eater = eater.changed()
            eater.food += 1
            state.put(eater)
            state.any_fleeting = True

        first_legal(
            state, own_copies(state, action.seat, target_of(action, food.card), target=True), eat
        )

    first_legal(state, own_copies(state, action.seat, action.cards[0]), offer)


def _require_diet(state: State, eater: Piece, food: Card) -> None:
    diet = eater.card.diet
    if diet is None:
        raise missing(eater.card, "diet")
    if diet not in _MENUS:
        state.note("diet_unchecked", card=eater.label, diet=diet, food=food.name)
        return
    edible = food.kind in _MENUS[diet]
    if edible and diet == "insectivore":
        if food.group is None:
            raise missing(food, "group")
        edible = food.group == "arthropod"
    if not edible:
        raise Refusal("wrong_food", card=eater.label, food=food.name, menu=f":menu_{diet}")


def use_of(state: State, action: Action) -> str | None:
    """Whether the plant cures, poisons or builds. If it can do several, the target decides."""
    card = card_named(state, action.cards[0])
    if card.kind not in (PLANT, FUNGUS):
        return None
    uses = [what for what in ("cures", "poisons") if what in card.does]
    target = state.catalogue.find(action.target.name) if action.target else None
    if "builds" in card.traits and (not uses or (target and target.kind is BUILDING)):
        return "builds"
    if len(uses) == 2 and action.target:
        has_one = any(piece.card is target for piece in state.players[action.seat].table)
        is_own = has_one if action.target.owner is None else action.target.owner == action.seat
        return "cures" if is_own else "poisons"
    return uses[0] if uses else None


def use(state: State, action: Action) -> None:
    purpose = use_of(state, action)

    def attempt(plant: Piece) -> None:
        card = plant.card
        if purpose is None:
            raise Refusal("wrong_kind.use", card=card.name)
        require_active(plant)
        if purpose == "builds":
            _add_work(state, action, card.traits["builds"])
        else:
            _treat(state, action, card, purpose)
        state.remove(plant)

    first_legal(state, own_copies(state, action.seat, action.cards[0]), attempt)


def _treat(state: State, action: Action, card: Card, purpose: str) -> None:
    def attempt(piece: Piece) -> None:
        require_fit(state, card, piece)
        piece = piece.changed()
        for effect in card.effects:
            if effect.what == purpose == "cures":
                cure(piece, effect.amount)
            elif effect.what == purpose:
                add_dose(state, piece, effect.amount or 0, action.seat)
        update(state, piece)

    target = target_of(action, card)
    if purpose == "cures":
        copies = sick_first(state, own_copies(state, action.seat, target, target=True))
    else:
        copies = opposing_copies(state, action.seat, target)
    first_legal(state, copies, attempt)
