"""From a picture to each row's ink, and on to its reading."""

from datetime import date
from random import Random

import cv2
import numpy as np
import pytest

from benchmarks.scans import copying
from tests.scanning import paper
from vuk_league.scanning import decoding, layout, pages
from vuk_league.scanning.readings import Knowledge, PageFault, RowState

SERIAL = 10003
ANNA, BENCE, CILI, DANI = 100009, 656212, 312426, 868635
KNOWN = Knowledge(date(2026, 9, 1), date(2027, 6, 15), ANNA, {ANNA, BENCE, CILI, DANI}, {BENCE})
DUELS = [
    paper.game(1, date(2026, 10, 14), 32, (BENCE, 18)),
    paper.game(2, date(2026, 11, 5), 7, (CILI, 43), conceded=True),
    paper.game(4, date(2027, 1, 29), 50, (DANI, 0, True)),
    paper.game(10, date(2027, 2, 6), 26, (BENCE, 24)),
]
GROUP = paper.game(42, date(2026, 12, 3), 104, (BENCE, 9, True), (CILI, 30), (DANI, 17))


def games_in(picture):
    rows = [row for page in pages.read(picture) for row in page.rows]
    return [
        paper.game(row.number, row.played_on, row.land, *row.opponents, conceded=row.conceded)
        for row in decoding.decode(rows, KNOWN)
    ]


def states_in(picture):
    (page,) = pages.read(picture)
    return {row.number: row.state for row in page.rows if row.state != RowState.EMPTY}


def fault_of(picture):
    (page,) = pages.read(picture)
    assert page.preview.startswith(b"\xff\xd8")
    return page.fault, page.serial, page.page


def test_page_tells_whose_it_is_and_shows_each_written_row():
    (page,) = pages.read(paper.scanned(SERIAL, DUELS))
    assert (page.serial, page.page, page.layout) == (SERIAL, 3, 2)
    assert [row.number for row in page.rows if row.strip] == [1, 2, 4, 10]
    strip = cv2.imdecode(np.frombuffer(page.rows[0].strip, np.uint8), cv2.IMREAD_GRAYSCALE)

    def darkest_in(name):
        x, y, width, height = np.array(page.rows[0].boxes[name]) * (strip.shape[::-1] * 2)
        return strip[
            round(y + 6) : round(y + height - 6), round(x + 6) : round(x + width - 6)
        ].min()

    assert darkest_in("code0.3") < 120 < 200 < darkest_in("conceded.0")
    assert all(row.sure for row in decoding.decode(page.rows, KNOWN))


def test_black_and_white_copy_is_read_at_150_dpi():
    assert (
        games_in(copying.copied(paper.written(SERIAL, DUELS), Random(1), dpi=150, bilevel=True))
        == DUELS
    )


def test_boxes_survive_a_copier_that_is_set_to_light():
    soft = cv2.GaussianBlur(paper.scanned(SERIAL, DUELS), (0, 0), 0.7)
    assert list(states_in(np.where(soft > 115, 255, 0).astype(np.uint8))) == [1, 2, 4, 10]


def test_row_that_a_copier_has_worn_down_to_specks_is_not_empty():
    def copy(*faded):
        page = paper.scanned(SERIAL, DUELS[:1])
        rows = layout.page_layout(3, 6).rows
        for box in (box for number in faded for box in rows[number - 1].opponents[0].code[:3]):
            x, y = (round(mm * paper.DPI / 25.4) for mm in (box.x, box.y))
            page[y + 6 : y + 64, x + 6 : x + 44] = 255
            page[y + 30 : y + 32, x + 24] = 0
        return page

    assert states_in(copy(1, 2)) == {1: RowState.WRITTEN, 2: RowState.HIDDEN}
    assert states_in(copy(2)) == {1: RowState.WRITTEN}, "by itself, that is dust"


