"""A few booklets as if from the copier, for the worker to read. The writing is a typeface."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from random import Random
from typing import Any

import pikepdf
from django.core.files.base import ContentFile
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from vuk_league.league.booklets import issuing
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.entry.scans.uploading import upload_scans
from vuk_league.league.models import Booklet, Opponent, Season, User
from vuk_league.printing import documents
from vuk_league.scanning.layout import HEIGHT, WIDTH

BOOKLETS = 3
_OVERWRITTEN = 0.15
"""Far more rows than children spoil, so that there is something to check."""


def upload_some(
    random: Random, organiser: User, season: Season, written: Mapping[Booklet, Sequence[Line]]
) -> None:
    chosen = [booklet for booklet in written if booklet.player.season == season][:BOOKLETS]
    lines = {(str(b), line.number): line for b in chosen for line in written[b]}
    booklets = issuing.in_handing_order(Booklet.objects.filter(pk__in=[b.pk for b in chosen]))
    with documents.paper_in("hu"):
        document = documents.booklets(season, booklets, folded=False, plain_from_grade_7=False)
    ink, scanned = BytesIO(), BytesIO()
    canvas = Canvas(ink, (WIDTH * mm, HEIGHT * mm))
    for row in document.rows:
        while canvas.getPageNumber() < row["page"]:
            canvas.showPage()
        if line := lines.get((row["serial"], row["number"])):
            for glyph, box in _glyphs(random, line, row):
                _write(canvas, random, glyph, box)
    canvas.save()
    with pikepdf.open(BytesIO(document.pdf)) as paper, pikepdf.open(ink) as writing:
        for page, overlay in zip(paper.pages, writing.pages, strict=False):
            page.add_overlay(overlay, None)
        paper.save(scanned)
    stack = ContentFile(scanned.getvalue(), "fuzetek.pdf")
    upload_scans(tray=Tray(organiser), sent=[stack], is_final=True)


def _glyphs(random: Random, line: Line, row: dict[str, Any]) -> Iterator[tuple[str, list[float]]]:
    figures = [(line.played_on.month, row["month"]), (line.played_on.day, row["day"])]
    seats = list(zip(line.opponents, row["opponents"], strict=False))
    figures += [(seat.code, boxes["code"]) for seat, boxes in seats]
    own = Opponent(0, line.land, line.conceded)
    for seat, boxes in ((own, row), *seats):
        figures.append((seat.land, boxes["land"]))
        if seat.conceded:
            yield "X", boxes["conceded"]
    for figure, boxes in figures:
        yield from zip(reversed(str(figure)), reversed(boxes), strict=False)
    if random.random() < _OVERWRITTEN:
        yield random.choice("0358"), row["day"][-1]
        yield random.choice("0358"), row["land"][-1]


def _write(canvas: Canvas, random: Random, glyph: str, box: list[float]) -> None:
    left, top, width, height = box
    canvas.saveState()
    canvas.translate((left + width / 2) * mm, (HEIGHT - top - height * 0.8) * mm)
    canvas.rotate(random.gauss(0, 5))
    canvas.setFillGray(0.25)
    canvas.setFont("Helvetica-Oblique", height * mm * random.uniform(0.75, 0.9))
    canvas.drawCentredString(random.gauss(0, 0.7), random.gauss(0, 0.7), glyph)
    canvas.restoreState()
