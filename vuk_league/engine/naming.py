"""Which card, copy or player a name in the log means."""

from __future__ import annotations  # or the inner functions' would be evaluated at each call

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import TypeVar

from vuk_league.engine.actions import Action, Ref
from vuk_league.engine.cards import Card
from vuk_league.engine.findings import Refusal, Severity, severity_of
from vuk_league.engine.state import QUICK_WALK, Piece, State
from vuk_league.engine.vocabulary import (
    ANIMAL,
)

T = TypeVar("T")
R = TypeVar("R")

_MAX_TEAMS = 100  # the ways of picking from many equal copies grow exponentially


def card_named(state: State, ref: Ref) -> Card:
    card = state.catalogue.as_printed.get(ref.name) or state.catalogue.find(ref.name)
    if card is None:
        raise Refusal("unknown_card", text=ref.name, nearest=state.catalogue.nearest(ref.name))
    return card


def first_legal(state: State, candidates: Iterable[T], attempt: Callable[[T], R]) -> R:
    """What `attempt` makes of the first candidate that it accepts, or the first one's fault.

    An attempt checks everything before it changes anything. A doubt ends the search.
    """
    faults: list[Refusal] = []
    for candidate in candidates:
        try:
            return attempt(candidate)
        except Refusal as refusal:
            if severity_of(refusal.key) is Severity.DOUBT:
                raise
            state.spend(10 + state.pieces_played // QUICK_WALK)
            if not faults:
                faults.append(refusal)
    raise faults.pop()


def own_copies(state: State, seat: int, ref: Ref, *, target: bool = False) -> list[Piece]:
    card = card_named(state, ref)
    if ref.owner is not None and ref.owner != seat:
        raise Refusal("bad_target.not_own", card=card.name)
    copies = _copies(state, state.players[seat].table, card, ref)
    if copies:
        return copies
    if _lies_beside(state, card, [seat]):
        raise wrong_kind(card, target=target)
    raise Refusal("not_on_table.player", card=_label(card, ref), player=state.players[seat].name)


def opposing_copies(state: State, seat: int, ref: Ref) -> list[Piece]:
    card = card_named(state, ref)
    if ref.owner == seat:
        raise Refusal("bad_target.own", card=card.name)
    seats = state.opponents(seat) if ref.owner is None else [ref.owner]
    found = [it for i in seats if (it := _copies(state, state.players[i].table, card, ref))]
    if len(found) == 1:
        return found[0]
    if found:
        owners = [state.players[copies[0].owner].name for copies in found]
        raise Refusal("ambiguous_target", card=_label(card, ref), players=owners, player=owners[0])
    if _lies_beside(state, card, seats):
        raise wrong_kind(card, target=True)
    if len(seats) > 1:
        raise Refusal("not_on_table.opponents", card=_label(card, ref))
    owner = state.players[seats[0]].name
    raise Refusal("not_on_table.player", card=_label(card, ref), player=owner)


def attacking_copies(state: State, action: Action, played: Card) -> list[Piece]:
    """The attackers that a trap or a stopping trick may mean."""
    attackers, ref = state.attackers(), action.target
    takes_player = played.does == {"land"} and action.player == state.turn
    if action.player is not None and not takes_player:
        raise Refusal("bad_target.player_not_card", card=played.name)
    if ref is None:
        if len(attackers) > 1 and not takes_player:
            raise Refusal("bad_target.which_attacker", card=played.name)
        return attackers
    card = card_named(state, ref)
    if ref.owner not in (None, state.turn):
        raise Refusal("bad_target.not_attacker", card=card.name)
    if copies := _copies(state, attackers, card, ref):
        return copies
    raise Refusal("not_on_table.attackers", card=_label(card, ref))


def target_of(action: Action, card: Card) -> Ref:
    if action.target is None:
        key = "bad_target.missing" if action.player is None else "bad_target.player_not_card"
        raise Refusal(key, card=card.name)
    return action.target


def opponent(state: State, action: Action) -> int:
    """The player whom the action names, who may be left out when there is no other."""
    seats = state.opponents(action.seat)
    if action.player is None:
        if len(seats) > 1:
            raise Refusal("bad_target.which_player", player=state.players[seats[0]].name)
        return seats[0]
    if action.player not in seats:
        raise Refusal("bad_target.not_opponent", player=state.players[action.player].name)
    return action.player


def with_team(
    state: State,
    action: Action,
    check: Callable[[Piece], None],
    attempt: Callable[[list[Piece]], R],
) -> R:
    """`first_legal` for a list of own animals, in which each name takes another copy."""

    def checked(team: list[Piece]) -> R:
        state.spend(len(team))
        for piece in team:
            check(piece)
        return attempt(team)

    def alone(piece: Piece) -> R:
        check(piece)
        return attempt([piece])

    if len(action.cards) == 1:
        return first_legal(state, own_copies(state, action.seat, action.cards[0]), alone)
    numbered: dict[int, Piece] = {}
    wanted: dict[str, list[Ref]] = {}
    first_copies = {
        ref: own_copies(state, action.seat, ref)[0] for ref in dict.fromkeys(action.cards)
    }
    for ref in action.cards:
        piece = first_copies[ref]
        if ref.copy is None:
            wanted.setdefault(piece.card.key, []).append(ref)
        elif piece.id in numbered:
            raise Refusal("already_used.listed_twice", card=piece.label)
        else:
            numbered[piece.id] = piece
    pools = []
    for refs in wanted.values():
        copies = own_copies(state, action.seat, refs[0])
        state.spend(len(copies))
        pool = [piece for piece in copies if piece.id not in numbered]
        if len(pool) < len(refs):
            raise Refusal("not_on_table.too_few", card=copies[0].card.name, count=len(copies))
        pools.append((pool, len(refs)))
    earliest = [*numbered.values(), *(piece for pool, size in pools for piece in pool[:size])]
    return first_legal(
        state, chain([earliest], _teams(list(numbered.values()), pools, check)), checked
    )


def _teams(
    numbered: list[Piece], pools: list[tuple[list[Piece], int]], check: Callable[[Piece], None]
) -> Iterator[list[Piece]]:
    def able(piece: Piece) -> bool:
        try:
            check(piece)
        except Refusal:
            return False
        return True

    picks = [islice(combinations(filter(able, pool), size), _MAX_TEAMS) for pool, size in pools]
    for pick in islice(product(*picks), _MAX_TEAMS):
        yield [*numbered, *chain.from_iterable(pick)]


def require_animal(piece: Piece, *, target: bool = False) -> None:
    if piece.card.kind is not ANIMAL:
        raise wrong_kind(piece.card, target=target)


def require_active(piece: Piece) -> None:
    if piece.passive:
        raise Refusal("passive", card=piece.label)


def require_ready(piece: Piece, *, border: bool) -> None:
    """An active animal, on the border or in the centre."""
    if piece.card.kind is not ANIMAL or piece.passive or piece.on_border != border:
        require_animal(piece)
        require_active(piece)
        require_place(piece, border=border)


def require_place(piece: Piece, *, border: bool) -> None:
    if piece.on_border != border:
        raise Refusal("wrong_place.centre" if border else "wrong_place.border", card=piece.label)


def wrong_kind(card: Card, *, target: bool = False) -> Refusal:
    return Refusal("bad_target.kind" if target else "wrong_kind", card=card.name, kind=card.kind)


def _copies(state: State, pieces: Sequence[Piece], card: Card, ref: Ref) -> list[Piece]:
    if len(pieces) > QUICK_WALK:
        state.spend(2 * len(pieces) // QUICK_WALK)
    copies = []
    for piece in pieces:  # a comprehension would be slower, on a table of the usual size
        if piece.card is card and (ref.copy is None or ref.copy == piece.copy):
            copies.append(piece)
    return copies


def _lies_beside(state: State, card: Card, seats: list[int]) -> bool:
    """Whether the card is out, but as the location or on an animal."""
    return state.location is card or any(
        card in piece.accessories or any(disease.card is card for disease in piece.diseases)
        for seat in seats
        for piece in state.players[seat].table
    )


def _label(card: Card, ref: Ref) -> str:
    return card.name if ref.copy is None else f"{card.name}/{ref.copy}"
