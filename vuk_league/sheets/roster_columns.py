"""Pupils from rows and columns. Columns that we have no use for are never looked at again."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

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
)
from vuk_league.sheets.roster_entries import (
    RESERVE,
    SCHOOL_WORD,
    Entry,
    Heading,
    Pupil,
    SkippedLine,
)
from vuk_league.sheets.roster_prose import looks_like_name, read_line, read_prose
from vuk_league.sheets.table import Cell, Row, Table

_NAMES = {"name", "player", "family_name", "given_name"}
_GROUPING = ("school", "settlement", "county", "om_code", "team")
_WANTED = {*_NAMES, *_GROUPING, "class_label", "grade", "reserve", "code"}
_DITTO = re.compile(r"""-? ?(?:["”„〃]|''|\|\||//|II) ?-?|u\.? ?a\.?|ugyanaz""")
_YES = {"x", "i", "igen", "1", "igaz", "y", "yes", "true", "tartalek", "reserve"}
_FOOTNOTE = re.compile(r"(?:(?:mind)?osszesen|letszam|(?:grand )?total)\b")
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
    elif columns := _guess_columns(table.rows):
        yield from _read_rows(table, Header(-1, max(table.rows, key=_width), columns))
    else:
        yield from read_prose(table.rows, table.delimiter)


def _width(row: Row) -> int:
    return len(row.cells)


def _fit(sheet: Table) -> int:
    header = _first_header(sheet)
    if header is None:
        return int("class_label" in _guess_columns(sheet.rows))
    if not _NAMES & header.columns.keys() or header.index + 1 == len(sheet.rows):
        return 0
    return 2 if header.columns.keys() & {"class_label", "grade"} else 1


def _first_header(table: Table) -> Header | None:
    found = [i for i, row in enumerate(table.rows[:HEADER_SEARCH_ROWS]) if _is_header(row)]
    named = [i for i in found if fields_of(table.rows[i].cells) & _NAMES]
    return header_at(table, (named or found)[0], _WANTED) if found else None


def _is_header(row: Row) -> bool:
    fields = fields_of(row.cells)
    if len(fields) > 1:
        return bool(fields & _WANTED)
    filled = [as_text(cell) for cell in row.cells if cell != ""]
    # "Név: | Kiss Anna" is a form's line, not a header.
    return "name" in fields and len(filled) > 1 and not filled[0].endswith(":")


def _preamble(rows: Sequence[Row], delimiter: str) -> Iterator[Entry]:
    """Above the header a line may name the school or the class, but a title is no pupil."""
    for row in rows:
        for entry in read_prose([row], delimiter):
            if isinstance(entry, Pupil) and (entry.problems or "class_label" not in entry.values):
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


def _read_row(row: Row, values: dict[str, Cell], header: Header, table: Table) -> Sequence[Entry]:
    filled = [as_text(cell) for cell in row.cells if cell != ""]
    if _FOOTNOTE.match(fold(filled[0])):
        return [SkippedLine(row.line, " ".join(filled))]
    if len(filled) == 1:
        found = read_line(row.line, filled[0])
        if (
            found
            and all(isinstance(entry, Heading) for entry in found)
            and (
                values["name"]
                or ":" in filled[0]
                or not any(values.get(field) for field in _GROUPING)
            )
        ):
            return found
        if ":" in filled[0] or filled[0].startswith(("#", "*")) or header.index < 0:
            return [SkippedLine(row.line, filled[0])] if header.index >= 0 else found
    said = {field: cell for field, cell in values.items() if cell != ""}
    if said.keys() <= set(_GROUPING):
        if said:
            return [Heading(row.line, said)]
        return (
            [SkippedLine(row.line, filled[0])]
            if len(filled) == 1 and not filled[0].rstrip(".").isdigit()
            else []
        )
    overflow = header.overflow(row, table)
    return [Pupil(row.line, values, {"name": overflow} if overflow else {})]


def _guess_columns(rows: Sequence[Row]) -> dict[str, int]:
    """The columns of a grid without headings, by what they hold; none if it is not such a grid."""
    sample = [row for row in rows[:200] if sum(cell != "" for cell in row.cells) > 1]
    if len(sample) * 2 <= len(rows[:200]) or any(":" in str(row.cells[0]) for row in sample):
        return {}
    texts = [
        [as_text(row.cell(column)) for row in sample]
        for column in range(min(max(map(_width, sample)), 50))
    ]

    def mostly(test: Callable[[str], object]) -> list[int]:
        return [
            i for i, cells in enumerate(texts) if sum(map(bool, map(test, cells))) * 2 > len(cells)
        ]

    classes = [i for i in mostly(_is_class) if not _counts_up(texts[i], first=i == 0)]
    schools = [i for i, cells in enumerate(texts) if SCHOOL_WORD.search(cells[0])]
    columns = {"class_label": classes[0]} if classes else {}
    if schools:
        columns["school"] = schools[0]
        if re.match(r"[^\W\d]+$|Budapest", as_text(sample[0].cell(schools[0] + 1))):
            columns["settlement"] = schools[0] + 1
    teams = [i for i, cells in enumerate(texts) if i not in columns.values() and _in_fours(cells)]
    taken = {*columns.values(), *teams[:1]}
    names = [i for i in mostly(looks_like_name) if i not in taken]
    parts = [i for i in mostly(lambda text: looks_like_name(text, min_words=1)) if i not in taken]
    if (
        len(parts) > 1
        and parts[0] not in names
        and parts[1] == parts[0] + 1
        and (parts[1] not in names)
    ):
        columns |= {"family_name": parts[0], "given_name": parts[1]}
    elif names:
        columns["name"] = names[0]
    else:
        return {}
    # Two lists side by side, or names and nothing else: every name is a pupil.
    from_register = mostly(lambda text: re.search("[0-9]{4}", text))
    if (len(classes) > 1 and len(names) > 1) or (
        "name" in columns and not classes and not from_register and len(names) > 1
    ):
        return {}
    if teams:
        columns["team"] = teams[0]
    return columns if classes or from_register or len(columns) > 1 else {}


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
    """Whether a column names teams: each on four rows running, or on the first of them."""
    runs = [(text, len(list(run))) for text, run in groupby(cells)]
    names = Counter(text for text, _ in runs if text and fold(text) != fold(RESERVE))
    if not names or max(names.values()) > 1 or not re.search(r"[^\W\d]", "".join(names)):
        return False
    following = [*runs[1:], ("end", 0)]
    return all(
        length == 4 or (length == 1 and after == "" and blanks >= 3)
        for (text, length), (after, blanks) in zip(runs, following, strict=True)
        if text in names
    )
