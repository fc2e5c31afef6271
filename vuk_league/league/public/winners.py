"""The first three of every table, season by season."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import OuterRef, Q, Subquery

from vuk_league.league.models import PublicLine, PublicTable, Season
from vuk_league.league.models.scopes import group_name
from vuk_league.league.public.leaderboards import leaves_out_aliases
from vuk_league.league.public.lines import TableLine, rows
from vuk_league.league.standings.tables import Rank
from vuk_league.results.scopes import NATIONAL, Scope

PLACES = 3
_MAX_LINES = 6
"""Early in a season, hundreds may share the first place."""


@dataclass(frozen=True)
class Podium:
    division: PublicTable
    lines: list[TableLine]
    more: int
    """How many others share one of its places."""
    scope: Scope = NATIONAL
    is_partial: bool = False
    """An alias whose age group is secret may deserve a place on it."""

    @property
    def group_name(self) -> str:
        return self.scope.age_group and group_name(self.scope.age_group)


def podiums(seasons: Sequence[Season]) -> dict[Season, list[Podium]]:
    """In two queries, however many seasons. Nobody stands on a podium without a game."""
    divisions = list(PublicTable)
    played = PublicLine.objects.filter(games__gt=0)
    best_first = played.filter(season=OuterRef("pk")).order_by("-merit").values("merit")
    third = [Subquery(best_first.filter(division=it)[PLACES - 1 : PLACES]) for it in divisions]
    wanted = Q(pk__in=[])
    for pk, *cuts in Season.objects.filter(pk__in=[s.pk for s in seasons]).values_list(
        "pk", *third
    ):
        for division, cut in zip(divisions, cuts, strict=True):
            wanted |= Q(season=pk, division=division, merit__gte=cut or "")
    tops = defaultdict(list)
    for row in rows(played.filter(wanted)):
        tops[row.season_id, row.division].append(row)
    return {
        season: [_podium(it, top) for it in divisions if (top := tops[season.pk, it])]
        for season in seasons
    }


def podiums_of(season: Season, county: str = "") -> list[Podium]:
    """Of the country or a county: each table's, and then its age groups'."""
    found = []
    for division in PublicTable:
        for key in ("", *season.groups_of(division)):
            scope = Scope(county, key)
            played = season.lines.filter(division=division, games__gt=0, **scope.lookups)
            if best := list(played.order_by("-merit").values_list("merit", flat=True)[:PLACES]):
                podium = _podium(division, rows(played.filter(merit__gte=best[-1])))
                cut = best[-1] if len(best) == PLACES else ""
                is_partial = leaves_out_aliases(season, division, scope, above=cut)
                found.append(replace(podium, scope=scope, is_partial=is_partial))
    return found


def _podium(division: PublicTable, top: list[Any]) -> Podium:
    merits = [row.merit for row in top]
    shown = top[:_MAX_LINES]
    ranks = [Rank(merits.index(it.merit) + 1, merits.count(it.merit) > 1, None) for it in shown]
    return Podium(division, list(map(TableLine.of, shown, ranks, ranks)), len(top) - len(shown))
