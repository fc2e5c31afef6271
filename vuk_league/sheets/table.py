"""Cells with their line numbers, whatever they were read from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import NamedTuple

from vuk_league.hungarian.problems import unreadable

Cell = str | int | float | date | time | timedelta


class SheetRow(NamedTuple):
    """A row that is not empty. Its text is cleaned, and it ends at its last filled cell."""

    line: int
    cells: tuple[Cell, ...]

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: Sequence[SheetRow]
    delimiter: str = ""
    name: str = ""
    merged: frozenset[tuple[int, int]] = frozenset()
    """The (line, column) of each cell that is merged with the one above it."""
    other_sheets: tuple["Table", ...] = ()

    def best_sheet(self, fit: Callable[["Table"], int]) -> "Table":
        """The workbook's sheet that fits best. Taking one of two equals would lose the other."""
        fits = [(fit(sheet), sheet) for sheet in (self, *self.other_sheets)]
        top = max(score for score, _ in fits)
        best = [sheet for score, sheet in fits if score == top]
        if top and any(sheet.rows != best[0].rows for sheet in best[1:]):
            raise unreadable("several_sheets", value=", ".join(sheet.name for sheet in best))
        return best[0]


def trimmed(cells: list[Cell]) -> tuple[Cell, ...]:
    while cells and cells[-1] == "":
        cells.pop()
    return tuple(cells)
