"""Pages as the reader would give them, so that a test needs no picture."""

import io
from dataclasses import replace

from PIL import Image

from vuk_league.league.access import SHELL
from vuk_league.league.entry.scans import checking, reading, uploading
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.scanning import layout, odds
from vuk_league.scanning.readings import InkedRow, PageReading, RowState

DESK = Tray(SHELL)


def jpeg(shade=200):
    file = io.BytesIO()
    Image.new("L", (132, 17), shade).save(file, "JPEG")
    return file.getvalue()


def _box(*glyphs):
    chances = [(glyph in glyphs) / len(glyphs) for glyph in range(odds.GLYPHS)]
    return odds.packed([*chances, 0])


def _figure(value, boxes):
    digits = [] if value is None else [int(digit) for digit in str(value)]
    return [_box(glyph) for glyph in [odds.BLANK] * (len(boxes) - len(digits)) + digits]


def _tick(is_ticked):
    return [_box(odds.CROSS if is_ticked else odds.BLANK)]


def inked(line, state=RowState.WRITTEN):
    """In a clear hand."""
    boxes = next(row for row in _printed() if row.number == line.number)
    ink = {
        "month": _figure(line.played_on.month, boxes.month),
        "day": _figure(line.played_on.day, boxes.day),
        "land": _figure(line.land, boxes.land),
        "conceded": _tick(line.conceded),
    }
    seats = [*line.opponents, *[(None, None, False)] * 5]
    for place, (seat, (code, land, conceded)) in enumerate(zip(boxes.opponents, seats)):  # noqa: B905
        ink[f"code{place}"] = _figure(code, seat.code)
        ink[f"land{place}"] = _figure(land, seat.land)
        ink[f"conceded{place}"] = _tick(conceded)
    places = {f"{name}.{n}": (0.1, 0.1, 0.05, 0.5) for name in ink for n in range(len(ink[name]))}
    return InkedRow(line.number, state, ink, jpeg(), places)


def smudged(line):
    """The last digits of both lands could be anything."""
    row, anything = inked(line), _box(*range(10))
    lands = {name: [*row.ink[name][:-1], anything] for name in ("land", "land0")}
    return replace(row, ink=row.ink | lands)


def _printed():
    return (row for page in layout.ROW_PAGES for row in layout.page_layout(page, 6).rows)


def pages(booklet, *rows, numbers=layout.ROW_PAGES):
    """`rows` are lines or inked rows."""
    by_number = {row.number: row if isinstance(row, InkedRow) else inked(row) for row in rows}
    return [
        PageReading(
            booklet.serial,
            number,
            layout.LAYOUT,
            tuple(
                by_number.get(row.number, InkedRow(row.number, RowState.EMPTY, {}))
                for row in layout.page_layout(number, 6).rows
            ),
        )
        for number in numbers
    ]


def take_in(found, *, tray=DESK, final=True):
    upload = uploading.open_upload(tray=tray, sizes=[("stack.pdf", 1)], is_final=final)
    reading.take_in(upload, [(0, place, each) for place, each in enumerate(found, start=1)])
    upload.refresh_from_db()
    return upload


def scan(booklet, *rows, numbers=layout.ROW_PAGES, **options):
    return take_in(pages(booklet, *rows, numbers=numbers), **options)


def accept_sure(tray=DESK):
    latest = checking.sure_rows(tray).latest("read_at").read_at
    return checking.accept_sure_rows(tray=tray, read_by=latest)


def decide(booklet, number, line, tray=DESK):
    row = tray.rows().get(booklet=booklet, number=number)
    seen = checking.stamp(tray.contents(booklet).lines.get(number))
    checking.decide_row(tray=tray, scan=row, line=line, seen=seen)
    return row


def states(booklet, tray=DESK):
    return dict(tray.rows().filter(booklet=booklet).values_list("number", "state"))
