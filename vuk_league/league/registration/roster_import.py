"""Registering and approving the pupils of many schools from one list."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from django.db.models import Max
from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import SchoolClass
from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import fold
from vuk_league.league import access, codes, namings
from vuk_league.league.access import Actor
from vuk_league.league.account_messages import describe_spot, refuse_open_questions
from vuk_league.league.codes import wrong_code
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    LAST_TEAM_GRADE,
    Admission,
    Club,
    Player,
    Pupil,
    Role,
    School,
    Season,
    Team,
)
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import LineRefusals, Refusal, refusing_unreadable
from vuk_league.league.registration import approval, enrolment, team_names
from vuk_league.league.registration.enrolment import Enrolment
from vuk_league.league.registration.recognition import (
    Entrant,
    Recognition,
    may_be_named,
    name_for,
    recognise,
    renaming,
)
from vuk_league.league.schools import editing
from vuk_league.league.seasons import calendar
from vuk_league.league.standings.derivation import derive
from vuk_league.league.standings.public_lines import relist
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.reading import Table
from vuk_league.sheets.roster import RosterLine, read_whole_roster


@dataclass
class Listed:
    """One line of the roster, and what has become of it."""

    line: RosterLine
    school: School
    role: Role
    school_class: SchoolClass
    pupil: Pupil | None = None
    player: Player | None = None
    team: Team | None = None


@dataclass(frozen=True)
class RosterImported:
    pupils: list[Listed]
    """In the file's order."""
    added: int
    new_schools: list[School]
    warnings: list[str]
    """What was imported as written, but may be a slip."""


@write_lock()
def import_roster(
    *, actor: Actor, season: Season, table: Table, account: Account | None = None
) -> RosterImported:
    """Register and approve, whatever the registration window. `account` is filled in."""
    access.require_organiser(actor)
    calendar.require_open(season)
    with refusing_unreadable(field="file"):
        roster = read_whole_roster(table, account)
    refuse_open_questions(roster.account)
    if not roster.lines:
        raise Refusal(_("The file names no pupil."), field="file")

    last_school = School.objects.aggregate(last=Max("pk", default=0))["last"]
    run = _Import(season, roster.lines)
    listed = [entry for line in roster.lines if (entry := run.read(line))]
    by_school: dict[School, list[Listed]] = defaultdict(list)
    for entry in listed:
        by_school[entry.school].append(entry)
    new = [pair for school, entries in by_school.items() for pair in run.plan(school, entries)]
    if run.faults:
        raise LineRefusals(run.faults)

    players = enrolment.enrol(season, [planned for _entry, planned in new])
    for (entry, _planned), player in zip(new, players, strict=True):
        entry.player, entry.pupil = player, player.pupil
    approval.approve(
        actor=actor,
        teams={entry.team for entry in listed if entry.team},
        players=[entry.player for entry in listed if entry.player],
    )
    derive(season, run.corrected)
    relist(pupil_ids=run.corrected)
    new_schools = [school for school in by_school if school.pk > last_school]
    warnings = [*run.warnings, *_namesake_schools(by_school, set(new_schools))]
    return RosterImported(listed, len(new), new_schools, warnings)


def _namesake_schools(listed: dict[School, list[Listed]], new: set[School]) -> Iterator[str]:
    """As when the settlement's column holds the pupils' home towns."""
    first: dict[str, School] = {}
    for school, (entry, *_others) in listed.items():
        other = first.setdefault(school.key, school)
        if other != school and (school in new or other in new):
            message = _(
                "“%(school)s” stands with both %(one)s and %(other)s, so it is two schools. If a "
                "pupil's home town was meant, merge them."
            )
            about = {"school": school.name, "one": other.settlement, "other": school.settlement}
            yield _at(entry.line, message % about)


def _at(line: RosterLine, message: str) -> str:
    return f"{describe_spot(Spot(line.sheet, line.line))}: {message}"


