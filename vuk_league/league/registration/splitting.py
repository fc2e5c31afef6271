"""Suggesting teams of four."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from vuk_league.hungarian.classes import class_key
from vuk_league.hungarian.text import fold
from vuk_league.league.models import LAST_TEAM_GRADE, TEAM_SIZE
from vuk_league.league.registration.class_lists import ClassList, ListLine, Place


def place_lines(class_list: ClassList, lines: Sequence[ListLine], names: Iterable[str]) -> None:
    """Find a place for those of `lines` that have none. What the teacher chose stays.

    Classmates stay together; what is left joins its own grade, then the nearest ones, and the last
    few are reserves. New teams take the first of `names` that the list lacks.
    """
    keys = _free_teams(class_list, names)
    if founders := [line for line in lines if line.place == Place.NEW_TEAM]:
        _form(founders, next(keys))
    classes: dict[tuple[int, str], list[ListLine]] = defaultdict(list)
    for line in lines:
        if line.place in (Place.UNDECIDED, Place.SPARE) and (found := line.school_class):
            if found.grade > LAST_TEAM_GRADE:
                line.place = Place.INDIVIDUAL
            else:
                classes[found.grade, class_key(found.label)].append(line)
    rest = [line for key in sorted(classes) for line in _form_fours(classes[key], keys)]
    # Classes are not mixed while somebody's is unknown: they may complete a team of classmates.
    if all(line.school_class for line in lines if line.place == Place.UNDECIDED):
        grades = groupby(rest, key=lambda line: line.school_class and line.school_class.grade)
        rest = [line for _grade, group in grades for line in _form_fours(list(group), keys)]
        rest = _form_fours(rest, keys)
    for line in rest:
        line.place = Place.SPARE


def undo_split(class_list: ClassList) -> None:
    """The teams keep their names for the next split."""
    for line in class_list.lines:
        if line.place != Place.LEFT_OUT:
            line.place = Place.UNDECIDED


def _form_fours(lines: list[ListLine], keys: Iterator[str]) -> list[ListLine]:
    """Returns those left over."""
    placed = len(lines) - len(lines) % TEAM_SIZE
    for start in range(0, placed, TEAM_SIZE):
        _form(lines[start : start + TEAM_SIZE], next(keys))
    return lines[placed:]


def _form(lines: list[ListLine], key: str) -> None:
    for line in lines:
        line.place = key


def _free_teams(class_list: ClassList, names: Iterable[str]) -> Iterator[str]:
    """The list's empty teams, and then new ones."""
    in_use = {line.place for line in class_list.lines}
    yield from [key for key in class_list.teams if key not in in_use]
    used = {fold(name) for name in class_list.teams.values()}
    yield from (class_list.add_team(name) for name in names if fold(name) not in used)
