"""Pupils from rows and columns. Columns that we have no use for are never looked at again."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from vuk_league.hungarian.classes import read_class
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.headings import (
    HEADER_SEARCH_ROWS,
    Header,
    column_missing,
    field_of,
    fields_of,
    header_at,
    is_total,
)
from vuk_league.sheets.roster_entries import (
    RESERVE,
    SCHOOL_WORD,
    Entry,
    Heading,
    RosterEntry,
    SkippedLine,
)
from vuk_league.sheets.roster_lines import read_line
from vuk_league.sheets.roster_names import looks_like_name
from vuk_league.sheets.roster_prose import read_prose
from vuk_league.sheets.table import Cell, SheetRow, Table

_SAMPLE_ROWS, _SAMPLE_COLUMNS = 200, 50
_NAMES = {"name", "player", "family_name", "given_name"}
_GROUPING = ("school", "settlement", "county", "om_code", "team")
_WANTED = {*_NAMES, *_GROUPING, "class_label", "grade", "reserve", "code"}
_DITTO = re.compile(r"""-? ?(?:["”„〃]|''|\|\||//|II) ?-?|u\.? ?a\.?|ugyanaz""")
_YES = {"x", "i", "igen", "1", "igaz", "y", "yes", "true", "tartalek", "reserve"}
_TOWN = re.compile(r"[^\W\d]+$|Budapest")
_DATE_OR_ID = re.compile(r"\b(?:[0-9]{4}|[0-9]{11})\b")
# A pupil's state id is commonly called their "OM azonosító" too.
_PUPIL_ID = re.compile(r"7[0-9]{10}|7[.,][0-9]+E\+10")


def read_entries(table: Table) -> Iterator[Entry]:
    table = table.best_sheet(_fit)
    header = _first_header(table)
    if header:
        if not _NAMES & header.columns.keys():
            raise column_missing("name")
        yield from _preamble(table.rows[: header.index], table.delimiter)
        yield from _read_rows(table, header)
    elif columns := _guess_columns(table):
        yield from _read_rows(table, Header(-1, max(table.rows, key=_width), columns))
    else:
        yield from read_prose(table.rows, table.delimiter)


def _width(row: SheetRow) -> int:
    return len(row.cells)


def _fit(sheet: Table) -> int:
    header = _first_header(sheet)
    if header is None:
        return int("class_label" in _guess_columns(sheet))
    if not _NAMES & header.columns.keys() or header.index + 1 == len(sheet.rows):
        return 0
    return 2 if header.columns.keys() & {"class_label", "grade"} else 1


def _first_header(table: Table) -> Header | None:
    found = [i for i, row in enumerate(table.rows[:HEADER_SEARCH_ROWS]) if _is_header(row)]
    named = [i for i in found if fields_of(table.rows[i].cells) & _NAMES]
    return header_at(table, (named or found)[0], _WANTED) if found else None


def _is_header(row: SheetRow) -> bool:
    fields = fields_of(row.cells)
    if len(fields) > 1:
        return bool(fields & _WANTED)
    filled = [as_text(cell) for cell in row.cells if cell != ""]
    # "Név: | Kiss Anna" is a form's line, not a header.
    return "name" in fields and len(filled) > 1 and not filled[0].endswith(":")


def _preamble(rows: Sequence[SheetRow], delimiter: str) -> Iterator[Entry]:
    """Above the header a line may name the school or the class, but a title is no pupil."""
    for row in rows:
        for entry in read_prose([row], delimiter):
            if isinstance(entry, RosterEntry) and (
                entry.problems or "class_label" not in entry.values
            ):
                yield SkippedLine(row.line, as_text(entry.values["name"]))
            elif (
                isinstance(entry, Heading)
                and "team" in entry.values
                and not re.search("csapat|team", fold(as_text(row.cells[0])))
            ):
                yield SkippedLine(row.line, as_text(entry.values["team"]))
            else:
                yield entry


def _read_rows(table: Table, header: Header) -> Iterator[Entry]:
    above: dict[str, Cell] = {}
    for index in range(header.index + 1, len(table.rows)):
        row = table.rows[index]
        header.refuse_rivals()
        values = {field: row.cell(column) for field, column in header.columns.items()}
        if sum(
            field_of(values[field]) is not None for field in values.keys() & _NAMES
        ) and _is_header(row):
            header = header_at(table, index, _WANTED)
            continue
        for field, cell in values.items():
            # The team has rules of its own for what a merged cell covers.
            merged = field != "team" and (row.line, header.columns[field]) in table.merged
            if field not in _NAMES and (merged or _DITTO.fullmatch(str(cell))):
                values[field] = above.get(field, "")
        above = values
        yield from _read_row(row, _combine(dict(values)), header, table)


def _combine(values: dict[str, Cell]) -> dict[str, Cell]:
    """One name, one class and one team, from the columns that may hold their parts."""
    family, given = (as_text(values.pop(field, "")) for field in ("family_name", "given_name"))
    whole = as_text(values.get("name", "") or values.pop("player", ""))
    if family and given:
        values["name"] = f"{family} {given}"
    elif whole and not (family in whole and given in whole):  # "Név" beside "Keresztnév"
        values["name"] = f"{family} {whole} {given}".strip()
    else:
        values["name"] = whole or family or given
    if "grade" in values:
        grade, label = values.pop("grade"), values.get("class_label", "")
        if label == "":
            values["class_label"] = grade
        elif grade != "" and as_text(label).isalpha() and not _is_class(label):
            values["class_label"] = f"{as_text(grade).rstrip('.')}.{label}"
    if fold(as_text(values.pop("reserve", ""))) in _YES:
        values["team"] = RESERVE
    for field in ("om_code", "code"):
        if _PUPIL_ID.fullmatch(as_text(values.get(field))):
            del values[field]
    return values


def _read_row(
    row: SheetRow, values: dict[str, Cell], header: Header, table: Table
) -> Sequence[Entry]:
    filled = [as_text(cell) for cell in row.cells if cell != ""]
    name = as_text(values["name"])
    if is_total(row) and (name == filled[0] or not looks_like_name(name)):
        return [SkippedLine(row.line, " ".join(filled))]
    said = {field: cell for field, cell in values.items() if cell != ""}
    if len(filled) == 1 and (found := _read_lone_cell(row, said, header)) is not None:
        return found
    if said.keys() <= set(_GROUPING):
        return [Heading(row.line, said)] if said else []
    if "class_label" not in values:
        match read_line(row.line, name):
            case [RosterEntry(values={"class_label": _} as typed, problems=doubts)] if (
                not doubts and not name[-1].isdigit()
            ):
                values |= typed
    overflow = header.overflow(row, table)
    return [RosterEntry(row.line, values, {"name": overflow} if overflow else {})]


def _read_lone_cell(row: SheetRow, said: dict[str, Cell], header: Header) -> list[Entry] | None:
    """A heading or a note between the rows; None if the cell means what its column says."""
    text = as_text(row.cells[-1])
    found = read_line(row.line, text)
    is_note = ":" in text or text.startswith(("#", "*"))
    if header.index < 0:
        return found
    in_own_column = said.keys() & set(_GROUPING) or ("class_label" in said and len(row.cells) > 1)
    if in_own_column and not is_note:
        return None
    if found and all(isinstance(entry, Heading) for entry in found):
        return found
    if is_note or (not said and not text.rstrip(".").isdigit()):
        return [SkippedLine(row.line, text)]
    return None


def _guess_columns(table: Table) -> dict[str, int]:
    """The columns of a grid without headings, by what they hold; none if it is not such a grid."""
    top = table.rows[:_SAMPLE_ROWS]
    sample = [row for row in top if sum(cell != "" for cell in row.cells) > 1]
    if len(sample) * 2 <= len(top) or any(map(_is_not_one_pupil, sample)):
        return {}
    width = min(max(map(_width, sample)), _SAMPLE_COLUMNS)
    texts = [[as_text(row.cell(column)) for row in sample] for column in range(width)]
    columns: dict[str, int] = {}

    def mostly(test: Callable[[str], object]) -> list[int]:
        return [
            column
            for column, cells in enumerate(texts)
            if column not in columns.values() and sum(map(bool, map(test, cells))) * 2 > len(cells)
        ]

    def take(field: str, candidates: Iterable[int]) -> None:
        columns.update((field, column) for column in islice(candidates, 1))

    take("class_label", (i for i in mostly(_is_class) if not _counts_up(texts[i], first=i == 0)))
    take("school", (i for i, cells in enumerate(texts) if SCHOOL_WORD.search(cells[0])))
    if "school" in columns and _TOWN.match(as_text(sample[0].cell(columns["school"] + 1))):
        columns["settlement"] = columns["school"] + 1
    take("team", (i for i in range(width) if i not in columns.values() and _in_fours(texts[i])))
    names = mostly(looks_like_name)
    parts = [i for i in mostly(partial(looks_like_name, min_words=1)) if i not in names]
    first = min(parts + names, default=0)
    varies = len(set(texts[first])) * 2 > len(sample)
    if first in parts and first + 1 in parts + names and (varies or first + 1 in parts):
        return columns | {"family_name": first, "given_name": first + 1}
    if not names:
        return {}
    # Beside birth dates or ids, a second name is the mother's. Elsewhere it is another pupil.
    is_register = bool(mostly(_DATE_OR_ID.search))
    has_columns = columns.keys() - {"class_label"} or (
        columns and len(names) == 1 and table.delimiter not in (",", ";")
    )
    return columns | {"name": names[0]} if is_register or has_columns else {}


def _is_not_one_pupil(row: SheetRow) -> bool:
    """A labelled line, or two lists side by side."""
    labels = [
        cell for cell in row.cells if _is_class(cell) and not as_text(cell).rstrip(".").isdigit()
    ]
    return ":" in str(row.cells[0]) or len(labels) > 1


def _is_class(cell: Cell) -> bool:
    try:
        return not re.search(r"[^\W\d]{2,} [^\W\d]{2}", read_class(cell).label)
    except Unreadable:
        return False


def _counts_up(cells: list[str], *, first: bool) -> bool:
    numbers = [cell.rstrip(".") for cell in cells]
    if not all(re.fullmatch("[0-9]{1,6}", number) for number in numbers):
        return False
    return (first and numbers[0] == "1") or (len(cells) > 2 and len(set(numbers)) == len(cells))


def _in_fours(cells: list[str]) -> bool:
    """Whether a column names teams: each but the last on four rows, or the first of four."""
    runs = [(text, len(list(run))) for text, run in groupby(cells)]
    names = Counter(text for text, _ in runs if text and fold(text) != fold(RESERVE))
    if not names or max(names.values()) > 1 or not re.search(r"[^\W\d]", "".join(names)):
        return False
    following = [*runs[1:], ("", 0)]
    complete = [
        length == 4 or (length == 1 and after == "" and blanks >= 3)
        for (text, length), (after, blanks) in zip(runs, following, strict=True)
        if text in names
    ]
    return complete[0] and all(complete[:-1])