class _Import:
    def __init__(self, season: Season, lines: list[RosterLine]) -> None:
        self.season = season
        self.faults: list[tuple[int, Refusal]] = []
        self.warnings: list[str] = []
        self.corrected: set[int] = set()
        self._names_sheets = len({line.sheet for line in lines}) > 1
        self._coded = codes.pupils_by_code(line.code for line in lines if line.code)
        self._taken = {pupil.pk for pupil in self._coded.values()}
        self._line_of_code: dict[int, int] = {}
        self._schools: dict[tuple[str, ...], School] = {}
        self._bad_teams: set[tuple[str, str]] = set()

    @contextmanager
    def _blaming(self, *lines: RosterLine) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            for line in lines:
                self._blame(line, refusal.message)

    def _blame(self, line: RosterLine, message: str) -> None:
        sheet = f" ({describe_spot(Spot(line.sheet))})" if self._names_sheets else ""
        self.faults.append((line.line, Refusal(message + sheet)))

    def read(self, line: RosterLine) -> Listed | None:
        """The entrant, the school and the code are judged apart, so one run names every fault."""
        before = len(self.faults)
        for problem in line.problems.values():
            self._blame(line, describe(problem))
        if "name" in line.guesses:
            self.warnings.append(_at(line, describe(line.guesses["name"])))
        role = Role.RESERVE if line.reserve else Role.MEMBER if line.team else Role.INDIVIDUAL
        if line.problems.keys().isdisjoint(("name", "class_label", "team")):
            with self._blaming(line):
                entrant = Entrant(line.name, line.class_label)
                _name, school_class = enrolment.check_entrant(entrant, role)
        if line.problems.keys().isdisjoint(("school", "settlement")):
            with self._blaming(line):
                school = self._school(line)
        with self._blaming(line):
            pupil = self._by_code(line)
        if len(self.faults) == before:
            return Listed(line, school, role, school_class, pupil)
        # Its team is short now, but that is no second fault.
        self._bad_teams.add((fold(line.school), fold(line.team)))
        return None

    def _school(self, line: RosterLine) -> School:
        key = line.school, line.settlement, line.county, line.om_code
        if key not in self._schools:
            self._schools[key] = editing.find_or_add_school(
                name=line.school,
                settlement=line.settlement,
                county=line.county,
                om_code=line.om_code,
            )
        return self._schools[key]

    def _by_code(self, line: RosterLine) -> Pupil | None:
        """A sound code that nobody has is kept for the new pupil: it may be printed already."""
        if line.code is None:
            return None
        if not codes.is_player_code(line.code):
            raise Refusal(wrong_code(line.code))
        pupil = self._coded.get(line.code)
        code = pupil.code if pupil else line.code
        if code in self._line_of_code:
            raise Refusal(
                _("The pupil with the code %(code)s is on line %(line)s too.")
                % {"code": line.code, "line": self._line_of_code[code]}
            )
        self._line_of_code[code] = line.line
        if pupil and line.name and not may_be_named(pupil, line.name):
            raise Refusal(
                _("The code %(code)s belongs to %(owner)s, not to %(name)s.")
                % {"code": line.code, "owner": pupil.private_name, "name": line.name}
            )
        return pupil

    def plan(self, school: School, entries: list[Listed]) -> list[tuple[Listed, Enrolment]]:
        """Those of one school who are not players of the season yet."""
        self._recognise(school, [entry for entry in entries if entry.line.code is None])
        playing = (
            self.season.players.filter(pupil__in=[entry.pupil for entry in entries if entry.pupil])
            .exclude(admission=Admission.REFUSED)
            .prefetch_related("memberships__team")
            .select_related("club")
        )
        players = {player.pupil_id: player for player in playing}
        for entry in entries:
            if entry.pupil and entry.pupil.pk in players:
                with self._blaming(entry.line):
                    self._reconcile(entry, players[entry.pupil.pk])

        new = [entry for entry in entries if not (entry.pupil and entry.pupil.pk in players)]
        teams = defaultdict(list)
        for entry in entries:
            if entry.role == Role.MEMBER:
                teams[fold(entry.line.team)].append(entry)
        listed = {entry.line.name for entry in entries}
        names = cache(lambda club: Names(listed | club.pupil_names()))
        for group in teams.values():
            if (fold(group[0].line.school), fold(group[0].line.team)) not in self._bad_teams:
                with self._blaming(*(entry.line for entry in group)):
                    self._form_team(school, group, players, names)
        planned = []
        for entry in new:
            with self._blaming(entry.line):
                planned.append((entry, self._enrolment(entry)))
        return planned

    def _recognise(self, school: School, entries: list[Listed]) -> None:
        """Among the school's pupils, and those who have played for it this season and left."""
        played = self.season.players.filter(club__school=school).values_list("pupil", flat=True)
        present = Pupil.objects.filter(club__school=school).values_list("pk", flat=True)
        pupils = Pupil.objects.filter(pk__in={*played, *present})
        entrants = [
            Entrant(e.line.name, e.line.class_label, team=e.line.team, is_from_list=True)
            for e in entries
        ]
        found = recognise(pupils, self.season, entrants, taken=self._taken, can_ask=False)
        for entry, recognition in zip(entries, found, strict=True):
            if recognition.known:
                entry.pupil = recognition.known.pupil
                self._taken.add(entry.pupil.pk)
        for entry, recognition in zip(entries, found, strict=True):
            if not entry.pupil:
                self._warn_of_double(entry.line, recognition)

    def _warn_of_double(self, line: RosterLine, recognition: Recognition) -> None:
        unclaimed = [k for k in recognition.candidates if k.pupil.pk not in self._taken]
        others = [f"{known.pupil.name} ({known.pupil.code})" for known in unclaimed]
        if recognition.repeats:
            others.append(_("%s on an earlier line") % recognition.repeats)
        if others:
            message = _(
                "%(name)s is added as a new pupil, but may be the same child as %(others)s. If so, "
                "merge the duplicates."
            )
            about = {"name": line.name, "others": ", ".join(others)}
            self.warnings.append(_at(line, message % about))

    def _reconcile(self, entry: Listed, player: Player) -> None:
        """A line may correct a player's name or class by their code, but not move them."""
        line, pupil = entry.line, entry.pupil
        assert pupil
        teams = {m.team.folded: m.team for m in player.memberships.all()}
        team = teams.get(fold(line.team))
        is_founder = any(not m.joined_on and not m.left_on for m in player.memberships.all())
        same_division = (player.grade > LAST_TEAM_GRADE) == (entry.role == Role.INDIVIDUAL)
        if (
            player.club.school_id != entry.school.pk
            or not same_division
            or (line.team and not team)
            or (line.reserve and is_founder)
        ):
            raise Refusal(
                _(
                    "%s plays this season already, in another school, team or division. "
                    "Move them on the club's page."
                )
                % line.name
            )
        entry.player, entry.team = player, team
        if line.code is None:
            return
        if pupil.name != (name := self._name_of(entry)):
            former, pupil.name = pupil.name, name
            pupil.save(update_fields=["name", "folded", "sort_key"])
            namings.drop_former_name(pupil, former)
            self.corrected.add(pupil.pk)
        if player.class_label != entry.school_class.label:
            player.class_label, player.grade = entry.school_class.label, entry.school_class.grade
            player.save(update_fields=["class_label", "grade"])
            self.corrected.add(pupil.pk)

    def _form_team(
        self,
        school: School,
        group: list[Listed],
        players: dict[int, Player],
        names: Callable[[Club], Names],
    ) -> None:
        if all(entry.pupil and entry.pupil.pk in players for entry in group):
            return
        # Neither of two clubs may be given the other's pupils.
        clubs = {club for entry in group if (club := _own_club(entry))}
        club = clubs.pop() if len(clubs) == 1 else _import_club(school)
        name = team_names.check(group[0].line.team, names(club))
        known = self.season.teams.filter(club__school=school, folded=fold(name))
        if known.exclude(admission=Admission.REFUSED).exists():
            raise Refusal(
                _("“%s” is registered with other members. Substitute them on the club's page.")
                % name
            )
        enrolment.check_team_size(name, len(group))
        team = Team.objects.create(season=self.season, club=club, name=name)
        for entry in group:
            entry.team = team

    def _name_of(self, entry: Listed) -> str:
        line = entry.line
        if not entry.pupil:
            return line.name
        entrant = Entrant(line.name, line.class_label, is_correction=line.code is not None)
        if notice := renaming(entry.pupil, entrant):
            self.warnings.append(_at(line, notice))
        return name_for(entry.pupil, entrant)

    def _enrolment(self, entry: Listed) -> Enrolment:
        club = entry.team.club if entry.team else _own_club(entry)
        if entry.role == Role.RESERVE:
            teams = self.season.teams.filter(
                club__school=entry.school, admission__in=[Admission.PENDING, Admission.APPROVED]
            )
            clubs = [team.club for team in teams.select_related("club")]
            if not clubs and not any(fold(entry.line.school) == s for s, _team in self._bad_teams):
                raise enrolment.reserve_needs_team(entry.line.name)
            if club not in clubs:
                club = min(clubs, key=lambda club: (not club.is_imported, club.pk), default=None)
        return Enrolment(
            name=self._name_of(entry),
            school_class=entry.school_class,
            role=entry.role,
            club=club or _import_club(entry.school),
            team=entry.team,
            pupil=entry.pupil,
            code=entry.line.code,
        )


def _own_club(entry: Listed) -> Club | None:
    """A known pupil stays with their teacher, unless the line puts them in another school."""
    club = entry.pupil.club if entry.pupil else None
    return club if club and club.school_id == entry.school.pk else None


def _import_club(school: School) -> Club:
    club = school.clubs.filter(is_imported=True).order_by("pk").first()
    return club or Club.objects.create(school=school, is_imported=True)
