"""Whole numbers from cells and fields: land, codes and row numbers."""

import re

from vuk_league.hungarian.problems import unreadable
from vuk_league.hungarian.text import as_text, fold

MAX_LAND = 999
MAX_ROW_NUMBER = 999

_LAND = re.compile(
    r"(?P<sign>[-+−–]?) ?(?P<whole>[0-9]{1,12})(?:[.,](?P<fraction>[0-9]*))?"
    r" ?(?:km ?\^?[2²]?|nkm|negyzetkilometer)?\.?"
)
# A number format may group a code's digits in threes, or give it decimals.
_CODE = re.compile(r"#?([0-9]{1,3}(?:[.,'][0-9]{3})+|[0-9]+(?:[ -][0-9]+)*)(?:[.,]0{0,2})?")
_MAX_CODE_DIGITS = 9
_OM_CODE = re.compile(r"(?:om[ :.-]*)?([0-9]{2,3})[ .,]?([0-9]{3})(?:[.,]0+| ?[/-] ?[0-9]{1,3})?")


def read_land(value: object) -> int:
    text = _figure(value)
    if not text:
        raise unreadable("land_missing")
    match = _LAND.fullmatch(text)
    # 1.000 is a thousand to some and one to others.
    if not match or match["fraction"] == "000":
        raise unreadable("land_unreadable", value=value)
    if (match["fraction"] or "").strip("0"):
        raise unreadable("land_not_whole", value=value)
    land = int(match["whole"])
    if land > MAX_LAND or (land and match["sign"] not in ("", "+")):
        raise unreadable("land_out_of_range", value=as_text(value), limit=MAX_LAND)
    return land


def read_code(value: object) -> int:
    """The digits of a player code or a booklet's serial. The check digit is not checked."""
    text = _figure(value)
    if not text:
        raise unreadable("code_missing")
    match = _CODE.fullmatch(text)
    digits = re.sub("[^0-9]", "", match[1]) if match else ""
    if not 0 < len(digits) <= _MAX_CODE_DIGITS:
        raise unreadable("code_unreadable", value=value)
    return int(digits)


def read_row_number(value: object) -> int:
    match = re.fullmatch(r"#?([0-9]{1,9})(?:[.,]0{0,2})?", _figure(value))
    if not match or not 1 <= int(match[1]) <= MAX_ROW_NUMBER:
        raise unreadable("row_number_unreadable", value=value, limit=MAX_ROW_NUMBER)
    return int(match[1])


def read_om_code(value: object) -> str:
    """A school's six-digit id, with the zero that spreadsheets drop and without a site number."""
    match = _OM_CODE.fullmatch(_figure(value))
    if not match:
        raise unreadable("om_code_unreadable", value=value)
    return (match[1] + match[2]).zfill(6)


def _figure(value: object) -> str:
    """Without the marks that keep a number as text in a spreadsheet: '027123, ="027123"."""
    text = fold(as_text(value))
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text.removeprefix("'")