@pytest.mark.parametrize("above", [2.5, -8], ids=["headings", "two opponents"])
def test_line_between_the_boxes_of_a_group_makes_its_row_unsure(above):
    def is_sure(picture):
        (reading,) = decoding.decode(pages.read(picture)[0].rows, KNOWN)
        return reading.sure

    page = paper.scanned(SERIAL, [GROUP], page=7)
    assert is_sure(page)
    y = round((layout.page_layout(7, 6).rows[1].opponents[0].code[0].y - above) * paper.DPI / 25.4)
    assert not is_sure(cv2.line(page, (280, y), (950, y), 60, 3))


def test_photo_of_a_curled_page_is_read_with_a_thumb_over_a_corner():
    pencilled = paper.written(SERIAL, DUELS, darkness=0.5, padding="{:<{}}")
    assert games_in(copying.photographed(pencilled, Random(2), curl_mm=4, thumb=True)) == DUELS


@pytest.mark.thorough
@pytest.mark.parametrize("turns", [1, 2, 3])
def test_page_is_read_any_way_up(turns):
    assert games_in(np.rot90(paper.scanned(SERIAL, DUELS, padding="{:0>{}}"), turns)) == DUELS


def test_both_pages_of_a_spread_are_read():
    spread = np.hstack([paper.scanned(SERIAL, DUELS), paper.scanned(SERIAL, [GROUP], page=7)])
    assert games_in(spread) == [*DUELS, GROUP]


@pytest.mark.thorough
def test_unfolded_sheet_is_read():
    assert games_in(paper.scanned(SERIAL, DUELS, page=3, folded=True)) == DUELS


@pytest.mark.thorough
def test_same_page_of_two_booklets_is_told_apart():
    both = np.hstack([paper.scanned(SERIAL, DUELS), paper.scanned(10012, DUELS[:1])])
    written = {page.serial: sum(bool(row.ink) for row in page.rows) for page in pages.read(both)}
    assert written == {SERIAL: 4, 10012: 1}


@pytest.mark.thorough
def test_six_digits_are_read_from_seven_boxes():
    assert games_in(paper.scanned(SERIAL, DUELS, code_length=7)) == DUELS


def test_row_with_any_figure_is_written_and_one_with_a_line_through_it_is_struck_out():
    begun = paper.game(3, None, 7, (None, None))
    picture = paper.scanned(SERIAL, [{**DUELS[0], "struck": True}, begun])
    assert states_in(picture) == {1: RowState.STRUCK_OUT, 3: RowState.WRITTEN}


@pytest.mark.parametrize("cover", [255, 30])
def test_covered_row_is_not_taken_for_empty(cover):
    picture = paper.scanned(SERIAL, DUELS)
    picture[600:725] = cover
    assert states_in(picture)[4] == RowState.HIDDEN


def test_blurred_page_says_so():
    blurred = cv2.GaussianBlur(paper.scanned(SERIAL, DUELS), (0, 0), 5)
    assert fault_of(blurred)[0] == PageFault.BLURRED


def test_page_that_is_partly_outside_the_picture_is_named():
    assert fault_of(paper.scanned(SERIAL, DUELS)[:1100]) == (PageFault.CUT_OFF, SERIAL, 3)


def test_pages_without_rows_tell_their_booklet():
    assert fault_of(paper.scanned(SERIAL, page=2)) == (PageFault.NO_ROWS, SERIAL, None)
    (cover,) = pages.read(paper.scanned(SERIAL, page=1))
    assert (cover.fault, cover.token) == (PageFault.NO_ROWS, paper.TOKEN)


def test_blank_sheet_and_stranger_are_told_apart():
    sheet = np.full((1654, 1165), 245, np.uint8)
    assert fault_of(sheet)[0] == PageFault.BLANK
    for line in range(20):
        cv2.putText(
            sheet, "Dear parents, the club meets on Thursday.", (80, 200 + 50 * line), 0, 1, 0
        )
    assert fault_of(sheet)[0] == PageFault.FOREIGN


@pytest.mark.parametrize("name", ["duels", "groups"])
def test_page_of_the_first_layout_is_recognised(name, request):
    picture = cv2.imread(request.path.with_name(f"first_layout_{name}.png"), cv2.IMREAD_GRAYSCALE)
    assert fault_of(picture)[0] == PageFault.FIRST_LAYOUT
