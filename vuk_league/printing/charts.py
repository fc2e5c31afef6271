"""The geometry of charts that compare two series. Templates draw them, on pages and on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from typing import NamedTuple

LEVELS = 4
"""The gridlines above the one for nought."""
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 396, 10, 166
"""The plot's edges within the view box of `report/columns.html`."""
_MAX_COLUMN_WIDTH = 22
_MAX_BAR_LENGTH = 299
"""Within the view box in `report/table.html`."""


class Compared(NamedTuple):
    """One figure in two seasons. None is a figure that does not exist, which is not nought."""

    label: str
    this: int | None
    last: int | None
    short_label: str = ""
    detail: str = ""


class Gridline(NamedTuple):
    y: int
    figure: int


class Upright(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    is_last: bool


@dataclass(frozen=True)
class Comparison:
    title: str
    heading: str
    """Of the labels' column."""
    lines: Sequence[Compared]
    has_last: bool
    is_percent: bool = False

    @property
    def highest(self) -> int:
        return max((figure or 0 for it in self.lines for figure in (it.this, it.last)), default=0)

    @property
    def bars(self) -> Iterator[tuple[Compared, float, float]]:
        """Each line with its two bars' lengths."""
        full = 100 if self.is_percent else self.highest
        for line in self.lines:
            yield (
                line,
                _length(line.this, full, _MAX_BAR_LENGTH),
                _length(line.last, full, _MAX_BAR_LENGTH),
            )

    @property
    def gridlines(self) -> list[Gridline]:
        gap, stride = (_BOTTOM - _TOP) // LEVELS, stride_for(self.highest)
        return [Gridline(_BOTTOM - gap * level, stride * level) for level in range(LEVELS + 1)]

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The middle of each line's place, and its label."""
        room = (_RIGHT - _LEFT) / len(self.lines)
        return [
            (round(_LEFT + room * (place + 0.5), 1), line.short_label)
            for place, line in enumerate(self.lines)
        ]

    @property
    def uprights(self) -> Iterator[Upright]:
        """This season's column stands on the left, as its figure does in the tables."""
        full, series = self.gridlines[-1].figure, 1 + self.has_last
        width = round(min(0.76 * (_RIGHT - _LEFT) / len(self.lines) / series, _MAX_COLUMN_WIDTH), 1)
        for (middle, _label), line in zip(self.ticks, self.lines, strict=True):
            for place, figure in enumerate((line.this, line.last)):
                if height := _length(figure, full, _BOTTOM - _TOP):
                    x = round(middle + width * (place - series / 2), 1)
                    yield Upright(x, round(_BOTTOM - height, 1), width, height, bool(place))


def stride_for(highest: Decimal | int) -> int:
    """The smallest round distance between gridlines that leaves room for the highest figure."""
    strides = (base * 10**power // 10 for power in count(1) for base in (1, 1.5, 2, 3, 4, 5, 7.5))
    return next(int(stride) for stride in strides if stride * LEVELS >= highest)


def _length(figure: int | None, full: int, room: int) -> float:
    """Anything above nought can be seen."""
    return max(round(room * figure / full, 1), 1) if figure else 0
