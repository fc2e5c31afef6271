from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.files import archive, ods, ods_cell, ods_of, read_roster, xlsx
from vuk_league.hungarian.problems import Unreadable, problem
from vuk_league.league.gamelogs.card_sheets import read_card_tables
from vuk_league.sheets.accounting import READ, Account, Spot
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.sheets.results import read_results
from vuk_league.sheets.schools import read_schools
from vuk_league.sheets.table import is_error

ROWS = [["név", "osztály"], ["Szőke Győző", "5.a"], ["Szűcs Örsi", "7"]]
PUPILS = [("Szőke Győző", 5), ("Szűcs Örsi", 7)]
TEXT = "név;osztály\nSzőke Győző;5.a\nSzűcs Örsi;7\n"
XLS = (Path(__file__).parent / "class_list.xls").read_bytes()
ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1250",
    "cp852",
    "mac_latin2",
)
SAME_PUPILS = {
    **{encoding: TEXT.encode(encoding) for encoding in ENCODINGS},
    **{f"separator {mark!r}": TEXT.replace(";", mark).encode() for mark in (",", "\t", "|", "; ")},
    **{f"ending {mark!r}": TEXT.replace("\n", mark).encode() for mark in ("\r\n", "\r", ";;\n;\n")},
    "sep line": f"sep=;\r\n{TEXT}".encode("utf-8-sig"),
    "title with commas": f"Névsor, 2026, ősz\n\n{TEXT}".encode(),
    "encoded twice": TEXT.encode().decode("cp1250").encode(),
    "two encodings": TEXT[:28].encode() + TEXT[28:].encode("cp1250"),
    "unclosed quote": b'"' + f"Névsor\n{TEXT}".encode(),
    "heading on two lines": TEXT.replace("név", '"Tanuló\nneve"').encode(),
    "xlsx": xlsx(Lap=ROWS),
    "xlsx with other sheets": xlsx(Útmutató=[["Olvassa el"]] * 9, Üres=[], Lap=ROWS),
    "xls": XLS,
    "ods": ods(ROWS),
}
REFUSED = {
    "file_empty": [b"", b"\xef\xbb\xbf \r\n", b";;\n;;\n", xlsx(Lap=[])],
    "file_too_large": [b"x" * 5_000_001],
    "file_is_picture": [
        b"\xff\xd8\xff\xe0" + bytes(6_000_000),
        b"\x89PNG\r\n",
        b"\0\0\0\x18ftypheic",
    ],
    "file_is_pdf": [b"%PDF-1.7"],
    "file_is_document": [archive({"word/document.xml": ""}), b"{\\rtf1"],
    "file_not_a_table": [archive({"a.csv": TEXT}), bytes(range(256))],
    "file_is_html": [b"<html><table>", b"<div>\n<b>Kiss Anna</b>", b"Lista<tr><td>Kiss Anna"],
    "file_too_long": [TEXT.encode("cp1250") * 4000, b"a\n" * 200_000, xlsx(Lap=[[1]] * 10_002)],
    "line_too_long": [b"Kiss Anna 5.a, " * 300_000, b"x" * 50_001],
    "too_many_columns": [b"a;" * 501, xlsx(Lap=[["név"] * 16_384])],
    "too_many_cells": [(b"a;" * 500 + b"\n") * 601],
    "file_damaged": [xlsx(Lap=ROWS)[:900], XLS[:700], archive({"xl/workbook.xml": "<"})],
    "file_protected": [
        XLS[:8] + "EncryptedPackage".encode("utf-16-le"),
        archive({"content.xml": "?", "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    ],
    "workbook_too_large": [
        archive({"xl/sharedStrings.xml": bytes(100_000_001)}),
        xlsx(lambda sheet: sheet.write("XFD1048576", "x"), Lap=ROWS),
        xlsx(lambda sheet: sheet.write("CZ60000", "x"), Lap=ROWS),
        ods(ROWS, repeat=5000),
    ],
}


def pupils(table):
    return [(line.name, line.grade) for line in read_roster(table)]


@pytest.mark.parametrize("kind", SAME_PUPILS)
def test_every_kind_of_file_gives_the_same_pupils(kind):
    assert pupils(read_file(SAME_PUPILS[kind])) == PUPILS


@pytest.mark.parametrize("code", REFUSED)
def test_a_wrong_file_is_refused_with_its_cause(code):
    for data in REFUSED[code]:
        with pytest.raises(Unreadable, match=code):
            read_file(data)


def test_line_numbers_are_those_of_the_file():
    table = read_text('sep=;\n\nnév;megjegyzés\nKiss Anna;"két\nsor"\n\nNagy Béla;')
    assert [row.line for row in table.rows] == [3, 4, 7]
    assert [row.line for row in read_file(xlsx(Lap=[[], [], ["", "a"], [], [1]])).rows] == [3, 5]


def test_two_stray_quotes_do_not_swallow_a_pupil():
    text = 'név;osztály\n"Szőke Győző;5.a\nSzűcs Örsi";7\n'
    assert [grade for _, grade in pupils(read_text(text))] == [5, 7]


def test_a_sheet_for_each_class_is_read_whole():
    assert pupils(read_file(xlsx(Ötödik=ROWS[:2], Hetedik=ROWS[::2]))) == PUPILS


def test_a_hidden_sheet_is_passed_over():
    assert pupils(read_file(xlsx(lambda sheet: sheet.hide(), Új=ROWS, Régi=ROWS[:2]))) == PUPILS


def hide_and_spoil(sheet):
    sheet.set_row(2, None, None, {"hidden": True})
    sheet.set_column(2, 2, None, None, {"hidden": True})
    sheet.write_formula("B2", "=NA()", None, "#N/A")
    sheet.merge_range("D4:D5", "7.a")


MARKED_ODS = """<table:table table:name="Lap">
<table:table-column table:number-columns-repeated="2"/>
<table:table-column table:visibility="collapse"/>
<table:table-row/><table:table-row><table:table-cell/>
<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error"
><text:p>#N/A</text:p></table:table-cell></table:table-row>
<table:table-row table:visibility="filter"><table:table-cell/>{}</table:table-row>
<table:table-row><table:table-cell/>{}<table:table-cell/>
<table:table-cell office:value-type="string" table:number-rows-spanned="2"
><text:p>7.a</text:p></table:table-cell></table:table-row>
<table:table-row><table:table-cell/>{}</table:table-row></table:table>""".format(
    *map(ods_cell, "abc")
).replace(">\n<", "><")


@pytest.mark.parametrize(
    "data",
    [xlsx(hide_and_spoil, Lap=[[], [], ["", "a"], ["", "b"], ["", "c"]]), ods_of(MARKED_ODS)],
    ids=["xlsx", "ods"],
)
def test_a_workbook_tells_what_is_hidden_merged_or_an_error(data):
    table = read_file(data)
    assert table.unmerged().rows == [
        (2, ("", "#N/A")),
        (4, ("", "b", "", "7.a")),
        (5, ("", "c", "", "7.a")),
    ]
    assert is_error(table.rows[0].cell(1))
    assert (table.hidden_rows, table.hidden_columns) == ([(3, ("", "a"))], {2})


def test_what_is_hidden_is_accounted_for_and_hidden_rows_are_read_on_request():
    table = read_file(xlsx(hide_and_spoil, Lap=ROWS))
    account = Account()
    assert [row.line for row in table.sheets(account)[0].rows] == [1, 2, 4]
    assert account.left_out == [(Spot("Lap"), problem("rows_hidden", count=1, line=3))]
    asked = Account({account.settled[0].key: READ})
    assert [row.line for row in table.sheets(asked)[0].rows] == [1, 2, 3, 4]
    assert not asked.left_out


def test_an_old_workbook_says_what_cannot_be_seen_in_it():
    account = Account()
    read_file(XLS).sheets(account)
    assert [guess.reason.code for guess in account.guesses] == ["old_workbook"]


def test_a_team_may_be_named_like_a_tag():
    assert read_text("<b>Sasok</b>;Kiss Anna").rows[0].cells == ("<b>Sasok</b>", "Kiss Anna")


def test_each_reader_finds_its_own_sheet():
    table = read_file(xlsx(Iskolák=[["iskola", "település", "megye"], ["Minta", "Eger"]], Lap=ROWS))
    assert pupils(table) == PUPILS
    assert [school.name for school in read_schools(table, Account())] == ["Minta"]


def read_in_every_way(read, source):
    season = (date(2026, 9, 1), date(2027, 8, 31))
    for reader in (
        read_roster,
        lambda table: read_schools(table, Account()),
        lambda table: read_card_tables(table, Account()),
        lambda table: read_results(table, Account(), within=season),
    ):
        with suppress(Unreadable):
            assert reader(read(source)) is not None


PIECES = st.sampled_from(
    [
        *[
            "név",
            "iskola",
            "település",
            "csapat",
            "osztály",
            "kód",
            "játékos",
            "dátum",
            "terület",
            "ellenfél",
            "füzet",
            "sor",
        ],
        *[
            "vezetéknév",
            "keresztnév",
            "feladta",
            "tartalék",
            "Sasok",
            "5.a",
            "7",
            "1.",
            "123456",
            "10.05",
            "és",
            "sep=",
            "Üdv",
        ],
        *["Kiss Anna", "ellenfél területe", "játékos;dátum;terület;ellenfél;ellenfél területe\n"],
        *';;;,,\t\t\n\n\n\r"():- \x00\ud800',
    ]
)


@settings(deadline=None)
@given(st.text() | st.lists(PIECES, max_size=40).map("".join))
def test_any_text_is_read_or_unreadable(text):
    read_in_every_way(read_text, text)


@settings(deadline=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", TEXT.encode()]), st.binary())
def test_any_bytes_are_read_or_unreadable(start, rest):
    read_in_every_way(read_file, start + rest)


@settings(deadline=None, max_examples=10)
@given(st.sampled_from(["xls", "xlsx", "ods"]), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_a_damaged_workbook_is_read_or_unreadable(kind, where, damage):
    data = SAME_PUPILS[kind]
    at = int(where * len(data))
    read_in_every_way(read_file, data[:at] + damage + data[at + len(damage) :])
