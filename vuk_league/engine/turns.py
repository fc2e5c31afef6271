"""The start of a game, the opening of a turn, the written figures and the end."""

from collections.abc import Mapping, Sequence

from vuk_league.engine.actions import Action
from vuk_league.engine.catalogue import RULEBOOK_CARDS, Catalogue
from vuk_league.engine.effects import let_doses_act, put_out, update
from vuk_league.engine.findings import Refusal
from vuk_league.engine.rulings import DEFAULT_RULINGS, Rulings
from vuk_league.engine.state import QUICK_WALK, Piece, Player, State
from vuk_league.engine.vocabulary import (
    BUILDING,
)

FIRST_HAND = 5
FULL_INCOME = 5
MAX_INCOME = 10


def new_game(
    names: Sequence[str],
    catalogue: Catalogue = RULEBOOK_CARDS,
    rulings: Rulings = DEFAULT_RULINGS,
    decks: Mapping[int, int] | None = None,
) -> State:
    """The table before the first turn. `decks` has the known deck sizes by seat."""
    land = 25 if len(names) == 2 else 10 * len(names)  # pages 2 and 11
    players = [Player(name, land, FIRST_HAND, None, {}) for name in names]
    for seat, size in (decks or {}).items():
        players[seat].hand = min(FIRST_HAND, size)
        players[seat].deck = size - players[seat].hand
    return State(catalogue, rulings, players)


def next_seat(state: State) -> int:
    if state.turn is None:
        return 0
    seat = (state.turn + 1) % len(state.players)
    while state.players[seat].out:
        seat = (seat + 1) % len(state.players)
    return seat


def open_turn(state: State, action: Action) -> None:
    seat = next_seat(state)
    if action.seat != seat:
        names = state.names
        raise Refusal("wrong_turn", player=names[action.seat], expected=names[seat])
    if state.any_fleeting:
        _end_fleeting_effects(state)
    if state.poisoners and state.turn is not None:
        passed = state.turn
        while (passed := (passed + 1) % len(state.players)) != seat:
            if passed in state.poisoners:
                let_doses_act(state, passed)
    state.turn = seat
    state.attacked = state.fought = state.built = ()
    player = state.players[seat]
    if len(player.table) > QUICK_WALK:
        state.spend(len(player.table) // QUICK_WALK)
    player.turns += 1
    player.change_ap(_income(state, player), ":income")
    if seat in state.poisoners:
        let_doses_act(state, seat)
    if player.deck != 0:
        player.hand += 1
        if player.deck:
            player.deck -= 1
    if player.any_passive:
        player.any_passive = False
        player.table = tuple([_woken(it) if it.passive else it for it in player.table])


def _woken(piece: Piece) -> Piece:
    piece = piece.changed()
    piece.passive = False
    return piece


def _end_fleeting_effects(state: State) -> None:
    state.any_fleeting = False
    state.spend(state.pieces_played // QUICK_WALK)
    for player in state.players:
        for piece in player.table:
            if piece.food or piece.this_turn:
                piece = piece.changed()
                piece.food, piece.this_turn = 0, ()
                update(state, piece)


def _income(state: State, player: Player) -> int:
    income = player.turns if player.turns < FULL_INCOME else FULL_INCOME
    if state.location:
        income += state.location.income
    for building in player.buildings:
        income += building.income
    if player.any_income:
        for piece in player.table:
            if piece.card.income and not piece.passive and piece.card.kind is not BUILDING:
                income += piece.card.income
    return income if income < MAX_INCOME else MAX_INCOME


def concede(state: State, action: Action) -> None:
    put_out(state, action.seat)


def check_ap(state: State, action: Action) -> None:
    player = state.players[action.seat]
    if action.figures[0] != player.ap:
        written = action.figures[0]
        raise Refusal("ap_mismatch", player=player.name, written=written, has=player.ap_sum())


def check_land(state: State, action: Action) -> None:
    for seat, written in enumerate(action.figures):
        player = state.players[seat]
        if written != player.land:
            has = player.land_sum()
            raise Refusal("land_mismatch", player=player.name, written=written, has=has)


def hand_over(state: State, action: Action) -> None:
    raise Refusal("manual_effect.by_hand")


def end(state: State, action: Action) -> None:
    check_land(state, action)
    state.finished = True
