"""Dates as Hungarians, foreigners and spreadsheets write them. A doubt is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from vuk_league.hungarian.problems import unreadable
from vuk_league.hungarian.text import as_text, fold

_YEARS = range(1990, 2100)
_EXCEL_EPOCH = date(1899, 12, 30)
_MONTH_NAMES = (
    *("januar january i", "februar february ii", "marcius march iii", "aprilis april iv"),
    *("majus may v", "junius june vi", "julius july vii", "augusztus august viii"),
    *("szeptember september ix", "oktober october x", "november xi", "december xii"),
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (len(name), *range(3, len(name)))
    if length == len(name) or name != "viii"
}
_HUNGARY = ZoneInfo("Europe/Budapest")
_TIME = re.compile(
    r"[t ,]+(?:(?P<early>d[eu])\.? ?)?(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})"
    r"(?::[0-9]{2}(?:[.,][0-9]+)?)? ?(?:(?P<half>[ap]m|d[eu])\.?)? ?"
    r"(?:(?P<zone>z|utc|gmt|[cew]es?t|bst)? ?"
    r"(?:(?P<sign>[+-])(?P<hours>[01]?[0-9])(?::?(?P<minutes>[0-5][0-9]))?)?)$"
)
# Hours ahead of UTC. CET and CEST are Hungary's own, whichever of the two a program prints.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "eet": 2, "eest": 3}
_NOISE = re.compile(
    r"\b(?:hetfo|kedd|szerda|csutortok|pentek|szombat|vasarnap|of)\b"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b"
    r"|(?<=[0-9])(?:\.?-?(?:j?[ae]n|j?[ae]i?)|st|nd|rd|th)(?![a-z])"
)
_SHAPE = re.compile(r"[0-9a-z ./,()'–-]{1,60}")
_PART = re.compile(r"[0-9]+|[a-z]+")


class _Reading(NamedTuple):
    year: int | None
    month: int
    day: int
    day_first: bool | None = None  # None where the order is beyond doubt


def read_date(
    value: object, *, within: tuple[date, date] | None = None, day_first: bool | None = None
) -> date:
    """The date that a cell or a typed text means.

    `within` is the season: it gives a date without a year its year, and settles a doubtful
    one. A full date outside it is returned all the same. `day_first` is the order of day and
    month where the spelling leaves it open.
    """
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = as_text(value)
    if not text:
        raise unreadable("date_missing")
    readings = _readings(text)
    if isinstance(value, float) and re.fullmatch(r"[0-9]+\.[123]", text):
        readings += _readings(text + "0")  # a number cell drops the last digit of 10.20
    if not readings:
        raise unreadable("date_unreadable", value=text)
    readings = [reading for reading in readings if _exists(reading)]
    if not readings:
        raise unreadable("date_impossible", value=text)
    if day_first is None and "." in text:
        # With dots, 10.05 is in the Hungarian order and 05.10.2026 in the European one.
        day_first = readings[0].year is not None
    if day_first is not None:
        readings = [r for r in readings if r.day_first in (day_first, None)] or readings
    if readings[0].year is None and within is None:
        raise unreadable("date_without_year", value=text)
    days = sorted({day for reading in readings for day in _days(reading, within)})
    if within:
        days = [day for day in days if within[0] <= day <= within[1]] or days
    if not days:
        raise unreadable("date_without_year", value=text)
    if len(days) > 1:
        raise unreadable("date_ambiguous", value=text, first=days[0], second=days[1])
    return _in_hungary(days[0], text)


def _in_hungary(day: date, text: str) -> date:
    """The day here, of a time in another zone: 22:30 UTC is past midnight in summer."""
    clock = _TIME.search(fold(text)[:100])
    if not clock or not (clock["sign"] or clock["zone"] in _ZONES):
        return day
    hour = int(clock["hour"])
    if half := clock["half"] or clock["early"]:
        hour = hour % 12 + (12 if half in ("pm", "du") else 0)
    ahead = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    ahead = (-ahead if clock["sign"] == "-" else ahead) + timedelta(
        hours=_ZONES.get(clock["zone"], 0)
    )
    since_midnight = timedelta(hours=hour, minutes=int(clock["minute"])) - ahead
    return (datetime.combine(day, time.min, UTC) + since_midnight).astimezone(_HUNGARY).date()


def infer_day_first(values: Iterable[object]) -> bool | None:
    """The order that a file's dates prove, as 25/10/2026 does; None if none, or both."""
    orders = set()
    for value in values:
        if isinstance(value, str):
            readings = [reading for reading in _readings(value) if _exists(reading)]
            # Hungarian 10.25 says nothing about the order in 05/10/2026.
            if len(readings) == 1 and (readings[0].year or readings[0].day_first or "/" in value):
                orders.add(readings[0].day_first)
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def _readings(text: str) -> list[_Reading]:
    """Every way to take the text, whether or not such a day exists."""
    text = _NOISE.sub("", _TIME.sub("", fold(text)[:100])).strip()
    if not _SHAPE.fullmatch(text):
        return []
    if serial := re.fullmatch(r"([3-6][0-9]{4})(?:[.,][0-9]+)?", text):
        day = _EXCEL_EPOCH + timedelta(days=int(serial[1]))
        return [_Reading(day.year, day.month, day.day)]
    if compact := re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})\.?", text):
        return [_Reading(int(compact[1]), int(compact[2]), int(compact[3]))]
    parts = _PART.findall(text)
    numbers = [part for part in parts if part.isdigit()]
    match [part for part in parts if not part.isdigit()]:
        case []:
            return _numeric_readings(numbers)
        case [name] if name in _MONTHS:
            return _named_month_readings(_MONTHS[name], numbers)
    return []


