"""Copies what the public may see of the standings into the lines of the public tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from vuk_league.hungarian.text import words
from vuk_league.league import bulk, visibility
from vuk_league.league.chunks import chunks
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import (
    Membership,
    Player,
    PublicLine,
    PublicTable,
    School,
    Season,
    Standing,
)
from vuk_league.league.standings import public_groups
from vuk_league.league.standings.neutral_names import cover_teams
from vuk_league.results.scoring import Totals

_SUMMED = ("points", "wins", "land_gained", "games")
_FIGURES = (*_SUMMED, "opponents", "merit")


class _LineValues(NamedTuple):
    """The columns of a `PublicLine`."""

    season: int
    division: str
    key: str
    name: str
    words: str
    county: str
    points: Decimal
    wins: int
    land_gained: int
    games: int
    opponents: int
    merit: str
    school: int | None
    named: int | None = None
    grade: int | None = None
    age_group: str = ""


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
            touched |= _update_noting(Standing.objects.filter(**{path: chunk}), counties)
    for season in Season.objects.all() if counties else ():
        update_schools(season, touched)
        public_groups.update(season, counties)


def relist_entries(season: Season, pupil_ids: Ids) -> None:
    """Work out afresh the lines of these pupils, and of their teams and schools."""
    players = Player.objects.filter(pupil__among=pupil_ids, season=season)
    teams = Membership.objects.filter(player__in=players).values("team")
    counties: set[str] = set()
    school_ids = set(players.values_list("club__school", flat=True))
    school_ids |= _update_noting(Standing.objects.filter(player__in=players), counties)
    school_ids |= _update_noting(Standing.objects.filter(team__in=teams), counties)
    update_schools(season, school_ids)
    public_groups.update(season, counties)


def _update_noting(standings: QuerySet[Standing], counties: set[str]) -> set[int]:
    """Adds the counties that they were, or now are, in."""
    counties.update(standings.values_list("county", flat=True))
    school_ids = update(standings)
    counties.update(standings.values_list("county", flat=True))
    return school_ids


def update(standings: QuerySet[Standing]) -> set[int]:
    """Returns the schools whose totals these lines were, or now are, part of."""
    # By id: past eight tables, PostgreSQL joins whole tables before it looks at a subquery.
    ids = list(standings.values_list("pk", flat=True))
    return {school_id for chunk in chunks(ids) for school_id in _update(chunk)}


def update_figures(standing_ids: Ids) -> set[int]:
    """As `update`, where nothing but their games has changed."""
    found = _figures(standing_ids)
    bulk.update(PublicLine, ["id", *_FIGURES], [line for _school, *line in found])
    return {school_id for school_id, *_line in found if school_id}


def _update(standing_ids: list[int]) -> set[int]:
    ranked = Standing.objects.filter(pk__among=standing_ids).exclude(division="")
    people = "team__club__school", "player__pupil", "player__club__school"
    standings = list(ranked.select_related(*people).annotate(closed_at=F("season__closed_at")))
    _follow_counties(standing for standing in standings if not standing.closed_at)
    before = {pk: _LineValues._make(values) for pk, *values in _lines_of(standing_ids)}
    groups = {pk: line.age_group for pk, line in before.items()}
    fresh = {standing.pk: _line(standing, groups.get(standing.pk, "")) for standing in standings}
    if gone := before.keys() - fresh.keys():
        PublicLine.objects.filter(standing__among=gone).delete()
    changed = [(pk, *line) for pk, line in fresh.items() if line != before.get(pk)]
    bulk.insert(PublicLine, ["standing", *_LineValues._fields], changed, over="standing")
    return {line.school for line in (*before.values(), *fresh.values()) if line.school}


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


def update_schools(season: Season, school_ids: Ids) -> None:
    """A school's total is the sum of the lines that name it: its teams and its named individuals.

    Were an alias counted too, the school would rise with it, and so give it away.
    """
    parts: dict[int | None, list[_LineValues]] = defaultdict(list)
    stored: dict[int | None, tuple[int, _LineValues]] = {}
    listed = []
    for pk, *values in _lines_naming(school_ids):
        line = _LineValues._make(values)
        if line.season == season.pk and line.division == PublicTable.SCHOOLS:
            listed.append(pk)
            stored[line.school] = pk, line  # of the two that a merge leaves, one stays
        elif line.season == season.pk:
            parts[line.school].append(line)
    if gone := set(listed) - {stored[school_id][0] for school_id in stored.keys() & parts.keys()}:
        PublicLine.objects.filter(pk__among=gone).delete()
    new, changed = [], []
    for school_id, *school in _schools([pk for pk in parts if pk]):
        line = _school_line(parts[school_id], *school)
        if school_id not in stored:
            new.append(line)
        elif line != stored[school_id][1]:
            changed.append((stored[school_id][0], *line))
    bulk.insert(PublicLine, _LineValues._fields, new)
    bulk.update(PublicLine, ["id", *_LineValues._fields], changed)


def _line(standing: Standing, listed_in: str) -> _LineValues:
    """An alias keeps the age group that it is `listed_in`, for `public_groups` to decide on."""
    line = partial(
        _LineValues,
        season=standing.season_id,
        division=standing.division,
        county=standing.county,
        **{field: getattr(standing, field) for field in _FIGURES},
    )
    if team := standing.team:
        school = team.club.school
        return line(
            key=team.public_id,
            name=team.public_name,
            words=searchable(team.public_name, school.name, school.settlement),
            school=school.pk,
            grade=standing.grade,
            age_group=standing.age_group,
        )
    player = standing.player
    assert player is not None
    shown = visibility.public_player(player)
    return line(
        named=None if shown.is_alias else player.pupil_id,
        key=visibility.public_key(player),
        name=shown.name,
        words=searchable(shown.name),
        school=shown.school.pk if shown.school else None,
        grade=shown.grade,
        age_group=listed_in if shown.is_alias else standing.age_group,
    )


def _school_line(parts: list[_LineValues], key: str, name: str, settlement: str) -> _LineValues:
    sums: Any = {field: sum(getattr(part, field) for part in parts) for field in _SUMMED}
    totals = Totals(**sums, opponents=0, confirmed_points=Decimal(0), all_points=Decimal(0))
    return _LineValues(
        season=parts[0].season,
        division=PublicTable.SCHOOLS,
        key=key,
        name=name,
        words=searchable(name, settlement),
        county=max(part.county for part in parts),
        school=parts[0].school,
        **{field: getattr(totals, field) for field in _FIGURES},
    )


def searchable(*texts: str) -> str:
    """With a space at each end, so that the start and the end of any word can be asked for."""
    return f" {' '.join(words(' '.join(texts)))[:498]} "


@compiled
def _figures(standing_ids: Ids) -> QuerySet[PublicLine, Any]:
    lines = PublicLine.objects.filter(standing__among=standing_ids)
    return lines.values_list("school", "pk", *(f"standing__{field}" for field in _FIGURES))


@compiled
def _lines_of(standing_ids: Ids) -> QuerySet[PublicLine, Any]:
    lines = PublicLine.objects.filter(standing__among=standing_ids)
    return lines.values_list("standing", *_LineValues._fields)


@compiled
def _lines_naming(school_ids: Ids) -> QuerySet[PublicLine, Any]:
    lines = PublicLine.objects.filter(school__among=school_ids)
    return lines.values_list("pk", *_LineValues._fields)


@compiled
def _schools(school_ids: Ids) -> QuerySet[School, Any]:
    schools = School.objects.filter(pk__among=school_ids).order_by("pk")
    return schools.values_list("pk", "public_id", "name", "settlement")
