"""What each club has registered, as the organiser sees it when deciding."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from vuk_league.league import mail
from vuk_league.league.models import (
    ADMITTED,
    TEAM_SIZE,
    Admission,
    Club,
    Membership,
    Player,
    Season,
    Team,
)
from vuk_league.league.registration import waiting


@dataclass
class Applicant:
    """A team with its founders, or one player: an individual, a reserve or a substitute."""

    registration: Team | Player
    players: list[Player]
    joins: Team | None = None

    @property
    def team(self) -> Team | None:
        return self.registration if isinstance(self.registration, Team) else None

    @property
    def is_incomplete(self) -> bool:
        return self.team is not None and len(self.players) != TEAM_SIZE


@dataclass
class Application:
    club: Club
    applicants: list[Applicant] = field(default_factory=list)

    @property
    def can_be_told(self) -> bool:
        return mail.can_tell(self.club)


def player_counts(season: Season) -> dict[str, int]:
    counts = dict(_shown(season).values_list("admission").annotate(Count("pk")))
    return counts | {Admission.PENDING: season.players.filter(waiting.PLAYER_WAITS).count()}


def clubs_with(season: Season, admission: Admission) -> QuerySet[Club]:
    """Whoever has waited longest comes first; decided ones go by school."""
    players = _shown(season).filter(admission=admission)
    teams = season.teams.filter(admission=admission)
    earliest = (
        Subquery(
            entries.filter(club=OuterRef("pk"))
            .order_by("registered_at")
            .values("registered_at")[:1]
        )
        for entries in (players, teams)
    )
    return (
        Club.objects.filter(Q(pk__in=players.values("club")) | Q(pk__in=teams.values("club")))
        .annotate(since=Coalesce(*earliest))
        .select_related("school")
        .prefetch_related("managers")
        .order_by("since" if admission == Admission.PENDING else "school__sort_key", "pk")
    )


def applications_of(
    clubs: Sequence[Club], season: Season, admission: Admission
) -> list[Application]:
    """Players carry `has_namesake`: the school has another of that name and grade this season.

    And `may_be_disqualified`: a disqualified player of the season, anywhere, has that name.
    """
    barred = season.players.filter(
        disqualification__isnull=False, pupil__folded=OuterRef("pupil__folded")
    ).exclude(Q(pk=OuterRef("pk")) | Q(pupil__name=""))
    namesakes = season.players.exclude(admission=Admission.REFUSED).exclude(pk=OuterRef("pk"))
    namesakes = namesakes.exclude(pupil__name="").filter(
        club__school=OuterRef("club__school"),
        pupil__folded=OuterRef("pupil__folded"),
        grade=OuterRef("grade"),
    )
    players = _shown(season).filter(club__in=clubs)
    memberships = Membership.objects.filter(player__in=players, left_on=None)
    team_of = {m.player_id: m.team for m in memberships.select_related("team")}
    teams = {
        team.pk: Applicant(team, [])
        for team in season.teams.filter(club__in=clubs, admission=admission)
    }
    singles = []
    listed = players.select_related("pupil").annotate(
        has_namesake=Exists(namesakes), may_be_disqualified=Exists(barred)
    )
    for player in listed.order_by("role", "pupil__sort_key", "pk"):
        team = team_of.get(player.pk)
        if team and team.pk in teams and player.admission in (admission, Admission.APPROVED):
            teams[team.pk].players.append(player)
        elif player.admission == admission:
            singles.append(Applicant(player, [player], joins=team))
    applications = {club.pk: Application(club) for club in clubs}
    for applicant in (*teams.values(), *singles):
        applications[applicant.registration.club_id].applicants.append(applicant)
    return list(applications.values())


def _shown(season: Season) -> QuerySet[Player]:
    """An erased pupil who was never admitted is nobody's to decide."""
    return season.players.filter(Q(pupil__erased_at=None) | Q(admission__in=ADMITTED))
