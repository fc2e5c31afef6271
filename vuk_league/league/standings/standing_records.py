"""Stores totals as standings, and has the public lines follow."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet

from vuk_league.league import bulk
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import Division, Season, Standing
from vuk_league.league.standings import public_groups, public_lines
from vuk_league.results.scopes import group_of
from vuk_league.results.scoring import Totals

_PLACE = ("season", "division", "grade", "age_group")
_FIELDS = (*_PLACE, "merit", *Totals._fields)


class Tally(NamedTuple):
    division: str
    grade: int
    totals: Totals


Tallies = Mapping[int, Tally | None]
"""By the ids of players or of teams. One that is not admitted has none."""


def store(season: Season, *, players: Tallies, teams: Tallies) -> None:
    school_ids = _store(season, "player", players, _of_players(players))
    school_ids |= _store(season, "team", teams, _of_teams(teams))
    public_lines.update_schools(season, school_ids)


def _store(season: Season, key: str, tallies: Tallies, found: list[Any]) -> set[int]:
    """Returns the schools whose totals may have changed."""
    ids = {row[0]: row[1] for row in found}
    stored = {row[0]: row[2:] for row in found}
    fresh = {pk: _values(season, tally) for pk, tally in tallies.items() if tally}
    changed = {pk: values for pk, values in fresh.items() if values != stored.get(pk)}
    # A game changes figures alone, and then nobody's public name or table needs another look.
    scored = [pk for pk in changed if stored.get(pk, ())[: len(_PLACE)] == fresh[pk][: len(_PLACE)]]
    gone, moved = stored.keys() - fresh.keys(), changed.keys() - scored

    bulk.update(Standing, [key, *_FIELDS], [(pk, *fresh[pk]) for pk in scored])
    school_ids = public_lines.update_figures([ids[pk] for pk in scored])
    if gone or moved:
        standings = Standing.objects.filter(**{f"{key}__among": gone | moved})
        individuals_before = _individuals(season, standings)
        school_ids.update(filter(None, standings.values_list("line__school", flat=True)))
        if gone:
            standings.filter(**{f"{key}__among": gone}).delete()
        records = [(pk, *fresh[pk]) for pk in sorted(moved)]
        bulk.insert(Standing, [key, *_FIELDS], records, over=key)
        school_ids |= public_lines.update(standings)
        regrouped = individuals_before ^ _individuals(season, standings)
        public_groups.update(season, {county for *_who, county in regrouped})
    return school_ids


def _values(season: Season, tally: Tally) -> tuple[Any, ...]:
    age_group = group_of(tally.grade, season.age_groups)
    return season.pk, tally.division, tally.grade, age_group, tally.totals.merit, *tally.totals


def _individuals(season: Season, standings: QuerySet[Standing]) -> set[tuple[int, int, str]]:
    """What the public age groups rest on."""
    if not season.age_groups:
        return set()
    found = standings.values_list("division", "pk", "grade", "county")
    return {row[1:] for row in found if row[0] == Division.INDIVIDUALS}


@compiled
def _of_players(player_ids: Ids) -> QuerySet[Standing, Any]:
    return Standing.objects.filter(player__among=player_ids).values_list("player", "pk", *_FIELDS)


@compiled
def _of_teams(team_ids: Ids) -> QuerySet[Standing, Any]:
    return Standing.objects.filter(team__among=team_ids).values_list("team", "pk", *_FIELDS)
