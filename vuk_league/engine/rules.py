"""The one path from a state to the next. The replay and the list of legal actions both take it."""

from collections.abc import Callable

from vuk_league.engine import by_hand, combat, playing, tending, turns
from vuk_league.engine.actions import Action, Verb
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import card_named
from vuk_league.engine.state import State
from vuk_league.engine.strength import missing
from vuk_league.engine.vocabulary import (
    TRAP,
    TRICK,
)

_RULES: dict[Verb, Callable[[State, Action], None]] = {
    Verb.PASS: lambda state, action: None,
    Verb.PLAY: playing.play,
    Verb.BORDER: tending.move,
    Verb.CENTRE: tending.move,
    Verb.USE: tending.use,
    Verb.FEED: tending.feed,
    Verb.BUILD: tending.build,
    Verb.ATTACK: combat.attack,
    Verb.CAPTURE: combat.capture,
    Verb.HIDE: playing.hide,
    Verb.REVEAL: playing.reveal,
    Verb.RETREAT: combat.retreat,
    Verb.CONCEDE: turns.concede,
    Verb.AP: turns.check_ap,
    Verb.LAND: turns.check_land,
    Verb.BY_HAND: turns.hand_over,
    **dict.fromkeys(by_hand.VERBS, by_hand.adjust),
    Verb.TURN: turns.open_turn,
    Verb.END: turns.end,
}
_PLAY, _RETREAT, _TURN = Verb.PLAY, Verb.RETREAT, Verb.TURN
_AT_ANY_TIME = frozenset({Verb.PASS, Verb.AP, Verb.LAND, Verb.BY_HAND, Verb.END}) | by_hand.VERBS
_NEED_ATTACK = frozenset({Verb.REVEAL, Verb.RETREAT})
_MOVES = frozenset({Verb.BORDER, Verb.CENTRE})
_ATTACKS = frozenset({Verb.ATTACK, Verb.CAPTURE})
_AFTER_ATTACK = _ATTACKS | {Verb.FEED, Verb.RETREAT}


def apply(state: State, action: Action) -> State:
    """The state after the action. Raises Refusal; the given state never changes."""
    after = state.copy()
    if must_settle(after, action):
        wind_up(after)
    act(after, action)
    return after


def settle(state: State) -> State:
    """The state with its open attack resolved, or its border counted. Raises Refusal."""
    after = state.copy()
    wind_up(after)
    return after


def must_settle(state: State, action: Action) -> bool:
    """Whether the action ends the run of moves, or the attack, that is under way."""
    if state.attack:
        if action.answer:
            return action.verb in _ATTACKS and action.seat == state.turn
        return action.verb is not _RETREAT
    return state.moving and not (action.verb in _MOVES and action.seat == state.turn)


def wind_up(state: State) -> None:
    """`settle`, in place."""
    if state.attack:
        combat.resolve(state, state.attack)
    elif state.moving and state.turn is not None:
        tending.count_border(state, state.turn)
        state.moving = False


def act(state: State, action: Action) -> None:
    """`apply`, in place, once any settling is done. A refusal may leave the state half changed."""
    verb, answering = action.verb, state.attack
    if verb not in _AT_ANY_TIME:
        if state.finished:
            raise Refusal("game_over")
        if verb is not _TURN:
            _check_timing(state, verb, action)
    try:
        _RULES[verb](state, action)
    except Refusal:
        # An unknown name comes before any other fault. A rule that passes has found them all.
        for ref in filter(None, (*action.cards, action.target)):
            card_named(state, ref)
        raise
    if answering:
        combat.drop_spent_attack(state)


def _check_timing(state: State, verb: Verb, action: Action) -> None:
    seat = action.seat
    player = state.players[seat]
    if player.out:
        raise Refusal("not_your_turn.out", player=player.name)
    if state.turn is None:
        raise Refusal("not_your_turn", player=player.name)
    own_turn = seat == state.turn
    springs_trap = False
    if verb is _PLAY:
        card = card_named(state, action.cards[0])
        if card.kind is None:
            raise missing(card, "kind")
        springs_trap = card.kind is TRAP
        if not state.attack and card.needs_attack:
            raise Refusal("no_attack")
        if card.kind is TRICK:
            return
    elif verb in _NEED_ATTACK:
        if not state.attack:
            raise Refusal("no_attack")
        springs_trap = verb is Verb.REVEAL
    if own_turn:
        if not state.attacked or verb in _AFTER_ATTACK:
            return
    elif state.attack and state.attack.defender == seat and (springs_trap or verb is Verb.FEED):
        return
    if verb is Verb.CONCEDE or (verb is Verb.USE and tending.use_of(state, action) == "cures"):
        return
    if own_turn:
        raise Refusal("after_attack")
    raise Refusal("not_your_turn.trap" if springs_trap else "not_your_turn", player=player.name)
