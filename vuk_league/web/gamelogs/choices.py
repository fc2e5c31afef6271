"""The buttons of the scorekeeper: what the engine allows now, by the card that it begins with."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Action, Kind, Piece, Ref, State, Verb
from vuk_league.engine.turns import next_seat
from vuk_league.web.gamelogs.board import Side, Tile, face, language, sides, tile

_ORDER = (Verb.BORDER, Verb.USE, Verb.BUILD, Verb.FEED, Verb.CENTRE, Verb.RETREAT)
_BY_HAND = (Verb.WEAKEN, Verb.STRENGTHEN, Verb.DISCARD)


@dataclass(frozen=True)
class OfferedAction:
    label: str
    line: str
    """The action in the notation."""
    is_legal: bool = True
    """One that is not is still offered, so that a tap can tell why."""


@dataclass(frozen=True)
class Target:
    tile: Tile
    owner: str
    is_legal: bool


@dataclass(frozen=True)
class Menu:
    """What a tap on a card of the table opens."""

    tile: Tile
    phrases: str
    captures: list[OfferedAction]
    choices: list[OfferedAction]
    targets: list[Target]
    partners: list[Tile]
    """Those that could attack together with it."""


@dataclass(frozen=True)
class Clash:
    """The attack that is open to answers. A capture has no target."""

    attackers: list[Tile]
    force: int
    defender: Side
    target: Tile | None
    retreats: list[OfferedAction]


class Choices:
    def __init__(self, state: State) -> None:
        self._state = state
        self._turn = state.turn or 0
        self._pieces = {piece.id: piece for player in state.players for piece in player.table}
        self._refs = {key: engine.ref_to(state, piece) for key, piece in self._pieces.items()}

    @cached_property
    def sides(self) -> list[Side]:
        return sides(self._state)

    @cached_property
    def menus(self) -> list[Menu]:
        return [self._menu(it) for side in self.sides for it in (*side.border, *side.centre)]

    @property
    def next_turn(self) -> OfferedAction:
        """Always on offer: if the new turn needs a fact that a card lacks, the tap asks for it."""
        return self.choice(Action(Verb.TURN, next_seat(self._state)))

    @property
    def hidings(self) -> list[OfferedAction]:
        return [self.choice(action) for action in self._legal if action.verb is Verb.HIDE]

    @cached_property
    def clash(self) -> Clash | None:
        state, attack = self._state, self._state.attack
        if attack is None:
            return None
        attackers = [tile(state, piece) for piece in state.attackers()]
        return Clash(
            attackers,
            sum(it.figures.attack or 0 for it in attackers),
            self.sides[attack.defender],
            None if attack.target is None else tile(state, self._pieces[attack.target]),
            [self.choice(action) for action in self._legal if action.verb is Verb.RETREAT],
        )

    @property
    def actor(self) -> Side:
        """Who is most likely to play the next card."""
        return self.clash.defender if self.clash else self.sides[self._turn]

    @property
    def by_hand(self) -> list[tuple[Tile, dict[str, str]]]:
        """Each card on the table, with the lines that change it by hand."""

        def lines(piece: Piece) -> dict[str, str]:
            answer = piece.owner != self._turn or self._state.attack is not None
            verbs = _BY_HAND if piece.card.kind is Kind.ANIMAL else (Verb.DISCARD,)
            actions = (Action(it, piece.owner, (self._own(piece),), answer=answer) for it in verbs)
            return {it.verb: engine.write_action(it, self._state.names) for it in actions}

        tiles = (it for side in self.sides for it in (*side.border, *side.centre))
        return [(it, lines(it.piece)) for it in tiles]

    def choice(self, action: Action, *, is_legal: bool = True) -> OfferedAction:
        line = engine.write_action(action, self._state.names, language())
        return OfferedAction(self._label(action), line, is_legal)

    def attack(self, attackers: Collection[int], target: int) -> Action | None:
        """By the pieces' ids. None if they are no longer on the table."""
        if not attackers or not {*attackers, target} <= self._pieces.keys():
            return None
        team = tuple(self._own(self._pieces[key]) for key in sorted(set(attackers)))
        return Action(Verb.ATTACK, self._turn, team, self._refs[target])

    @cached_property
    def _legal(self) -> list[Action]:
        """While an attack is open, only what leaves it open: its outcome is shown first."""
        actions = engine.legal_actions(self._state, hopeful=True)
        if self._state.attack:
            return [action for action in actions if action.answer or action.verb is Verb.RETREAT]
        return actions

    def _menu(self, shown: Tile) -> Menu:
        piece = shown.piece
        own = self._own(piece)
        legal = [it for it in self._legal if it.seat == piece.owner and own in it.cards]
        simple = sorted(
            (it for it in legal if it.verb in _ORDER), key=lambda it: _ORDER.index(it.verb)
        )
        choices = [self.choice(action) for action in simple]
        choices += [
            self.choice(it, is_legal=False) for it in self._wishes(piece) if it not in legal
        ]
        phrases = face(piece.card).known
        if not piece.on_border or piece.owner != self._turn or self._state.attack:
            return Menu(shown, phrases, [], choices, [], [])
        attacks = [action for action in legal if action.verb is Verb.ATTACK]
        aimed_at = {action.target for action in attacks}
        targets = [
            Target(it, side.name, self._refs[it.piece.id] in aimed_at)
            for side in self.sides
            if side.seat != piece.owner
            for it in (*side.border, *side.centre)
        ]
        targets.sort(key=lambda target: not target.is_legal)
        team = {ref for action in attacks for ref in action.cards} - {own}
        partners = [it for it in self.sides[piece.owner].border if self._own(it.piece) in team]
        captures = [self.choice(action) for action in legal if action.verb is Verb.CAPTURE]
        return Menu(shown, phrases, captures, choices, targets, partners)

    def _wishes(self, piece: Piece) -> Iterator[Action]:
        """What a child may well try with this card, whether or not the rules allow it."""
        state, seat, cards = self._state, piece.owner, (self._own(piece),)
        answer = seat != self._turn or state.attack is not None
        if piece.card.kind is Kind.ANIMAL and not answer:
            yield Action(Verb.CENTRE if piece.on_border else Verb.BORDER, seat, cards)
            for other in state.opponents(seat) if piece.on_border else ():
                yield Action(Verb.CAPTURE, seat, cards, player=other)
        may_feed = seat == self._turn or (state.attack and state.attack.defender == seat)
        if may_feed and not piece.on_border and piece.card.kind is not Kind.BUILDING:
            for eater in state.players[seat].border:
                yield Action(Verb.FEED, seat, cards, self._own(eater), answer=answer)

    def _own(self, piece: Piece) -> Ref:
        return replace(self._refs[piece.id], owner=None)

    def _label(self, action: Action) -> str:
        state = self._state
        target = self._name(action.target) if action.target else ""
        if action.player is not None:
            target = state.names[action.player]
        match action.verb:
            case Verb.TURN:
                return state.names[action.seat]
            case Verb.HIDE:
                return f"{action.figures[0]} Ap"
            case Verb.BORDER:
                return _("To the border")
            case Verb.CENTRE:
                return _("Back to the centre")
            case Verb.CAPTURE:
                alone = len(state.opponents(action.seat)) == 1
                return _("Take land") if alone else _("Take land from %s") % target
            case Verb.FEED:
                return _("Feed it to %s") % target
            case Verb.USE:
                return _("Use it on %s") % target
            case Verb.BUILD:
                return _("Work on %s") % target
            case Verb.RETREAT:
                return _("Call %s back") % self._name(action.cards[0])
        card = state.catalogue.find(action.cards[0].name)
        if card and card.kind is Kind.TRAP:
            way = _("Turn it over") if action.verb is Verb.REVEAL else _("From the hand")
            return f"{way} → {target}" if target else way
        return target or action.cards[0].name

    def _name(self, ref: Ref) -> str:
        name = ref.name if ref.copy in (None, 1) else f"{ref.name}/{ref.copy}"
        return name if ref.owner is None else f"{name} ({self._state.names[ref.owner]})"
