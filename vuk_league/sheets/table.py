"""Cells with their line numbers, whatever they were read from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from vuk_league.hungarian.problems import problem, unreadable
from vuk_league.hungarian.text import as_text
from vuk_league.sheets.accounting import Account, Spot

Cell = str | int | float | date | time | timedelta

# As Excel and LibreOffice show them, in English and in Hungarian.
_ERROR = re.compile(
    r"#(?:N/A|HIÁNYZIK|(?:VALUE|ÉRTÉK|REF|HIV|DIV/0|ZÉRÓOSZTÓ|NUM|SZÁM|NULL|NULLA|SPILL|CALC|ERROR)!"
    r"|(?:NAME|NÉV)\?)|(?:Err|Hiba):5[0-9]{2}"
)


class SheetRow(NamedTuple):
    """A row that is not empty. Its text is cleaned, and it ends at its last filled cell."""

    line: int
    cells: tuple[Cell, ...]

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(as_text(cell) for cell in self.cells if cell != "")


@dataclass(frozen=True)
class Table:
    rows: Sequence[SheetRow]
    """The visible ones."""
    delimiter: str = ""
    name: str = ""
    merged: frozenset[tuple[int, int]] = frozenset()
    """The (line, column) of each cell that is merged with the one above it."""
    other_sheets: tuple["Table", ...] = ()
    """The workbook's other visible sheets that are not empty."""
    position: int = 0
    hidden_rows: Sequence[SheetRow] = ()
    hidden_columns: frozenset[int] = frozenset()
    """Their cells stay in the rows."""
    hidden_sheets: tuple[str, ...] = ()
    may_hide_more: bool = False
    """Of an XLS file, we cannot tell the hidden rows or the error cells."""

    def sheets(self, account: Account) -> list["Table"]:
        """Every sheet to read, in the workbook's order. What is hidden goes into the account."""
        if self.may_hide_more:
            account.guess(Spot(), problem("old_workbook"))
        for name in self.hidden_sheets:
            account.leave_out(Spot(name), problem("sheet_hidden"))
        sheets = sorted((self, *self.other_sheets), key=lambda sheet: sheet.position)
        return [sheet._with_hidden_rows_if_asked(account) for sheet in sheets]

    def _with_hidden_rows_if_asked(self, account: Account) -> "Table":
        if not self.hidden_rows:
            return self
        spot = Spot(self.name)
        reason = problem("rows_hidden", count=len(self.hidden_rows), line=self.hidden_rows[0].line)
        if account.offer(spot, reason, key=f"hidden{spot.key}"):
            return replace(self, rows=sorted((*self.rows, *self.hidden_rows)), hidden_rows=())
        return self

    def under_headings(self, places: Sequence[int]) -> list[tuple[int, list[SheetRow]]]:
        """Each place among the rows that holds headings, with the rows up to the next.

        Headings that are repeated on every printed page come once, with all their rows.
        """
        groups: dict[tuple[Cell, ...], tuple[int, list[SheetRow]]] = {}
        for start, end in pairwise([*places, len(self.rows)]):
            _first, rows = groups.setdefault(self.rows[start].cells, (start, []))
            rows += self.rows[start + 1 : end]
        return list(groups.values())

    def unmerged(self) -> "Table":
        """With a merged cell's value on each of its rows."""
        if not self.merged:
            return self
        by_line = {row.line: list(row.cells) for row in (*self.rows, *self.hidden_rows)}
        values: dict[tuple[int, int], Cell] = {}
        for line, column in sorted(self.merged):
            above = SheetRow(line - 1, tuple(by_line.get(line - 1, ()))).cell(column)
            value = values[line, column] = values.get((line - 1, column), above)
            if cells := by_line.get(line):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = value
        rows = [SheetRow(row.line, trimmed(by_line[row.line])) for row in self.rows]
        return replace(self, rows=[row for row in rows if row.cells], merged=frozenset())

    def best_sheet(self, fit: Callable[["Table"], int]) -> "Table":
        """The workbook's sheet that fits best. Taking one of two equals would lose the other."""
        fits = [(fit(sheet), sheet) for sheet in (self, *self.other_sheets)]
        top = max(score for score, _ in fits)
        best = [sheet for score, sheet in fits if score == top]
        if top and any(sheet.rows != best[0].rows for sheet in best[1:]):
            raise unreadable("several_sheets", value=", ".join(sheet.name for sheet in best))
        return best[0]


def is_error(cell: Cell) -> bool:
    """Whether a formula has failed here, as in `#N/A`. Such a cell is text, and never a blank."""
    return isinstance(cell, str) and bool(_ERROR.fullmatch(cell))


def trimmed(cells: list[Cell]) -> tuple[Cell, ...]:
    while cells and cells[-1] == "":
        cells.pop()
    return tuple(cells)
