import numpy as np
import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from tests.branding.looks import NAME, RED, brand
from tests.pictures import drawing
from tests.printing import reading
from vuk_league.league.models import Booklet
from vuk_league.printing import documents
from vuk_league.printing.log_sheets import render_log_sheet
from vuk_league.scanning.layout import ROW_PAGES

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

LINE = "Jó játékot kíván a kiadó, és várja Önt a boltjában! " * 3 + "Vége"
CARD_HEIGHT, MARGIN = 63, 9


def booklet(season):
    return documents.booklets(
        season, Booklet.objects.all(), folded=False, plain_from_grade_7=False
    ).pdf


def look_of(pdf, page):
    """Whether it has a picture made of pixels, and whether it has her colour."""
    with pypdfium2.PdfDocument(pdf) as document:
        pixels = np.asarray(document[page].render(2).to_pil().convert("RGB"))
        has_logo = any(document[page].get_objects([FPDF_PAGEOBJ_IMAGE]))
    return has_logo, bool((pixels == list(bytes.fromhex(RED[1:]))).all(axis=2).any())


@pytest.mark.parametrize(
    ("name", "logo"), [("W" * 60, (800, 100)), ("Kupa " * 11 + "Vége", (100, 800))]
)
def test_the_longest_texts_fit_and_the_pages_that_are_scanned_do_not_change(
    season, anna, name, logo
):
    before = booklet(season)
    brand(name_hu=name, booklet_line_hu=LINE, logo=drawing(logo, "navy"))
    after = booklet(season)
    pages = reading.page_texts(after)
    assert len(pages) == 12
    for page in (0, 10, 11):
        assert name.replace(" ", "") in pages[page].replace(" ", "")
        assert look_of(after, page) == (True, True)
    assert LINE in pages[11]
    assert "VUK" not in " ".join(pages)
    cut = MARGIN + CARD_HEIGHT
    letters = reading.letter_boxes(after, 11)
    assert [box for box in letters if box[2] < cut + 1 and box[4] > cut - 1] == []
    assert (
        max(box[3] for page in (0, 10) for box in reading.letter_boxes(after, page)) < 148 - MARGIN
    )
    for page in ROW_PAGES:
        old, new = (reading.greys(pdf, page - 1, dots_per_mm=6) for pdf in (before, after))
        assert (old == new).all()


def test_other_paper_is_hers_without_being_told():
    assert look_of(render_log_sheet(), 0) == (False, False)
    brand()
    pdf = render_log_sheet()
    assert look_of(pdf, 0) == (True, True)
    assert NAME in reading.page_texts(pdf)[0]
