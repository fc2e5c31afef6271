"""A register of schools: the state's KIR export, or any list of names and settlements."""

from dataclasses import dataclass

from vuk_league.hungarian.counties import read_county
from vuk_league.hungarian.figures import read_om_code
from vuk_league.hungarian.problems import Problem, Unreadable, problem
from vuk_league.hungarian.text import as_text
from vuk_league.sheets.headings import column_missing, fields_of, find_header, is_total
from vuk_league.sheets.table import Cell, Table

_WANTED = ("school", "name", "settlement", "county", "om_code")


@dataclass(frozen=True, slots=True)
class SchoolLine:
    line: int
    name: str
    settlement: str
    county: str
    om_code: str
    problems: dict[str, Problem]


def read_schools(table: Table) -> list[SchoolLine]:
    """One line for each row, so a school with several sites comes several times."""
    table = table.best_sheet(_fit)
    header = find_header(table, _WANTED)
    if header is None or not header.columns.keys() & {"school", "name"}:
        raise column_missing("school")
    if "settlement" not in header.columns:
        raise column_missing("settlement")
    header.refuse_rivals()
    columns = header.columns
    columns["name"] = columns.get("school", columns.get("name", 0))
    lines = []
    for row in table.rows[header.index + 1 :]:
        cells = {field: as_text(row.cell(column)) for field, column in columns.items()}
        is_school = cells["settlement"] or (cells["name"] and not is_total(row))
        if not is_school or len(fields_of(cells.values())) > 1:
            continue
        county, om_code, problems = read_school_details(
            cells.get("county", ""), cells.get("om_code", "")
        )
        for field in ("name", "settlement"):
            if not cells[field]:
                problems[field] = problem("cell_missing", column=header.heading(field))
        if overflow := header.overflow(row, table):
            problems["name"] = overflow
        lines.append(
            SchoolLine(row.line, cells["name"], cells["settlement"], county, om_code, problems)
        )
    return lines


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
