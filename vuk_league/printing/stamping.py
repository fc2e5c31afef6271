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
from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfgen.canvas import Canvas

from vuk_league.printing import lettering
from vuk_league.printing.imposition import Sides
from vuk_league.printing.layout import Blank, Slot, lay_out_blank

INKS = {"text": "#1f2a23", "green": "#17452f", "white": "#ffffff"}
ALIGNMENTS = {"left": 0.0, "centre": 0.5, "right": 1.0}
CAP_HEIGHT = 0.66
# Every mask is valid, and searching for the best takes eight times as long.
QR_MASK = 2
QR_QUIET_ZONE = 4


@dataclass(frozen=True)
class Qr:
    text: str


@dataclass(frozen=True)
class Picture:
    static_path: str


Stamps = Mapping[str, str | Qr | Picture]


def stamp(blank: Blank, copies: Iterable[Stamps], *, sides: Sides, title: str) -> bytes:
    """One PDF of all the copies. Each gives a value for every slot of the blank."""
    press = _Press(blank, is_folded=len(sides[0]) > 1, title=title)
    for stamps in copies:
        for pages in sides:
            press.print_side(pages, stamps)
    return press.finish()


class _Press:
    def __init__(self, blank: Blank, *, is_folded: bool, title: str) -> None:
        self.blank = blank
        self.is_folded = is_folded
        self.paper = landscape(A4) if self.is_folded else (blank.width, blank.height)
        self.title = title
        self.forms: dict[tuple[bytes, int], str] = {}
        self.canvas = Canvas(
            BytesIO(),
            pagesize=self.paper,
            # Otherwise every page refers to Helvetica, which is not embedded.
            initialFontName=lettering.font("Regular").fontName,  # type: ignore[arg-type]
            pageCompression=0,
        )

    def print_side(self, pages: tuple[int, ...], stamps: Stamps) -> None:
        # Two A5 pages are a millimetre narrower than A4, and must meet at the fold.
        self.canvas.translate((self.paper[0] - len(pages) * self.blank.width) / 2, 0)
        for page in pages:
            self._place(self.blank, page)
            for slot in self.blank.slots[page]:
                match stamps[slot.name]:
                    case Qr(text):
                        self._draw_qr(slot, text)
                    case Picture(static_path):
                        self._draw_picture(slot, static_path)
                    case str(text) if text:
                        self._draw_text(slot, text)
            self.canvas.translate(self.blank.width, 0)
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
        empty: dict[str, pikepdf.Object] = {}
        for page in pdf.pages:
            empty.update(page.Resources.XObject.items())
            if len(empty) == len(self.forms):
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

    def _draw_text(self, slot: Slot, text: str) -> None:
        face = lettering.font(slot.weight)
        size, lines = lettering.fit(
            text, face, size=slot.size, width=slot.width, height=slot.height
        )
        leading = size * lettering.LINE_HEIGHT
        baseline = slot.bottom + (slot.height + (len(lines) - 1) * leading - size * CAP_HEIGHT) / 2
        block = self.canvas.beginText()
        block.setFont(face.fontName, size)
        block.setFillColor(INKS[slot.ink])
        for number, line in enumerate(lines):
            indent = (slot.width - face.stringWidth(line, size)) * ALIGNMENTS[slot.align]
            block.setTextOrigin(slot.left + indent, baseline - number * leading)
            block.textOut(line)
        self.canvas.drawText(block)

    def _draw_qr(self, slot: Slot, text: str) -> None:
        matrix = segno.make_qr(text, error="m", mask=QR_MASK).matrix
        module = min(slot.width, slot.height) / (len(matrix) + 2 * QR_QUIET_ZONE)
        bars = []
        for y, row in enumerate(matrix, start=QR_QUIET_ZONE):
            x = QR_QUIET_ZONE
            for is_dark, modules in groupby(row):
                length = len(list(modules))
                if is_dark:
                    bars.append(f"{x} {y} {length} 1 re")
                x += length
        self.canvas.saveState()
        self.canvas.transform(module, 0, 0, -module, slot.left, slot.bottom + slot.height)
        self.canvas.setFillGray(0)
        self.canvas.addLiteral(" ".join([*bars, "f"]))
        self.canvas.restoreState()

    def _draw_picture(self, slot: Slot, static_path: str) -> None:
        picture = lay_out_blank("printing/paper/picture.html", {"static_path": static_path})
        scale = min(slot.width / picture.width, slot.height / picture.height)
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, scale, slot.left, slot.bottom)
        self._place(picture, 0)
        self.canvas.restoreState()
