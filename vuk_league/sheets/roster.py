"""A list of pupils, from a spreadsheet, pasted cells, typed lines or an e-mail."""

import re
from dataclasses import dataclass

from vuk_league.hungarian.classes import read_class
from vuk_league.hungarian.figures import read_code
from vuk_league.hungarian.problems import Problem, Unreadable, problem
from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.roster_columns import read_entries
from vuk_league.sheets.roster_entries import Heading, RosterEntry, SkippedLine
from vuk_league.sheets.schools import read_school_details
from vuk_league.sheets.table import Cell, Table

__all__ = ["Roster", "RosterLine", "SkippedLine", "read_roster", "read_whole_roster"]

_TEAM_SIZE = 4
_LAST_TEAM_GRADE = 6
_SCHOOL_FIELDS = ("school", "settlement", "county", "om_code")
_RESERVE = re.compile(
    r"(?:.*[(,–-] ?)?(?:tartalek(?:os|ok)?(?: jatekos)?|tart\.|reserves?)(?: ?[0-9]+)?[).]?"
)
_NO_TEAM = re.compile(r"[–—-]+|(?:egyeni(?:ben| versenyzo| indulo)?|nincs|individual|none|n/a)\.?")
# A lost accent, a spreadsheet's error value, no letter at all, or a quote left open.
_GARBLED = re.compile(r'[?\ufffd]|^#|^[\W\d_]+$|^[^"„“”]*"[^"„“”]*$')


@dataclass(frozen=True, slots=True)
class RosterLine:
    """A pupil. What the list does not say is ""; a bad cell keeps its text, with a problem."""

    line: int
    name: str
    class_label: str
    grade: int | None
    team: str
    reserve: bool
    school: str
    settlement: str
    county: str
    om_code: str
    code: int | None
    problems: dict[str, Problem]


@dataclass(frozen=True)
class Roster:
    lines: list[RosterLine]
    skipped: list[SkippedLine]


def read_roster(table: Table) -> list[RosterLine]:
    return read_whole_roster(table).lines


def read_whole_roster(table: Table) -> Roster:
    """The pupils, and the titles, greetings and signatures that were passed over."""
    roster = Roster([], [])
    context = _Context()
    for entry in read_entries(table):
        if isinstance(entry, RosterEntry):
            roster.lines.append(context.read(entry))
        elif isinstance(entry, Heading):
            context.announce(entry)
        else:
            roster.skipped.append(entry)
    return roster


@dataclass
class _Group:
    """The team, or the run of reserves, that a blank team cell may continue."""

    name: str = ""
    members: int = 0
    times_written: int = 0
    is_heading: bool = False


class _Context:
    """What the lines above say about the next pupil."""

    def __init__(self) -> None:
        self._announced: dict[str, Cell] = {}
        self._class: Cell = ""
        self._school = dict.fromkeys(_SCHOOL_FIELDS, "")
        self._group = _Group()
        self._has_carried = False

    def announce(self, heading: Heading) -> None:
        self._announced |= heading.values

    def read(self, pupil: RosterEntry) -> RosterLine:
        announced, self._announced = self._announced, {}
        problems = dict(pupil.problems)
        self._move_to_school(
            {f: as_text(pupil.values.get(f) or announced.get(f)) for f in _SCHOOL_FIELDS}
        )
        if "class_label" in announced:
            self._class = announced["class_label"]
            if self._group.members >= _TEAM_SIZE:
                self._group = _Group()
        if "team" in announced:
            self._group = _Group(as_text(announced["team"]), is_heading=True)

        name = as_text(pupil.values["name"])
        if not name:
            problems["name"] = problem("name_missing")
        elif _GARBLED.search(name):
            problems["name"] = problem("name_garbled", value=name)
        label, grade = self._read_class(pupil, problems)
        team = self._read_team(as_text(pupil.values.get("team")), grade, problems)
        reserve = bool(_RESERVE.fullmatch(fold(team)))
        school = self._school
        county, om_code, faults = read_school_details(school["county"], school["om_code"])
        code = _read_code(pupil.values.get("code", ""), problems)
        return RosterLine(
            line=pupil.line,
            name=name,
            class_label=label,
            grade=grade,
            team="" if reserve else team,
            reserve=reserve,
            school=school["school"],
            settlement=school["settlement"],
            county=county,
            om_code=om_code,
            code=code,
            problems=problems | faults,
        )

    def _move_to_school(self, written: dict[str, str]) -> None:
        """Blank cells continue the school above, unless a filled one shows that it is another."""
        current = self._school
        if any(
            written[f]
            and current[f]
            and written[f] != current[f]
            and school_key(written[f]) != school_key(current[f])
            for f in ("school", "settlement")
        ):
            self._school, self._group = written, _Group()
        else:
            self._school = {f: written[f] or current[f] for f in _SCHOOL_FIELDS}

    def _read_class(
        self, pupil: RosterEntry, problems: dict[str, Problem]
    ) -> tuple[str, int | None]:
        cell = pupil.values.get("class_label", "")
        if cell == "":
            cell = self._class
        if cell == "" and "class_label" not in pupil.values:
            return "", None
        try:
            found = read_class(cell)
        except Unreadable as error:
            problems["class_label"] = error.problem
            return as_text(cell), None
        return found.label, found.grade

    def _read_team(self, written: str, grade: int | None, problems: dict[str, Problem]) -> str:
        group = self._group
        if _NO_TEAM.fullmatch(fold(written)):
            return ""
        if group.is_heading and _RESERVE.fullmatch(fold(written)):
            return written  # a remark on one pupil does not end the team above
        if written:
            if fold(written) != fold(group.name):
                group = self._group = _Group(written)
            group.members += 1
            group.times_written += 1
            return written
        plays_alone = grade is not None and grade > _LAST_TEAM_GRADE
        # Somebody who writes the team on every row means something else by a blank.
        if plays_alone or group.times_written > 1 or _NO_TEAM.fullmatch(fold(group.name)):
            return ""
        if _RESERVE.fullmatch(fold(group.name)):
            return group.name if group.is_heading or self._has_carried else ""
        if group.members >= _TEAM_SIZE:
            problems["team"] = problem("team_unclear", value=group.name)
            return ""
        if group.name:
            group.members += 1
            self._has_carried = True
        return group.name


def _read_code(cell: Cell, problems: dict[str, Problem]) -> int | None:
    try:
        return read_code(cell) if as_text(cell).strip("-–") else None
    except Unreadable as error:
        problems["code"] = error.problem
        return None
