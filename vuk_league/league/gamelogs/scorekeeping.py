"""A game being played. Its log is all there is of it, and the engine judges each step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from vuk_league import engine
from vuk_league.engine import Action, Card, Catalogue, Event, Finding, Report, Rulings, State, Verb
from vuk_league.engine.reading import read_log
from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.results.games import Result, Seat

MAX_ON_TABLE = 100
"""Listing the legal moves grows with the square of this. Six real players stay under it."""


class RefusedStep(Exception):
    """The engine does not take this step, or cannot judge it."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.key)
        self.finding = finding


class Score(NamedTuple):
    land: int
    ap: int
    conceded: bool = False


@dataclass(frozen=True)
class RunningGame:
    catalogue: Catalogue
    rulings: Rulings
    language: str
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
            log = read_log(text, self.catalogue)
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

    @cached_property
    def report(self) -> Report:
        return engine.check_log(
            self.text, self.catalogue, self.rulings, with_steps=not self.by_hand
        )

    @property
    def position(self) -> State:
        if self.report.position is None:
            raise RefusedStep(self.report.findings[0])
        return self.report.position

    @cached_property
    def by_hand(self) -> bool:
        return any(action.verb is Verb.BY_HAND for action in self.actions)

    @property
    def fault(self) -> Finding | None:
        """Only a card or a ruling that has changed in mid-game leaves a game with one."""
        if self.report.position is None:
            return self.report.fault
        if self.by_hand:
            return None
        if sum(len(player.table) for player in self.position.players) > MAX_ON_TABLE:
            return Finding("manual_effect.crowded", {})
        return self.report.fault

    @property
    def events(self) -> list[Event]:
        """What the last action brought about, with the outcome of the attack that it closed."""
        steps = self.report.steps
        *_earlier, before, last = [None, None, *(steps[:-1] if self.position.attack else steps)]
        closed = before.state.events if before and before.action is None else ()
        return [*closed, *last.state.events] if last else []

    @cached_property
    def scores(self) -> list[Score]:
        """The engine's figures and, from where the players took over, their own."""
        scores = [Score(it.land, it.ap, it.out and it.land > 0) for it in self.position.players]
        counted = False
        for verb, seat, _cards, _target, _player, figures, _answer in self.actions:
            counted |= verb is Verb.BY_HAND
            if counted and verb is Verb.LAND:
                scores = [it._replace(land=land) for it, land in zip(scores, figures, strict=True)]
            elif counted and verb is Verb.AP:
                scores[seat] = scores[seat]._replace(ap=figures[0])
            elif counted and verb is Verb.CONCEDE:
                scores[seat] = scores[seat]._replace(conceded=True)
        return scores

    @property
    def finished(self) -> bool:
        if not self.by_hand:
            return self.position.finished
        playing = [score for score in self.scores if not score.conceded]
        return self.actions[-1].verb is Verb.END or len(playing) < 2

    @property
    def winners(self) -> tuple[int, ...]:
        seats = (Seat(seat, it.land, it.conceded) for seat, it in enumerate(self.scores))
        return Result.of(seats).winners

    @property
    def can_undo(self) -> bool:
        return len(self.actions) > 1

    def then(self, *actions: Action) -> "RunningGame":
        return replace(self, actions=(*self.actions, *actions))._checked()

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

    def declaration_of(self, name: str) -> Card | None:
        return Catalogue(self.declared).find(name)

    def declare(self, card: Card) -> "RunningGame":
        """Add a card's description, or put it in the place of an earlier one."""
        others = tuple(it for it in self.declared if it.key != card.key)
        return replace(self, declared=(*others, card))._checked()

    def go_on_by_hand(self) -> "RunningGame":
        """An open attack stays unresolved: the card that answers it may be the reason."""
        return self.then(Action(Verb.BY_HAND, self._turn, answer=bool(self.position.attack)))

    def count(self, seat: int, *, land: int = 0, ap: int = 0) -> "RunningGame":
        """Move one of the plain counters."""
        if ap:
            figure = _counted(self.scores[seat].ap + ap)
            return self.then(Action(Verb.AP, seat, figures=(figure,), answer=seat != self._turn))
        lands = [score.land for score in self.scores]
        lands[seat] = _counted(lands[seat] + land)
        return self.then(Action(Verb.LAND, self._turn, figures=tuple(lands)))

    def concede(self, seat: int) -> "RunningGame":
        game = self.then(Action(Verb.CONCEDE, seat, answer=seat != self._turn))
        return game.end() if game.finished else game

    def close_attack(self) -> "RunningGame":
        """Nobody answers any more. Writing the lands down is what resolves an attack."""
        return self.then(Action(Verb.LAND, self._turn, figures=self._settled_lands))

    def end(self) -> "RunningGame":
        return self.then(Action(Verb.END, self._turn, figures=self._settled_lands))

    @property
    def _turn(self) -> int:
        return next((it.seat for it in reversed(self.actions) if it.verb is Verb.TURN), 0)

    @property
    def _settled_lands(self) -> tuple[int, ...]:
        if self.by_hand:
            return tuple(score.land for score in self.scores)
        return tuple(player.land for player in (self.report.state or self.position).players)

    def _checked(self) -> "RunningGame":
        if self.fault:
            raise RefusedStep(self.fault)
        return self


def _counted(figure: int) -> int:
    return min(max(figure, 0), MAX_LAND)
