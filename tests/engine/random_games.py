"""Seeded games of legal actions."""

import random
from contextlib import suppress

from tests.engine.games import CARDS
from vuk_league.engine import Refusal, Verb, apply, card_actions, legal_actions, new_game

NAMES = ["Bea", "András", "Farkas", "Kiss Dóra", "Emese", "Feri"]
WEIGHTS = {Verb.CONCEDE: 0.01, Verb.END: 0, Verb.HIDE: 0.1, Verb.CENTRE: 0.3, Verb.TURN: 2}


def random_game(seed, length=150, cards=CARDS):
    """Yields (state before, action, state after)."""
    dice = random.Random(seed)
    state = new_game(NAMES[: 2 + seed % 5], cards)
    deck = [card.name for card in cards]
    for _ in range(length):
        if state.finished:
            return
        options = legal_actions(state)
        for name in dice.sample(deck, 8):
            seat = state.attack.defender if state.attack else state.turn or 0
            with suppress(Refusal):
                options.append(dice.choice(card_actions(state, seat, name)))
        (action,) = dice.choices(options, [WEIGHTS.get(it.verb, 1) for it in options])
        after = apply(state, action)
        yield state, action, after
        state = after
