"""Taking out of a class list what must not be kept: mothers' names, birth dates, addresses.

It comes before the reading, so nothing later can show or store them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.headings import field_of
from vuk_league.sheets.roster_columns import Block, find_blocks, is_class, names_teams
from vuk_league.sheets.table import Cell, SheetRow, Table

_PERSONAL = re.compile(
    r"\bszul|anyja|apja|cim\b|cime\b|lakhely|kozterulet|iranyitoszam|telefon|mobil|mail|\btaj\b"
    r"|azon|igazolvany|\bsni\b|\bbtm|allerg|etkez|birth|address|phone"
    r"|alias|alnev|becenev|tavalyi|elozo|previous"
)
# A pupil's state id is commonly called their "OM azonosító" too.
_PUPIL_ID = re.compile(r"7[0-9]{10}|7[.,][0-9]+E\+10")


def without_private(table: Table) -> Table:
    others = tuple(map(_sheet_without_private, table.other_sheets))
    return replace(_sheet_without_private(table), other_sheets=others)


def looks_needed(cell: Cell) -> bool:
    """A whole cell that is a pupil, several, a class or a player code."""
    text = as_text(cell)
    pieces = [piece.strip() for piece in said.SEPARATOR.split(said.CLASS.sub(";", text))]
    names = (piece for piece in pieces if piece.islower() or said.is_capitalised(piece))
    is_labelled_class = is_class(text) and said.find_classes(text)
    return bool(is_labelled_class or said.CODE.fullmatch(text) or any(map(said.is_person, names)))


def _sheet_without_private(sheet: Table) -> Table:
    blocks = find_blocks(sheet)
    above = sheet.rows[: max(blocks[0].header.index, 0)] if blocks else sheet.rows
    rows = [_masked(row) for row in above]
    for block in blocks:
        rows += [block.header.row] * (block.header.index >= 0) + _filtered(block, block.rows)
    hidden = _filtered(blocks[0], sheet.hidden_rows) if blocks else map(_masked, sheet.hidden_rows)
    return replace(sheet, rows=rows, hidden_rows=list(hidden))


def _masked(row: SheetRow) -> SheetRow:
    texts = map(as_text, row.cells)
    return SheetRow(row.line, tuple(said.withhold(text) for text in texts))


def _filtered(block: Block, rows: Iterable[SheetRow]) -> list[SheetRow]:
    """Of an unused column, only what somebody may yet say is a name, a class or a team."""
    rows = list(rows)
    width = max((len(row.cells) for row in rows), default=0)
    tests = _tests(block, [c for c in range(width) if c not in block.header.columns.values()])
    for field in block.header.columns.keys() & {"om_code", "code"}:
        tests[block.header.columns[field]] = lambda cell: not _PUPIL_ID.fullmatch(as_text(cell))

    def filtered(row: SheetRow) -> SheetRow:
        if len(row.cells) == 1:
            return _masked(row) if 0 in tests else row  # a title between the rows
        cells = (
            cell
            if cell == "" or column not in tests or tests[column](cell)
            else said.withdrawal_in(as_text(cell)) or said.WITHHELD
            for column, cell in enumerate(row.cells)
        )
        return SheetRow(row.line, tuple(cells))

    return list(map(filtered, rows)) if tests else rows


def _tests(block: Block, unused: list[int]) -> dict[int, Callable[[Cell], bool]]:
    header = block.header
    pupils = {name for f, c in header.columns.items() if "name" in f for name in block.cells(c)}
    headings = {c: as_text(header.row.cell(c)) if header.index >= 0 else "" for c in unused}
    personal = {
        column
        for column, heading in headings.items()
        if field_of(heading) == "private"
        or _PERSONAL.search(fold(heading))
        or any(said.withhold(cell) == said.WITHHELD for cell in block.cells(column)[:5])
    }
    tests: dict[int, Callable[[Cell], bool]] = {}
    for column, heading in headings.items():
        cells = block.cells(column)
        people = Counter(cell for cell in cells if looks_needed(cell) and not is_class(cell))
        # A pupil stands on one row. Who stands on several is a teacher, and such a code a school's.
        is_nobody_new = people and all(n > 1 or cell in pupils for cell, n in people.items())
        is_sender = fold(heading) in ("nev", "name") and column not in header.rivals and pupils
        is_mother = personal and people and not heading
        is_adult = said.ADULT.search(fold(heading)) or is_sender or is_mother
        if column in personal or is_adult or (is_nobody_new and pupils):
            tests[column] = lambda _cell: False
        else:
            tests[column] = looks_needed if personal and not names_teams(cells) else _is_plain
    return tests


def _is_plain(cell: Cell) -> bool:
    text = as_text(cell)
    is_short = len(text.split()) <= 4 and said.withhold(text) == text
    return is_short or looks_needed(cell)
