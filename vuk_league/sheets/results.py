"""Results as a spreadsheet: each line is one game, as one player's booklet tells it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from vuk_league.hungarian.dates import infer_day_first, read_date
from vuk_league.hungarian.figures import read_code, read_land, read_row_number
from vuk_league.hungarian.problems import Problem, Unreadable, problem, unreadable
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.headings import (
    MAX_OPPONENTS,
    Header,
    column_missing,
    fields_of,
    find_header,
    is_total,
)
from vuk_league.sheets.table import Cell, SheetRow, Table

_Value = TypeVar("_Value")

_SEATS = [(f"opponent_{n}", f"opponent_{n}_land") for n in range(1, 10)]
_REQUIRED = ("player", "date", "land", *_SEATS[0])
_WANTED = {*_REQUIRED, *(field for seat in _SEATS for field in seat)}
_WANTED |= {"code", "conceded", "booklet", "number", "ordinal"}
_BLANKS = frozenset({"", "-", "–", "—"})
_NOBODY = _BLANKS | {"0", "nem", "senki", "no", "none", "false", "hamis"}
_LISTED_CODE = re.compile(r"([0-9]{6,}|(?:[0-9] )?[0-9]{3}[ .,][0-9]{3,4}\b)(?:[.,]00?\b)?")


@dataclass(frozen=True, slots=True)
class ResultSide:
    code: int
    land: int


@dataclass(frozen=True, slots=True)
class ResultLine:
    line: int
    player: int
    played_on: date
    land: int
    opponents: tuple[ResultSide, ...]
    conceded: frozenset[int]
    booklet: int | None
    number: int | None


def read_results(
    table: Table, *, within: tuple[date, date]
) -> tuple[list[ResultLine], list[tuple[int, Problem]]]:
    """The good lines, and every fault with its line number. `within` is the season."""
    table = table.best_sheet(_fit)
    header = _header(table)
    dates = {row.cell(header.columns["date"]) for row in table.rows}
    reader = _LineReader(
        header, partial(read_date, within=within, day_first=infer_day_first(dates))
    )
    lines: list[ResultLine] = []
    faults: list[tuple[int, Problem]] = []
    for row in islice(table.rows, header.index + 1, None):
        overflow = header.overflow(row, table)
        line, problems = (None, [overflow]) if overflow else reader.read(row)
        if line:
            lines.append(line)
        elif not _is_furniture(row, header):
            faults.extend((row.line, found) for found in problems)
    return lines, faults


def _fit(sheet: Table) -> int:
    header = find_header(sheet, _WANTED)
    return bool(header and _SEATS[0][0] in header.columns and header.index + 1 < len(sheet.rows))


def _header(table: Table) -> Header:
    header = find_header(table, _WANTED)
    if header is None:
        raise column_missing("player")
    header.refuse_rivals()
    columns = header.columns
    if "code" in columns:  # beside a code, "játékos" holds the name
        columns["player"] = columns["code"]
    if "booklet" in columns and "ordinal" in columns:
        columns.setdefault("number", columns["ordinal"])
    for field in _REQUIRED:
        if field not in columns:
            raise column_missing(field)
    for pair in _SEATS:
        for field, partner in (pair, pair[::-1]):
            if field in columns and partner not in columns:
                raise column_missing(partner)
    if "booklet" not in columns:  # then "sor" only numbers the file's lines
        columns.pop("number", None)
    elif "number" not in columns:
        raise column_missing("number")
    return header


def _is_furniture(row: SheetRow, header: Header) -> bool:
    """A repeated header, a total, a note, or a numbered line that was never filled in."""
    if len(fields_of(row.cells)) > 2 or is_total(row):
        return True
    filled = [cell for cell in row.cells if cell != ""]
    if len(filled) == 1 and not re.search("[0-9]{6}", as_text(filled[0])):
        return True
    played = (column for field, column in header.columns.items() if field in _REQUIRED)
    return all(row.cell(column) == "" for column in played) and len(filled) <= 3


class _Memo(dict[Cell, _Value | Problem], Generic[_Value]):
    """A million lines hold few different cells, so each is read once."""

    def __init__(self, read: Callable[[Cell], _Value]) -> None:
        self._read = read

    def __missing__(self, cell: Cell) -> _Value | Problem:
        try:
            self[cell] = self._read(cell)
        except Unreadable as error:
            self[cell] = error.problem
        return self[cell]


class _LineReader:
    def __init__(self, header: Header, read_day: Callable[[Cell], date]) -> None:
        self._header = header
        self._columns = header.columns
        self._seats = [seat for seat in _SEATS if seat[0] in header.columns]
        self._codes, self._lands = _Memo(read_code), _Memo(read_land)
        self._dates, self._numbers = _Memo(read_day), _Memo(read_row_number)
        self._concessions = _Memo(_read_conceded)
        self._first_lines: dict[tuple[int, int], int] = {}
        self._problems: list[Problem] = []

    def read(self, row: SheetRow) -> tuple[ResultLine | None, list[Problem]]:
        problems = self._problems = []
        player = self._take(row, "player", self._codes)
        played_on = self._take(row, "date", self._dates)
        land = self._take(row, "land", self._lands)
        opponents = self._opponents(row)
        conceded = self._concessions[row.cell(self._columns.get("conceded"))]
        if isinstance(conceded, Problem):
            problems.append(conceded)
        elif player is not None and not problems:
            problems.extend(_check_players(player, opponents, conceded))
        booklet, number = self._place(row)
        if problems or player is None or played_on is None or land is None:
            return None, problems
        assert not isinstance(conceded, Problem)
        line = ResultLine(row.line, player, played_on, land, opponents, conceded, booklet, number)
        return line, problems

    def _take(self, row: SheetRow, field: str, memo: _Memo[_Value]) -> _Value | None:
        cell = row.cell(self._columns[field])
        value = memo[cell]
        if not isinstance(value, Problem):
            return value
        self._problems.append(
            problem("cell_missing", column=self._header.heading(field)) if cell == "" else value
        )
        return None

    def _is_blank(self, row: SheetRow, first: str, second: str) -> bool:
        columns = self._columns
        return row.cell(columns[first]) in _BLANKS and row.cell(columns[second]) in _BLANKS

    def _opponents(self, row: SheetRow) -> tuple[ResultSide, ...]:
        sides = []
        taken = [seat for seat in self._seats if not self._is_blank(row, *seat)]
        for code_field, land_field in taken or self._seats[:1]:
            code = self._take(row, code_field, self._codes)
            land = self._take(row, land_field, self._lands)
            if code is not None and land is not None:
                sides.append(ResultSide(code, land))
        return tuple(sides)

    def _place(self, row: SheetRow) -> tuple[int | None, int | None]:
        if "booklet" not in self._columns or self._is_blank(row, "booklet", "number"):
            return None, None
        booklet = self._take(row, "booklet", self._codes)
        number = self._take(row, "number", self._numbers)
        if booklet is not None and number is not None:
            first = self._first_lines.setdefault((booklet, number), row.line)
            if first != row.line:
                self._problems.append(
                    problem("row_repeated", booklet=booklet, number=number, line=first)
                )
        return booklet, number


def _read_conceded(cell: Cell) -> frozenset[int]:
    text = fold(as_text(cell))
    if text in _NOBODY:
        return frozenset()
    codes = _LISTED_CODE.findall(text)
    if not codes or re.search("[0-9]", _LISTED_CODE.sub("", text)):
        raise unreadable("conceded_unreadable", value=cell)
    return frozenset(map(read_code, codes))


def _check_players(
    player: int, opponents: tuple[ResultSide, ...], conceded: frozenset[int]
) -> list[Problem]:
    problems = []
    if len(opponents) > MAX_OPPONENTS:
        problems.append(problem("too_many_opponents", value=len(opponents), limit=MAX_OPPONENTS))
    seated = {player}
    for side in opponents:
        if side.code in seated:
            problems.append(problem("player_repeated", value=side.code))
        seated.add(side.code)
    if conceded:
        problems += [problem("conceded_stranger", value=code) for code in sorted(conceded - seated)]
    return problems
