"""Cards that leave the hand: played, hidden, or revealed later."""

from __future__ import annotations  # or the inner functions' would be evaluated at each call

from dataclasses import replace

from vuk_league.engine.actions import Action
from vuk_league.engine.cards import Card, Cost
from vuk_league.engine.combat import withdraw
from vuk_league.engine.effects import (
    add_dose,
    bury_the_dead,
    change_land,
    cure,
    destroy,
    refresh_buildings,
    require_fit,
    sick_first,
    update,
)
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import (
    attacking_copies,
    card_named,
    first_legal,
    opponent,
    opposing_copies,
    own_copies,
    require_active,
    target_of,
    wrong_kind,
)
from vuk_league.engine.state import Disease, Piece, Player, State
from vuk_league.engine.strength import (
    attack_sum,
    fits,
    is_dead,
    missing,
    strength_sum,
    total,
    trait_level,
)
from vuk_league.engine.vocabulary import (
    ACCESSORY,
    ANIMAL,
    BUILDING,
    DISEASE,
    LOCATION,
    MODIFIERS,
    TRAP,
    TRICK,
)

_LASTING = frozenset({*MODIFIERS, "grants"})
_FREE = Cost(0, "Ap")
_TAKE_ANIMAL = frozenset({ACCESSORY, DISEASE, TRAP, TRICK})


def play(state: State, action: Action) -> None:
    card = card_named(state, action.cards[0])
    _require_hand(state.players[action.seat])
    price = _price(state, action.seat, card)
    _require_playable(state, card)
    if card.acts_on_player or (card.kind is TRICK and card.does == {"other"}):
        _play_on_player(state, action, card, price)
    elif card.kind in _TAKE_ANIMAL:
        piece = _victim(state, action, card)
        loser = _land_loser(state, action, card, piece)
        if _pay(state, action.seat, card, price):
            _affect(state, action.seat, card, piece, loser)
    elif action.target or action.player is not None:
        raise Refusal("bad_target.superfluous", card=card.name)
    elif _pay(state, action.seat, card, price):
        _lay_down(state, action.seat, card)
    if state.attack and not card.is_modelled:
        _allow_retreat(state)


def hide(state: State, action: Action) -> None:
    player, (paid,) = state.players[action.seat], action.figures
    _require_hand(player)
    if paid > player.ap:
        raise Refusal("not_enough_ap.hide", player=player.name, cost=paid, has=player.ap_sum())
    player.hand -= 1
    player.change_ap(-paid, ":hidden_trap")
    player.hidden_traps += (paid,)


def reveal(state: State, action: Action) -> None:
    player, card = state.players[action.seat], card_named(state, action.cards[0])
    if card.kind is None:
        raise missing(card, "kind")
    if card.kind is not TRAP:
        raise wrong_kind(card)
    if not player.hidden_traps:
        raise Refusal("trap_not_laid.none", player=player.name)
    if card.cost is None:
        raise missing(card, "cost")
    if card.cost.unit != "Ap" or card.cost.amount not in player.hidden_traps:
        paid = [f"{ap} Ap" for ap in sorted(set(player.hidden_traps))]
        cost = f"{card.cost.amount} {card.cost.unit}"
        raise Refusal("trap_not_laid.cost", card=card.name, cost=cost, paid=paid)
    _require_playable(state, card)
    piece = _victim(state, action, card)
    index = player.hidden_traps.index(card.cost.amount)
    player.hidden_traps = player.hidden_traps[:index] + player.hidden_traps[index + 1 :]
    _affect(state, action.seat, card, piece, piece.owner)
    if not card.is_modelled:
        _allow_retreat(state)


def _allow_retreat(state: State) -> None:
    """The players know whether the card has called the attack off."""
    if state.attack:
        state.attack = replace(state.attack, may_retreat=state.attack.attackers)


def _require_hand(player: Player) -> None:
    if not player.hand:
        raise Refusal("empty_hand", player=player.name)


