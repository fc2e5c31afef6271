"""Opens one workbook in a process of its own: bytes in, pickled sheets out.

calamine lays a sheet out in full, so a tiny file with a cell in each far corner asks for hundreds
of gigabytes, and a failed allocation in Rust aborts the process. Here that costs nothing.
"""

import io
import pickle
import re
import sys
import zipfile
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple
from xml.parsers import expat

import python_calamine as calamine

TOO_LARGE, PROTECTED, TOO_MANY_COLUMNS, TOO_MANY_CELLS, TOO_MANY_LINES = range(3, 8)

Merge = tuple[tuple[int, int], tuple[int, int]]
_Attributes = dict[str, str]

_TRUE = ("1", "true")


class Bounds(NamedTuple):
    memory: int
    area: int
    columns: int
    cells: int
    lines: int
    raw_lines: int


class _Marks:
    """What calamine does not tell of a sheet. Rows and columns count from 0."""

    def __init__(self) -> None:
        self.hidden_rows: list[range] = []
        self.hidden_columns: list[range] = []
        self.errors: dict[tuple[int, int], str] = {}
        self.merges: list[Merge] = []


class _Scanner:
    """Goes through a part of the archive, and collects the text of its error cells."""

    def __init__(self) -> None:
        self.marks = _Marks()
        self.error_at: list[tuple[int, int]] = []

    def scan(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda tag, attributes: self.start(
            tag.rpartition(":")[2], attributes
        )
        parser.CharacterDataHandler = self._text
        parser.buffer_text = True
        # calamine is the judge of what is damaged, and it forgives more.
        with suppress(expat.ExpatError):
            parser.Parse(xml, True)

    def start(self, tag: str, attributes: _Attributes) -> None:
        raise NotImplementedError

    def _text(self, text: str) -> None:
        if self.error_at and text.strip():  # a formula comes before its value
            self.marks.errors |= dict.fromkeys(self.error_at, text)


class _XlsxScanner(_Scanner):
    SIGNS = re.compile(rb"""hidden=["'][1t]| t=["']e["']""")
    row = column = -1

    def start(self, tag: str, attributes: _Attributes) -> None:
        is_hidden = attributes.get("hidden") in _TRUE
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            places = (26**n * (ord(letter) - 64) for n, letter in enumerate(letters[::-1]))
            self.column = sum(places) - 1 if letters else self.column + 1
            self.error_at = [(self.row, self.column)] if attributes.get("t") == "e" else []
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if is_hidden:
                self.marks.hidden_rows.append(range(self.row, self.row + 1))
        elif tag == "col" and is_hidden:
            first, last = int(attributes["min"]), int(attributes["max"])
            self.marks.hidden_columns.append(range(first - 1, last))
        elif tag not in ("f", "v"):
            self.error_at = []


class _OdsScanner(_Scanner):
    SIGNS = re.compile(rb"""visibility=["'][cf]|rows-spanned|value-type=["']error""")

    def __init__(self) -> None:
        super().__init__()
        self.sheets: dict[str, _Marks] = {}
        self.rows = self.cells = self.columns = range(0)

    def start(self, tag: str, attributes: _Attributes) -> None:
        def following(last: range, what: str) -> range:
            count = int(attributes.get(f"table:number-{what}-repeated", 1))
            return range(last.stop, last.stop + count)

        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag == "table":
            self.marks = self.sheets[attributes.get("table:name", "")] = _Marks()
            self.rows = self.columns = range(0)
        elif tag == "table-column":
            self.columns = following(self.columns, "columns")
            if is_hidden:
                self.marks.hidden_columns.append(self.columns)
        elif tag == "table-row":
            self.rows, self.cells = following(self.rows, "rows"), range(0)
            if is_hidden:
                self.marks.hidden_rows.append(self.rows)
        elif tag in ("table-cell", "covered-table-cell"):
            self.cells = following(self.cells, "columns")
            top, left = self.rows.start, self.cells.start
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self.marks.merges.append(((top, left), (top + height - 1, left)))
            is_error = attributes.get("calcext:value-type") == "error"
            self.error_at = [(r, c) for r in self.rows for c in self.cells] if is_error else []
        elif tag != "p":
            self.error_at = []


def _read_marks(data: bytes) -> dict[str, _Marks]:
    """By the sheet's name."""
    if not data.startswith(b"PK"):
        return {}
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def read(part: str) -> bytes:
        return archive.read(parts[part]) if part in parts else b""

    def elements(part: str, tag: str) -> list[_Attributes]:
        found: list[_Attributes] = []
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda name, attributes: found.extend(
            [{key.rpartition(":")[2]: value for key, value in attributes.items()}]
            if name.rpartition(":")[2] == tag
            else []
        )
        with suppress(expat.ExpatError):
            parser.Parse(read(part), True)
        return found

    if content := read("content.xml"):
        ods = _OdsScanner()
        if ods.SIGNS.search(content):
            ods.scan(content)
        return ods.sheets
    links = elements("xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link["Id"]: link["Target"].lower().lstrip("/").removeprefix("xl/") for link in links}
    marks = {}
    for sheet in elements("xl/workbook.xml", "sheet"):
        xml, xlsx = read(f"xl/{targets.get(sheet.get('id', ''))}"), _XlsxScanner()
        if sheet.get("state", "visible") == "visible" and xlsx.SIGNS.search(xml):
            xlsx.scan(xml)
            marks[sheet["name"]] = xlsx.marks
    return marks


def limit_memory(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS may refuse; the time limit still holds
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _read_cells(book: calamine.CalamineWorkbook, bounds: Bounds) -> list[dict[str, Any]]:
    sheets = []
    area, room = bounds.area, bounds.cells
    for about in book.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet or _is_hidden(about):
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.start is None or sheet.end is None:
            continue
        if sheet.end[1] >= bounds.columns:
            sys.exit(TOO_MANY_COLUMNS)
        area -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if area < 0:
            sys.exit(TOO_LARGE)
        filled = {}
        for index, cells in enumerate(sheet.iter_rows()):
            if count := len(cells) - cells.count(""):
                filled[index] = [""] * (sheet.end[1] + 1 - len(cells)) + cells
                room -= count
                if room < 0 or len(filled) > bounds.raw_lines:
                    sys.exit(TOO_MANY_LINES if len(filled) > bounds.lines else TOO_MANY_CELLS)
        merges = sheet.merged_cell_ranges or []
        sheets.append({"name": about.name, "filled": filled, "merges": merges})
    return sheets


def _is_hidden(about: calamine.SheetMetadata) -> bool:
    return about.visible != calamine.SheetVisibleEnum.Visible


def _add_marks(sheet: dict[str, Any], marks: _Marks, bounds: Bounds) -> None:
    filled = sheet["filled"]
    for (index, column), text in islice(marks.errors.items(), bounds.cells):
        if column < bounds.columns:
            cells = filled.setdefault(index, [])
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
    end = max(filled, default=0) + 1
    hidden = {i for span in marks.hidden_rows for i in range(span.start, min(span.stop, end))}
    sheet["merges"] += marks.merges
    sheet["hidden_rows"] = hidden & filled.keys()
    sheet["hidden_columns"] = {c for span in marks.hidden_columns for c in span[: bounds.columns]}
    if len(filled) - len(sheet["hidden_rows"]) > bounds.lines:
        sys.exit(TOO_MANY_LINES)


def _read(data: bytes, bounds: Bounds) -> tuple[list[dict[str, Any]], list[str]]:
    """The visible sheets, and the names of the hidden ones."""
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = _read_cells(book, bounds)
    marks = _read_marks(data)
    for sheet in sheets:
        _add_marks(sheet, marks.get(sheet["name"], _Marks()), bounds)
    return sheets, [about.name for about in book.sheets_metadata if _is_hidden(about)]


if __name__ == "__main__":
    given = Bounds(*map(int, sys.argv[1:]))
    limit_memory(given.memory)
    try:
        pickle.dump(_read(sys.stdin.buffer.read(), given), sys.stdout.buffer)
    except MemoryError:
        sys.exit(TOO_LARGE)
    except calamine.PasswordError:
        sys.exit(PROTECTED)
