"""Cards from a workbook: which sheets hold them, and what each column is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vuk_league import engine
from vuk_league.engine import CardSheet
from vuk_league.engine.card_columns import HEADINGS, is_header, is_number, role_of
from vuk_league.hungarian.problems import Problem, problem
from vuk_league.hungarian.text import as_text
from vuk_league.sheets.accounting import LEAVE, READ, Account, Question, SheetColumn, Spot
from vuk_league.sheets.columns import sample_of
from vuk_league.sheets.headings import column_missing, is_total
from vuk_league.sheets.table import SheetRow, Table

_LEFT_OUT = ("remark", "price")
_OFFERED = (
    *("name", "number", "cost", "km2", "strength", "sight", "hearing", "smell", "venom", "builds"),
    "phrases",
)
_ROLES = {f"card_{role}": role for role in _OFFERED} | {LEAVE: "remark"}
_OPTIONS = tuple(_ROLES)


class CardTable(NamedTuple):
    """A sheet, and what the engine has read from it."""

    table: Table
    read: CardSheet


def read_card_tables(workbook: Table, account: Account) -> list[CardTable]:
    sheets = [_split(sheet.unmerged()) for sheet in workbook.sheets(account) if sheet.rows]
    likely = [sheet for sheet in sheets if _header_places(sheet)]
    likely = [sheet for sheet in likely if _names_a_fact(sheet)] or likely
    likely = likely or [sheet for sheet in sheets if sheet.name == workbook.name]

    def is_read(sheet: Table) -> bool:
        if sheet not in likely:
            return account.offer(Spot(sheet.name), problem("sheet_without_cards"))
        doubt = problem("sheet_with_cards", count=len(likely))
        return len(likely) == 1 or account.ask(Spot(sheet.name), doubt, (READ, LEAVE)) == READ

    return [
        CardTable(sheet, engine.read_cards(_settled_rows(sheet, account)))
        for sheet in filter(is_read, sheets)
    ]


def _split(sheet: Table) -> Table:
    """Typed by hand, rows end where the card does, and are too ragged to show their separator."""
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    cells = ((row.line, map(str.strip, row.text.split(";"))) for row in sheet.rows)
    return replace(sheet, rows=[SheetRow(line, tuple(texts)) for line, texts in cells])


def _texts(row: SheetRow) -> list[str]:
    return list(map(as_text, row.cells))


def _header_places(sheet: Table) -> list[int]:
    places: list[int] = []
    for index, row in enumerate(sheet.rows):
        if is_header(_texts(row), after=_texts(sheet.rows[places[-1]]) if places else None):
            places.append(index)
    return places


def _names_a_fact(sheet: Table) -> bool:
    """A list of people has names and numbers too."""
    headings = _texts(sheet.rows[_header_places(sheet)[0]])
    return any(role_of(text) not in (None, "name", "number", "remark") for text in headings)


def _settled_rows(sheet: Table, account: Account) -> Iterator[tuple[int, list[str]]]:
    """The rows for the engine, under headings that it knows."""
    widest = (index for index, row in enumerate(sheet.rows) if len(row.cells) > 1)
    starts = _header_places(sheet) or [next(widest, 0)]
    for row in sheet.rows[: starts[0]]:
        account.leave_out(Spot(sheet.name, row.line), problem("not_a_card", value=row.text))
    for start, rows in sheet.under_headings(starts):
        header = sheet.rows[start]
        if not _header_places(replace(sheet, rows=[header])) and any(map(is_number, header.cells)):
            header, rows = SheetRow(0, ()), [header, *rows]  # a card, and not unknown headings
        if rows and is_total(total := rows[-1]):
            account.leave_out(Spot(sheet.name, total.line), problem("not_a_card", value=total.text))
            rows = rows[:-1]
        roles = _settle_columns(sheet, header, rows, account)
        # The last heading tells the engine that these are new ones, even over names alone.
        yield header.line, [HEADINGS.get(role, role) for role in (*roles, "remark")]
        yield from ((row.line, _texts(row)) for row in rows)


def _settle_columns(
    sheet: Table, header: SheetRow, rows: Sequence[SheetRow], account: Account
) -> list[str]:
    """The role of each column. One that is in doubt is not read."""
    width = max(len(row.cells) for row in (header, *rows))
    spots = [Spot(sheet.name, header.line or None, column) for column in range(width)]
    said = [_ROLES.get(account.answers.get(spot.key, "")) for spot in spots]
    written = [role_of(as_text(header.cell(column))) for column in range(width)]
    taken = set(said) - {None, "phrases"}
    roles = [
        answer or ("remark" if role in taken else role)
        for answer, role in zip(said, written, strict=True)
    ]
    settled = []
    for column, (spot, role) in enumerate(zip(spots, roles, strict=True)):
        heading = as_text(header.cell(column))
        cells = [text for row in rows if (text := as_text(row.cell(column)))]
        shown = heading or sample_of(cells)
        if cells and (doubt := _doubt(role, roles, column, shown, cells)):
            account.questions.append(Question(spot.key, spot, doubt, _OPTIONS))
            role = "remark"
        elif cells and role in _LEFT_OUT:
            account.leave_out(spot, problem("column_unused", value=shown))
        elif cells and column in sheet.hidden_columns:
            account.guess(spot, problem("column_hidden_used", value=shown))
        settled.append(role or "phrases")
        if cells:
            field = "" if role in _LEFT_OUT else f"card_{role if role in _OFFERED else 'phrases'}"
            account.columns.append(SheetColumn(spot, heading, sample_of(cells), field, _OPTIONS))
    if "name" not in settled:
        spot = Spot(sheet.name, header.line or None)
        account.questions.append(
            Question(f"name{spot.key}", spot, column_missing("name").problem, ())
        )
    return settled


def _doubt(
    role: str | None, roles: list[str | None], column: int, shown: str, cells: list[str]
) -> Problem | None:
    if role == "name" and "name" in roles[:column]:
        return problem("column_repeated", value=shown)
    if role == "price" and not {"cost", "km2", "towers"} & set(roles) and is_number(cells[0]):
        return problem("price_or_cost", value=shown)
    if role is None and (any(map(is_number, cells)) or not any(map(_is_phrases, cells))):
        return problem("column_unclear", value=shown, cell=next(filter(is_number, cells), cells[0]))
    return None


def _is_phrases(cell: str) -> bool:
    try:
        engine.read_card("?", "" if cell in ("-", "–") else cell)
    except engine.Refusal:
        return False
    return True
