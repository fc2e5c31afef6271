"""A class list with everything that is wrong or doubtful in it, and its registration."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import read_class
from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.problems import Unreadable, problem
from vuk_league.hungarian.text import clean, fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import LAST_TEAM_GRADE, Club, Player, Role, Season, Team
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.registration import enrolment, splitting, team_names, window
from vuk_league.league.registration.class_lists import ClassList, ListLine, Place, check_length
from vuk_league.league.registration.enrolment import Enrolment
from vuk_league.league.registration.recognition import (
    Entrant,
    Recognition,
    name_for,
    recognise,
    renaming,
)
from vuk_league.sheets.roster_context import GARBLED


@dataclass
class PreviewRow:
    number: int
    line: ListLine
    recognition: Recognition
    faults: dict[str, str] = field(default_factory=dict)
    """By what must be mended: `name`, `class_label`, `place`, `answer` or `doubt`."""
    notes: list[str] = field(default_factory=list)
    """What would be changed or assumed. It does not stop the registration."""
    role: Role | None = None

    @property
    def is_entering(self) -> bool:
        return self.line.place != Place.LEFT_OUT and not self.recognition.needs_no_place


@dataclass
class PreviewTeam:
    key: str
    name: str
    rows: list[PreviewRow] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)
    """By what must be mended: `team` is its name, and `pupils` its size."""
    is_suggested: bool = False
    """The list does not have this team: it is ours."""

    @property
    def is_inferred(self) -> bool:
        return any("team" in row.line.guesses for row in self.rows)


@dataclass(frozen=True)
class ListPreview:
    rows: list[PreviewRow]
    teams: list[PreviewTeam]
    questions: int
    """The reader's open ones, about lines, columns and sheets."""

    @property
    def entering(self) -> list[PreviewRow]:
        return [row for row in self.rows if row.is_entering]

    @property
    def fault_count(self) -> int:
        faults = [*(row.faults for row in self.rows), *(team.faults for team in self.teams)]
        return self.questions + sum(map(len, faults))


def suggest_places(*, actor: Actor, club: Club, season: Season, class_list: ClassList) -> bool:
    """Fill in the places that the list leaves open. True if that changed its teams or reserves."""
    access.require_club(actor, club)
    recognitions = _recognise(club, season, class_list)
    lines = [
        line
        for line, recognition in zip(class_list.lines, recognitions, strict=True)
        if not recognition.may_need_no_place
    ]
    before = [line.place for line in lines]
    splitting.place_lines(class_list, lines, team_names.offered(club, season))
    return any(
        line.place not in (place, Place.INDIVIDUAL)
        for line, place in zip(lines, before, strict=True)
    )


def preview_list(*, actor: Actor, club: Club, season: Season, class_list: ClassList) -> ListPreview:
    """Stores nothing."""
    access.require_club(actor, club)
    recognitions = _recognise(club, season, class_list)
    rows = [
        PreviewRow(number, line, recognition)
        for number, (line, recognition) in enumerate(
            zip(class_list.lines, recognitions, strict=True)
        )
    ]
    entering = [row for row in rows if row.is_entering]
    teams = {key: PreviewTeam(key, name) for key, name in class_list.teams.items()}
    for row in entering:
        if row.line.place in teams:
            teams[row.line.place].rows.append(row)
    teams = {key: team for key, team in teams.items() if team.rows}
    taken = {fold(team.name) for team in enrolment.standing_teams(club, season)}
    read_teams = set(class_list.read_teams.values())
    pupil_names = Names(club.pupil_names() | {row.line.name for row in entering})
    for team in teams.values():
        team.is_suggested = bool(class_list.tables) and team.key not in read_teams
        _check_team(team, taken, pupil_names)
    may_have_reserves = bool(teams) or enrolment.may_have_reserves(club, season)
    claimed: set[str] = set()
    for row in entering:
        _check_line(row)
        _check_recognition(row, claimed)
        if "class_label" not in row.faults:
            _check_place(row, row.line.place in teams, may_have_reserves)
    return ListPreview(rows, list(teams.values()), len(class_list.account.questions))


