"""Rows from text: CSV with any usual separator, pasted cells, or plain lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from vuk_league.hungarian.text import clean
from vuk_league.sheets.headings import HEADER_SEARCH_ROWS, fields_of
from vuk_league.sheets.limits import MAX_COLUMNS, Limits
from vuk_league.sheets.table import SheetRow, Table, trimmed

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[;,\t ]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'"[^"]*"')
# How other programs keep a cell as text: ="027123" and '=1+1.
_GUARDED = re.compile(r"""="([^"]*)"|'([=+@-].*)""")


class _Cleaned(dict[str, str]):
    """Cleans each different cell once, and lets equal cells share their memory."""

    def __missing__(self, raw: str) -> str:
        guarded = _GUARDED.fullmatch(raw)
        text = self[raw] = clean(guarded[1] or guarded[2] or "" if guarded else raw)
        return text


def split_text(text: str, limits: Limits) -> Table:
    text = text.removeprefix("\ufeff")
    for ending in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    limits.check_text(text)
    if (declared := _DECLARED.match(text)) and declared[1] != '"':
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _find_delimiter(text)
    text = text.rstrip(f" \n{delimiter}")
    numbered = enumerate(_lines(text), 1)
    if not delimiter:
        return Table(_rows(((n, [_unquoted(line)]) for n, line in numbered), limits))
    try:
        return Table(_rows(_records(text, delimiter), limits), delimiter)
    except csv.Error:
        records = ((n, _split_line(line, delimiter)) for n, line in numbered)
        return Table(_rows(records, limits), delimiter)


def _find_delimiter(text: str) -> str:
    """The one that reveals a row of headings, else one that splits most lines alike."""
    sample = [line for line in text[:100_000].split("\n") if line.strip()][:HEADER_SEARCH_ROWS]
    headings = {
        delimiter: max((len(fields_of(_split_line(line, delimiter))) for line in sample), default=0)
        for delimiter in _DELIMITERS
    }
    best = max(_DELIMITERS, key=headings.__getitem__)
    if headings[best] >= 2:
        return best
    bare = [_QUOTED.sub("", line) for line in sample]
    if any("\t" in line.strip() for line in bare):
        return "\t"
    for delimiter in _DELIMITERS:
        for count, lines in Counter(line.count(delimiter) for line in bare).most_common(1):
            if count and lines >= 0.8 * len(bare) and (lines > 1 or delimiter != ","):
                return delimiter
    # A short table under a title, with headings that we do not know.
    for line, below in zip(sample, bare[1:], strict=False):
        if line.count(";") == below.count(";") > 0 and _is_like_headings(_split_line(line, ";")):
            return ";"
        cells = _split_line(line, ",")
        if 2 < len(cells) <= below.count(",") + 1 and fields_of(cells) and _is_like_headings(cells):
            return ","
    # Or a longer one, with numbered headings, whose titles and footers outnumber its rows.
    runs = groupby(line.count(";") for line in bare)
    has_grid = any(count > 1 and len([*lines]) > 2 for count, lines in runs)
    return ";" if has_grid and headings[";"] else ""


def _is_like_headings(cells: list[str]) -> bool:
    is_short = all(len(cell.split()) <= 2 and not re.search("[:,0-9]", cell) for cell in cells)
    return is_short and (bool(fields_of(cells)) or any(cell.islower() for cell in cells))


def _lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        yield text[start:end]
        start = end


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        if reader.line_num > line and any(
            "\n" in cell and cell.count(delimiter) >= max(len(cells) - 1, 1) for cell in cells
        ):
            raise csv.Error("two stray quotes have swallowed the lines between them")
        yield line, cells
        line = reader.line_num + 1


def _split_line(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [_unquoted(cell) for cell in line.split(delimiter)]


def _unquoted(cell: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*+)"\n?', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _rows(records: Iterable[tuple[int, list[str]]], limits: Limits) -> list[SheetRow]:
    cleaned = _Cleaned().__getitem__
    rows: list[SheetRow] = []
    room = limits.max_cells
    for line, raw in records:
        if len(raw) > MAX_COLUMNS:
            if "".join(raw[MAX_COLUMNS:]).strip():
                raise limits.too_many_columns()
            del raw[MAX_COLUMNS:]
        if cells := trimmed(list(map(cleaned, raw))):
            room -= len(cells) - cells.count("")
            if room < 0:
                raise limits.too_many_cells()
            if len(rows) > limits.max_lines:
                raise limits.too_many_lines()
            rows.append(SheetRow(line, cells))
    return rows
