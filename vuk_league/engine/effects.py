"""What happens to animals and players: poison, cures, death, lost land."""

from vuk_league.engine.cards import Card
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import require_animal
from vuk_league.engine.state import Dose, Piece, State
from vuk_league.engine.strength import fits, is_dead
from vuk_league.engine.vocabulary import Kind


def require_fit(state: State, card: Card, piece: Piece) -> None:
    require_animal(piece, target=True)
    if card.only and not fits(state, piece, card.only):
        raise Refusal("does_not_fit", card=card.name, target=piece.label, only=card.only)


def sick_first(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: not (piece.doses or piece.diseases))


def dosed(state: State, piece: Piece, level: int, giver: int) -> Piece:
    if not level:
        return piece
    state.any_poison = True
    return piece._replace(doses=(*piece.doses, Dose(level, giver)))


def cured(piece: Piece, levels: int | None) -> Piece:
    """Page 10: a weak antidote only slows the poison; a full cure restores everything."""
    left = []
    if levels is not None:
        for dose in piece.doses:
            if dose.level > levels:
                left.append(Dose(dose.level - levels, dose.giver))
            levels = max(0, levels - dose.level)
    if left:
        return piece._replace(doses=tuple(left))
    return piece._replace(doses=(), diseases=(), poisoned_by=0)


def let_doses_act(state: State, giver: int) -> None:
    state.any_poison = False
    for player in state.players:
        for piece in player.table:
            if piece.doses:
                state.any_poison = True
                if level := sum([dose.level for dose in piece.doses if dose.giver == giver]):
                    state.tell("poisoned", card=piece.label, player=player.name, level=level)
                    update(state, piece._replace(poisoned_by=piece.poisoned_by + level))


def update(state: State, piece: Piece) -> None:
    """Stores a changed animal, which dies at once if it has no strength left."""
    if is_dead(state, piece):
        destroy(state, piece)
    else:
        state.put(piece)


def destroy(state: State, piece: Piece) -> None:
    state.remove(piece)
    state.tell("destroyed", card=piece.label, player=state.players[piece.owner].name)
    if piece.card.kind is Kind.BUILDING and piece.finished:
        refresh_buildings(state, piece.owner)


def refresh_buildings(state: State, seat: int) -> None:
    player = state.players[seat]
    before = player.buildings
    built = (it for it in player.table if it.card.kind is Kind.BUILDING and it.finished)
    player.buildings = tuple({piece.card.key: piece.card for piece in built}.values())
    if len(before) != len(player.buildings):
        bury_the_dead(state)


def bury_the_dead(state: State) -> None:
    """After a change that can weaken many animals at once."""
    for player in state.players:
        for piece in player.table:
            if piece.card.kind is Kind.ANIMAL and is_dead(state, piece):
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
                others = tuple(disease for disease in piece.diseases if disease.giver != seat)
                update(state, piece._replace(diseases=others))
