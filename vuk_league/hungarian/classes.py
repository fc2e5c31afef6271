"""Class labels (`5.a`, `V.b`, `ötödikes`, `2/9.B`) and the grades that they mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import lru_cache

from vuk_league.hungarian.problems import Unreadable, unreadable
from vuk_league.hungarian.text import as_text, fold, words

MAX_LABEL_LENGTH = 20
MAX_GRADE = 14
_FIRST_SECONDARY_GRADE = 9

_ROMANS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv")
_ORDINALS = (
    *("nulladik", "elso", "masodik", "harmadik", "negyedik", "otodik", "hatodik", "hetedik"),
    *("nyolcadik", "kilencedik", "tizedik", "tizenegyedik", "tizenkettedik", "tizenharmadik"),
    "tizennegyedik",
)
_LABEL = re.compile(
    r"(?:(?:grade|year|class|osztaly|evfolyam)[ :.]*)?"
    r"(?:(?:(?P<course_year>[0-9]{1,2})\.? ?/ ?)?(?P<arabic>[0-9]{1,2})"
    r"(?:-?(?:[aeo]?dik(?:[eo]s)?|st|nd|rd|th)\b|-[aeo]s\b)?"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)})(?:[eo]?s\b)?"
    rf"|(?P<roman>{'|'.join(reversed(_ROMANS))})(?=[a-h]?\b))"
    r"(?P<rest>(?:[ ./,_()'\"„”–-]*[a-z][a-z ./,_()'\"„”–-]*(?:(?<=[a-z/])[0-9])?)|[ .]*)"
)
_ZERO_DECIMALS = re.compile(r"^([0-9]{1,2})[.,]0+$")
_FILLERS = re.compile(r"o|osz|oszt|osztaly(?:os|a|ba|bol)?|evf|evfolyam(?:os)?|grade|class|tanulo")
# After a year of language or talent preparation comes the ninth grade itself.
_PREPARATORY = re.compile(r"ny|kny|nyek|n|ajtp|ajkp")
_MONTH = "(?:jan|feb|mar|apr|ma[jy]|jun|jul|aug|sze|sep|o[kc]t|nov|dec)[a-z]{0,7}"
_DATE_OR_TIME = re.compile(
    rf"[0-9]{{1,4}}[ ./-]+(?:jan|febr?|marc?|apr|ma[jy]|ju[nl]|aug|sze?pt|sep|o[kc]t|nov|dec)\b.*"
    rf"|{_MONTH}[ ./-]+[0-9]+\.?|[0-9]{{1,4}}([./-]) ?[0-9]{{1,2}}\1 ?[0-9]{{1,4}}\b.*"
    r"|[0-9]{1,2}:[0-9]{2}.*|0[.,][0-9]{2,}|[34][0-9]{4}"
)


@dataclass(frozen=True, slots=True)
class SchoolClass:
    label: str
    grade: int


def read_class(value: object) -> SchoolClass:
    if isinstance(value, date | time | timedelta):
        raise unreadable("class_is_date", value=value)
    return _read(_ZERO_DECIMALS.sub(r"\1", as_text(value)))


def class_key(label: str) -> str:
    """Equal for two spellings of one class: `5.a`, `5/A` and `V. a osztály`."""
    match = _LABEL.fullmatch(fold(label))
    if not match:
        return "".join(words(label))
    return f"{_number(match)}{''.join(_section(match))}"


def one_spelling(labels: Iterable[str]) -> dict[str, str]:
    """How to write each label, so that `5.a`, `5/A` and `V.a` of one list are all `5.a`."""
    by_class: dict[str, list[str]] = {}
    for label in dict.fromkeys(labels):
        try:
            key = class_key(read_class(label).label)
        except Unreadable:
            key = f"?{label}"
        by_class.setdefault(key, []).append(label)
    spellings: dict[str, str] = {}
    for key, written in by_class.items():
        usual = re.fullmatch("([1-9][0-9]?)([a-z]?)", key)
        spelling = f"{usual[1]}.{usual[2]}" if usual and written[1:] else written[0]
        spellings |= dict.fromkeys(written, spelling)
    return spellings


def next_class(label: str) -> SchoolClass:
    """The same class a year on, spelt the same way. The last grade stays as it is."""
    current = read_class(label)
    match = _LABEL.fullmatch(fold(current.label))
    assert match
    section = _section(match)
    grade = current.grade + 1
    if grade > MAX_GRADE:
        return current
    if _number(match) == 0 or (
        current.grade == _FIRST_SECONDARY_GRADE and any(map(_PREPARATORY.fullmatch, section))
    ):
        grade = _FIRST_SECONDARY_GRADE
        letters = re.findall(r"\b[A-Ha-h]\b", current.label)
        return SchoolClass(f"{grade}.{''.join(letters[:1])}", grade)
    # Folding keeps the length of all but exotic letters, so the typed ending can be cut off.
    ending = current.label[len(current.label) - len(match["rest"]) :]
    if match["roman"]:
        start = _ROMANS[grade - 1].upper()
    elif match["course_year"]:
        start = f"{int(match['course_year']) + 1}/{grade}"
    elif match["ordinal"]:
        start = f"{grade}."
    else:
        start = str(grade)
    return SchoolClass((start + ending)[:MAX_LABEL_LENGTH], grade)


@lru_cache(maxsize=1024)
def _read(label: str) -> SchoolClass:
    if not label:
        raise unreadable("class_missing")
    folded = fold(label)
    if _DATE_OR_TIME.fullmatch(folded):
        raise unreadable("class_is_date", value=label)
    if len(label) > MAX_LABEL_LENGTH:
        raise unreadable("too_long", value=label, limit=MAX_LABEL_LENGTH)
    match = _LABEL.fullmatch(folded)
    if not match:
        raise unreadable("class_unreadable", value=label)
    number = _number(match)
    if match["roman"] and number <= 4:
        raise unreadable("class_ambiguous", value=label, low=number, high=number + 8)
    if match["course_year"] and (first := int(match["course_year"])) > number:
        raise unreadable("class_ambiguous", value=label, low=number, high=first)
    if number > MAX_GRADE:
        raise unreadable("class_out_of_range", value=label, limit=MAX_GRADE)
    return SchoolClass(label, number or _FIRST_SECONDARY_GRADE)


def _number(match: re.Match[str]) -> int:
    if match["roman"]:
        return _ROMANS.index(match["roman"]) + 1
    return _ORDINALS.index(match["ordinal"]) if match["ordinal"] else int(match["arabic"])


def _section(match: re.Match[str]) -> list[str]:
    return [word for word in words(match["rest"]) if not _FILLERS.fullmatch(word)]
