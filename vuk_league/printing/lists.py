"""Lists that run over many A4 pages: a club's sheet of codes, and the final tables."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from io import BytesIO

import pikepdf

from vuk_league.printing.layout import lay_out
from vuk_league.printing.lettering import printable

# WeasyPrint keeps a whole document's boxes in memory, so a long list is laid out in parts.
ROWS_PER_PART = 250


@dataclass(frozen=True)
class Column:
    heading: str
    style: str = ""


@dataclass(frozen=True)
class Listing:
    heading: str
    subheading: str
    note: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]


def render_lists(
    listings: Sequence[Listing], *, title: str, on_rows: Callable[[int], None] = lambda done: None
) -> bytes:
    """Each listing starts a page. `on_rows` hears how many rows are on paper so far."""
    output = BytesIO()
    with ExitStack() as stack:
        pdf = stack.enter_context(pikepdf.new())
        done = 0
        for listing in listings:
            start = 0
            while True:
                part, row_count = _render_part(listing, start, title, len(pdf.pages) + 1)
                pdf.pages.extend(stack.enter_context(pikepdf.open(BytesIO(part))).pages)
                start += row_count
                done += row_count
                on_rows(done)
                if start == len(listing.rows):
                    break
        pdf.docinfo.Title = title
        pdf.save(output, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return output.getvalue()


def _render_part(listing: Listing, start: int, title: str, first_page: int) -> tuple[bytes, int]:
    """The pages from a row onwards, and the number of rows on them."""
    rows = listing.rows[start : start + ROWS_PER_PART]
    styles = [column.style for column in listing.columns]
    document = lay_out(
        "printing/paper/list.html",
        {
            "title": printable(title),
            "heading": printable(listing.heading),
            "subheading": printable(listing.subheading),
            "note": listing.note,
            "columns": listing.columns,
            "rows": [zip(styles, map(printable, row), strict=True) for row in rows],
            "is_continued": start > 0,
            "first_page": first_page,
        },
    )
    if start + len(rows) == len(listing.rows):
        return document.write_pdf(), len(rows)
    # The last page is only partly full, so its rows open the next part instead.
    *full_pages, last_page = document.pages
    return document.copy(full_pages).write_pdf(), len(rows) - len(last_page.anchors)
