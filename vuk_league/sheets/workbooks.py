"""Rows from XLSX, XLS and ODS files, within limits of size, memory and time."""

import io
import pickle
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

from vuk_league.hungarian.problems import unreadable
from vuk_league.hungarian.text import clean
from vuk_league.sheets import workbook_process
from vuk_league.sheets.headings import HEADER_SEARCH_ROWS, fields_of
from vuk_league.sheets.table import Cell, SheetRow, Table, trimmed

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_UNPACKED_PER_BYTE = 20
_BASE_MEMORY, _MEMORY_PER_BYTE = 300_000_000, 40
_BASE_SECONDS, _BYTES_PER_SECOND = 10, 500_000
_MAX_MERGED_ROWS = 1000
_OUT_OF_ROOM = re.compile(b"memory allocation|MemoryError|limit exceeded")

_Range = tuple[tuple[int, int], tuple[int, int]]


def read_workbook(data: bytes, *, max_bytes: int) -> Table:
    """The likeliest sheet, with the other visible ones attached for a reader to choose from."""
    if data.startswith(ZIP):
        _check_archive(data, max_bytes * _UNPACKED_PER_BYTE)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise unreadable("file_protected")
    elif "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise unreadable("file_is_document")
    sheets = [_table(*sheet) for sheet in _open(data, max_bytes)]
    best, *others = sorted(sheets, key=_promise, reverse=True) or [Table([])]
    return replace(best, other_sheets=tuple(others))


def _check_archive(data: bytes, max_unpacked: int) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise unreadable("file_damaged") from error
    names = {member.filename.lower().replace("\\", "/") for member in members}
    if any(member.flag_bits & 1 for member in members) or "encrypted-package" in names:
        raise unreadable("file_protected")
    if "word/document.xml" in names or b"opendocument.text" in data[:200]:
        raise unreadable("file_is_document")
    if "content.xml" not in names and not any(name.startswith("xl/") for name in names):
        raise unreadable("file_not_a_table")
    if sum(member.file_size for member in members) > max_unpacked:
        raise unreadable("workbook_too_large")


def _open(
    data: bytes, max_bytes: int
) -> list[tuple[str, list[tuple[int, list[Cell]]], list[_Range]]]:
    memory, max_cells = _BASE_MEMORY + max_bytes * _MEMORY_PER_BYTE, max_bytes
    try:
        done = subprocess.run(
            [sys.executable, "-P", workbook_process.__file__, str(memory), str(max_cells)],
            input=data,
            capture_output=True,
            timeout=_BASE_SECONDS + max_bytes / _BYTES_PER_SECOND,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise unreadable("workbook_too_large") from error
    if done.returncode == workbook_process.PROTECTED:
        raise unreadable("file_protected")
    if done.returncode == workbook_process.TOO_LARGE or _OUT_OF_ROOM.search(done.stderr):
        raise unreadable("workbook_too_large")
    if done.returncode:
        raise unreadable("file_damaged") from RuntimeError(done.stderr.decode(errors="replace"))
    return list(pickle.loads(done.stdout))


def _table(name: str, raw: list[tuple[int, list[Cell]]], merges: list[_Range]) -> Table:
    rows = [
        SheetRow(line, cells)
        for line, values in raw
        if (cells := trimmed([clean(v) if isinstance(v, str) else v for v in values]))
    ]
    merged: set[tuple[int, int]] = set()
    for (top, column), (bottom, _) in merges:
        # Real merges lie beside filled cells, so they cannot much outnumber the rows.
        if bottom - top <= _MAX_MERGED_ROWS and len(merged) <= 10 * len(rows):
            merged.update((line, column) for line in range(top + 2, bottom + 2))
    return Table(rows, name=clean(name), merged=frozenset(merged))


def _promise(sheet: Table) -> tuple[bool, int, int]:
    headings = (len(fields_of(row.cells)) for row in sheet.rows[:HEADER_SEARCH_ROWS])
    return len(sheet.rows) > 1, max(headings, default=0), len(sheet.rows)
