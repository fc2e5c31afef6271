"""What the lines above say about the next pupil: their school, class and team."""

import re
from dataclasses import dataclass, field

from vuk_league.hungarian.classes import read_class
from vuk_league.hungarian.figures import read_code
from vuk_league.hungarian.people import has_given_name, is_married_name, may_be_two_names
from vuk_league.hungarian.problems import Problem, Unreadable, problem
from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.roster_entries import NO, YES, Heading, RosterEntry
from vuk_league.sheets.schools import read_school_details
from vuk_league.sheets.table import Cell

_TEAM_SIZE = 4
_LAST_TEAM_GRADE = 6
_SCHOOL_FIELDS = ("school", "settlement", "county", "om_code")
_RESERVE = re.compile(
    r"(?:.*[(,–-] ?)?(?:tartalek(?:os|ok)?(?: jatekos)?|tart\.|reserves?)(?: ?[0-9]+)?[).]?"
)
_NO_TEAM = re.compile(r"[–—-]+|(?:egyeni(?:ben| versenyzo| indulo)?|nincs|individual|none|n/a)\.?")
# A lost accent, a spreadsheet's error value, no letter at all, or a quote left open.
GARBLED = re.compile(r'[?\ufffd]|^#|^[\W\d_]+$|^[^"„“”]*"[^"„“”]*$')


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
    guesses: dict[str, Problem] = field(default_factory=dict)
    """By field, why it is filled although the pupil's own line does not say so."""
    unnamed_team: str = ""
    """Equal for the members of a team that still needs a name."""
    sheet: str = ""


@dataclass
class _Group:
    """The team, or the run of reserves, that a blank team cell may continue."""

    name: str = ""
    members: int = 0
    times_written: int = 0
    is_heading: bool = False
    is_guess: bool = False


class Context:
    """Of one sheet, whose name is the class until a line says otherwise."""

    def __init__(self, sheet: str, account: Account) -> None:
        self._sheet, self._account = sheet, account
        self._announced: dict[str, Cell] = {}
        self._class: Cell = sheet if said.CLASS.fullmatch(sheet) and not sheet.isdigit() else ""
        self._class_is_sure, self._class_was_used, self._is_teams_class = True, False, False
        self._school = dict.fromkeys(_SCHOOL_FIELDS, "")
        self._group = _Group()
        self._has_carried = False

    def announce(self, heading: Heading) -> None:
        values = heading.values
        self._announced |= values
        if "school" in values or (self._is_teams_class and values.get("team") != said.RESERVE):
            self.interrupt()
        if "class_label" in values:
            self._class, self._class_was_used = values["class_label"], False
            self._is_teams_class = "team" in values
            self._class_is_sure = self._is_teams_class or not heading.is_guess
            if self._group.members >= _TEAM_SIZE:
                self._group = _Group()
        if "team" in values:
            name = as_text(values["team"])
            self._group = _Group(name, is_heading=True, is_guess=heading.is_guess)
            if name == said.INDIVIDUAL or (heading.is_guess and not said.is_surely_team(name)):
                self.interrupt()  # "Nagyobbak:" may as well begin another class

    def interrupt(self) -> None:
        """Text that we do not understand may have ended the class above it."""
        if self._class_was_used:
            self._class_is_sure = False

    def read(self, pupil: RosterEntry) -> RosterLine:
        announced, self._announced = self._announced, {}
        self._move_to_school(
            {f: as_text(pupil.values.get(f) or announced.get(f)) for f in _SCHOOL_FIELDS}
        )
        problems, guesses = pupil.problems, pupil.guesses
        label, grade = self._read_class(pupil)
        team = self._read_team(pupil, grade)
        reserve, is_unnamed = bool(_RESERVE.fullmatch(fold(team))), team.startswith(said.UNNAMED)
        if is_unnamed and grade is not None and grade > _LAST_TEAM_GRADE:
            team, is_unnamed = "", False
        elif is_unnamed:
            problems["team"] = problem("team_unnamed")
        school = self._school
        county, om_code, faults = read_school_details(school["county"], school["om_code"])
        return RosterLine(
            line=pupil.line,
            name=_read_name(pupil),
            class_label=label,
            grade=grade,
            team="" if reserve or is_unnamed else team,
            reserve=reserve,
            school=school["school"],
            settlement=school["settlement"],
            county=county,
            om_code=om_code,
            code=_read_code(pupil.values.get("code", ""), problems),
            problems=problems | faults,
            guesses=guesses,
            unnamed_team=team if is_unnamed else "",
            sheet=self._sheet,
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

    def _inherit_class(self, pupil: RosterEntry) -> Cell:
        if self._class != "" and not self._class_is_sure:
            spot = Spot(self._sheet, pupil.line)
            doubt = problem("class_unsure", name=pupil.values["name"], value=self._class)
            if self._account.ask(spot, doubt, (YES, NO), key=f"class{spot.key}") == NO:
                self._class = ""
        self._class_is_sure = self._class_was_used = True
        if self._class != "":
            pupil.guesses["class_label"] = problem("class_inherited")
        return self._class

    def _read_class(self, pupil: RosterEntry) -> tuple[str, int | None]:
        cell = pupil.values.get("class_label", "")
        if cell == "":
            cell = self._inherit_class(pupil)
        if cell == "" and "class_label" not in pupil.values:
            return "", None
        try:
            found = read_class(cell)
        except Unreadable as error:
            pupil.problems.setdefault("class_label", error.problem)
            return as_text(cell), None
        return found.label, found.grade

    def _read_team(self, pupil: RosterEntry, grade: int | None) -> str:
        written, group = as_text(pupil.values.get("team")), self._group
        if _NO_TEAM.fullmatch(fold(written)) or "team" in pupil.problems:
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
            pupil.problems["team"] = problem("team_unclear", value=group.name)
            return ""
        if group.name:
            group.members += 1
            self._has_carried = True
            if group.is_guess or not group.is_heading:
                pupil.guesses["team"] = problem("team_inferred")
        return group.name


def _read_name(pupil: RosterEntry) -> str:
    name = as_text(pupil.values["name"])
    # A line of prose that owes its class to a heading has nothing else to show that it is a pupil.
    is_bare = pupil.values.keys() == {"name"} and "class_label" in pupil.guesses
    has_stray_word = not said.is_capitalised(name) and sum(w[0].isupper() for w in name.split()) > 1
    if not name:
        pupil.problems["name"] = problem("name_missing")
    elif GARBLED.search(name):
        pupil.problems["name"] = problem("name_garbled", value=name)
    elif (is_bare and is_married_name(name)) or (may_be_two_names(name) and name.count(" ") == 3):
        pupil.problems["name"] = problem("name_doubtful", value=name)
    elif may_be_two_names(name) or has_stray_word or (is_bare and not has_given_name(name)):
        pupil.guesses["name"] = problem("name_doubtful", value=name)
    return name


def _read_code(cell: Cell, problems: dict[str, Problem]) -> int | None:
    try:
        return read_code(cell) if as_text(cell).strip("-–") else None
    except Unreadable as error:
        problems["code"] = error.problem
        return None
