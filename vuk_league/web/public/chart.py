"""The geometry of a chart of points over a season. A template draws it as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from vuk_league.league.public.games import RunningTotal
from vuk_league.printing.charts import LEVELS, Gridline, stride_for

LEFT, RIGHT, TOP, BOTTOM = 44, 384, 14, 186
"""The plot's edges within the template's view box."""
_MAX_MONTHS = 6


class Month(NamedTuple):
    x: int
    first_day: date


class Dot(NamedTuple):
    x: int
    y: int
    step: RunningTotal


@dataclass(frozen=True)
class PointsChart:
    levels: list[Gridline]
    months: list[Month]
    dots: list[Dot]
    by_month: bool

    @property
    def line(self) -> str:
        return " ".join([f"M{LEFT} {BOTTOM}", *(f"L{dot.x} {dot.y}" for dot in self.dots)])

    @property
    def area(self) -> str:
        return f"{self.line} V{BOTTOM} Z"


def draw(steps: Sequence[RunningTotal], *, since: date, by_month: bool) -> PointsChart | None:
    """From the month of `since` to the end of the last step's."""
    if not steps:
        return None
    start, end = min(since, steps[0].day).replace(day=1), _next_month(steps[-1].day)
    stride = stride_for(steps[-1].total)

    def x(day: date) -> int:
        return LEFT + round((RIGHT - LEFT) * ((day - start) / (end - start)))

    def y(points: Decimal | int) -> int:
        return BOTTOM - round((BOTTOM - TOP) * points / (stride * LEVELS))

    def middle(first_day: date) -> int:
        return x(first_day + timedelta(15))

    firsts = [start]
    while (following := _next_month(firsts[-1])) < end:
        firsts.append(following)
    every = -(-len(firsts) // _MAX_MONTHS)
    return PointsChart(
        levels=[Gridline(y(stride * level), stride * level) for level in range(LEVELS + 1)],
        months=[Month(middle(first), first) for first in firsts[::every]],
        dots=[Dot((middle if by_month else x)(it.day), y(it.total), it) for it in steps],
        by_month=by_month,
    )


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(32)).replace(day=1)
