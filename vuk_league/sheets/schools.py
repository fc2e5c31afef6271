"""A register of schools: the state's KIR export, or any list of names and settlements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vuk_league.hungarian.counties import read_county
from vuk_league.hungarian.figures import read_om_code
from vuk_league.hungarian.problems import Problem, Unreadable, problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.columns import require_columns, settle_columns
from vuk_league.sheets.headings import Header, field_of, find_header, header_at, is_total
from vuk_league.sheets.table import Cell, SheetRow, Table, is_error

_FIELDS = ("school", "settlement", "county", "om_code")
_WANTED = (*_FIELDS, "name")
_SCHOOL_WORD = re.compile("iskola|gimnazium|technikum|school")


@dataclass(frozen=True, slots=True)
class SchoolLine:
    line: int
    name: str
    settlement: str
    county: str
    om_code: str
    problems: dict[str, Problem]
    sheet: str = ""
    """Its name, if several are read."""


def read_schools(table: Table, account: Account) -> list[SchoolLine]:
    """One line for each row, so a school with several sites comes several times."""
    fits = [(sheet, _fit(sheet)) for sheet in table.sheets(account) if sheet.rows]
    best = max((fit for _, fit in fits), default=0)
    sheets = [
        sheet.unmerged()
        for sheet, fit in fits
        if (fit == best and (best or sheet.name == table.name))
        or account.offer(Spot(sheet.name), problem("sheet_without_schools"))
    ]
    return [
        replace(line, sheet=sheet.name) if len(sheets) > 1 else line
        for sheet in sheets
        for header, rows in _blocks(sheet, account)
        for line in _read_rows(sheet, header, rows, account)
    ]


def _blocks(sheet: Table, account: Account) -> Iterator[tuple[Header, Sequence[SheetRow]]]:
    first = find_header(sheet, _WANTED)
    if first is None and _is_school(sheet.rows[0].text):
        yield Header(-1, max(sheet.rows, key=lambda row: len(row.cells)), {}), sheet.rows
        return
    top = first.index if first else 0
    for row in sheet.rows[:top]:
        account.leave_out(Spot(sheet.name, row.line), problem("not_a_school", value=row.text))
    used = first.columns.values() if first else ()
    later = [
        index
        for index, row in enumerate(sheet.rows[top + 1 :], top + 1)
        if sum(field_of(row.cell(column)) in _WANTED for column in used) > 1
    ]
    for index, rows in sheet.under_headings([top, *later]):
        yield header_at(sheet, index, _WANTED), rows


def _read_rows(
    sheet: Table, header: Header, rows: Sequence[SheetRow], account: Account
) -> Iterator[SchoolLine]:
    columns = dict(header.columns)
    if (named := columns.pop("name", None)) is not None:
        columns.setdefault("school", named)
    # "Név" may be the head teacher's, beside schools under a heading that we do not know.
    has_schools = any(_is_school(row.cell(columns.get("school"))) for row in rows)
    header = settle_columns(
        sheet,
        replace(header, columns=columns),
        rows,
        account,
        fields=_FIELDS,
        looks_needed=_is_school,
        harmless=range(len(header.row.cells)) if has_schools else (),
    )
    require_columns(sheet, header, _FIELDS[:2], account)
    for row in () if account.questions else rows:
        cells = {field: as_text(row.cell(header.columns.get(field))) for field in _FIELDS}
        if not cells["settlement"] and (not cells["school"] or is_total(row)):
            account.leave_out(Spot(sheet.name, row.line), problem("not_a_school", value=row.text))
            continue
        county, om_code, problems = read_school_details(cells["county"], cells["om_code"])
        for field, key in (("school", "name"), ("settlement", "settlement")):
            if not cells[field]:
                problems[key] = problem("cell_missing", column=header.heading(field))
            elif is_error(cells[field]):
                problems[key] = problem("cell_error", value=cells[field])
        if overflow := header.overflow(row, sheet):
            problems["name"] = overflow
        yield SchoolLine(row.line, cells["school"], cells["settlement"], county, om_code, problems)


def _is_school(cell: Cell) -> bool:
    return bool(_SCHOOL_WORD.search(fold(as_text(cell))))


def read_school_details(county: Cell, om_code: Cell) -> tuple[str, str, dict[str, Problem]]:
    """The optional county and OM code; one that cannot be read stays as it was typed."""
    values = {"county": as_text(county), "om_code": as_text(om_code)}
    problems = {}
    for field, read in (("county", read_county), ("om_code", read_om_code)):
        try:
            values[field] = read(values[field]) if values[field].strip("-–") else ""
        except Unreadable as error:
            problems[field] = error.problem
    return values["county"], values["om_code"], problems


def _fit(sheet: Table) -> int:
    header = find_header(sheet, _WANTED)
    if header is None or "settlement" not in header.columns or header.index + 1 == len(sheet.rows):
        return 0
    return len(header.columns)
