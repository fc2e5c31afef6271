"""Where the boxes of printed rows stand in a PDF, for programs that write or read them."""

from collections.abc import Iterable, Iterator
from typing import Any

from vuk_league.printing import booklet
from vuk_league.printing.imposition import FOLDED_INDENT
from vuk_league.scanning import layout


def printed_rows(
    owners: Iterable[tuple[str, str]], *, code_length: int, folded: bool
) -> Iterator[dict[str, Any]]:
    """`owners` are each booklet's serial and player code, in the PDF's order."""
    sides = booklet.sides(folded)
    places = {
        page + 1: (side, half * layout.WIDTH + (FOLDED_INDENT if folded else 0))
        for side, pages in enumerate(sides, start=1)
        for half, page in enumerate(pages)
    }
    rows = [
        (places[page][0], _boxes(row, indent=places[page][1]))
        for page in layout.ROW_PAGES
        for row in layout.page_layout(page, code_length).rows
    ]
    for before, (serial, code) in enumerate(owners):
        for side, boxes in rows:
            yield {"page": before * len(sides) + side, "serial": serial, "code": code, **boxes}


def _boxes(row: layout.RowBoxes, *, indent: float) -> dict[str, Any]:
    def moved(box: layout.Box) -> list[float]:
        return [round(box.x + indent, 2), *box[1:]]

    def figure(digits: layout.Digits) -> list[list[float]]:
        return [moved(box) for box in digits]

    return {
        "number": row.number,
        "month": figure(row.month),
        "day": figure(row.day),
        "land": figure(row.land),
        "conceded": moved(row.conceded),
        "opponents": [
            {"code": figure(seat.code), "land": figure(seat.land), "conceded": moved(seat.conceded)}
            for seat in row.opponents
        ],
    }
