"""Pages of the public tables, filtered and searched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from django.db.models import Q, QuerySet

from vuk_league.hungarian.text import words
from vuk_league.league import visibility
from vuk_league.league.chunks import chunks
from vuk_league.league.models import PublicLine, PublicTable, School, Season
from vuk_league.league.public.lines import CONSENT_STANDS, ORDER, TableLine, rows
from vuk_league.league.public.paging import Pageable
from vuk_league.league.schools.finding import present_id
from vuk_league.league.standings import tables
from vuk_league.results.scopes import NATIONAL, Scope

PAGE_SIZE = 25
_ALIAS_END = re.compile(r"(?<=[a-z]{2})(?=[0-9]+$)")


@dataclass(frozen=True)
class Filters:
    county: str = ""
    grade: int | None = None
    school: str = ""
    """A school's public id."""
    search: str = ""
    age_group: str = ""

    @property
    def scope(self) -> Scope:
        """These two make a table with ranks of its own. The others only pick lines out of it."""
        return Scope(self.county, self.age_group)

    @property
    def picks_lines(self) -> bool:
        return bool(self.grade or self.school or self.search)


class Leaderboard(Pageable[TableLine]):
    """One table, best first."""

    def __init__(self, season: Season, division: str, filters: Filters | None = None) -> None:
        self.season, self.division = season, division
        self._filters = filters or Filters()
        self._whole = PublicLine.objects.filter(season=season, division=division)
        self._size: int | None = None

    def count(self) -> int:
        if self._size is None:
            self._size = len(self._ids) if self._filters.search else self._lines.count()
        return self._size

    def _between(self, start: int, stop: int | None) -> list[TableLine]:
        ids = self._ids[start:stop] if self._filters.search else self._stretch(start, stop)
        found = rows(PublicLine.objects.filter(id__in=ids))
        if start and found and not self._filters.picks_lines:
            return self._ranked(found, ahead=start - self._level_before(found[0]))
        return self._ranked(found)

    def __iter__(self) -> Iterator[TableLine]:
        for chunk in chunks(self._ids, 900):
            yield from self._ranked(rows(PublicLine.objects.filter(id__in=chunk)))

    def find(self, key: str) -> TableLine | None:
        return next(iter(self._ranked(rows(self._lines.filter(key=key)))), None)

    def only_key(self) -> str | None:
        """That of the one line, if there is no other, or if the search spells a whole alias."""
        key = visibility.alias_key(self._filters.search)
        unsearched = _filtered(self._whole, replace(self._filters, search=""))
        if "-" in key and unsearched.filter(key=key).exists():
            return key
        if self.count() != 1:
            return None
        only = PublicLine.objects.filter(CONSENT_STANDS, id__in=self._ids)
        return only.values_list("key", flat=True).first()

    def has_lines_without_county(self) -> bool:
        """Then no county's part of this table is sure to be complete."""
        return self.season.lines.filter(division=self.division, county="").exists()

    def position(self, key: str) -> int | None:
        """How many lines stand before this one."""
        own = self._lines.filter(CONSENT_STANDS, key=key)
        for row in own.values_list("merit", "words", "id", named=True):
            return self._lines.filter(merit__gt=row.merit).count() + self._level_before(row)
        return None

    @cached_property
    def _lines(self) -> QuerySet[PublicLine]:
        return _filtered(self._whole, self._filters)

    @cached_property
    def _ids(self) -> list[int]:
        """A search has to read every line's words, so it is made only once."""
        return list(self._lines.order_by(*ORDER).values_list("id", flat=True))

    def _stretch(self, start: int, stop: int | None) -> QuerySet[PublicLine, Any]:
        """Skips lines in the index alone, from whichever end is nearer."""
        ids = self._lines.order_by(*ORDER).values("id")
        if self._size is None:
            return ids[start:stop]
        behind = 0 if stop is None else max(self._size - stop, 0)
        if start <= behind:
            return ids[start:stop]
        return ids.reverse()[behind : max(self._size - start, behind)]

    def _level_before(self, row: Any) -> int:
        before = Q(words__lt=row.words) | Q(words=row.words, id__lt=row.id)
        return self._lines.filter(before, merit=row.merit).count()

    def _ranked(self, found: list[Any], ahead: int | None = None) -> list[TableLine]:
        ranks = partial(tables.ranks, PublicLine, self.season.pk, self.division, found)
        scope = self._filters.scope
        own = ranks(scope=scope, ahead=ahead)
        return list(map(TableLine.of, found, own if scope == NATIONAL else ranks(), own))


def leaves_out_aliases(season: Season, division: str, scope: Scope, *, above: str = "") -> bool:
    """Whether an alias whose age group is secret, and whose merit is `above`, may belong here.

    The national table shows as much, so the answer tells nothing of anybody's group.
    """
    if not scope.age_group or division != PublicTable.INDIVIDUALS:
        return False
    lines = season.lines.filter(division=division, **Scope(scope.county).lookups)
    return lines.filter(age_group="", merit__gt=above).exists()


def sure_ranks(season: Season, line: TableLine) -> list[tables.ScopedRank]:
    """Its ranks in its county and age group, where no alias that is left out may be ahead."""
    return [
        found
        for stored in season.lines.filter(division=line.division, key=line.key)
        for found in tables.narrower_ranks(stored)
        if not leaves_out_aliases(season, line.division, found.scope, above=stored.merit)
    ]


def listed_schools() -> QuerySet[School]:
    """Those in the schools' table of any season. To name another would point at its aliases."""
    listed = PublicLine.objects.filter(division=PublicTable.SCHOOLS).values("school")
    return School.objects.filter(pk__in=listed).order_by("settlement_key", "sort_key")


def listed_school(key: str) -> School | None:
    return listed_schools().filter(public_id=present_id(key)).first() if key else None


def _filtered(lines: QuerySet[PublicLine], filters: Filters) -> QuerySet[PublicLine]:
    lines = lines.filter(**filters.scope.lookups)
    if filters.grade:
        lines = lines.filter(grade=filters.grade)
    if filters.school:
        lines = lines.filter(school__public_id=present_id(filters.school))
    wanted = words(filters.search)
    if filters.search and not wanted:
        return lines.filter(name=filters.search)
    for word in wanted:
        # A number is whole, so that "Hiúz 4" is not "Hiúz 42"; any other word may be begun.
        match = Q(words__contains=f" {word} " if word.isdigit() else f" {word}")
        if (parted := _ALIAS_END.sub(" ", word)) != word:
            match |= Q(words__contains=f" {parted} ")
        lines = lines.filter(match)
    return lines
