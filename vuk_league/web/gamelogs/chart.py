"""Land by turn, laid out for an SVG drawing."""

from collections.abc import Sequence
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 348, 12, 172
_MAX_TICKS = 6


class Series(NamedTuple):
    name: str
    points: str
    land: int
    """At the end."""


class Tick(NamedTuple):
    value: int
    at: int


class LandChart(NamedTuple):
    series: list[Series]
    land_ticks: list[Tick]
    turn_ticks: list[Tick]
    lands: Sequence[Sequence[int]]


def land_chart(names: Sequence[str], lands: Sequence[Sequence[int]]) -> LandChart:
    """`lands` has everybody's land at the start, and after each of one or more turns."""
    turns, most = len(lands) - 1, max(1, *map(max, lands))
    land_step = _tick_step(most)
    top = -(-most // land_step) * land_step

    def x(turn: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / turns)

    def y(land: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * land / top)

    def line(seat: int) -> str:
        return " ".join(f"{x(turn)},{y(row[seat])}" for turn, row in enumerate(lands))

    return LandChart(
        [Series(name, line(seat), lands[-1][seat]) for seat, name in enumerate(names)],
        [Tick(land, y(land)) for land in range(0, top + 1, land_step)],
        [Tick(turn, x(turn)) for turn in range(0, turns + 1, _tick_step(turns))],
        lands,
    )


def _tick_step(span: int) -> int:
    steps = (unit * int(10**power) for power in range(12) for unit in (1, 2, 5))
    return next(step for step in steps if span <= step * _MAX_TICKS)
