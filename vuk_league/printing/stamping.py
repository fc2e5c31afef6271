"""Makes many personal copies of one blank.

Laying out is the slow part, so it happens once. Each page of the blank becomes a PDF form that all
copies share, and a copy adds only its own text, QR codes and pictures.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby

import pikepdf
import segno
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from vuk_league.league.models import League
from vuk_league.printing import lettering
from vuk_league.printing.imposition import FOLDED_INDENT, Sides
from vuk_league.printing.layout import Blank, Slot, lay_out_blank

INKS = {"text": "#1f2a23", "white": "#ffffff"}
"""And `main`, which is the league's colour."""
ALIGNMENTS = {"left": 0.0, "centre": 0.5, "right": 1.0}
CAP_HEIGHT = 0.66
# Every mask is valid, and searching for the best takes eight times as long.
QR_MASK = 2
QR_QUIET_ZONE = 4

# Pages are compressed to save memory. Spelling them out in ASCII afterwards would only be slow.
rl_config.useA85 = 0


@dataclass(frozen=True)
class Qr:
    text: str
    is_repeated: bool = False
    """It stands on several pages, which then share one drawing."""


@dataclass(frozen=True)
class Picture:
    static_path: str


Stamps = Mapping[str, str | Qr | Picture]


def stamp(blank: Blank, copies: Iterable[Stamps], *, sides: Sides, title: str) -> bytes:
    """One PDF of all the copies. Each gives a value for every slot of the blank."""
    return stamp_each(((blank, stamps) for stamps in copies), sides=sides, title=title)


def stamp_each(copies: Iterable[tuple[Blank, Stamps]], *, sides: Sides, title: str) -> bytes:
    """The same, where each copy has a blank of its own choice."""
    press = _Press(is_folded=len(sides[0]) > 1, title=title)
    for blank, stamps in copies:
        for pages in sides:
            press.print_side(blank, pages, stamps)
    return press.finish()


class _Press:
    def __init__(self, *, is_folded: bool, title: str) -> None:
        self.is_folded = is_folded
        self.title = title
        self.forms: dict[tuple[bytes, int], str] = {}
        self.repeated: dict[str, str] = {}
        self.canvas = Canvas(
            BytesIO(),
            # Otherwise every page refers to Helvetica, which is not embedded.
            initialFontName=lettering.font("Regular").fontName,  # type: ignore[arg-type]
        )

    def print_side(self, blank: Blank, pages: tuple[int, ...], stamps: Stamps) -> None:
        if self.is_folded:
            self.canvas.setPageSize(landscape(A4))
            self.canvas.translate(FOLDED_INDENT * mm, 0)
        else:
            self.canvas.setPageSize((blank.width, blank.height))
        for page in pages:
            self._place(blank, page)
            for slot in blank.slots[page]:
                match stamps[slot.name]:
                    case Qr() as qr:
                        self._draw_qr(slot, qr)
                    case Picture(static_path):
                        self._draw_picture(slot, static_path)
                    case str(text) if text:
                        self._draw_text(slot, text, INKS.get(slot.ink, blank.main_colour))
            self.canvas.translate(blank.width, 0)
        self.canvas.showPage()

    def finish(self) -> bytes:
        # ReportLab cannot read a PDF, so it writes empty forms and pikepdf fills them.
        for name in self.forms.values():
            self.canvas.beginForm(name)
            self.canvas.endForm()
        stamped = self.canvas.getpdfdata()
        del self.canvas
        output = BytesIO()
        with pikepdf.open(BytesIO(stamped)) as pdf:
            self._fill_forms(pdf)
            pdf.trailer.Info = pdf.make_indirect(pikepdf.Dictionary(Title=self.title))
            if self.is_folded:
                pdf.Root.ViewerPreferences = pikepdf.Dictionary(
                    Duplex=pikepdf.Name.DuplexFlipShortEdge, PrintScaling=pikepdf.Name("/None")
                )
            pdf.save(output, object_stream_mode=pikepdf.ObjectStreamMode.generate)
        return output.getvalue()

    def _fill_forms(self, pdf: pikepdf.Pdf) -> None:
        wanted = {f"/FormXob.{name}" for name in self.forms.values()}
        empty: dict[str, pikepdf.Object] = {}
        for page in pdf.pages:
            empty.update(page.Resources.XObject.items())
            if empty.keys() >= wanted:
                break
        # One source is opened once, so that its pages go on sharing their fonts.
        for source_pdf in dict.fromkeys(source_pdf for source_pdf, _ in self.forms):
            with pikepdf.open(BytesIO(source_pdf)) as source:
                for number, page in enumerate(source.pages):
                    drawing = pdf.copy_foreign(page.as_form_xobject())
                    form = empty[f"/FormXob.{self.forms[source_pdf, number]}"]
                    form.write(drawing.read_bytes())
                    form.BBox, form.Resources = drawing.BBox, drawing.Resources

    def _place(self, source: Blank, page: int) -> None:
        self.canvas.doForm(self.forms.setdefault((source.pdf, page), f"F{len(self.forms)}"))

    def _draw_text(self, slot: Slot, text: str, colour: str) -> None:
        face = lettering.font(slot.weight)
        size, lines = lettering.fit(
            text, face, size=slot.size, width=slot.width, height=slot.height
        )
        leading = size * lettering.LINE_HEIGHT
        baseline = slot.bottom + (slot.height + (len(lines) - 1) * leading - size * CAP_HEIGHT) / 2
        block = self.canvas.beginText()
        block.setFont(face.fontName, size)
        block.setFillColor(colour)
        for number, line in enumerate(lines):
            indent = (slot.width - face.stringWidth(line, size)) * ALIGNMENTS[slot.align]
            block.setTextOrigin(slot.left + indent, baseline - number * leading)
            block.textOut(line)
        self.canvas.drawText(block)

    def _draw_qr(self, slot: Slot, qr: Qr) -> None:
        side = min(slot.width, slot.height)
        self.canvas.saveState()
        self.canvas.transform(side, 0, 0, side, slot.left, slot.bottom)
        if not qr.is_repeated:
            self.canvas.addLiteral(_qr_drawing(qr.text))
        else:
            if qr.text not in self.repeated:
                self.repeated[qr.text] = f"Q{len(self.repeated)}"
                self.canvas.beginForm(self.repeated[qr.text], 0, 0, 1, 1)
                self.canvas.addLiteral(_qr_drawing(qr.text))
                self.canvas.endForm()
            self.canvas.doForm(self.repeated[qr.text])
        self.canvas.restoreState()

    def _draw_picture(self, slot: Slot, static_path: str) -> None:
        context = {"static_path": static_path, "league": League()}  # saves a query a picture
        picture = lay_out_blank("printing/paper/picture.html", context)
        scale = min(slot.width / picture.width, slot.height / picture.height)
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, scale, slot.left, slot.bottom)
        self._place(picture, 0)
        self.canvas.restoreState()


def _qr_drawing(text: str) -> str:
    """PDF operators that fill the unit square."""
    matrix = segno.make_qr(text, error="m", mask=QR_MASK).matrix
    module = 1 / (len(matrix) + 2 * QR_QUIET_ZONE)
    bars = []
    for y, row in enumerate(matrix, start=QR_QUIET_ZONE):
        x = QR_QUIET_ZONE
        for is_dark, modules in groupby(row):
            length = len(list(modules))
            if is_dark:
                bars.append(f"{x} {y} {length} 1 re")
            x += length
    return " ".join([f"0 g {module:.6f} 0 0 {-module:.6f} 0 1 cm", *bars, "f"])