def _numeric_readings(parts: list[str]) -> list[_Reading]:
    numbers = [int(part) for part in parts]
    match [len(part) for part in parts], numbers:
        case [4, 1 | 2, 1 | 2], [year, month, day]:
            return [_Reading(year, month, day)]
        case [1 | 2, 1 | 2, 4], [a, b, year]:
            return _either_order(year, a, b)
        case [1 | 2, 1 | 2], [a, b]:
            return _either_order(None, a, b)
        case [1 | 2 as first, 1 | 2, 1 | 2 as last], [a, b, c]:
            year_first = [_Reading(2000 + a, b, c)] if first == 2 else []
            return year_first + (_either_order(2000 + c, a, b) if last == 2 else [])
    return []


def _either_order(year: int | None, a: int, b: int) -> list[_Reading]:
    return [_Reading(year, a, b, day_first=False), _Reading(year, b, a, day_first=True)]


def _named_month_readings(month: int, parts: list[str]) -> list[_Reading]:
    match [len(part) for part in parts], [int(part) for part in parts]:
        case [1 | 2], [day]:
            return [_Reading(None, month, day)]
        case ([4, 1 | 2], [year, day]) | ([1 | 2, 4], [day, year]):
            return [_Reading(year, month, day)]
        case [1 | 2, 1 | 2], [a, b]:
            both = (_Reading(2000 + a, month, b), _Reading(2000 + b, month, a))
            return [reading for reading, year in zip(both, parts, strict=True) if len(year) == 2]
    return []


def _exists(reading: _Reading) -> bool:
    year = 2000 if reading.year is None else reading.year  # a leap year
    return year in _YEARS and bool(_days(reading._replace(year=year), None))


def _days(reading: _Reading, within: tuple[date, date] | None) -> list[date]:
    if reading.year is not None:
        with suppress(ValueError):
            return [date(reading.year, reading.month, reading.day)]
    elif within:
        years = range(within[0].year, within[1].year + 1)
        days = [day for year in years for day in _days(reading._replace(year=year), None)]
        return [day for day in days if within[0] <= day <= within[1]]
    return []
