"""Where a file of results has its games: which sheets, under which headings, in which columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from stdnum import damm

from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.accounting import LEAVE, READ, Account, Spot
from vuk_league.sheets.columns import require_columns, settle_columns
from vuk_league.sheets.headings import (
    HEADER_SEARCH_ROWS,
    MAX_OPPONENTS,
    Header,
    field_of,
    fields_of,
    find_header,
    header_at,
)
from vuk_league.sheets.table import Cell, SheetRow, Table

SEATS = [(f"opponent_{n}", f"opponent_{n}_land") for n in range(1, 10)]
REQUIRED = ("player", "date", "land", *SEATS[0])

_OFFERED = (*REQUIRED, *chain(*SEATS[1:MAX_OPPONENTS]), "conceded", "booklet", "number")
_WANTED = {*_OFFERED, *chain(*SEATS), "code", "ordinal", "timestamp", "as_written", "recorded"}
_SAMPLE_ROWS = 200
_CODE = re.compile(r"(?<![0-9.,])(?:[1-9][0-9]{5,6}|[1-9][0-9]{2} [0-9]{3})(?![0-9])")
_LAND = re.compile(r"[0-9]{1,3}(?: ?km.?)?")
_WORD = re.compile(r"[^\W\d]{3}")
# These follow from the lands, or do not bear on the result.
_HARMLESS = re.compile("gyoztes|nyertes|vesztes|nyert|kezdo|kezdett|winner|loser|starter")


class ResultBlock(NamedTuple):
    """The rows under one line of headings, with every column that a game needs."""

    sheet: Table
    header: Header
    rows: Sequence[SheetRow]


def find_blocks(table: Table, account: Account) -> list[ResultBlock]:
    return [block for sheet in _sheets(table, account) for block in _blocks(sheet, account)]


def codes_in(cells: Sequence[Cell]) -> list[str]:
    """The numbers in the cells that could be player codes, be their check digit right or not."""
    return [code.replace(" ", "") for cell in cells for code in _CODE.findall(as_text(cell))]


def _sheets(table: Table, account: Account) -> list[Table]:
    sheets: list[Table] = []
    for sheet in table.sheets(account):
        if twin := next((other for other in sheets if other.rows == sheet.rows), None):
            account.leave_out(Spot(sheet.name), problem("sheet_repeated", value=twin.name))
        elif sheet.rows:
            sheets.append(sheet)
    likely = [sheet for sheet in sheets if _has_games(sheet)]
    likely = likely or [sheet for sheet in sheets if sheet.name == table.name]

    def is_read(sheet: Table) -> bool:
        if sheet not in likely:
            return account.offer(Spot(sheet.name), problem("sheet_without_games"))
        # A second sheet may go on where the first ends, or be a corrected copy of it.
        doubt = problem("sheet_with_games", count=len(likely))
        return len(likely) == 1 or account.ask(Spot(sheet.name), doubt, (READ, LEAVE)) == READ

    return list(filter(is_read, sheets))


def _has_games(sheet: Table) -> bool:
    header = find_header(sheet, _WANTED)
    if header and SEATS[0][0] in header.columns:
        return header.index + 1 < len(sheet.rows)
    return any(map(_is_like_a_game, sheet.rows[:_SAMPLE_ROWS]))


def _is_like_a_game(row: SheetRow) -> bool:
    codes = set(filter(damm.is_valid, codes_in(row.cells)))
    return len(codes) > 1 and sum(bool(_LAND.fullmatch(as_text(c))) for c in row.cells) > 1


def _blocks(sheet: Table, account: Account) -> Iterator[ResultBlock]:
    starts = _header_places(sheet)
    above = sheet.rows[: starts[0]] if starts else sheet.rows
    if not starts or any(len(set(codes_in(row.cells))) > 1 for row in above):
        spot, doubt = Spot(sheet.name, above[0].line), problem("games_above_headings")
        if not starts or account.ask(spot, doubt, (READ, LEAVE)) == READ:
            yield from _settled(sheet, Header(-1, max(above, key=_width), {}), above, account)
    else:
        for row in above:
            account.leave_out(Spot(sheet.name, row.line), problem("not_a_game", value=row.text))
    groups = sheet.under_headings(starts)
    for start, rows in groups:
        heading = sheet.rows[start]
        if rows and (len(groups) == 1 or any(codes_in(row.cells) for row in rows)):
            yield from _settled(sheet, _header(sheet, start), rows, account)
            continue
        for row in (heading, *rows) if len(groups) > 1 else ():
            account.leave_out(Spot(sheet.name, row.line), problem("not_a_game", value=row.text))


def _width(row: SheetRow) -> int:
    return len(row.cells)


def _header_places(sheet: Table) -> list[int]:
    """The rows of headings, known or not."""
    # A million lines hold few different cells, so each is looked at once.
    cells = set(chain.from_iterable(row.cells for row in sheet.rows))
    words = {c for c in cells if isinstance(c, str) and _WORD.search(c) and not _CODE.search(c)}
    known = {word for word in words if field_of(word) in _WANTED}
    words.add("")
    places = [
        index
        for index, row in enumerate(sheet.rows)
        if (not known.isdisjoint(row.cells) and _names_columns(row))
        or (words.issuperset(row.cells) and len(set(row.cells) - {""}) >= len(REQUIRED))
    ]
    if places:
        return places
    top = sheet.rows[:HEADER_SEARCH_ROWS]
    first = next((index for index, row in enumerate(top) if codes_in(row.cells)), 1)
    return [first - 1] if first and len(top[first - 1].cells) > 1 else []


def _names_columns(row: SheetRow) -> bool:
    return len(fields_of(row.cells) & _WANTED) > 1 and not codes_in(row.cells)


def _header(sheet: Table, index: int) -> Header:
    header = header_at(sheet, index, _WANTED)
    columns = header.columns
    ordinal, timestamp = columns.pop("ordinal", None), columns.pop("timestamp", None)
    if "code" in columns:  # beside a code, "játékos" holds the name
        columns["player"] = columns.pop("code")
    if timestamp is not None:
        columns.setdefault("date", timestamp)
    if "booklet" not in columns:  # then "sor" only numbers the file's lines
        columns.pop("number", None)
    elif ordinal is not None:
        columns.setdefault("number", ordinal)
    rivals = {
        column: "player" if field == "code" else field
        for column, field in header.rivals.items()
        if field in columns or field == "code"
    }
    return replace(header, rivals=rivals)


def _settled(
    sheet: Table, header: Header, rows: Sequence[SheetRow], account: Account
) -> Iterator[ResultBlock]:
    """The block, once no column is in doubt."""
    asked = len(account.questions)
    header = settle_columns(
        sheet,
        header,
        rows,
        account,
        fields=_OFFERED,
        looks_needed=lambda cell: any(map(damm.is_valid, codes_in([cell]))),
        harmless=[c for c in range(_width(header.row)) if _is_harmless(c, header, rows)],
    )
    needed = [*REQUIRED]
    for pair in (*SEATS[1:], ("booklet", "number")):
        needed += pair if header.columns.keys() & pair else ()
    require_columns(sheet, header, needed, account)
    if len(account.questions) > asked:
        return
    if header.index >= 0 and field_of(header.heading("date")) == "timestamp":
        spot = Spot(sheet.name, header.row.line, header.columns["date"])
        account.guess(spot, problem("timestamp_as_date", value=header.heading("date")))
    yield ResultBlock(sheet, header, rows)


def _is_harmless(column: int, header: Header, rows: Sequence[SheetRow]) -> bool:
    """Whether its codes tell nothing new, or are other numbers, of which one in ten checks out."""
    if column in header.columns.values():
        return False
    if header.index >= 0 and _HARMLESS.match(fold(as_text(header.row.cell(column)))):
        return True
    codes = set(codes_in([row.cell(column) for row in islice(rows, _SAMPLE_ROWS)]))
    return 3 * sum(map(damm.is_valid, codes)) < len(codes)
