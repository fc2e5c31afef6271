import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest

from vuk_league.sheets.reading import read_file
from vuk_league.sheets.writing import write_csv, write_xlsx

TEXTS = (
    "Szőke Győző",
    "=1+1",
    "@Farkasok",
    "<b>Sasok</b>",
    "'=1",
    "{=1}",
    '"a"; b, c',
    "027123",
    "1/13",
)


@pytest.mark.parametrize(
    "write", [write_csv, lambda *table: write_xlsx(*table, title="2026/27: [x]")]
)
def test_text_reads_back_the_same(write):
    table = read_file(write(["a", "b"], [[text, text] for text in TEXTS]))
    assert [row.cells for row in table.rows[1:]] == [(text, text) for text in TEXTS]


def test_csv_is_spelt_for_hungarian_excel():
    data = write_csv(["név", "pont"], [["5.a", 2.5, Decimal("-1.50"), -3, None, date(2026, 10, 5)]])
    assert data.decode() == "\ufeffnév;pont\r\n5.a;2,5;-1,50;-3;;2026-10-05\r\n"


@pytest.mark.parametrize(
    "text", ["=1+1", " =1", "+36", "-x", "@a", "027123", "1/13", "5 a", "okt 5"]
)
def test_csv_keeps_excel_from_running_or_converting_text(text):
    assert write_csv([text], []).decode("utf-8-sig") == f'"\t{text}"\r\n'


def test_xlsx_has_real_numbers_and_dates_but_no_formulas():
    data = write_xlsx(["=a"], [["=1+1", Decimal("2.5"), date(2026, 10, 5)]], title="")
    assert read_file(data).rows[1].cells == ("=1+1", 2.5, date(2026, 10, 5))
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        assert b"<f" not in book.read("xl/worksheets/sheet1.xml")
