"""The first three of every table, season by season."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, Subquery

from vuk_league.league.models import PublicLine, PublicTable, Season
from vuk_league.league.public.lines import TableLine, rows
from vuk_league.league.standings.tables import Rank

PLACES = 3
_MAX_LINES = 6
"""Early in a season, hundreds may share the first place."""


@dataclass(frozen=True)
class Podium:
    division: PublicTable
    lines: list[TableLine]
    more: int
    """How many others share one of its places."""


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


def _podium(division: PublicTable, top: list[Any]) -> Podium:
    merits = [row.merit for row in top]
    lines = [
        TableLine.of(row, Rank(merits.index(row.merit) + 1, merits.count(row.merit) > 1, None))
        for row in top[:_MAX_LINES]
    ]
    return Podium(division, lines, len(top) - len(lines))
