"""A game being played: its log, and the cards and rulings that it began with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from vuk_league import engine
from vuk_league.engine import Action, Card, Catalogue, Event, Finding, Ref, Rulings, State, Verb
from vuk_league.engine.cards import card_key
from vuk_league.engine.reading import read_log
from vuk_league.engine.rules import must_settle
from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.results.games import Result, Seat

MAX_ON_TABLE = 100
"""Listing the legal moves grows with the square of this. Six real players stay under it."""

_WRITE_LANDS = (Verb.LAND, Verb.END)
_SET_FIGURE = (Verb.SET_LAND, Verb.SET_AP)


class RefusedStep(Exception):
    """The engine does not take this step, or cannot judge it."""

    def __init__(self, finding: Finding, action: Action | None = None) -> None:
        super().__init__(finding.key)
        self.finding, self.action = finding, action


class Score(NamedTuple):
    land: int
    ap: int
    turns: int
    conceded: bool


@dataclass
class _Course:
    """A replay that trusts the players. It notes the first fault, and keeps the score beyond it."""

    position: State
    actions: list[Action] = field(default_factory=list)
    events: Sequence[Event] = ()
    changes: dict[int, int] = field(default_factory=dict)
    """By the place of an action that sets a figure by hand, how far it moved it."""
    fault: RefusedStep | None = None
    sound: int = 0
    """How many actions came before the fault."""

    def take(self, action: Action, reworking: Mapping[int, int] | None) -> None:
        """With the `changes` of an earlier course, the written figures are worked out again."""
        state, place = self.position, len(self.actions)
        closed: Sequence[Event] = ()
        if must_settle(state, action):
            state = self.settled()
            closed = state.events
        if reworking is not None:
            action = _refigured(state, action, reworking.get(place, 0))
        if action.verb in _SET_FIGURE:
            self.changes[place] = action.figures[0] - _figure(state, action)
        self.actions.append(action)
        try:
            self.position = engine.apply(state, action)
        except engine.Refusal as refusal:
            self.fault = self.fault or RefusedStep(refusal.finding(), action)
            self.position = state.copy()
            if action.verb in _WRITE_LANDS:
                for player, land in zip(self.position.players, action.figures, strict=True):
                    player.land = land
                self.position.finished |= action.verb is Verb.END
        self.sound += not self.fault
        self.events = [*closed, *self.position.events]

    def settled(self) -> State:
        try:
            return engine.settle(self.position)
        except engine.Refusal as refusal:
            self.fault = self.fault or RefusedStep(refusal.finding(), self.actions[-1])
            state = self.position.copy()
            state.attack, state.moving = None, False
            return state


@dataclass(frozen=True)
class RunningGame:
    catalogue: Catalogue
    rulings: Rulings
    language: str
    kept: tuple[Card, ...] = ()
    """Cards of the catalogue as they were when this game met them. They stand to its end."""
    names: tuple[str, ...] = ()
    declared: tuple[Card, ...] = ()
    actions: tuple[Action, ...] = ()

    def start(self, names: Sequence[str]) -> "RunningGame":
        try:
            text = engine.write_log(names, [Action(Verb.TURN, 0)])
        except engine.Refusal as refusal:
            raise RefusedStep(refusal.finding()) from refusal
        return self.resume(text)

    def resume(self, text: str) -> "RunningGame":
        """The game that this log tells, under the same cards and rulings."""
        try:
            log = read_log(text, self.catalogue.with_cards(self.kept))
        except engine.Unreadable as unreadable:
            raise RefusedStep(unreadable.findings[0]) from unreadable
        return replace(
            self,
            names=log.names,
            declared=tuple(card for _line, card in log.declarations),
            actions=tuple(action for *_place, action in log.entries) or (Action(Verb.TURN, 0),),
        )

    @cached_property
    def text(self) -> str:
        return engine.write_log(
            self.names, self.actions, cards=self.declared, language=self.language
        )

    def listed(self, name: str) -> Card | None:
        """The catalogue's card. One that was described before it was listed is not that card."""
        if card := self._kept.find(name):
            return card
        described = self.declaration_of(name)
        return None if described and described.is_playable else self.catalogue.find(name)

    def declaration_of(self, name: str) -> Card | None:
        return self._declared.find(name)

    @cached_property
    def cards(self) -> Catalogue:
        """Every card as this game has it."""
        described = ((self.listed(card.name), card) for card in self.declared)
        own = (listed.corrected_by(card) if listed else card for listed, card in described)
        return self.catalogue.with_cards([*self.kept, *own])

    @property
    def to_keep(self) -> list[Card]:
        """`kept`, for the next step."""
        names = [*(card.name for card in self.declared), *(ref.name for ref in self._refs())]
        return list(Catalogue(filter(None, map(self.listed, dict.fromkeys(names)))))

    def played_by(self, seat: int) -> dict[Card, int]:
        """How many of each card this player has shown."""
        shown: dict[Card, int] = {}
        for action in self.actions:
            is_shown = action.seat == seat and action.verb in (Verb.PLAY, Verb.REVEAL)
            if is_shown and (card := self.cards.find(action.cards[0].name)):
                shown[card] = shown.get(card, 0) + 1
        return shown

    @property
    def position(self) -> State:
        return self._course.position

    @cached_property
    def by_hand(self) -> bool:
        """Whether the players have gone over to the plain counters."""
        return any(action.verb is Verb.BY_HAND for action in self.actions)

    @property
    def fault(self) -> Finding | None:
        if self.by_hand:
            return None
        if sum(len(player.table) for player in self.position.players) > MAX_ON_TABLE:
            return Finding("manual_effect.crowded", {})
        return self._course.fault.finding if self._course.fault else None

    @property
    def events(self) -> Sequence[Event]:
        """What the last action brought about, with the outcome of the attack that it closed."""
        return self._course.events

    @cached_property
    def scores(self) -> list[Score]:
        """The engine's figures and, from where the players took over, their own."""
        players = self.position.players
        scores = [Score(it.land, it.ap, it.turns, it.out and it.land > 0) for it in players]
        for action in self.actions[len(self._course.actions) :]:
            verb, seat, figures = action.verb, action.seat, action.figures
            if verb in _WRITE_LANDS:
                scores = [it._replace(land=land) for it, land in zip(scores, figures, strict=True)]
            elif verb is Verb.AP:
                scores[seat] = scores[seat]._replace(ap=figures[0])
            elif verb is Verb.TURN:
                scores[seat] = scores[seat]._replace(turns=scores[seat].turns + 1)
            elif verb is Verb.CONCEDE:
                scores[seat] = scores[seat]._replace(conceded=True)
        return scores

    @property
    def turn(self) -> int:
        return next((it.seat for it in reversed(self.actions) if it.verb is Verb.TURN), 0)

    @property
    def finished(self) -> bool:
        return self.actions[-1].verb is Verb.END if self.by_hand else self.position.finished

    @property
    def winners(self) -> tuple[int, ...]:
        seats = (Seat(seat, it.land, it.conceded) for seat, it in enumerate(self.scores))
        return Result.of(seats).winners

    @property
    def can_undo(self) -> bool:
        return len(self.actions) > 1

    def then(self, *actions: Action) -> "RunningGame":
        game = replace(self, actions=(*self.actions, *actions))
        if game.fault:
            raise RefusedStep(game.fault)
        return game

    def then_written(self, line: str) -> "RunningGame":
        """One more step, given in the notation."""
        added = self.resume(self.text + line).actions[len(self.actions) :]
        if added and added[0].verb is Verb.TURN is self.actions[-1].verb:
            added = (Action(Verb.PASS, self.actions[-1].seat), *added)
        return self.then(*added)

    def undo(self) -> "RunningGame":
        kept = self.actions[:-1] if self.can_undo else self.actions
        # Two kinds of tap write two actions each.
        pair = kept[-1].verb, self.actions[-1].verb
        if len(kept) > 1 and pair in ((Verb.PASS, Verb.TURN), (Verb.CONCEDE, Verb.END)):
            kept = kept[:-1]
        return replace(self, actions=kept)

    def declare(self, card: Card, *, mending: str = "") -> "RunningGame":
        """Add what is said of a card, or put it in the place of the one that is being mended.

        The game is worked out again. It may then lack another fact, but breaks no more rules.
        """
        old = self.declaration_of(mending)
        listed = self.listed(card.name)
        known = listed if old and old.key == card.key else self.cards.find(card.name)
        card = known.completed_by(card) if known else card
        others = tuple(it for it in self.declared if it is not old and it.key != card.key)
        game = replace(
            self,
            kept=(*self.kept, listed) if listed else self.kept,
            declared=others if card == listed else (*others, replace(card, number=None)),
            actions=tuple(_renamed(it, old, card) if old else it for it in self.actions),
        )
        if self.fault and self.fault.code != "missing_fact":
            return game
        course = game._replay(reworking=self._course.changes)
        if course.fault and course.fault.finding.code != "missing_fact":
            raise course.fault
        # Beyond a missing fact, the figures stand until it has been given.
        sound = course.sound
        return replace(game, actions=(*course.actions[:sound], *game.actions[sound:]))

    def adjust(self, seat: int, *, land: int = 0, ap: int = 0) -> "RunningGame":
        """Move a figure by hand, for a card that the engine cannot work out."""
        score = self.scores[seat]
        verb, figure = (Verb.SET_AP, score.ap + ap) if ap else (Verb.SET_LAND, score.land + land)
        answer = seat != self.turn or self.position.attack is not None
        return self.then(Action(verb, seat, figures=(_counted(figure),), answer=answer))

    def concede(self, seat: int) -> "RunningGame":
        game = self.then(Action(Verb.CONCEDE, seat, answer=seat != self.turn))
        return game.end() if game.finished else game

    def close_attack(self) -> "RunningGame":
        """Nobody answers any more. Writing the lands down is what resolves an attack."""
        return self.then(Action(Verb.LAND, self.turn, figures=_lands(self._course.settled())))

    def end(self) -> "RunningGame":
        return self.then(Action(Verb.END, self.turn, figures=_lands(self._course.settled())))

    @cached_property
    def _kept(self) -> Catalogue:
        return Catalogue(self.kept)

    @cached_property
    def _declared(self) -> Catalogue:
        return Catalogue(self.declared)

    @cached_property
    def _course(self) -> _Course:
        return self._replay()

    def _replay(self, reworking: Mapping[int, int] | None = None) -> _Course:
        course = _Course(engine.new_game(self.names, self.cards, self.rulings))
        course.position.trusts_players = True
        for action in takewhile(lambda it: it.verb is not Verb.BY_HAND, self.actions):
            course.take(action, reworking)
        course.settled()
        return course

    def _refs(self) -> Iterator[Ref]:
        return (ref for action in self.actions for ref in action.cards)


def _lands(state: State) -> tuple[int, ...]:
    return tuple(player.land for player in state.players)


def _figure(state: State, action: Action) -> int:
    player = state.players[action.seat]
    return player.land if action.verb is Verb.SET_LAND else player.ap


def _refigured(state: State, action: Action, change: int) -> Action:
    if action.verb in _WRITE_LANDS:
        return action._replace(figures=_lands(state))
    if action.verb in (Verb.AP, *_SET_FIGURE):
        return action._replace(figures=(_counted(_figure(state, action) + change),))
    return action


def _renamed(action: Action, old: Card, new: Card) -> Action:
    def renamed(ref: Ref) -> Ref:
        return replace(ref, name=new.name) if card_key(ref.name) == old.key else ref

    target = action.target and renamed(action.target)
    return action._replace(cards=tuple(map(renamed, action.cards)), target=target)


def _counted(figure: int) -> int:
    return min(max(figure, 0), MAX_LAND)
