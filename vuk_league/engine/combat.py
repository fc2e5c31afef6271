"""Attacks and captures: declared, open to answers, then resolved."""

from __future__ import annotations  # or the inner functions' would be evaluated at each call

from dataclasses import replace

from vuk_league.engine.actions import Action
from vuk_league.engine.effects import add_venom, change_land, destroy
from vuk_league.engine.findings import Refusal
from vuk_league.engine.naming import (
    first_legal,
    opponent,
    opposing_copies,
    own_copies,
    require_ready,
    target_of,
    with_team,
)
from vuk_league.engine.state import QUICK_WALK, Attack, Piece, State, Sum
from vuk_league.engine.strength import attack_sum, defence_sum, fits, total
from vuk_league.engine.vocabulary import (
    ANIMAL,
)


def attack(state: State, action: Action) -> None:
    def attempt(team: list[Piece]) -> None:
        def aim(target: Piece) -> None:
            _check_target(state, team, target)
            _declare(state, team, target.owner, target.id)

        first_legal(
            state, opposing_copies(state, action.seat, target_of(action, team[0].card)), aim
        )

    with_team(state, action, lambda piece: _check_attacker(state, piece), attempt)


def capture(state: State, action: Action) -> None:
    def attempt(piece: Piece) -> None:
        _check_attacker(state, piece)
        defender = opponent(state, action)
        _require_open_border(state, defender)
        _declare(state, [piece], defender, None)

    first_legal(state, own_copies(state, action.seat, action.cards[0]), attempt)


def retreat(state: State, action: Action) -> None:
    def attempt(piece: Piece) -> None:
        if state.attack is None or piece.id not in state.attack.attackers:
            raise Refusal("no_retreat.not_attacking", card=piece.label)
        if piece.id not in state.attack.may_retreat:
            raise Refusal("no_retreat", card=piece.label)
        withdraw(state, piece)

    first_legal(state, own_copies(state, action.seat, action.cards[0]), attempt)


def withdraw(state: State, piece: Piece) -> None:
    if state.attack:
        others = tuple(it for it in state.attack.attackers if it != piece.id)
        state.attack = replace(state.attack, attackers=others)


def drop_spent_attack(state: State) -> None:
    """With no attacker or no target left, nothing more happens and nobody has fought."""
    if state.attack:
        state.spend(len(state.attack.attackers))
        defender, target = state.players[state.attack.defender], state.attack.target
        target_is_gone = defender.out or (target is not None and not defender.find(target))
        if target_is_gone or not state.attackers():
            state.attack = None


def resolve(state: State, declared: Attack) -> None:
    team = state.attackers()
    state.attack = None
    target = (
        None if declared.target is None else state.players[declared.defender].find(declared.target)
    )
    if target is None:
        _take_land(state, team[0], declared.defender)
    elif target.card.kind is ANIMAL:
        _fight(state, team, target)
    else:
        destroy(state, target)


def _check_attacker(state: State, piece: Piece) -> None:
    require_ready(piece, border=True)
    if piece.id in state.attacked:
        raise Refusal("already_used.attack", card=piece.label)
    for disease in piece.diseases:
        if "stops" in disease.card.does:
            raise Refusal("cannot_attack", card=piece.label, disease=disease.card.name)


def _check_target(state: State, team: list[Piece], target: Piece) -> None:
    card = target.card
    if card.kind is not ANIMAL and len(team) > 1:
        raise Refusal("bad_target.group", card=target.label)
    if not target.on_border:
        _require_open_border(state, target.owner)
    if card.kind is not ANIMAL:
        if card.removable_by and not fits(state, team[0], card.removable_by):
            raise Refusal(
                "cannot_destroy", card=team[0].label, target=target.label, only=card.removable_by
            )
    elif state.rulings.weaker_attacker == "forbidden":
        force = _joint(team, [attack_sum(state, piece) for piece in team])
        defence = defence_sum(state, target)
        if total(force) < total(defence):
            raise Refusal("too_weak", target=target.label, attack=force, defence=defence)


def _require_open_border(state: State, seat: int) -> None:
    player = state.players[seat]
    always_free = state.rulings.free_defender == "until_destroyed"
    for piece in player.table:
        if piece.on_border and (always_free or piece.id not in state.fought):
            raise Refusal("defender_in_the_way", card=piece.label, player=player.name)


def _declare(state: State, team: list[Piece], defender: int, target: int | None) -> None:
    ids = tuple([piece.id for piece in team])
    state.attacked += ids
    state.attack = Attack(ids, defender, target)


def _take_land(state: State, piece: Piece, defender: int) -> None:
    force = attack_sum(state, piece)
    worth, loser = total(force), state.players[defender]
    lost = min(worth, loser.land)
    if piece.food:
        piece = piece.changed()
        piece.food = 0
        state.put(piece)
    state.tell("captured", card=piece.label, player=loser.name, land=lost, attack=force)
    gained = worth if state.rulings.overshoot == "full_strength" else lost
    state.players[piece.owner].change_land(gained, piece.card.name)
    change_land(state, defender, -lost, piece.card.name)


def _joint(team: list[Piece], forces: list[Sum]) -> Sum:
    if len(team) == 1:
        return forces[0]
    return tuple((total(force), piece.label) for piece, force in zip(team, forces, strict=True))


def _fight(state: State, team: list[Piece], target: Piece) -> None:
    forces = [attack_sum(state, piece) for piece in team]
    force, defence = _joint(team, forces), defence_sum(state, target)
    state.tell("fight", target=target.label, attack=force, defence=defence)
    resistance = total(defence)
    margin = total(force) - resistance
    if margin > 0:
        # Page 9: small animals can bring down a big one together, but die with it.
        target_dies, team_dies = True, max(map(total, forces)) <= resistance
    elif margin == 0:
        target_dies = team_dies = state.rulings.tie == "both_die"
    else:
        target_dies, team_dies = False, state.rulings.weaker_attacker != "survives"
    state.fought += (target.id,)
    state.spend(len(team) * (5 + state.pieces_played // QUICK_WALK))
    for side, dies, enemies in ((team, team_dies, [target]), ([target], target_dies, team)):
        for piece in side:
            if dies:
                destroy(state, piece)
            else:
                _survive(state, piece, enemies)


def _survive(state: State, piece: Piece, enemies: list[Piece]) -> None:
    survivor = piece.changed()
    survivor.food = 0
    for enemy in enemies:
        add_venom(state, survivor, enemy)
    if piece.food or survivor.doses or survivor.bites:
        state.put(survivor)
