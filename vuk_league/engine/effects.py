"""What happens to animals and players: poison, cures, death, lost land."""

from vuk_league.engine.cards import Card
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import require_animal
from vuk_league.engine.state import QUICK_WALK, Bite, Dose, Piece, State
from vuk_league.engine.strength import UnknownFact, fits, is_dead, missing, trait_level
from vuk_league.engine.vocabulary import (
    ANIMAL,
    BUILDING,
)


def require_fit(state: State, card: Card, piece: Piece) -> None:
    require_animal(piece, target=True)
    if card.only and not fits(state, piece, card.only):
        raise Refusal("does_not_fit", card=card.name, target=piece.label, only=card.only)


def sick_first(state: State, pieces: list[Piece]) -> list[Piece]:
    state.spend(len(pieces) // 4)
    return sorted(pieces, key=lambda piece: not (piece.doses or piece.diseases))


def add_dose(state: State, piece: Piece, level: int, giver: int) -> None:
    if level:
        state.poisoners |= {giver}
        piece.doses += (Dose(level, giver),)


def add_venom(state: State, piece: Piece, enemy: Piece) -> None:
    try:
        add_dose(state, piece, trait_level(state, enemy, "venom") or 0, enemy.owner)
    except UnknownFact:
        state.poisoners |= {enemy.owner}
        piece.bites += (Bite(enemy.card, enemy.owner),)


def cure(piece: Piece, levels: int | None) -> None:
    """Page 10: a weak antidote only slows the poison; a full cure restores everything."""
    left = []
    if levels is not None:
        if piece.bites:
            raise missing(piece.bites[0].card, "venom")
        for dose in piece.doses:
            if dose.level > levels:
                left.append(Dose(dose.level - levels, dose.giver))
            levels = max(0, levels - dose.level)
    piece.doses = tuple(left)
    if not left:
        piece.diseases, piece.bites, piece.poisoned_by = (), (), 0


def let_doses_act(state: State, giver: int) -> None:
    poisoned = [it for player in state.players for it in player.table if it.doses or it.bites]
    state.spend(state.pieces_played // QUICK_WALK)
    has_acted = False
    for piece in poisoned:
        state.spend(5 + len(piece.doses) + state.pieces_played // QUICK_WALK)
        for bite in piece.bites:
            if bite.giver == giver:
                raise missing(bite.card, "venom")
        if level := sum([dose.level for dose in piece.doses if dose.giver == giver]):
            has_acted = True
            owner = state.players[piece.owner]
            state.tell("poisoned", card=piece.label, player=owner.name, level=level)
            piece = piece.changed()
            piece.poisoned_by += level
            update(state, piece)
    if not has_acted:
        state.poisoners -= {giver}


def update(state: State, piece: Piece) -> None:
    """Stores a changed animal, which dies at once if it has no strength left."""
    if is_dead(state, piece):
        destroy(state, piece)
    else:
        state.put(piece)


def destroy(state: State, piece: Piece) -> None:
    state.remove(piece)
    state.tell("destroyed", card=piece.label, player=state.players[piece.owner].name)
    if piece.card.kind is BUILDING and piece.finished:
        refresh_buildings(state, piece.owner)


def refresh_buildings(state: State, seat: int) -> None:
    player = state.players[seat]
    before = player.buildings
    built = (it for it in player.table if it.card.kind is BUILDING and it.finished)
    player.buildings = tuple({piece.card.key: piece.card for piece in built}.values())
    if len(before) != len(player.buildings):
        bury_the_dead(state)


def bury_the_dead(state: State) -> None:
    """After a change that can weaken many animals at once."""
    for player in state.players:
        state.spend(len(player.table) * (1 + len(player.buildings)))
        for piece in player.table:
            if piece.card.kind is ANIMAL and is_dead(state, piece):
                destroy(state, piece)


def change_land(state: State, seat: int, amount: int, reason: str) -> None:
    player = state.players[seat]
    player.change_land(max(amount, -player.land), reason)
    if not player.land:
        put_out(state, seat)


def put_out(state: State, seat: int) -> None:
    """The player's cards leave the table, diseases too; their location and doses stay."""
    loser = state.players[seat]
    loser.out = True
    loser.table, loser.buildings, loser.hidden_traps = (), (), ()
    state.tell("out", player=loser.name)
    state.finished = len(state.opponents(seat)) <= 1
    for player in state.players:
        for piece in player.table:
            if any(disease.giver == seat for disease in piece.diseases):
                piece = piece.changed()
                piece.diseases = tuple(it for it in piece.diseases if it.giver != seat)
                update(state, piece)
