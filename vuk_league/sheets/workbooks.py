"""Rows from XLSX, XLS and ODS files, within limits of size, memory and time."""

import io
import pickle
import re
import subprocess
import sys
import zipfile
import zlib
from dataclasses import replace
from typing import Any

from vuk_league.hungarian.problems import unreadable
from vuk_league.hungarian.text import clean
from vuk_league.sheets import workbook_process
from vuk_league.sheets.headings import HEADER_SEARCH_ROWS, fields_of
from vuk_league.sheets.limits import MAX_COLUMNS, Limits
from vuk_league.sheets.table import Cell, SheetRow, Table, trimmed

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_UNPACKED_PER_BYTE = 20
_BASE_MEMORY, _MEMORY_PER_BYTE = 300_000_000, 40
_BASE_SECONDS, _BYTES_PER_SECOND = 10, 500_000
_MAX_MERGED_ROWS = 1000
_OUT_OF_ROOM = re.compile(b"memory allocation|MemoryError|limit exceeded")


def read_workbook(data: bytes, limits: Limits) -> Table:
    """The likeliest sheet, with the other visible ones attached for a reader to choose from."""
    if data.startswith(ZIP):
        _check_archive(data, limits.max_bytes * _UNPACKED_PER_BYTE)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise unreadable("file_protected")
    elif "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise unreadable("file_is_document")
    visible, hidden = _open(data, limits)
    sheets = [_table(position, **sheet) for position, sheet in enumerate(visible)]
    filled = [sheet for sheet in sheets if sheet.rows or sheet.hidden_rows]
    best, *others = sorted(filled, key=_promise, reverse=True) or [Table([])]
    return replace(
        best,
        other_sheets=tuple(others),
        hidden_sheets=tuple(map(clean, hidden)),
        may_hide_more=data.startswith(OLD_OFFICE),
    )


def _check_archive(data: bytes, max_unpacked: int) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            is_locked = any(member.flag_bits & 1 for member in members) or _is_locked_ods(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise unreadable("file_damaged") from error
    names = {member.filename.lower().replace("\\", "/") for member in members}
    if is_locked or "encrypted-package" in names:
        raise unreadable("file_protected")
    if "word/document.xml" in names or b"opendocument.text" in data[:200]:
        raise unreadable("file_is_document")
    if "content.xml" not in names and not any(name.startswith("xl/") for name in names):
        raise unreadable("file_not_a_table")
    if sum(member.file_size for member in members) > max_unpacked:
        raise unreadable("workbook_too_large")


def _is_locked_ods(archive: zipfile.ZipFile) -> bool:
    if "META-INF/manifest.xml" not in archive.namelist():
        return False
    with archive.open("META-INF/manifest.xml") as manifest:
        return b"encryption-data" in manifest.read(100_000)


def _open(data: bytes, limits: Limits) -> tuple[list[dict[str, Any]], list[str]]:
    bounds = workbook_process.Bounds(
        memory=_BASE_MEMORY + limits.max_bytes * _MEMORY_PER_BYTE,
        area=limits.max_bytes,
        columns=MAX_COLUMNS,
        cells=limits.max_cells,
        lines=limits.max_lines + 1,
        raw_lines=limits.max_raw_lines,
    )
    try:
        done = subprocess.run(
            [sys.executable, "-P", workbook_process.__file__, *map(str, bounds)],
            input=data,
            capture_output=True,
            timeout=_BASE_SECONDS + limits.max_bytes / _BYTES_PER_SECOND,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise unreadable("workbook_too_large") from error
    refusals = {
        workbook_process.PROTECTED: unreadable("file_protected"),
        workbook_process.TOO_LARGE: unreadable("workbook_too_large"),
        workbook_process.TOO_MANY_COLUMNS: limits.too_many_columns(),
        workbook_process.TOO_MANY_CELLS: limits.too_many_cells(),
        workbook_process.TOO_MANY_LINES: limits.too_many_lines(),
    }
    if done.returncode in refusals:
        raise refusals[done.returncode]
    if _OUT_OF_ROOM.search(done.stderr):
        raise unreadable("workbook_too_large")
    if done.returncode:
        raise unreadable("file_damaged") from RuntimeError(done.stderr.decode(errors="replace"))
    visible, hidden = pickle.loads(done.stdout)
    return visible, hidden


def _table(
    position: int,
    *,
    name: str,
    filled: dict[int, list[Cell]],
    merges: list[workbook_process.Merge],
    hidden_rows: set[int],
    hidden_columns: set[int],
) -> Table:
    rows = [
        SheetRow(index + 1, cells)
        for index, values in sorted(filled.items())
        if (cells := trimmed([clean(v) if isinstance(v, str) else v for v in values]))
    ]
    merged: set[tuple[int, int]] = set()
    for (top, column), (bottom, _) in merges:
        # Real merges lie beside filled cells, so they cannot much outnumber the rows.
        if bottom - top <= _MAX_MERGED_ROWS and len(merged) <= 10 * len(rows):
            merged.update((line, column) for line in range(top + 2, bottom + 2))
    return Table(
        [row for row in rows if row.line - 1 not in hidden_rows],
        name=clean(name),
        merged=frozenset(merge for merge in merged if merge[1] < MAX_COLUMNS),
        position=position,
        hidden_rows=[row for row in rows if row.line - 1 in hidden_rows],
        hidden_columns=frozenset(hidden_columns),
    )


def _promise(sheet: Table) -> tuple[bool, int, int]:
    headings = (len(fields_of(row.cells)) for row in sheet.rows[:HEADER_SEARCH_ROWS])
    return len(sheet.rows) > 1, max(headings, default=0), len(sheet.rows)
