"""Copies what the public may see of the standings into the lines of the public tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Any

from django.db.models import F, Max, Q, QuerySet, Sum

from vuk_league.hungarian.text import words
from vuk_league.league import visibility
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import PublicLine, PublicTable, School, Season, Standing
from vuk_league.league.standings import public_groups
from vuk_league.league.standings.neutral_names import cover_teams
from vuk_league.league.standings.storing import store_changes
from vuk_league.results.scoring import Totals

_SUMMED = ("points", "wins", "land_gained", "games")
_FIGURES = (*_SUMMED, "opponents", "merit")
_IDENTITY = ("named_id", "key", "name", "words", "county", "school_id", "grade", "age_group")
_FIELDS = ("season_id", "division", *_IDENTITY, *_FIGURES)


def relist(*, pupil_ids: Collection[int] = (), school_ids: Collection[int] = ()) -> None:
    """Follow a change in who somebody is, in every season, closed ones too.

    Pass the pupils whose consent, name or club has changed, and the schools that have changed,
    or whose teams' names have, or that have gained or lost a club or a player.
    """
    assert_locked()
    school_ids = {*school_ids, *cover_teams(pupil_ids)}
    touched = set(school_ids)
    counties: set[str] = set()
    for chunk in chunks(school_ids):
        counties.update(School.objects.filter(pk__in=chunk).values_list("county", flat=True))
    for path, ids in (
        ("player__pupil__in", pupil_ids),
        ("player__club__school__in", school_ids),
        ("team__club__school__in", school_ids),
    ):
        for chunk in chunks(ids):
            standings = Standing.objects.filter(**{path: chunk})
            counties.update(standings.values_list("county", flat=True))
            touched |= update(standings)
            counties.update(standings.values_list("county", flat=True))
    for season in Season.objects.all() if counties else ():
        update_schools(season, touched)
        public_groups.update(season, counties)


def update(standings: QuerySet[Standing]) -> set[int]:
    """Returns the schools whose totals these lines were, or now are, part of."""
    # By id: past eight tables, PostgreSQL joins whole tables before it looks at a subquery.
    ids = list(standings.values_list("pk", flat=True))
    return {school_id for chunk in chunks(ids) for school_id in _update(chunk)}


def _update(standing_ids: list[int]) -> set[int]:
    ranked = Standing.objects.filter(pk__in=standing_ids).exclude(division="")
    people = "team__club__school", "player__pupil", "player__club__school"
    standings = list(ranked.select_related(*people).annotate(closed_at=F("season__closed_at")))
    _follow_counties(standing for standing in standings if not standing.closed_at)
    stored = PublicLine.objects.filter(standing__in=standing_ids)
    before = {
        pk: (school, group)
        for pk, school, group in stored.values_list("standing", "school", "age_group")
    }
    fresh = {it.pk: _line(it, before[it.pk][1] if it.pk in before else "") for it in standings}
    stored.filter(standing__in=before.keys() - fresh.keys()).delete()
    store_changes(stored, fresh, key="standing_id", fields=_FIELDS)
    schools = {school for school, _group in before.values()}
    return {*schools, *(line["school_id"] for line in fresh.values())} - {None}


def _follow_counties(standings: Iterable[Standing]) -> None:
    moving = defaultdict(list)
    for standing in standings:
        entry = standing.team or standing.player
        assert entry is not None
        if standing.county != entry.club.school.county:
            standing.county = entry.club.school.county
            moving[standing.county].append(standing.pk)
    for county, ids in moving.items():
        Standing.objects.filter(pk__in=ids).update(county=county)


def update_schools(season: Season, school_ids: Collection[int]) -> None:
    """A school's total is the sum of the lines that name it: its teams and its named individuals.

    Were an alias counted too, the school would rise with it, and so give it away.
    """
    for chunk in chunks(school_ids):
        lines = PublicLine.objects.filter(season=season, school__in=chunk)
        parts = lines.filter(~Q(division=PublicTable.SCHOOLS)).values_list("school")
        added = parts.annotate(Max("county"), *(Sum(it) for it in _SUMMED))
        sums = {school: rest for school, *rest in added}
        lines.filter(division=PublicTable.SCHOOLS).delete()
        PublicLine.objects.bulk_create(
            _school_line(season, school, *sums[school.pk])
            for school in School.objects.filter(pk__in=sums)
        )


def _line(standing: Standing, listed_in: str) -> dict[str, Any]:
    """An alias keeps the age group that it is `listed_in`, for `public_groups` to decide on."""
    copied = "season_id", "division", "county", "age_group", *_FIGURES
    line = {field: getattr(standing, field) for field in copied}
    if team := standing.team:
        school = team.club.school
        return line | {
            "named_id": None,
            "key": team.public_id,
            "name": team.public_name,
            "words": _searchable(team.public_name, school.name, school.settlement),
            "school_id": school.pk,
            "grade": standing.grade,
        }
    player = standing.player
    assert player is not None
    shown = visibility.public_player(player)
    return line | {
        "named_id": None if shown.is_alias else player.pupil_id,
        "key": visibility.public_key(player),
        "name": shown.name,
        "words": _searchable(shown.name),
        "school_id": shown.school.pk if shown.school else None,
        "grade": shown.grade,
        "age_group": listed_in if shown.is_alias else standing.age_group,
    }


def _school_line(
    season: Season,
    school: School,
    county: str,
    points: Decimal,
    wins: int,
    land_gained: int,
    games: int,
) -> PublicLine:
    # SQLite adds decimals up as floats.
    totals = Totals(round(points, 2), wins, land_gained, 0, games, Decimal(0), Decimal(0))
    return PublicLine(
        season=season,
        division=PublicTable.SCHOOLS,
        key=school.public_id,
        name=school.name,
        words=_searchable(school.name, school.settlement),
        county=county,
        school=school,
        **{field: getattr(totals, field) for field in _FIGURES},
    )


def _searchable(*texts: str) -> str:
    """With a space at each end, so that the start and the end of any word can be asked for."""
    return f" {' '.join(words(' '.join(texts)))[:498]} "
