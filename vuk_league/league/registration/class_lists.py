"""A class list on its way in: what was read, and what the teacher has made of it."""

from collections import Counter, defaultdict
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from itertools import count

from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import one_spelling
from vuk_league.hungarian.people import capitalised
from vuk_league.hungarian.problems import Problem, problem
from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import fold
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.registration.recognition import Entrant
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import Table, read_file, read_text
from vuk_league.sheets.roster import Roster, RosterLine, read_whole_roster, too_many_pupils

MAX_PUPILS = 1000
MAX_FILE_BYTES = 5_000_000

# The preview finds the reader's other problems again, in the line's name and class.
_QUESTIONS = {
    *("name_doubtful", "class_may_be_number", "extra_cells", "cell_error", "code_unreadable"),
    *("pupil_declined", "pupil_remarked"),
}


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
    _: KW_ONLY
    number: int = 0
    """Names the line's form fields. It stays when the list is read again, and is never reused."""
    origin: str = ""
    """Where it was read from; empty if it was typed into a form."""
    read_class: str = ""
    read_place: str = ""
    """These are the reader's. Where the line differs from them, the teacher has mended it."""
    is_confirmed: bool = False
    """The teacher has seen the `doubts`, and says that the line is right."""
    doubts: list[Problem] = field(default_factory=list)
    guesses: dict[str, Problem] = field(default_factory=dict)


@dataclass
class ClassList:
    lines: list[ListLine] = field(default_factory=list)
    teams: dict[str, str] = field(default_factory=dict)
    """Names by key, so that a team can be renamed without losing its members."""
    read_teams: dict[str, str] = field(default_factory=dict)
    """The keys of those that the list itself gives, by their folded names in it."""
    tables: list[Table] = field(default_factory=list)
    """What was pasted or uploaded, without its private columns."""
    account: Account = field(default_factory=Account)
    numbers_used: int = 0

    def add_team(self, name: str) -> str:
        key = next(key for key in map(str, count(len(self.teams) + 1)) if key not in self.teams)
        self.teams[key] = name
        return key

    def add_line(self, line: ListLine) -> ListLine:
        line.number, self.numbers_used = self.numbers_used, self.numbers_used + 1
        self.lines.append(line)
        return line

    def add(self, source: str | bytes, *, field: str) -> None:
        """Pasted text or an uploaded file. A refusal is put at `field`, and changes nothing."""
        table = read_pupils(source, field=field).table
        if any(table.rows == known.rows for known in self.tables):
            return  # sent twice
        if self.tables and not table.name:
            table = replace(table, name=f"+{len(self.tables)}")
        self._read([*self.tables, table])

    def read_again(self) -> None:
        """With the account's answers. Mends are kept wherever the reading has not changed."""
        self._read(self.tables)

    def fill_classes(self, class_label: str) -> None:
        for line in self.lines:
            line.class_label = line.class_label.strip() or class_label

    def _read(self, tables: list[Table]) -> None:
        account = Account(self.account.answers)
        with refusing_unreadable():
            rosters = [read_whole_roster(t, account, max_pupils=MAX_PUPILS) for t in tables]
        listed = [line for roster in rosters for line in roster.lines]
        typed = [line for line in self.lines if not line.origin]
        check_length(len(typed) + len(listed))
        before = {line.origin: line for line in self.lines}
        self.tables, self.account, self.lines = tables, account, typed
        spelling = one_spelling(line.class_label for line in listed)
        several_schools = len({school_key(line.school) for line in listed} - {""}) > 1
        seen: Counter[str] = Counter()
        for read in listed:
            spot = f"{read.sheet}:{read.line}:{read.name}"
            seen[spot] += 1
            if line := before.get(origin := f"{spot}:{seen[spot]}"):
                self.lines.append(line)
            else:
                line = self.add_line(ListLine(capitalised(read.name), "", origin=origin))
            _update(line, read, spelling[read.class_label], self._place_of(read))
            if several_schools:
                line.guesses["school"] = problem("school_differs", value=read.school)
        # A team that has turned out to be a pupil must not lend its name to another.
        in_use = {line.read_place for line in self.lines}
        for name, key in list(self.read_teams.items()):
            if key not in in_use:
                del self.read_teams[name], self.teams[key]

    def _place_of(self, read: RosterLine) -> str:
        name = fold(read.team) or (read.unnamed_team and read.sheet + read.unnamed_team)
        if not name:
            return Place.RESERVE if read.reserve else Place.UNDECIDED
        if name not in self.read_teams:
            self.read_teams[name] = self.add_team(read.team)
        return self.read_teams[name]


def _update(line: ListLine, read: RosterLine, class_label: str, place: str) -> None:
    grade = line.school_class and line.school_class.grade
    if line.class_label == line.read_class:
        line.class_label = class_label
    is_regraded = class_label != line.read_class and grade != read.grade
    if (place != line.read_place or is_regraded) and line.place != Place.LEFT_OUT:
        line.place = place
    line.read_class, line.read_place, line.is_from_list = class_label, place, True
    line.code = str(read.code or "")
    is_untouched = defaultdict(
        lambda: True,
        name=line.name == capitalised(read.name),
        class_label=line.class_label == class_label,
        team=line.place == place,
    )
    remarks = {f: p for f, p in (read.guesses | read.problems).items() if is_untouched[f]}
    line.doubts = [doubt for doubt in remarks.values() if doubt.code in _QUESTIONS]
    line.guesses = {f: p for f, p in read.guesses.items() if is_untouched[f] and f != "name"}
    if is_untouched["name"] and line.name != read.name:
        line.guesses["name"] = problem("name_capitalised", value=read.name)


def read_pupils(source: str | bytes, *, field: str) -> Roster:
    """Refused unless there is a pupil, or something that the teacher can say is one."""
    with refusing_unreadable(field=field):
        table = (
            read_file(source, max_bytes=MAX_FILE_BYTES)
            if isinstance(source, bytes)
            else read_text(source)
        )
        roster = read_whole_roster(table, max_pupils=MAX_PUPILS)
    if not roster.lines and not roster.account.questions:
        raise Refusal(
            _("No pupil was found in this. Write one pupil a line, like “Minta Anna 5.a”."),
            field=field,
        )
    return roster


def check_length(length: int) -> None:
    if length > MAX_PUPILS:
        with refusing_unreadable():
            raise too_many_pupils(MAX_PUPILS)
