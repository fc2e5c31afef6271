"""The search boxes of signed-in pages: every word must be found, in any order and any column."""

import re
from collections.abc import Callable

from django.db.models import Q

from vuk_league.hungarian.text import fold

MAX_TERMS = 30
_MAX_DIGITS = 9
_CLASS = re.compile(r"\b(\d{1,2})(?:[./] ?)?([a-z])(?![\w.])")
_SPACED_CODE = re.compile(r"\b(\d{3,4}) (\d{3})\b")
_TERM = re.compile(r"\d+\.[a-z]\b|[^\W_]+")


def terms(text: str) -> list[str]:
    """Without accents. A class (5.a), a code (572 431) and a text of signs alone are one each."""
    folded = _SPACED_CODE.sub(r"\1\2", _CLASS.sub(r"\1.\2", fold(text)))
    return (_TERM.findall(folded) or folded.split())[:MAX_TERMS]


def is_number(term: str) -> bool:
    return term.isascii() and term.isdecimal() and len(term) <= _MAX_DIGITS


def class_pattern(term: str) -> str:
    """A regular expression for the term with anything, or nothing, in the place of its dot."""
    return "[^a-z0-9]*".join(map(re.escape, term.split(".")))


def matching(
    text: str,
    *columns: str,
    numbers: tuple[str, ...] = (),
    also: Callable[[str], Q] = lambda term: Q(),
) -> Q:
    """A term is part of a folded column, or all of one of the `numbers`, or `also` finds it."""
    condition = Q()
    for term in terms(text):
        places = [(f"{column}__contains", term) for column in columns]
        if "." in term:  # a team may be named for its class, in any spelling
            places += [(f"{column}__regex", class_pattern(term)) for column in columns]
        if is_number(term):
            places += [(column, term) for column in numbers]
        condition &= Q(*places, _connector=Q.OR) | also(term)
    return condition


def school_columns(path: str) -> tuple[str, str]:
    """The name and the town of the school that `path` leads to."""
    return f"{path}__folded", f"{path}__settlement_key"
