"""Which column is which in the end: the user's word first, and an account of the rest."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import as_text
from vuk_league.sheets.accounting import LEAVE, Account, Question, SheetColumn, Spot
from vuk_league.sheets.headings import Header, column_missing, field_of
from vuk_league.sheets.table import Cell, SheetRow, Table

_SHOWN_CELLS, _SHOWN_LENGTH = 3, 60


def settle_columns(
    table: Table,
    header: Header,
    rows: Sequence[SheetRow],
    account: Account,
    *,
    fields: Sequence[str],
    looks_needed: Callable[[Cell], object],
    harmless: Collection[int] = (),
) -> Header:
    """The header as the user has corrected it. `rows` lie under it, and `fields` are on offer.

    A filled column that is not used is left out, or asked about if a cell of it `looks_needed`
    and it is not among the `harmless`.
    """
    options = (*fields, LEAVE)
    line = header.row.line if header.index >= 0 else None
    width = max(len(row.cells) for row in (header.row, *rows))
    spots = [Spot(table.name, line, column) for column in range(width)]
    said = {
        column: answer
        for column, spot in enumerate(spots)
        if (answer := account.answers.get(spot.key)) in options
    }
    columns = {field: column for field, column in header.columns.items() if column not in said}
    columns |= {field: column for column, field in said.items() if field != LEAVE}
    field_at = {column: field for field, column in columns.items()}

    for column, spot in enumerate(spots):
        heading = as_text(header.row.cell(column)) if line else ""
        field = field_at.get(column, "")
        filled = (cell for row in rows if (cell := row.cell(column)) != "")
        cells = list(islice(filled, _SHOWN_CELLS))
        if not cells and not field:
            continue
        is_private = not field and field_of(heading) == "private"
        sample = "" if is_private else sample_of(cells)
        account.columns.append(SheetColumn(spot, heading, sample, field, options))
        shown = heading or sample
        if field:
            if column in table.hidden_columns and column not in said:
                account.guess(spot, problem("column_hidden_used", value=shown))
        elif is_private or said.get(column) == LEAVE:
            account.leave_out(spot, problem("column_unused", value=shown))
        elif column in said:
            doubt = problem("column_named_twice", value=shown)
            account.questions.append(Question(spot.key, spot, doubt, options))
        elif column in table.hidden_columns:
            account.leave_out(spot, problem("column_hidden", value=shown))
        elif column in header.rivals and header.rivals[column] not in said.values():
            account.ask(spot, problem("column_repeated", value=shown), options)
        elif (
            column not in harmless
            and (needed := [*islice(filter(looks_needed, _different(column, rows)), 1)])
            and not _is_copy(column, field_at, header, rows)
        ):
            account.ask(spot, problem("column_unclear", value=shown, cell=needed[0]), options)
        else:
            account.leave_out(spot, problem("column_unused", value=shown))
    return replace(header, columns=columns, rivals={})


def sample_of(cells: Sequence[Cell]) -> str:
    return ", ".join(map(as_text, cells[:_SHOWN_CELLS]))[:_SHOWN_LENGTH]


def require_columns(table: Table, header: Header, fields: Iterable[str], account: Account) -> None:
    """A missing column is a question, which the user answers by naming one."""
    spot = Spot(table.name, header.row.line if header.index >= 0 else None)
    account.questions += [
        Question(f"{field}{spot.key}", spot, column_missing(field).problem, ())
        for field in fields
        if field not in header.columns
    ]


def _different(column: int, rows: Sequence[SheetRow]) -> Iterable[Cell]:
    return filter(None, dict.fromkeys(row.cell(column) for row in rows))


def _is_copy(column: int, used: Iterable[int], header: Header, rows: Sequence[SheetRow]) -> bool:
    """On a line or two, only its heading can show that a column is not alike by chance."""
    meaning = field_of(header.row.cell(column))
    return any(
        (len(rows) > 2 or (meaning and meaning == field_of(header.row.cell(other))))
        and all(row.cell(column) == row.cell(other) for row in rows)
        for other in used
    )
