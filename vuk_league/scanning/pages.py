"""Reads the booklet pages in a picture: whose they are, and the odds of every box."""

from collections.abc import Iterator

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
    rows = tuple(_read_row(flat, row) for row in printed.rows)
    hidden = sum(row.state == RowState.HIDDEN for row in rows)
    # Between two marks alone, one row could be taken for the next unless all are there to count.
    if hidden > (len(rows) * 2 / 3 if len(page.marks) > 2 else 0):
        all_there = len(page.marks) == len(printed.marks) and not flat.centres
        fault = PageFault.BLURRED if all_there else diagnose(picture, page.number).fault
        return unread(picture, fault, identity.serial, page.number)
    return PageReading(identity.serial, page.number, identity.layout, rows)


def _fields_of(row: RowBoxes) -> Iterator[tuple[str, Digits]]:
    """Under the names that `Ink` gives them."""
    yield from (("month", row.month), ("day", row.day))
    yield from (("land", row.land), ("conceded", (row.conceded,)))
    for place, opponent in enumerate(row.opponents):
        yield f"code{place}", opponent.code
        yield f"land{place}", opponent.land
        yield f"conceded{place}", (opponent.conceded,)


def _read_row(flat: FlatPage, row: RowBoxes) -> InkedRow:
    fields = dict(_fields_of(row))
    chances = {box: _UNSEEN for boxes in fields.values() for box in boxes}
    seen = {box: flat.centres[box] for box in chances if box in flat.centres}
    if seen:
        chances.update(
            zip(seen, glyphs.classify(glyphs.crops(flat.dark, seen.values())), strict=True)
        )
    state = _state(np.array([chances[box] for box in seen]), hidden=len(chances) - len(seen))
    if state == RowState.EMPTY:
        return InkedRow(row.number, state, {})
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


def _state(chances: np.ndarray, *, hidden: int) -> RowState:
    """A row with no ink is empty although a thumb hides its end, since it names nobody."""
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
    small = shrunk(picture, _STRIP_WIDTH)
    return as_jpeg(cv2.convertScaleAbs(small, alpha=250 / max(float(np.percentile(small, 90)), 60)))


def _within(box: Box, area: Box) -> tuple[float, float, float, float]:
    return (
        round((box.x - area.x) / area.width, 4),
        round((box.y - area.y) / area.height, 4),
        round(box.width / area.width, 4),
        round(box.height / area.height, 4),
    )
