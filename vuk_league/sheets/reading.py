"""A table from an uploaded file or pasted text. The content decides, never the file's name."""

import re

from vuk_league.hungarian.problems import unreadable
from vuk_league.sheets.decoding import decode
from vuk_league.sheets.delimited import split_text
from vuk_league.sheets.limits import MAX_BYTES, MAX_LINES, Limits
from vuk_league.sheets.table import Cell, SheetRow, Table
from vuk_league.sheets.workbooks import OLD_OFFICE, ZIP, read_workbook

__all__ = ["Cell", "SheetRow", "Table", "read_file", "read_text"]

_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|RIFF.{4}WEBP|\x00.{3}ftyp",
    re.DOTALL,
)
_TAG = re.compile(r"\s*<[a-z!?]", re.IGNORECASE)
# A team may be called <b>Sasok</b>, so a tag at the start is not enough.
_STRUCTURE = re.compile(
    r"<(?:\?xml|!doctype|!--|html|head|meta|style|body|table|tr|td|div|span|p|br|li|h[1-6])[\s/>]",
    re.IGNORECASE,
)
_TABLE_ROW = re.compile(r"<tr\b[^<>]*>\s*<t[dh]\b", re.IGNORECASE)
_SAMPLE = 100_000


def read_file(data: bytes, *, max_bytes: int = MAX_BYTES, max_lines: int = MAX_LINES) -> Table:
    limits = Limits(max_bytes, max_lines)
    # The kind comes before the size: a smaller photo would be no better.
    if _PICTURE.match(data):
        raise unreadable("file_is_picture")
    if data.startswith(b"%PDF"):
        raise unreadable("file_is_pdf")
    if data.startswith(b"{\\rtf"):
        raise unreadable("file_is_document")
    if len(data) > max_bytes:
        raise limits.too_large()
    if data.startswith((ZIP, OLD_OFFICE)):
        return _filled(read_workbook(data, limits))
    _refuse_markup(decode(data[:_SAMPLE]))
    limits.check_text(data)
    return _filled(split_text(decode(data), limits))


def read_text(text: str, *, max_bytes: int = MAX_BYTES, max_lines: int = MAX_LINES) -> Table:
    _refuse_markup(text[:_SAMPLE])
    return _filled(split_text(text, Limits(max_bytes, max_lines)))


def _refuse_markup(start: str) -> None:
    if (_TAG.match(start) and _STRUCTURE.search(start)) or _TABLE_ROW.search(start):
        raise unreadable("file_is_html")


def _filled(table: Table) -> Table:
    if not table.rows:
        raise unreadable("file_empty")
    return table
