"""Who goes on paper, and in which order."""

from django.db.models import F, Max, OuterRef, QuerySet, Subquery

from vuk_league.league import access
from vuk_league.league.booklets import issuing
from vuk_league.league.models import (
    Admission,
    Award,
    Booklet,
    CardKind,
    Club,
    Membership,
    Player,
    Season,
    Standing,
    Team,
)
from vuk_league.results.entitlements import Basis

PODIUM = 3


def players(
    season: Season, club: Club | None = None, only: Team | Player | None = None
) -> QuerySet[Player]:
    found = access.players_of(club or access.SHELL).filter(season=season, pupil__erased_at=None)
    if isinstance(only, Team):
        return found.filter(memberships__team=only, memberships__left_on=None)
    return found.filter(pk=only.pk) if only else found


def approved(players: QuerySet[Player]) -> QuerySet[Player]:
    return players.filter(admission=Admission.APPROVED)


def latest_booklets(players: QuerySet[Player]) -> QuerySet[Booklet]:
    return in_handing_order(issuing.current_booklets(players))


def open_booklets(players: QuerySet[Player]) -> QuerySet[Booklet]:
    return in_handing_order(issuing.open_booklets(players))


def in_handing_order(booklets: QuerySet[Booklet]) -> QuerySet[Booklet]:
    """By club, team, class and name, so that the stack can be dealt out from the top."""
    team = Membership.objects.filter(player=OuterRef("player"), left_on=None)
    return (
        booklets.select_related("player__pupil", "player__club__school")
        .annotate(
            team_name=Subquery(team.values("team__name")),
            team_key=Subquery(team.values("team__sort_key")),
        )
        .order_by(
            "player__club__school__sort_key",
            "player__club",
            F("team_key").asc(nulls_last=True),
            "player__grade",
            "player__class_label",
            "player__pupil__sort_key",
            "serial",
        )
    )


def level_awards(season: Season, players: QuerySet[Player]) -> QuerySet[Award]:
    return Award.objects.by_rules().filter(
        season=season, kind=CardKind.LEVEL, entitled=True, pupil__in=players.values("pupil")
    )


def placings(season: Season, players: QuerySet[Player]) -> QuerySet[Standing]:
    """The podium, and any further places for which the season gives a card."""
    rules = season.award_rules.filter(basis__in=[Basis.INDIVIDUAL_PLACE, Basis.TEAM_PLACE])
    last_place = max(PODIUM, rules.aggregate(last=Max("threshold", default=0))["last"])
    return Standing.objects.filter(player__in=players, games__gt=0, final_place__lte=last_place)
