"""Registering last season's pupils for the new one, all at once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import Case, QuerySet, When

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.hungarian.classes import SchoolClass, next_class
from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import clean, fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    ADMITTED,
    LAST_TEAM_GRADE,
    TEAM_SIZE,
    Admission,
    Club,
    Membership,
    Player,
    Role,
    Season,
    Team,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import enrolment, team_names, window
from vuk_league.league.registration.enrolment import Enrolment

_LAST_PRIMARY_GRADE = 8
_LAST_SECONDARY_GRADE = 12


class YearStep(StrEnum):
    UP = "up"
    REPEAT = "repeat"
    LEAVE = "leave"


@dataclass(frozen=True)
class MoveChoice:
    step: YearStep
    team: str = ""


@dataclass(frozen=True)
class Move:
    player: Player
    """In the season that the club comes from."""
    last_class: SchoolClass
    """A year before the new season, even if the club did not play then."""
    next_class: SchoolClass | None
    choice: MoveChoice

    @property
    def school_class(self) -> SchoolClass:
        if self.choice.step == YearStep.UP and self.next_class:
            return self.next_class
        return self.last_class

    @property
    def may_be_in_team(self) -> bool:
        return self.last_class.grade <= LAST_TEAM_GRADE


@dataclass
class Plan:
    moves: list[Move]
    teams: dict[str, list[Move]] = field(default_factory=dict)
    short_teams: dict[str, list[Move]] = field(default_factory=dict)
    """Their members are also among the reserves, or the stranded."""
    individuals: list[Move] = field(default_factory=list)
    reserves: list[Move] = field(default_factory=list)
    stranded: list[Move] = field(default_factory=list)
    """They cannot even be reserves, because the club would have no team."""
    leavers: list[Move] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.moves) - len(self.leavers) - len(self.stranded)

    @property
    def new_individuals(self) -> list[Move]:
        return [move for move in self.individuals if move.may_be_in_team]

    @property
    def repeaters(self) -> list[Move]:
        return [move for move in self.moves if move.choice.step == YearStep.REPEAT]


def candidates(club: Club, season: Season) -> QuerySet[Player]:
    """The club's pupils as they played in its last season, if they are not registered yet."""
    return _last_players(club, season).exclude(pupil__in=season.players.values("pupil"))


def season_on_offer(club: Club) -> Season | None:
    """The latest season, while it takes registrations and the club has pupils to move into it."""
    latest = Season.objects.first()
    if latest and latest.registration_is_open and candidates(club, latest).exists():
        return latest
    return None


def plan(club: Club, season: Season, choices: Mapping[str, MoveChoice] | None = None) -> Plan:
    """What would happen. `choices` go by the pupil's public id, and replace our suggestions."""
    result = Plan(_moves(club, season, choices or {}))
    groups: dict[str, list[Move]] = defaultdict(list)
    for move in result.moves:
        if move.choice.step == YearStep.LEAVE:
            result.leavers.append(move)
        elif move.school_class.grade > LAST_TEAM_GRADE:
            result.individuals.append(move)
        else:
            groups[fold(move.choice.team)].append(move)
    spare = groups.pop("", [])
    taken = set(enrolment.standing_teams(club, season).values_list("folded", flat=True))
    pupil_names = Names(club.pupil_names())
    for key, moves in sorted(groups.items(), key=lambda group: sort_key(group[1][0].choice.team)):
        name = clean(moves[0].choice.team)
        if len(moves) < TEAM_SIZE:
            result.short_teams[name] = moves
            spare += moves
            continue
        result.teams[name] = moves
        try:
            enrolment.check_team_size(team_names.check(name, pupil_names), len(moves))
        except Refusal as refusal:
            result.faults.append(refusal.message)
        if key in taken:
            result.faults.append(enrolment.team_name_taken(name).message)
    if result.teams or enrolment.may_have_reserves(club, season):
        result.reserves = spare
    else:
        result.stranded = spare
    return result


@write_lock()
def move_up(
    *, actor: Actor, club: Club, season: Season, choices: Mapping[str, MoveChoice] | None = None
) -> Plan:
    """Carry the plan out. The registrations wait for approval like any other."""
    window.require_may_register(actor, club, season)
    agreed = plan(club, season, choices)
    if agreed.faults:
        raise Refusal(" ".join(agreed.faults))
    for chunk in chunks(agreed.moves):
        leavers = [move.player.pk for move in chunk if move.choice.step == YearStep.LEAVE]
        Player.objects.filter(pk__in=[move.player.pk for move in chunk]).update(
            stays_behind=Case(When(pk__in=leavers, then=True), default=False)
        )
    teams = Team.objects.bulk_create(Team(season=season, club=club, name=n) for n in agreed.teams)
    placed = [
        *((move, Role.MEMBER, team) for team in teams for move in agreed.teams[team.name]),
        *((move, Role.RESERVE, None) for move in agreed.reserves),
        *((move, Role.INDIVIDUAL, None) for move in agreed.individuals),
    ]
    enrolment.enrol(
        season,
        [
            Enrolment(
                move.player.pupil.name, move.school_class, role, club, team, move.player.pupil
            )
            for move, role, team in placed
        ],
    )
    return agreed


def _last_players(club: Club, season: Season) -> QuerySet[Player]:
    """Also of pupils who have come from another school since."""
    earlier = access.players_of(club).filter(
        pupil__erased_at=None,
        admission__in=ADMITTED,
        season__starts_on__lt=season.starts_on,
    )
    return earlier.filter(season=Season.objects.filter(pk__in=earlier.values("season")).first())


def _moves(club: Club, season: Season, choices: Mapping[str, MoveChoice]) -> list[Move]:
    found = candidates(club, season)
    places = Membership.objects.filter(player__in=found, team__club=club, left_on=None)
    teams = dict(places.values_list("player", "team__name"))
    names = team_names.carried_over(teams.values(), club, season)
    last_grade = _last_grade(club)
    moves = []
    for player in found.select_related("pupil", "season").order_by(
        "grade", "pupil__sort_key", "pk"
    ):
        years = season.years_since(player.season)
        last = SchoolClass(player.class_label, player.grade)
        try:
            for _missed in range(years - 1):
                last = next_class(last.label)
            following = next_class(last.label)
        except Unreadable:
            following = None
        is_expected = player.admission == Admission.APPROVED and not player.stays_behind
        stays = is_expected and player.grade + years <= last_grade
        suggestion = MoveChoice(
            YearStep.UP if stays else YearStep.LEAVE, names.get(teams.get(player.pk, ""), "")
        )
        moves.append(Move(player, last, following, choices.get(player.pupil.public_id, suggestion)))
    return moves


def _last_grade(club: Club) -> int:
    """The grade after which this school's pupils usually leave it."""
    name = club.school.key
    is_primary = "altalanos" in name and "gimnazium" not in name
    if is_primary and not club.players.filter(grade__gt=_LAST_PRIMARY_GRADE).exists():
        return _LAST_PRIMARY_GRADE
    return _LAST_SECONDARY_GRADE
