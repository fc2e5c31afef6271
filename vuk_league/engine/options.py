"""The legal next actions: every candidate is put to the rules, and those that pass are kept."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from vuk_league.engine.actions import Action, Ref, Verb
from vuk_league.engine.findings import Refusal
from vuk_league.engine.rules import apply, settle
from vuk_league.engine.state import Piece, State
from vuk_league.engine.turns import next_seat
from vuk_league.engine.vocabulary import (
    ANIMAL,
    BUILDING,
    FUNGUS,
    PLANT,
    TRAP,
)

DEAREST_HIDDEN_TRAP = 10
MAX_FULL_CHOICE = 6  # of more attackers, only singles, pairs and all together are offered


def legal_actions(state: State, seat: int | None = None, *, hopeful: bool = False) -> list[Action]:
    """What this player, or anybody, may do next without naming a card from the hand.

    Opening the next turn, and ending the game, are listed for the player whose turn it is.
    `hopeful` adds the actions that hang on a fact which a card lacks.
    """
    seats = range(len(state.players)) if seat is None else [seat]
    return _legal(state, (it for each in seats for it in _candidates(state, each)), hopeful)


def card_actions(state: State, seat: int, name: str, *, hopeful: bool = False) -> list[Action]:
    """Every way to play or reveal this card now. If there is none, raises the Refusal.

    `hopeful` adds the ways that hang on a fact which another card lacks.
    """
    card = state.catalogue.find(name)
    cards = (Ref(card.name if card else name),)
    answer = seat != state.turn or state.attack is not None
    verbs = [Verb.PLAY, Verb.REVEAL] if card and card.kind is TRAP else [Verb.PLAY]
    plain = [Action(verb, seat, cards, answer=answer) for verb in verbs]
    aimed = [
        action._replace(target=ref_to(state, piece))
        for action in plain
        for player in state.players
        for piece in player.table
        if piece.card.kind is ANIMAL
    ]
    if card and card.acts_on_player:
        aimed = [plain[0]._replace(player=other) for other in state.opponents(seat)]
    if actions := _legal(state, aimed, hopeful) or _legal(state, plain, hopeful):
        return actions
    refusals = [refusal for action in plain + aimed if (refusal := _refusal(state, action))]
    telling = (it for it in refusals if not it.key.startswith(("bad_target", "not_on_table")))
    raise next(telling, refusals[0])


def _legal(state: State, candidates: Iterable[Action], hopeful: bool) -> list[Action]:
    judged = ((action, _refusal(state, action)) for action in candidates)
    return [action for action, why in judged if not why or (hopeful and _may_be(action, why))]


def _may_be(action: Action, why: Refusal) -> bool:
    """Of a card from the hand that is not known itself, not even the targets can be told."""
    if why.key != "missing_fact":
        return False
    return action.verb not in (Verb.PLAY, Verb.REVEAL) or why.params["card"] != action.cards[0].name


def _refusal(state: State, action: Action) -> Refusal | None:
    try:
        apply(state, action)
    except Refusal as refusal:
        return refusal
    return None


def _candidates(state: State, seat: int) -> Iterator[Action]:
    own_turn = seat == (state.turn or 0)
    answer = not own_turn or state.attack is not None
    table = state.players[seat].table
    animals = [piece for piece in table if piece.card.kind is ANIMAL]
    for piece in table:
        cards = (_own(state, piece),)
        for target in _pieces(state) if piece.card.kind in (PLANT, FUNGUS) else ():
            yield Action(Verb.USE, seat, cards, ref_to(state, target), answer=answer)
        for eater in animals:
            if eater.on_border and not piece.on_border:
                yield Action(Verb.FEED, seat, cards, _own(state, eater), answer=answer)
    if own_turn:
        yield from _turn_candidates(state, seat, animals)
    yield Action(Verb.CONCEDE, seat, answer=not own_turn)


def _turn_candidates(state: State, seat: int, animals: list[Piece]) -> Iterator[Action]:
    player = state.players[seat]
    for piece in animals:
        cards = (_own(state, piece),)
        yield Action(Verb.CENTRE if piece.on_border else Verb.BORDER, seat, cards)
        for site in player.table:
            if site.card.kind is BUILDING:
                yield Action(Verb.BUILD, seat, cards, _own(state, site))
    for paid in range(min(player.ap, DEAREST_HIDDEN_TRAP) + 1):
        yield Action(Verb.HIDE, seat, figures=(paid,))
    for piece in state.attackers():
        yield Action(Verb.RETREAT, seat, (_own(state, piece),))
    ready = [piece for piece in animals if piece.on_border and piece.id not in state.attacked]
    sizes = range(1, len(ready) + 1) if len(ready) <= MAX_FULL_CHOICE else (1, 2, len(ready))
    for size in sizes:
        for team in combinations(ready, size):
            cards_of_team = tuple(_own(state, piece) for piece in team)
            for target in _pieces(state):
                if target.owner != seat:
                    yield Action(Verb.ATTACK, seat, cards_of_team, ref_to(state, target))
            for other in state.opponents(seat) if size == 1 else ():
                yield Action(Verb.CAPTURE, seat, cards_of_team, player=other)
    if state.turn is not None:
        yield Action(Verb.PASS, seat)
    with suppress(Refusal):
        settled = settle(state)
        yield Action(Verb.TURN, next_seat(settled))
        yield Action(Verb.END, seat, figures=tuple(each.land for each in settled.players))


def _pieces(state: State) -> list[Piece]:
    return [piece for player in state.players for piece in player.table]


def _own(state: State, piece: Piece) -> Ref:
    """The name of a piece that is looked for among the actor's own cards only."""
    return replace(ref_to(state, piece), owner=None)


def ref_to(state: State, piece: Piece) -> Ref:
    """The shortest name that can mean no other piece."""
    twins = [it for it in _pieces(state) if it.card is piece.card and it is not piece]
    has_own_twin = any(twin.owner == piece.owner for twin in twins)
    has_foreign_twin = any(twin.owner != piece.owner for twin in twins)
    return Ref(
        piece.card.name,
        piece.copy if has_own_twin else None,
        piece.owner if has_foreign_twin else None,
    )
