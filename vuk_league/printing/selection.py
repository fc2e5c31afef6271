"""Who goes on paper, and in which order."""

from django.db.models import QuerySet

from vuk_league.league import access
from vuk_league.league.booklets import issuing
from vuk_league.league.models import (
    Admission,
    Award,
    Booklet,
    CardKind,
    Club,
    FinalPlace,
    Player,
    Season,
    Standing,
    Team,
)
from vuk_league.league.standings import places
from vuk_league.results.scopes import NATIONAL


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
    return issuing.in_handing_order(issuing.current_booklets(players))


def open_booklets(players: QuerySet[Player]) -> QuerySet[Booklet]:
    return issuing.in_handing_order(issuing.open_booklets(players))


def level_awards(season: Season, players: QuerySet[Player]) -> QuerySet[Award]:
    return Award.objects.by_rules().filter(
        season=season, kind=CardKind.LEVEL, entitled=True, pupil__in=players.values("pupil")
    )


def placings(season: Season, players: QuerySet[Player]) -> QuerySet[Standing]:
    """The podium, and any further places for which the season gives a card."""
    last_place = places.last_honoured(places.placing_rules(season), NATIONAL)
    return Standing.objects.filter(player__in=players, games__gt=0, final_place__lte=last_place)


def narrower_placings(players: QuerySet[Player], *, of_counties: bool) -> QuerySet[FinalPlace]:
    """Those in counties, with their age groups; or else those in the country's age groups."""
    won = FinalPlace.objects.filter(standing__player__in=players)
    return won.exclude(county="") if of_counties else won.filter(county="")
