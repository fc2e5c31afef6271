"""What the players do themselves for a card that the engine cannot work out.

A check stops at the first such action. The scorekeeper trusts the players, and goes on.
"""

from vuk_league.engine.actions import Action, Verb
from vuk_league.engine.cards import Card, Effect
from vuk_league.engine.effects import change_land, destroy, update
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import own_copies, require_animal
from vuk_league.engine.state import Piece, State
from vuk_league.engine.vocabulary import ACCESSORY

VERBS = frozenset({Verb.SET_LAND, Verb.SET_AP, Verb.STRENGTHEN, Verb.WEAKEN, Verb.DISCARD})
HAND = "✋"  # stands in sums where a card's name would


def adjust(state: State, action: Action) -> None:
    """Each changes the actor's own figure or card."""
    if not state.trusts_players:
        raise Refusal("manual_effect.by_hand")
    player = state.players[action.seat]
    if player.out:
        raise Refusal("not_your_turn.out", player=player.name)
    if action.verb is Verb.SET_LAND:
        change_land(state, action.seat, action.figures[0] - player.land, HAND)
    elif action.verb is Verb.SET_AP:
        player.change_ap(action.figures[0] - player.ap, HAND)
    else:
        piece = own_copies(state, action.seat, action.cards[0])[0]
        if action.verb is Verb.DISCARD:
            destroy(state, piece)
        else:
            _change_strength(state, piece, 1 if action.verb is Verb.STRENGTHEN else -1)


def _change_strength(state: State, piece: Piece, change: int) -> None:
    """The animal wears all such changes as one accessory."""
    require_animal(piece)
    change += sum(it.effects[0].amount or 0 for it in piece.accessories if it.name == HAND)
    piece = piece.changed()
    piece.accessories = tuple(it for it in piece.accessories if it.name != HAND)
    if change:
        piece.accessories += (Card(HAND, kind=ACCESSORY, effects=(Effect("strength", change),)),)
    state.any_weakening |= change < 0
    update(state, piece)
