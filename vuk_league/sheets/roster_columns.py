"""Which column of a class list is which, by its heading or else by what it holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from vuk_league.hungarian.classes import read_class
from vuk_league.hungarian.people import has_given_name
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.headings import HEADER_SEARCH_ROWS, Header, field_of, fields_of, header_at
from vuk_league.sheets.table import Cell, SheetRow, Table

NAMES = {"name", "player", "family_name", "given_name"}
GROUPING = ("school", "settlement", "county", "om_code", "team")
FIELDS = ("name", "family_name", "given_name", "class_label", "grade", "reserve", "code", *GROUPING)
SAMPLE_ROWS = 200

_SAMPLE_COLUMNS = 50
_OF_EACH_PUPIL = ("class_label", "grade", "team", "code")
_TOWN = re.compile(r"[^\W\d]+$|Budapest")
_DATE_OR_ID = re.compile(r"\b(?:[0-9]{4}|[0-9]{11})\b|…")
# Against folded headings.
_COUNTER = re.compile(r"[0-9]+\.?|\b(?:elso|masodik|harmadik|negyedik|otodik)\b")
_MEMBER = re.compile(
    r"(?:csapat|pot)?tag|(?:csapat)?kapitany|tartalek|versenyzo|jatekos|tanulo|diak"
)
_FORM_TIME = re.compile("start time|completion time|kezdes idopontja|befejezes idopontja")


class Block(NamedTuple):
    """Rows under one header. Further pupils of a row have fields like `name_2` and `grade_2`."""

    header: Header
    rows: Sequence[SheetRow]

    def cells(self, column: int) -> list[str]:
        return [as_text(row.cell(column)) for row in self.rows[:SAMPLE_ROWS]]


def find_blocks(sheet: Table) -> list[Block]:
    """No blocks mean that the sheet is not in columns."""
    top = [i for i, row in enumerate(sheet.rows[:HEADER_SEARCH_ROWS]) if _is_header(row)]
    if not top:
        return list(_unheaded(sheet))
    named = [i for i in top if fields_of(sheet.rows[i].cells) & NAMES]
    headers = [_header(sheet, (named or top)[0])]
    for index in range(headers[0].index + 1, len(sheet.rows)):
        row, columns = sheet.rows[index], headers[-1].columns
        names = [row.cell(columns[field]) for field in columns.keys() & NAMES]
        if (not any(names) or fields_of(names)) and _is_header(row):
            headers.append(_header(sheet, index))
    ends = [*(header.index for header in headers[1:]), None]
    return [Block(h, sheet.rows[h.index + 1 : end]) for h, end in zip(headers, ends, strict=True)]


def is_class(cell: Cell) -> bool:
    try:
        return not re.search(r"[^\W\d]{2,} [^\W\d]{2}", read_class(cell).label)
    except Unreadable:
        return False


def names_teams(cells: list[str]) -> bool:
    """Most names stand on four rows, in any order, or on the first of four."""
    sizes = Counter(text for text in cells if re.search(r"\w", text) and not said.read_role(text))
    for index, text in enumerate(cells):
        if sizes[text] == 1 and cells[index + 1 : index + 4] == [""] * 3:
            sizes[text] = 4
    if not re.search(r"[^\W\d]", "".join(sizes)) or any(map(said.is_person, sizes)):
        return False
    return max(sizes.values()) <= 5 and 2 * [*sizes.values()].count(4) >= len(sizes)


def _is_header(row: SheetRow) -> bool:
    filled = [as_text(cell) for cell in row.cells if cell != ""]
    fields = fields_of(filled)
    if len(fields) > 1:
        return not fields.isdisjoint((*FIELDS, *NAMES))
    if sum(_field_of_member(text) == "name" for text in filled) > 2:
        return True
    # "Név: | Kiss Anna" is a form's line, not a header.
    return "name" in fields and len(filled) > 1 and not filled[0].endswith(":")


def _header(sheet: Table, index: int) -> Header:
    header = header_at(sheet, index, {*FIELDS, *NAMES})
    block = Block(header, sheet.rows[index + 1 : index + SAMPLE_ROWS])
    headings = [fold(as_text(cell)) for cell in header.row.cells]
    found: dict[str | None, list[int]] = {}
    for column, heading in enumerate(headings):
        field = _field_of_member(heading)
        if field == "reserve" and any(map(said.is_person, block.cells(column))):
            field = "name"
            header.columns.pop("reserve", None)
        found.setdefault(field, []).append(column)
    names = found.get("name", [])
    if names[1:] and names[0] and _FORM_TIME.search(" ".join(headings[: names[0]])):
        # Microsoft Forms has a column of its own for whoever filled it in.
        header.columns["name"] = (names := names[1:])[0]
    elif any(re.search(r"1|\belso", headings[column]) for column in names):
        names = [column for column in names if headings[column] not in ("nev", "name")]
    own = {field: found[field] for field in _OF_EACH_PUPIL if len(found.get(field, ())) > 1}
    if len(names) < (2 if own.keys() & {"class_label", "grade"} else 3):
        return header
    columns = {f: c for f, c in header.columns.items() if f not in own and c not in names}
    for number, (column, end) in enumerate(zip(names, [*names[1:], len(headings)], strict=True)):
        suffix = f"_{number + 1}" if number else ""
        columns[f"name{suffix}"] = column
        for field, theirs in own.items():
            beside = [other for other in theirs if column < other < end]
            for other in [theirs[number]] if len(theirs) == len(names) else beside[:1]:
                columns[field + suffix] = other
    return replace(header, columns=columns)


def _field_of_member(heading: str) -> str | None:
    """As `field_of`, but also for `2. csapattag neve`, `Póttag osztálya` and `Name2`."""
    bare = _COUNTER.sub("", folded := fold(heading)).strip(" -–:")
    if said.ADULT.search(folded):
        return None
    if not (field := field_of(bare)) and (member := _MEMBER.match(bare)):
        field = field_of(bare[member.end() :].strip() or "név")
    return "name" if field == "player" else field


def _unheaded(sheet: Table) -> Iterator[Block]:
    """A grid without known headings. Its first row may still hold unknown ones."""
    top = sheet.rows[:SAMPLE_ROWS]
    index = next((i for i, row in enumerate(top) if len(row.cells) > 1), None)
    if index is None:
        return
    first, *below = top[index:]
    texts = [as_text(cell) for cell in first.cells]
    is_wordy = not any(re.search("[0-9]", t) or has_given_name(t) for t in texts)
    columns = _guess_columns(below, sheet.delimiter) if is_wordy else {}
    if (heading := first.cell(columns.get("class_label"))) and not is_class(heading):
        yield Block(Header(index, first, columns), sheet.rows[index + 1 :])
    elif columns := _guess_columns(top, sheet.delimiter):
        widest = max(sheet.rows, key=lambda row: len(row.cells))
        yield Block(Header(-1, widest, columns), sheet.rows)


def _guess_columns(top: Sequence[SheetRow], delimiter: str) -> dict[str, int]:
    sample = [row for row in top if sum(cell != "" for cell in row.cells) > 1]
    if len(sample) * 2 <= len(top) or any(map(_is_not_one_pupil, sample)):
        return {}
    width = min(max(len(row.cells) for row in sample), _SAMPLE_COLUMNS)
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

    take("class_label", (i for i in mostly(is_class) if not _counts_up(texts[i], first=i == 0)))
    take("school", (i for i, cells in enumerate(texts) if said.SCHOOL_WORD.search(cells[0])))
    if "school" in columns and _TOWN.match(as_text(sample[0].cell(columns["school"] + 1))):
        columns["settlement"] = columns["school"] + 1
    is_register = bool(mostly(_DATE_OR_ID.search))
    free = [i for i in range(width) if i not in columns.values()]
    take("team", (i for i in free if names_teams(texts[i]) and not _is_family(texts[i : i + 2])))
    names = mostly(said.looks_like_name)
    parts = [i for i in mostly(partial(said.looks_like_name, min_words=1)) if i not in names]
    first = min(parts + names, default=0)
    varies = len(set(texts[first])) * 2 > len(sample)
    if first in parts and first + 1 in parts + names and (varies or first + 1 in parts):
        is_reversed = {first, first + 1} & {*mostly(has_given_name)} == {first} and sample[2:]
        family, given = (first + 1, first) if is_reversed else (first, first + 1)
        return columns | {"family_name": family, "given_name": given}
    # Beside birth dates or ids, a second name is the mother's. Elsewhere it is another pupil.
    has_columns = columns.keys() - {"class_label"} or (
        columns and len(names) == 1 and delimiter not in (",", ";")
    )
    return columns | {"name": names[0]} if names and (is_register or has_columns) else {}


def _is_family(pair: list[list[str]]) -> bool:
    """Four siblings' family name, beside their given names."""
    return len(pair) > 1 and all(" " not in c and has_given_name(c) for c in pair[1])


def _is_not_one_pupil(row: SheetRow) -> bool:
    """A labelled line, or two lists side by side."""
    labels = [c for c in row.cells if is_class(c) and not as_text(c).rstrip(".").isdigit()]
    return ":" in str(row.cells[0]) or len(labels) > 1


def _counts_up(cells: list[str], *, first: bool) -> bool:
    numbers = [cell.rstrip(".") for cell in cells]
    if not all(re.fullmatch("[0-9]{1,6}", number) for number in numbers):
        return False
    return (first and numbers[0] == "1") or (len(cells) > 2 and len(set(numbers)) == len(cells))
