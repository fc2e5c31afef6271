"""Reading the leaderboards."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from vuk_league.league.models import Season, Standing
from vuk_league.results.scoring import Criterion, deciding_criterion


@dataclass(frozen=True)
class Place:
    rank: int
    standing: Standing
    is_shared: bool
    decided_by: Criterion | None
    """What put it ahead of the next entry, where the two are level on points."""


def table(season: Season, division: str) -> QuerySet[Standing]:
    """The best first. Full ties stand in no telling order: by name, they would give names away."""
    return (
        Standing.objects.filter(season=season, division=division)
        .select_related("team__club__school", "player__pupil", "player__club__school")
        .order_by("-merit", "id")
    )


def ranked(standings: Iterable[Standing]) -> list[Place]:
    """Entries of one table, a page or a filtered few, with their ranks in the whole of it."""
    standings = list(standings)
    if not standings:
        return []
    whole = Standing.objects.filter(season=standings[0].season_id, division=standings[0].division)
    best, worst = (pick(standing.merit for standing in standings) for pick in (max, min))
    tiers = list(
        whole.filter(merit__range=(worst, best))
        .values_list("merit", "points", "wins", "land_gained", "opponents")
        .annotate(size=Count("*"))
        .order_by("-merit")
    )
    below = whole.filter(merit__lt=worst).order_by("-merit")
    tiers += below.values_list("merit", "points", "wins", "land_gained", "opponents", "games")[:1]

    ahead = whole.filter(merit__gt=best).count()
    places = {}
    for (merit, *_, size), following in zip(tiers, [*tiers[1:], None], strict=True):
        places[merit] = ahead + 1, size > 1, following
        ahead += size
    return [_place(standing, *places[standing.merit]) for standing in standings]


def _place(standing: Standing, rank: int, is_shared: bool, following: tuple | None) -> Place:
    criterion = None
    if following:
        figures = dict(zip(Criterion, following[1:5], strict=True))
        criterion = deciding_criterion(standing.totals, standing.totals._replace(**figures))
    return Place(rank, standing, is_shared, None if criterion == Criterion.POINTS else criterion)
