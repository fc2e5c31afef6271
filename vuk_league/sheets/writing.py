"""CSV and XLSX files that Hungarian Excel opens correctly, and in which text stays text."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import xlsxwriter

_MAX_SHEET_ROWS = 1_048_576
_MAX_COLUMN_WIDTH = 60
_MAX_TITLE_LENGTH = 31
# What Excel would run as a formula, or turn into a number, a date, a time or a truth value.
_CONVERTED = re.compile(
    r"\s*[=+@'＝＋＠－-]|(?![1-9][0-9]{0,10}$|[0-9]+\.[a-z]$)\s*[(.,]?[0-9]"
    r"|[^\W\d]{1,10}[ ./-]+[0-9]+\.?$|(?:igaz|hamis|true|false)$",
    re.IGNORECASE,
)
_NEEDS_QUOTES = re.compile(r'[;,"\t\r\n]')
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def write_csv(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte-order mark and semicolons. A `sep=` line would make Excel miss the mark."""
    lines = (";".join(map(_csv_cell, row)) + "\r\n" for part in ([headings], rows) for row in part)
    return "".join(lines).encode("utf-8-sig")


def write_xlsx(
    headings: Sequence[object], rows: Iterable[Sequence[object]], *, title: str
) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet(_sheet_name(title))
        bold = book.add_format({"bold": True, "bottom": 1})
        text = book.add_format({"num_format": "@"})
        day = book.add_format({"num_format": r"yyyy\.mm\.dd\."})
        moment = book.add_format({"num_format": r"yyyy\.mm\.dd\. hh:mm"})
        widths = {}
        for column, heading in enumerate(map(_text, headings)):
            sheet.write_string(0, column, heading, bold)
            widths[column] = len(heading) + 2  # room for the filter's arrow
        line = 0
        for line, row in enumerate(rows, start=1):
            if line == _MAX_SHEET_ROWS:
                raise ValueError("The rows do not fit on a sheet; write CSV instead.")
            for column, value in enumerate(row):
                shown = _text(value)
                if isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                elif isinstance(value, int | float | Decimal | Fraction):
                    sheet.write_number(line, column, float(value))
                elif isinstance(value, date):
                    style = moment if isinstance(value, datetime) else day
                    sheet.write_datetime(line, column, value, style)
                elif shown:
                    sheet.write_string(line, column, shown, text)
                widths[column] = max(widths.get(column, 0), len(shown))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 2, _MAX_COLUMN_WIDTH))
        sheet.freeze_panes(1, 0)
        if headings:
            sheet.autofilter(0, 0, line, len(headings) - 1)
    return output.getvalue()


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "IGAZ" if value else "HAMIS"
        case float() | Fraction():
            return f"{float(value):.15g}".replace(".", ",")
        case Decimal():
            return f"{value:f}".replace(".", ",")
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"
    return _UNSTORABLE.sub("", str(value))


def _csv_cell(value: object) -> str:
    text = _text(value)
    if isinstance(value, int | float | Decimal | Fraction | date):
        return text
    if _CONVERTED.match(text):
        text = "\t" + text  # unlike an apostrophe, a tab does not show in the cell
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _sheet_name(title: str) -> str:
    name = re.sub(r"[\[\]:*?/\\\x00-\x1f]", "-", _text(title))[:_MAX_TITLE_LENGTH]
    return name.strip("' ") or "VUK"
