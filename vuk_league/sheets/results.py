"""Results as a spreadsheet: each line is one game, as one player's booklet tells it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from vuk_league.hungarian.dates import infer_day_first, read_date
from vuk_league.hungarian.figures import read_code, read_land, read_row_number
from vuk_league.hungarian.problems import Problem, Unreadable, problem, unreadable
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.accounting import LEAVE, Account, Spot
from vuk_league.sheets.headings import MAX_OPPONENTS, is_total
from vuk_league.sheets.results_layout import REQUIRED, SEATS, ResultBlock, codes_in, find_blocks
from vuk_league.sheets.table import Cell, SheetRow, Table, is_error

_Value = TypeVar("_Value")
_Fault = tuple[Spot, Problem]

_BLANKS = frozenset({"", "-", "–", "—"})
_NO = _BLANKS | {"0", "nem", "senki", "no", "none", "false", "hamis"}
_LISTED_CODE = re.compile(r"([0-9]{6,}|(?:[0-9] )?[0-9]{3}[ .,][0-9]{3,4}\b)(?:[.,]00?\b)?")
_WITHOUT_YEAR = re.compile(r"[0-9]{1,2}[ ./-]+[0-9]{1,2}\.?")


class ResultSide(NamedTuple):
    code: int
    land: int


class ResultLine(NamedTuple):
    line: int
    player: int
    played_on: date
    land: int
    opponents: tuple[ResultSide, ...]
    conceded: frozenset[int]
    booklet: int | None
    number: int | None
    sheet: str = ""
    """Its name, if several are read."""
    as_written: bool = False
    """The file vouches that the child wrote a code with a wrong check digit."""
    is_recorded: bool = False
    """An export says that the game was recorded at an event."""

    @property
    def spot(self) -> Spot:
        return Spot(self.sheet, self.line)

    def as_json(self) -> list[Any]:
        day, conceded = self.played_on.isoformat(), sorted(self.conceded)
        return [self.line, self.player, day, self.land, self.opponents, conceded, *self[6:]]

    @classmethod
    def from_json(cls, data: list[Any]) -> "ResultLine":
        line, player, day, land, opponents, conceded, *rest = data
        sides = tuple(map(ResultSide._make, opponents))
        return cls(line, player, date.fromisoformat(day), land, sides, frozenset(conceded), *rest)


def read_results(
    table: Table, account: Account, *, within: tuple[date, date]
) -> tuple[list[ResultLine], list[_Fault]]:
    """The good lines, and every fault. `within` is the season.

    Lines under headings that are still in doubt are in neither list, so mind the account.
    """
    blocks = find_blocks(table, account)
    has_sheets = len({block.sheet.name for block in blocks}) > 1
    lines: list[ResultLine] = []
    faults: list[_Fault] = []
    places: dict[tuple[int, int], int] = {}
    for block in blocks:
        sheet = block.sheet.name if has_sheets else ""
        reader = _LineReader(block, sheet, _date_reader(block, account, within), places)
        unfilled = []
        for written, row in zip(block.rows, _unmerged(block), strict=True):
            line, problems = reader.read(row)
            if line:
                lines.append(line)
            elif _is_unfilled(written, block):
                unfilled.append(row.line)
            elif not _is_remark(written, block, account):
                faults += [(Spot(sheet, row.line), found) for found in problems]
        if unfilled:
            reason = problem("lines_unfilled", count=len(unfilled), line=unfilled[0])
            account.leave_out(Spot(block.sheet.name), reason)
        for column, cell in reader.errors_for_nobody.items():
            spot = Spot(block.sheet.name, block.header.row.line, column)
            account.guess(spot, problem("error_as_nobody", value=cell))
    if len(blocks) > 1:
        lines.sort(key=lambda line: (line.sheet, line.line))
    return lines, faults


def _unmerged(block: ResultBlock) -> Iterator[SheetRow]:
    """A land that is merged over two lines may be one game of three, so it is not repeated."""
    shared = {block.header.columns.get(field) for field in ("player", "date", "booklet")}
    shared |= {block.header.columns.get(code) for code, _ in SEATS}
    merged = frozenset(place for place in block.sheet.merged if place[1] in shared)
    if not merged:
        return iter(block.rows)
    sheet = replace(block.sheet, rows=block.rows, merged=merged).unmerged()
    by_line = {row.line: row for row in sheet.rows}
    return (by_line.get(row.line, row) for row in block.rows)


def _date_reader(
    block: ResultBlock, account: Account, within: tuple[date, date]
) -> Callable[[Cell], date]:
    column = block.header.columns["date"]
    cells = dict.fromkeys(row.cell(column) for row in block.rows)
    day_first = infer_day_first(cells)
    read = partial(read_date, within=within, day_first=day_first)
    for cell in cells if day_first is None else ():
        if _WITHOUT_YEAR.fullmatch(as_text(cell)):
            with suppress(Unreadable):
                if (day := read(cell)) != read_date(cell, within=within, day_first=True):
                    spot = Spot(block.sheet.name, block.header.row.line, column)
                    account.guess(spot, problem("month_first", value=cell, date=day))
                    break
    return read


def _is_unfilled(row: SheetRow, block: ResultBlock) -> bool:
    """A line that was numbered, or given formulas, and never used."""
    columns = block.header.columns
    printed = columns.get("booklet")
    others = [cell for column, cell in enumerate(row.cells) if column != printed]
    played = [row.cell(columns[field]) for field in REQUIRED]
    return (
        all(cell in _BLANKS or is_error(cell) for cell in played)
        and not codes_in(others)
        and not any(re.search(r"[^\W\d]{3}", as_text(c)) and not is_error(c) for c in others)
    )


def _is_remark(row: SheetRow, block: ResultBlock, account: Account) -> bool:
    """Whether a line that is no game is a total or a note, which then goes into the account."""
    spot, columns = Spot(block.sheet.name, row.line), block.header.columns
    filled = [cell for cell in row.cells if cell != ""]
    is_beside = all(row.cell(columns[field]) == "" for field in REQUIRED)
    is_words = len(filled) == 1 and not as_text(filled[0]).isdigit()
    codes = codes_in([c for i, c in enumerate(row.cells) if i != columns.get("booklet")])
    if is_total(row) or (not codes and (len(filled) == 1 or (is_beside and len(filled) <= 3))):
        account.leave_out(spot, problem("not_a_game", value=row.text))
    elif codes and (is_words or is_beside):
        account.ask(spot, problem("stray_code", value=row.text, player=codes[0]), (LEAVE,))
    else:
        return False
    return True


class _Memo(dict[Cell, _Value | Problem], Generic[_Value]):
    """A million lines hold few different cells, so each is read once."""

    def __init__(self, read: Callable[[Cell], _Value]) -> None:
        self._read = read

    def __missing__(self, cell: Cell) -> _Value | Problem:
        try:
            if is_error(cell):
                raise unreadable("cell_error", value=cell)
            self[cell] = self._read(cell)
        except Unreadable as error:
            self[cell] = error.problem
        return self[cell]


class _LineReader:
    def __init__(
        self,
        block: ResultBlock,
        sheet: str,
        read_day: Callable[[Cell], date],
        places: dict[tuple[int, int], int],
    ) -> None:
        """`places` has the line on which each row of a booklet was first met."""
        self.errors_for_nobody: dict[int, Cell] = {}
        self._table, self._header, self._sheet = block.sheet, block.header, sheet
        self._columns = block.header.columns
        self._seats = [seat for seat in SEATS if seat[0] in self._columns]
        self._codes, self._lands = _Memo(read_code), _Memo(read_land)
        self._dates, self._numbers = _Memo(read_day), _Memo(read_row_number)
        self._concessions = _Memo(_read_conceded)
        self._first_lines = places
        self._problems: list[Problem] = []

    def read(self, row: SheetRow) -> tuple[ResultLine | None, list[Problem]]:
        if overflow := self._header.overflow(row, self._table):
            return None, [overflow]
        problems = self._problems = []
        player = self._take(row, "player", self._codes)
        played_on = self._take(row, "date", self._dates)
        land = self._take(row, "land", self._lands)
        opponents = self._opponents(row)
        conceded = self._conceded(row, opponents)
        if player is not None and not problems:
            problems.extend(_check_players(player, opponents, conceded))
        booklet, number = self._place(row)
        if problems or player is None or played_on is None or land is None:
            return None, problems
        marks = self._is_marked(row, "as_written"), self._is_marked(row, "recorded")
        game = player, played_on, land, opponents, conceded
        return ResultLine(row.line, *game, booklet, number, self._sheet, *marks), problems

    def _is_marked(self, row: SheetRow, field: str) -> bool:
        mark = row.cell(self._columns.get(field))
        return mark != "" and fold(as_text(mark)) not in _NO

    def _conceded(self, row: SheetRow, opponents: tuple[ResultSide, ...]) -> frozenset[int]:
        cell = row.cell(self._columns.get("conceded"))
        conceded = self._concessions[cell]
        if not isinstance(conceded, Problem):
            return conceded
        # A code that was kept as the child wrote it may have any length.
        listed = as_text(cell).split(", ")
        seated = {as_text(row.cell(self._columns["player"])), *(str(o.code) for o in opponents)}
        if seated.issuperset(listed) and all(map(str.isdecimal, listed)):
            return frozenset(map(int, listed))
        self._problems.append(conceded)
        return frozenset()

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
        if row.cell(columns[second]) not in _BLANKS:
            return False
        cell = row.cell(columns[first])
        if cell not in _BLANKS and is_error(cell):  # a look-up of a name that was left empty
            self.errors_for_nobody[columns[first]] = cell
            return True
        return cell in _BLANKS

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
    if text in _NO:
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
