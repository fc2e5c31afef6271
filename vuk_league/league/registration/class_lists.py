"""A class list on its way in. It lives in the teacher's form, and is never stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count

from django.utils.translation import gettext as _

from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import fold
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.registration.recognition import Entrant
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.sheets.roster import Roster, RosterLine, read_whole_roster

MAX_LINES = 1000
MAX_FILE_BYTES = 5_000_000


class Place(StrEnum):
    """Where a line is when it is in no team."""

    UNDECIDED = ""
    INDIVIDUAL = "individual"
    RESERVE = "reserve"
    SPARE = "spare"
    """A reserve only because they were left over: three more make a team."""
    NEW_TEAM = "new"
    LEFT_OUT = "out"


@dataclass
class ListLine(Entrant):
    place: str = Place.UNDECIDED
    """A `Place`, or a key of the list's `teams`."""
    doubt: str = ""
    """What the reader was unsure of. It does not stop the registration."""


@dataclass
class ClassList:
    lines: list[ListLine] = field(default_factory=list)
    teams: dict[str, str] = field(default_factory=dict)
    """Names by key, so that a team can be renamed without losing its members."""
    skipped: list[str] = field(default_factory=list)
    """Text that was not taken for a pupil, shown in case it was one."""

    def add_team(self, name: str) -> str:
        key = next(key for key in map(str, count(len(self.teams) + 1)) if key not in self.teams)
        self.teams[key] = name
        return key

    def add(self, roster: Roster) -> None:
        check_length(len(self.lines) + len(roster.lines))
        keys = {fold(name): key for key, name in self.teams.items()}
        several_schools = len({school_key(line.school) for line in roster.lines} - {""}) > 1
        for read in roster.lines:
            place = Place.RESERVE.value if read.reserve else Place.UNDECIDED.value
            if read.team:
                if fold(read.team) not in keys:
                    keys[fold(read.team)] = self.add_team(read.team)
                place = keys[fold(read.team)]
            doubt = " ".join(_doubts(read, several_schools))
            code = str(read.code or "")
            self.lines.append(ListLine(read.name, read.class_label, place, code=code, doubt=doubt))
        self.skipped += [line.text for line in roster.skipped]

    def fill_classes(self, class_label: str) -> None:
        for line in self.lines:
            line.class_label = line.class_label.strip() or class_label


def read_pupils(source: str | bytes, *, field: str) -> Roster:
    """From pasted text or an uploaded file. A refusal is put at `field`."""
    with refusing_unreadable(field=field):
        if isinstance(source, bytes):
            roster = read_whole_roster(read_file(source, max_bytes=MAX_FILE_BYTES))
        else:
            roster = read_whole_roster(read_text(source))
    if not roster.lines:
        raise Refusal(
            _("No pupil was found in this. Write one pupil a line, like “Minta Anna 5.a”."),
            field=field,
        )
    return roster


def check_length(length: int) -> None:
    if length > MAX_LINES:
        raise Refusal(
            _("The list has %(length)s pupils, and at most %(limit)s fit at once. Split it.")
            % {"length": length, "limit": MAX_LINES}
        )


def _doubts(read: RosterLine, several_schools: bool) -> Iterator[str]:
    """Only what the review cannot find again in the line's name and class."""
    for about, problem in read.problems.items():
        if problem.code == "team_unclear":
            yield _("The list gives this pupil no team, so the place is our suggestion.")
        elif about == "code" or problem.code in ("name_doubtful", "extra_cells"):
            yield describe(problem)
    if several_schools:
        yield _("The list has several schools, and this pupil's is “%s”.") % read.school
