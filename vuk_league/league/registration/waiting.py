"""What awaits an organiser's approval."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from vuk_league.league.models import ADMITTED, Admission, Membership, Player, Season, Team

_TEAM = Membership.objects.filter(player=OuterRef("pk"), left_on=None)

PLAYER_WAITS = Q(pupil__erased_at=None) & (
    Q(admission=Admission.PENDING) | Q(Exists(_TEAM.filter(team__admission=Admission.PENDING)))
)
"""Alone or with a team, unless erased. Approved reserves who have formed a team wait again."""

GOES_WITH_TEAM = Q(Exists(_TEAM.exclude(team__admission__in=ADMITTED)))
"""A member is decided with their team until that is admitted. A substitute is decided alone."""


def teams() -> QuerySet[Team]:
    return Team.objects.filter(admission=Admission.PENDING)


def single_players() -> QuerySet[Player]:
    """Individuals, reserves and substitutes."""
    return Player.objects.filter(PLAYER_WAITS, ~GOES_WITH_TEAM)


def count(season: Season) -> int:
    """A team is one registration."""
    return sum(each.filter(season=season).count() for each in (teams(), single_players()))