def _price(state: State, seat: int, card: Card) -> Cost:
    player, price = state.players[seat], card.cost
    if price is None or (price.unit == "towers") != (card.kind is BUILDING):
        raise missing(card, "cost")
    if card.kind is BUILDING:
        return _FREE
    halved = card.kind is ANIMAL and card.key in player.played and _joins_pack(state, seat, card)
    if halved:
        price = Cost(-(-price.amount // 2), price.unit)  # page 11: rounded up
    if price.unit == "Ap":
        if price.amount <= player.ap:
            return price
        key, has = "not_enough_ap.pack" if halved else "not_enough_ap", player.ap_sum()
    elif price.amount <= player.land:
        return price
    else:
        key, has = "not_enough_land", player.land_sum()
    raise Refusal(key, card=card.name, player=player.name, cost=price.amount, has=has)


def _joins_pack(state: State, seat: int, card: Card) -> bool:
    if "pack" not in card.traits and "pack" not in card.unknown and "pack" not in state.granted:
        return False
    has_mate = any(it.card is card and not it.on_border for it in state.players[seat].table)
    return has_mate and trait_level(state, Piece(0, seat, card, 0), "pack") is not None


def _require_playable(state: State, card: Card) -> None:
    if card.kind is ANIMAL and card.strength is None:
        raise missing(card, "strength")
    if card.lacks_effect:
        raise missing(card, "effect")
    if not card.is_modelled and not state.trusts_players:
        raise Refusal("manual_effect", card=card.name)
    if card.kind is ANIMAL and not (state.location and "allows-extinct" in state.location.does):
        if "extinct" in card.traits:
            raise Refusal("extinct", card=card.name)
        if "extinct" in card.unknown:
            raise missing(card, "extinct")


def _pay(state: State, seat: int, card: Card, price: Cost) -> bool:
    """False if paying has put the player out, so that the card does not act."""
    player = state.players[seat]
    player.hand -= 1
    player.played = player.played.copy()
    player.played[card.key] = player.played.get(card.key, 0) + 1
    if price.unit == "km2":
        change_land(state, seat, -price.amount, card.name)
    elif price.amount:
        player.change_ap(-price.amount, card.name)
    return not player.out


def _watch_for(state: State, card: Card) -> None:
    """Until a card weakens or grants a trait, no rule needs to look for one that does."""
    if card.weakens:
        state.any_weakening = True
    if "grants" in card.does:
        state.granted |= {effect.trait.word for effect in card.effects if effect.trait}


def _lay_down(state: State, seat: int, card: Card) -> None:
    if card.effects:
        _watch_for(state, card)
    if card.kind is LOCATION:
        replaced, state.location = state.location, card
        if any(it and not it.does.isdisjoint(("strength", "grants")) for it in (card, replaced)):
            bury_the_dead(state)
        return
    state.pieces_played += 1
    player = state.players[seat]
    piece = Piece(state.pieces_played, seat, card, player.played[card.key])
    player.table += (piece,)
    if card.income and card.kind is not BUILDING:
        player.any_income = True
    if card.kind is BUILDING:
        if piece.finished:
            refresh_buildings(state, seat)
        return
    if card.kind is not ANIMAL or trait_level(state, piece, "flies") is None:
        piece.passive = True
        player.any_passive = True
    if card.kind is ANIMAL and is_dead(state, piece):
        destroy(state, piece)


def _play_on_player(state: State, action: Action, card: Card, price: Cost) -> None:
    takes_player = card.kind is DISEASE or _takes_land(card)
    if action.target and takes_player:
        raise Refusal("bad_target.needs_player", card=card.name)
    if not takes_player and (action.target or action.player is not None):
        raise Refusal("bad_target.superfluous", card=card.name)
    loser = opponent(state, action) if takes_player else action.seat
    if _pay(state, action.seat, card, price):
        _move_land(state, action.seat, card, loser)


def _takes_land(card: Card) -> bool:
    return any(effect.what == "land" and (effect.amount or 0) < 0 for effect in card.effects)


def _land_loser(state: State, action: Action, card: Card, piece: Piece) -> int:
    """Who loses the land that a card on an animal takes: its owner, if that is an opponent."""
    if piece.owner == action.seat and "land" in card.does and _takes_land(card):
        return opponent(state, action)
    return piece.owner


def _move_land(state: State, seat: int, card: Card, loser: int) -> None:
    for effect in card.effects:
        if effect.what == "land" and effect.amount:
            whose = seat if effect.amount > 0 and card.kind is not DISEASE else loser
            if not state.players[whose].out:
                change_land(state, whose, effect.amount, card.name)


def _victim(state: State, action: Action, card: Card) -> Piece:
    if card.needs_attack:
        copies = attacking_copies(state, action, card)
    elif card.kind is ACCESSORY or (card.kind is TRICK and card.helps):
        copies = own_copies(state, action.seat, target_of(action, card), target=True)
    else:
        copies = opposing_copies(state, action.seat, target_of(action, card))

    def check(piece: Piece) -> Piece:
        if card.kind is DISEASE and piece.card.kind is ANIMAL:
            require_active(piece)
        require_fit(state, card, piece)
        if card.kind is ACCESSORY and any(worn is card for worn in piece.accessories):
            raise Refusal("duplicate_accessory", card=card.name, target=piece.label)
        return piece

    if "cures" in card.does:
        copies = sick_first(state, copies)
    return first_legal(state, copies, check)


def _affect(state: State, seat: int, card: Card, before: Piece, loser: int) -> None:
    if card.immune and fits(state, before, card.immune):
        state.note("trap_evaded", card=card.name, target=before.label, immune=card.immune)
        return
    _watch_for(state, card)
    piece = before.changed()
    if card.kind is ACCESSORY:
        piece.accessories += (card,)
    elif card.kind is DISEASE:
        piece.diseases += (Disease(card, seat),)
    elif not card.does.isdisjoint(_LASTING):
        piece.this_turn += (card,)
        state.any_fleeting = True
    for effect in card.effects:
        if effect.what == "cures":
            cure(piece, effect.amount)
        elif effect.what == "poisons" and effect.amount:
            add_dose(state, piece, effect.amount, seat)
            if card.kind is TRAP:
                piece.poisoned_by += effect.amount
    if "destroys" in card.does:
        destroy(state, piece)
    else:
        update(state, piece)
        if state.attack and "stops" in card.does:
            withdraw(state, piece)
        elif state.attack and card.kind is TRAP and _is_weakened(state, card, before, piece):
            state.attack = replace(state.attack, may_retreat=(*state.attack.may_retreat, piece.id))
    if "land" in card.does:
        _move_land(state, seat, card, loser)


def _is_weakened(state: State, trap: Card, before: Piece, after: Piece) -> bool:
    if after.doses != before.doses:
        return True
    return not trap.does.isdisjoint(("strength", "attack")) and any(
        total(terms(state, after)) < total(terms(state, before))
        for terms in (strength_sum, attack_sum)
    )