@write_lock()
def register_list(
    *, actor: Actor, club: Club, season: Season, class_list: ClassList
) -> list[Player]:
    """All or nothing. Those who are registered already are passed over, so it can be sent twice."""
    window.require_may_register(actor, club, season)
    check_length(len(class_list.lines))
    preview = preview_list(actor=actor, club=club, season=season, class_list=class_list)
    if preview.fault_count:
        raise Refusal(_("Nobody has been registered yet. See to what is marked below."))
    created = Team.objects.bulk_create(
        Team(season=season, club=club, name=clean(team.name)) for team in preview.teams
    )
    teams = {team.key: saved for team, saved in zip(preview.teams, created, strict=True)}
    return enrolment.enrol(
        season, [_enrolment(row, club, teams.get(row.line.place)) for row in preview.entering]
    )


def _recognise(club: Club, season: Season, class_list: ClassList) -> list[Recognition]:
    """A line that is left out names nobody."""
    nobody = Entrant("", "")
    entrants = [nobody if line.place == Place.LEFT_OUT else line for line in class_list.lines]
    return recognise(access.pupils_of(club), season, entrants)


def _enrolment(row: PreviewRow, club: Club, team: Team | None) -> Enrolment:
    assert row.role
    name, school_class = enrolment.check_entrant(row.line, row.role)
    pupil = row.recognition.known.pupil if row.recognition.known else None
    name = name_for(pupil, row.line) if pupil else name
    return Enrolment(name, school_class, row.role, club, team, pupil)


@contextmanager
def _noting(faults: dict[str, str], about: str) -> Iterator[None]:
    try:
        with refusing_unreadable():
            yield
    except Refusal as refusal:
        faults[about] = refusal.message


def _check_team(team: PreviewTeam, taken: set[str], pupil_names: Names) -> None:
    with _noting(team.faults, "team"):
        name = team_names.check(team.name, pupil_names)
        if fold(name) in taken:
            raise enrolment.team_name_taken(name)
        taken.add(fold(name))
    with _noting(team.faults, "pupils"):
        enrolment.check_team_size(team.name, len(team.rows))


def _check_line(row: PreviewRow) -> None:
    line = row.line
    with _noting(row.faults, "name"):
        if GARBLED.search(enrolment.check_pupil_name(line.name)):
            raise Unreadable(problem("name_garbled", value=line.name))
    with _noting(row.faults, "class_label"):
        read_class(line.class_label)
    if line.doubts and not line.is_confirmed:
        row.faults["doubt"] = " ".join(map(describe, line.doubts))
    row.notes += [describe(line.guesses[f]) for f in ("name", "school") if f in line.guesses]
    if line.code and line.code not in (str(k.pupil.code) for k in row.recognition.candidates):
        row.notes.append(
            _(
                "Your club has no pupil of this name with the code %s. For a pupil who comes from "
                "another club, ask the organiser, so that the code and the points stay."
            )
            % line.code
        )


def _check_recognition(row: PreviewRow, claimed: set[str]) -> None:
    if row.recognition.is_open:
        row.faults["answer"] = _("Is this the same child? Choose one.")
    elif row.recognition.known:
        if row.recognition.answer in claimed:
            row.faults["answer"] = _("Another line is this same pupil. Choose again.")
        claimed.add(row.recognition.answer)
        pupil = row.recognition.known.pupil
        if notice := renaming(pupil, row.line):
            row.notes.append(notice)
        elif pupil.name != row.line.name:
            row.notes.append(_("The name stays “%s”.") % pupil.name)


def _check_place(row: PreviewRow, in_team: bool, may_have_reserves: bool) -> None:
    place, school_class = row.line.place, row.line.school_class
    assert school_class
    if in_team:
        row.role = Role.MEMBER
    elif place == Place.RESERVE or (place == Place.SPARE and may_have_reserves):
        row.role = Role.RESERVE
    elif place in (Place.INDIVIDUAL, Place.SPARE) or school_class.grade > LAST_TEAM_GRADE:
        row.role = Role.INDIVIDUAL
    elif not row.recognition.is_open:
        row.faults["place"] = _("Choose a team for this pupil, or make them a reserve.")
    if row.role and "name" not in row.faults:
        with _noting(row.faults, "place"):
            name, _class = enrolment.check_entrant(row.line, row.role)
            if row.role == Role.RESERVE and not may_have_reserves:
                raise enrolment.reserve_needs_team(name)
