"""Booklet pages with rows written in, as a scanner would give them.

`digits.jsonl` holds 30 digits by one writer on whom the model was not trained, from E. Alpaydin and
F. Alimoglu, Pen-Based Recognition of Handwritten Digits, UCI repository (CC BY 4.0).
"""

from decimal import Decimal
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from random import Random

import cv2
import pypdfium2
from PIL import Image

from benchmarks.scans import handwriting
from vuk_league.printing import booklet, boxes
from vuk_league.results.scoring import Scoring

DPI = 200
TOKEN = "a" * 20
(SAMPLES,) = handwriting.writers(Path(__file__).with_name("digits.jsonl"))


def game(number, played_on, land, *opponents, conceded=False, **mishaps):
    """An opponent is (code, land) or (code, land, conceded). None leaves a figure out.

    The mishaps are `struck=True` and `overwritten=True`, which spoils the child's own land.
    """
    return {
        "number": number,
        "played_on": played_on and played_on.isoformat(),
        "land": land,
        "conceded": conceded,
        "opponents": [
            {"code": code and str(code), "land": theirs, "conceded": any(gave_up)}
            for code, theirs, *gave_up in opponents
        ],
        **mishaps,
    }


@lru_cache(maxsize=8)
def printed(serial, code_length=6, folded=False, token=TOKEN):
    edition = booklet.Edition("2026/27", Scoring(), 10, (), (), "", (), "", code_length)
    owner = booklet.Owner(
        *("Minta Anna", "Fürge Hiúz", "img/animals/lynx.svg", "", "5.a", "", "100009"),
        *(Decimal(0), None, "https://liga.example.hu/j/b", str(serial)),
        f"https://liga.example.hu/f/{token}",
    )
    return booklet.render_booklets(edition, [owner], folded=folded)


def written(serial, games=(), *, page=3, code_length=6, folded=False, token=TOKEN, **hand):
    """A page of the PDF at 12 pixels to a mm, with those of the games whose rows are on it."""
    rows = boxes.printed_rows([(serial, "")], code_length=code_length, folded=folded)
    places = {row["number"]: row for row in rows if row["page"] == page}
    with pypdfium2.PdfDocument(printed(serial, code_length, folded, token)) as document:
        blank = handwriting.printed_page(document, page)
    on_it = [(game, places[game["number"]]) for game in games if game["number"] in places]
    return handwriting.Hand(SAMPLES, Random(1), **hand).fill(blank, on_it)


def scanned(serial, games=(), **options):
    """The same at 200 dpi. Rows 1 to 10 are on page 3, and rows 41 to 43 on page 7."""
    zoom = DPI / 25.4 / handwriting.PIXELS_PER_MM
    page = written(serial, games, **options)
    return cv2.resize(page, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def as_file(*pictures, kind="PDF"):
    """The bytes of a PDF or a TIFF of several pictures, or of a JPEG or a PNG of one."""
    first, *rest = map(Image.fromarray, pictures)
    file = BytesIO()
    more = {"save_all": True, "append_images": rest} if rest else {}
    first.save(file, kind, dpi=(DPI, DPI), **more)
    return file.getvalue()
