"""Reads the booklet pages in a picture: whose they are, and the odds of every box."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import cv2
import numpy as np

from vuk_league.scanning import finding, glyphs, layout, odds
from vuk_league.scanning.flattening import FlatPage
from vuk_league.scanning.layout import Box, Digits, RowBoxes
from vuk_league.scanning.pictures import as_jpeg, shrunk
from vuk_league.scanning.readings import InkedRow, PageFault, PageReading, RowState, UnreadPage
from vuk_league.scanning.unread import diagnose, unread

_STRIP_WIDTH = 880
_UNSEEN = np.r_[np.full(odds.GLYPHS, 1 / odds.GLYPHS), 0]
_STROKE = 0.2
_SPECK = 0.12
"""About as dark as a single dot of a black-and-white copy."""

Chances = dict[Box, np.ndarray]
"""The odds of those of a row's boxes that can be seen."""


def read(picture: np.ndarray | None) -> list[PageReading | UnreadPage]:
    """Never empty: a picture without a readable page gives the reason."""
    if picture is None:
        return [UnreadPage(PageFault.DAMAGED, b"")]
    found = finding.find_pages(picture)
    pages: list[PageReading | UnreadPage] = []
    for page in found:
        identity = finding.identify(picture, page)
        if identity and identity.code_length and len(page.marks) > 1:
            pages.append(_read_page(picture, page, identity))
        elif identity or len(page.marks) > 1:  # one mark alone may be a child's drawing
            serial = identity.serial if identity else None
            pages.append(unread(picture, diagnose(picture, page.number).fault, serial, page.number))
    return pages or [diagnose(picture)]


def _read_page(
    picture: np.ndarray, page: finding.FoundPage, identity: layout.Identity
) -> PageReading | UnreadPage:
    if identity.layout != layout.LAYOUT:
        return unread(picture, PageFault.FOREIGN)
    printed = layout.page_layout(page.number, identity.code_length)
    flat = FlatPage(picture, page, printed)
    chances = [_chances(flat, row) for row in printed.rows]
    states = list(map(_state, printed.rows, chances))
    hidden = states.count(RowState.HIDDEN)
    # Between two marks alone, one row could be taken for the next unless all are there to count.
    if hidden > (len(states) * 2 / 3 if len(page.marks) > 2 else 0):
        all_there = len(page.marks) == len(printed.marks) and not flat.centres
        fault = PageFault.BLURRED if all_there else diagnose(picture, page.number).fault
        return unread(picture, fault, identity.serial, page.number)
    for place in _faded(flat, printed.rows, chances, states):
        states[place] = RowState.HIDDEN
    rows = tuple(map(partial(_read_row, flat), printed.rows, chances, states))
    return PageReading(identity.serial, page.number, identity.layout, rows)


def _fields_of(row: RowBoxes) -> Iterator[tuple[str, Digits]]:
    """Under the names that `Ink` gives them."""
    yield from (("month", row.month), ("day", row.day))
    yield from (("land", row.land), ("conceded", (row.conceded,)))
    for place, opponent in enumerate(row.opponents):
        yield f"code{place}", opponent.code
        yield f"land{place}", opponent.land
        yield f"conceded{place}", (opponent.conceded,)


def _chances(flat: FlatPage, row: RowBoxes) -> Chances:
    seen = {box: flat.centres[box] for box in row.digits + row.ticks if box in flat.centres}
    found = glyphs.classify(glyphs.crops(flat.dark, seen.values())) if seen else ()
    chances = dict(zip(seen, found, strict=True))
    if len(row.opponents) > 1:
        for box in _beside_a_line(flat, row):
            chances[box][odds.STRUCK] = 1
    return chances


def _beside_a_line(flat: FlatPage, row: RowBoxes) -> Iterator[Box]:
    """A line through a row of several players may run between its boxes, unseen by the model.

    It still has to cross the bare paper between the codes and the lands.
    """
    for place, seat in enumerate(row.opponents):
        code, land = seat.code[-1], seat.land[0]
        if code in flat.centres and land in flat.centres:
            above = 1 if place else 4  # the first has the headings over it
            gap = Box(code.right + 0.7, code.y - above, 2, code.height + above + 0.5)
            if flat.darkness_of(gap, near=code).max(axis=0).min() > _STROKE:
                yield from (code, land)


def _faded(
    flat: FlatPage, rows: Sequence[RowBoxes], chances: list[Chances], states: list[RowState]
) -> list[int]:
    """The places of the empty rows in which a copier has left only specks of pencil.

    Dust looks the same, so they count only if a written row's code has faded too.
    """

    def specked(place: int, boxes: Digits) -> bool:
        seen = chances[place]
        blank = (box for box in boxes if box in seen and seen[box][odds.BLANK] > 0.5)
        return sum(flat.darkness_of(_inside(box), near=box).max() > _SPECK for box in blank) >= 2

    written, empty = (
        [place for place, state in enumerate(states) if state == wanted]
        for wanted in (RowState.WRITTEN, RowState.EMPTY)
    )
    if not any(specked(place, rows[place].opponents[0].code) for place in written):
        return []
    return [place for place in empty if specked(place, rows[place].digits)]


def _inside(box: Box) -> Box:
    """Well clear of its outline."""
    return Box(box.x + 1.25, box.y + 1.25, box.width - 2.5, box.height - 2.5)


def _read_row(flat: FlatPage, row: RowBoxes, seen: Chances, state: RowState) -> InkedRow:
    if state == RowState.EMPTY:
        return InkedRow(row.number, state, {})
    fields, chances = dict(_fields_of(row)), defaultdict(lambda: _UNSEEN, seen)
    area = Box(row.area.x, row.area.y - 1.5, row.area.width, row.area.height + 1.5)
    return InkedRow(
        row.number,
        state,
        ink={name: [odds.packed(chances[box]) for box in boxes] for name, boxes in fields.items()},
        strip=_strip(flat.cut(area)),
        boxes={
            f"{name}.{place}": _within(box, area)
            for name, boxes in fields.items()
            for place, box in enumerate(boxes)
        },
    )


def _state(row: RowBoxes, seen: Chances) -> RowState:
    """A row with no ink is empty although a thumb hides its end, since it names nobody."""
    chances, hidden = np.array(list(seen.values())), len(row.digits + row.ticks) - len(seen)
    if hidden > len(chances) / 5:
        return RowState.HIDDEN
    inked, struck = 1 - chances[:, odds.BLANK], chances[:, odds.STRUCK] > 0.5
    if inked.max() < 0.9 and (inked > 0.3).sum() < 3:
        return RowState.EMPTY
    if hidden:
        return RowState.HIDDEN
    return (
        RowState.STRUCK_OUT
        if struck[inked > 0.3].mean() > 0.6 and struck.sum() > 5
        else RowState.WRITTEN
    )


def _strip(picture: np.ndarray) -> bytes:
    """With the shadows lifted, but only so far that a thumb still shows."""
    small = shrunk(picture, _STRIP_WIDTH)
    paper = cv2.morphologyEx(cv2.blur(small, (5, 5)), cv2.MORPH_CLOSE, np.ones((61, 61), "u1"))
    darkest_paper = max(0.65 * float(np.percentile(small, 90)), 60)
    return as_jpeg(cv2.convertScaleAbs(small / np.maximum(paper, darkest_paper), alpha=250))


def _within(box: Box, area: Box) -> tuple[float, float, float, float]:
    return (
        round((box.x - area.x) / area.width, 4),
        round((box.y - area.y) / area.height, 4),
        round(box.width / area.width, 4),
        round(box.height / area.height, 4),
    )
