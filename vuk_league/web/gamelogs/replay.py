"""A checked log as a page shows it: the marked lines, the steps and the chart."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Severity, Step, Verb
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.checking import judge, rulings_of, rulings_on
from vuk_league.league.models import Season
from vuk_league.web.gamelogs import board
from vuk_league.web.gamelogs.chart import LandChart, land_chart
from vuk_league.web.gamelogs.remarks import Remark

MAX_FINDINGS = 50
MAX_LINES = 2 * engine.MAX_ACTIONS


class LogLine(NamedTuple):
    number: int
    text: str
    faults: list[Remark]


class Moment(NamedTuple):
    """The table after one step."""

    number: int
    line: int
    caption: str
    events: list[str]
    sides: list[board.Side]
    location: engine.Card | None


@dataclass(frozen=True)
class Replay:
    text: str
    day: date | None = None
    """Whose season's rulings apply. Without one, the current season's do."""

    @cached_property
    def report(self) -> engine.Report:
        rulings = rulings_on(self.day) if self.day else rulings_of(Season.objects.current())
        return judge(self.text, current_catalogue(), rulings, with_steps=True)

    @cached_property
    def faults(self) -> list[Remark]:
        return self._remarks(notes=False)

    @cached_property
    def notes(self) -> list[Remark]:
        return self._remarks(notes=True)

    @cached_property
    def described(self) -> list[board.Face]:
        return [board.face(card) for card in self.report.described]

    @cached_property
    def lines(self) -> list[LogLine]:
        if self.report.fault and self.report.fault.code == "too_long":
            return []
        faults = defaultdict(list)
        for fault in self.faults:
            faults[fault.line].append(fault)
        numbered = enumerate(engine.split_lines(self.text), 1)
        lines = [LogLine(number, text, faults[number]) for number, text in numbered if text.strip()]
        return lines[:MAX_LINES]

    @property
    def length(self) -> int:
        return len(self.report.steps)

    @cached_property
    def last_moment(self) -> Moment:
        return self.moment(self.length)

    def moment(self, number: int) -> Moment:
        """Steps count from 1. There must be one at least."""
        number = min(max(number, 1), self.length)
        step = self.report.steps[number - 1]
        return Moment(
            number,
            step.line,
            board.told(step.action, step.state.names) if step.action else _("The outcome"),
            [event.message(board.language()) for event in step.state.events],
            board.sides(step.state),
            step.state.location,
        )

    @cached_property
    def chart(self) -> LandChart:
        """Everybody's land at the start, and after each turn."""
        steps = self.report.steps
        ends = [step for step, after in pairwise(steps) if _opens_turn(after)]
        states = [step.state for step in (steps[0], *ends, steps[-1])]
        return land_chart(states[0].names, [[it.land for it in state.players] for state in states])

    def _remarks(self, *, notes: bool) -> list[Remark]:
        found = [it for it in self.report.findings if (it.severity is Severity.NOTE) == notes]
        return [Remark.of(it) for it in found[:MAX_FINDINGS]]


def _opens_turn(step: Step) -> bool:
    return step.action is not None and step.action.verb is Verb.TURN
