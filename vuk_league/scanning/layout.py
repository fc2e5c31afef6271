"""Where everything stands on a booklet's pages, for printing and for reading them alike.

Places are in millimetres from the top left corner of an A5 page. Paper cannot be patched: once a
layout is released, a change to any figure here is a new layout, and the old one stays readable.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from vuk_league.results.games import MAX_PLAYERS

LAYOUT = 2
"""The first had a box for each figure instead of each digit, and no marks. It can only be typed."""
WIDTH, HEIGHT = 148, 210
DUEL_PAGES = (3, 4, 5, 6)
GROUP_PAGES = (7, 8)
ROW_PAGES = DUEL_PAGES + GROUP_PAGES
DUELS_PER_PAGE = 10
GROUPS_PER_PAGE = 3
DUEL_ROWS = len(DUEL_PAGES) * DUELS_PER_PAGE
GROUP_ROWS = len(GROUP_PAGES) * GROUPS_PER_PAGE


class Box(NamedTuple):
    """Its outer edge. The printed line lies inside."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width


Digits = tuple[Box, ...]
"""A figure's boxes, from left to right."""

LINE = 0.3
"""How thick a box's line is. A finer or paler one vanishes from a black-and-white copy."""


class Identity(NamedTuple):
    """What the QR code on every page but the cover says. The marks tell which page it is."""

    serial: int
    code_length: int
    """How many boxes a player code has, or 0 on a page without rows."""
    layout: int = LAYOUT

    @property
    def text(self) -> str:
        return f"VUK{self.layout}{self.code_length}{self.serial}"

    @classmethod
    def from_text(cls, text: str) -> Self | None:
        found = re.fullmatch(r"VUK([2-9])([067])([0-9]{1,9})", text)
        return cls(int(found[3]), int(found[2]), int(found[1])) if found else None


# Opposite each other, so that a thumb leaves one. Each includes a quiet zone of four modules.
IDENTITY_BOXES = (Box(114.6, 4.6, 17.4, 17.4), Box(16, 188, 17.4, 17.4))

# Clockwise from the top left.
_MARK_BOXES = (Box(7, 7, 8, 8), Box(133, 7, 8, 8), Box(133, 195, 8, 8), Box(7, 195, 8, 8))
# The first markers of ArUco's dictionary 4x4_50, row by row. A set bit is white.
_MARKERS = bytes.fromhex(
    "b532 0f9a 332d 9946 549e 79cd 9e2e c4f2 feda cf56 f991 11a7"
    "0eb7 2a0f 24b1 263e 4665 6600 6c5e 76af 868b b02b ccd5 dd82"
)


class CornerMark(NamedTuple):
    """An ArUco marker. Any one of them tells the page, the corner and which way is up."""

    id: int
    box: Box

    @property
    def white_cells(self) -> list[tuple[int, int]]:
        """Their columns and rows in a black square of six by six."""
        bits = int.from_bytes(_MARKERS[2 * self.id : 2 * self.id + 2])
        return [(1 + cell % 4, 1 + cell // 4) for cell in range(16) if bits >> (15 - cell) & 1]


@dataclass(frozen=True)
class OpponentBoxes:
    code: Digits
    land: Digits
    conceded: Box


@dataclass(frozen=True)
class RowBoxes:
    number: int
    area: Box
    """All of the row, with its number and the lines for names, initials and points."""
    month: Digits
    day: Digits
    land: Digits
    conceded: Box
    opponents: tuple[OpponentBoxes, ...]

    @property
    def digits(self) -> Digits:
        theirs = (box for opponent in self.opponents for box in opponent.code + opponent.land)
        return (*self.month, *self.day, *self.land, *theirs)

    @property
    def ticks(self) -> tuple[Box, ...]:
        return self.conceded, *(opponent.conceded for opponent in self.opponents)


@dataclass(frozen=True)
class PageLayout:
    number: int
    """In the booklet, where the cover is 1."""
    marks: tuple[CornerMark, ...]
    rows: tuple[RowBoxes, ...]


@cache
def page_layout(number: int, code_length: int) -> PageLayout:
    """Of one of the `ROW_PAGES`."""
    first_mark = len(_MARK_BOXES) * ROW_PAGES.index(number)
    marks = tuple(CornerMark(*mark) for mark in enumerate(_MARK_BOXES, start=first_mark))
    if number in DUEL_PAGES:
        rows = [_duel(row, 29.5 + n * 15.8, code_length) for n, row in enumerate(rows_on(number))]
    else:
        rows = [_group(row, 22 + n * 55.3, code_length) for n, row in enumerate(rows_on(number))]
    return PageLayout(number, marks, tuple(rows))


def rows_on(page: int) -> range:
    """The numbers of the rows on one of the `ROW_PAGES`."""
    if page in DUEL_PAGES:
        first = 1 + DUEL_PAGES.index(page) * DUELS_PER_PAGE
        return range(first, first + DUELS_PER_PAGE)
    first = 1 + DUEL_ROWS + GROUP_PAGES.index(page) * GROUPS_PER_PAGE
    return range(first, first + GROUPS_PER_PAGE)


def page_of_mark(mark_id: int) -> int | None:
    place = mark_id // len(_MARK_BOXES)
    return ROW_PAGES[place] if place < len(ROW_PAGES) else None


def _duel(number: int, top: float, code_length: int) -> RowBoxes:
    y, height = top + 1, 8.8
    opponent = OpponentBoxes(
        code=_code(49.4, y, height, code_length),
        land=_digits(110.6, y, height, 2),
        conceded=_tick(133.6, y, height),
    )
    return RowBoxes(
        number,
        area=_box(8, top, 132, 15.8),
        month=_digits(17.4, y, height, 2),
        day=_digits(32.8, y, height, 2),
        land=_digits(94.4, y, height, 2),
        conceded=_tick(126.8, y, height),
        opponents=(opponent,),
    )


def _group(number: int, top: float, code_length: int) -> RowBoxes:
    y, height = top + 1, 7.6
    opponents = tuple(
        OpponentBoxes(
            code=_code(45, line, height, code_length),
            land=_digits(90.4, line, height, 3),
            conceded=_tick(114.6, line, height),
        )
        for line in (y + 11.6 + 8.4 * place for place in range(MAX_PLAYERS - 1))
    )
    return RowBoxes(
        number,
        area=_box(8, top, 132, 55.3),
        month=_digits(36, y, height, 2),
        day=_digits(51.4, y, height, 2),
        land=_digits(90.4, y, height, 3),
        conceded=_tick(114.6, y, height),
        opponents=opponents,
    )


def _code(x: float, y: float, height: float, length: int) -> Digits:
    """As wide with seven digits as with six, and parted after the third, as the cover has it."""
    pitch = 41.4 / length
    rest = _digits(x + 3 * pitch + 1, y, height, length - 3, pitch)
    return _digits(x, y, height, 3, pitch) + rest


def _digits(x: float, y: float, height: float, count: int, pitch: float = 6.9) -> Digits:
    return tuple(_box(x + place * pitch, y, pitch - 0.5, height) for place in range(count))


def _tick(x: float, y: float, height: float) -> Box:
    side = 5.4
    return _box(x, y + (height - side) / 2, side, side)


def _box(*figures: float) -> Box:
    return Box(*(round(figure, 2) for figure in figures))
