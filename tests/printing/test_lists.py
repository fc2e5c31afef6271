import re

import pytest

from tests.printing import reading
from vuk_league.printing import lists
from vuk_league.printing.lists import Column, Listing, render_lists

pytestmark = pytest.mark.django_db


def listing(rows):
    return Listing("Egyéni", "2026/27", "Megjegyzés", [Column("Név")], [[row] for row in rows])


def test_a_list_laid_out_in_parts_has_each_row_once_on_full_numbered_pages():
    count = lists.ROWS_PER_PART + 60
    progress = []
    pdf = render_lists(
        [listing(f"Győző{number}" for number in range(count))],
        title="Végeredmény",
        on_rows=progress.append,
    )
    pages = reading.page_texts(pdf)
    rows = [re.findall(r"Győző(\d+)", page) for page in pages]
    assert [int(number) for page in rows for number in page] == list(range(count))
    assert len({len(page) for page in rows[1:-1]}) == 1
    assert [re.search(r"Végeredmény ?(\d+)", page)[1] for page in pages] == [
        str(number + 1) for number in range(len(pages))
    ]
    assert all("Név" in page for page in pages)
    assert progress[0] < progress[-1] == count


def test_markup_in_a_list_stays_text():
    names = ['<img src="../x.png">', "<b>Sasok</b>", "</style>"]
    text = reading.whole_text(render_lists([listing(names)], title="</title>"))
    assert all(name in text for name in names)


def test_an_empty_list_says_so():
    pages = reading.page_texts(render_lists([listing([]), listing(["Örs"])], title="Lista"))
    assert "Nobody is on this list." in pages[0]
    assert "Örs" in pages[1]
