"""A table from an uploaded file or pasted text. The content decides, never the file's name."""

import re

from vuk_league.hungarian.problems import unreadable
from vuk_league.sheets.decoding import decode
from vuk_league.sheets.delimited import split_text
from vuk_league.sheets.table import Cell, SheetRow, Table
from vuk_league.sheets.workbooks import OLD_OFFICE, ZIP, read_workbook

__all__ = ["Cell", "SheetRow", "Table", "read_file", "read_text"]

_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|RIFF.{4}WEBP|\x00.{3}ftyp",
    re.DOTALL,
)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|head|meta|table)\b", re.IGNORECASE)


def read_file(data: bytes, *, max_bytes: int = 5_000_000) -> Table:
    # The kind comes before the size: a smaller photo would be no better.
    if _PICTURE.match(data):
        raise unreadable("file_is_picture")
    if data.startswith(b"%PDF"):
        raise unreadable("file_is_pdf")
    if data.startswith(b"{\\rtf"):
        raise unreadable("file_is_document")
    if len(data) > max_bytes:
        raise unreadable("file_too_large", limit=f"{max_bytes / 1_000_000:g}")
    if data.startswith((ZIP, OLD_OFFICE)):
        return _filled(read_workbook(data, max_bytes=max_bytes))
    text = decode(data)
    if _MARKUP.match(text):
        raise unreadable("file_not_a_table")
    return read_text(text)


def read_text(text: str) -> Table:
    return _filled(split_text(text))


def _filled(table: Table) -> Table:
    if not table.rows:
        raise unreadable("file_empty")
    return table
