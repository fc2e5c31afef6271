"""Pages of the public tables, filtered and searched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.hungarian.text import words
from vuk_league.league import tables, visibility
from vuk_league.league.batches import batches
from vuk_league.league.models import PublicLine, Season
from vuk_league.results.scoring import Criterion

PAGE_SIZE = 25
_ORDER = ("-merit", "words", "id")
_ALIAS_END = re.compile(r"(?<=[a-z]{2})(?=[0-9]+$)")


@dataclass(frozen=True)
class Filters:
    county: str = ""
    grade: int | None = None
    school: str = ""
    """A school's public id."""
    search: str = ""


class SchoolName(NamedTuple):
    key: str
    name: str
    settlement: str


class Line(NamedTuple):
    """A team, an individual or a school, with its rank in the whole table."""

    rank: int
    is_shared: bool
    decided_by: Criterion | None
    """What put it ahead of the next line, where the two are level on points."""
    key: str
    name: str
    county: str
    school: SchoolName | None
    grade: int | None
    points: Decimal
    wins: int
    land_gained: int
    opponents: int
    games: int

    @property
    def is_alias(self) -> bool:
        return self.school is None

    @property
    def county_name(self) -> str:
        return COUNTIES.get(self.county, "")


class Leaderboard:
    """One table as a sequence of `Line`s, best first, which a paginator can count and slice."""

    def __init__(self, season: Season, division: str, filters: Filters | None = None) -> None:
        self.season, self.division = season, division
        self._lines = _filtered(
            PublicLine.objects.filter(season=season, division=division), filters or Filters()
        )
        self._size: int | None = None

    def count(self) -> int:
        if self._size is None:
            self._size = self._lines.count()
        return self._size

    def __len__(self) -> int:
        return self.count()

    def __getitem__(self, part: slice) -> list[Line]:
        """Skips lines in the index alone, from whichever end is nearer."""
        start, stop = part.start or 0, part.stop
        ids = self._lines.order_by(*_ORDER).values("id")
        if self._size is not None and (stop is None or stop > self._size):
            stop = self._size
        if self._size is not None and start > self._size - stop:
            ids, start, stop = ids.reverse(), self._size - stop, max(self._size - start, 0)
        return self._read(PublicLine.objects.filter(id__in=ids[start:stop]))

    def __iter__(self) -> Iterator[Line]:
        ids = list(self._lines.order_by(*_ORDER).values_list("id", flat=True))
        for batch in batches(ids, 900):
            yield from self._read(PublicLine.objects.filter(id__in=batch))

    def find(self, key: str) -> Line | None:
        return next(iter(self._read(self._lines.filter(key=key))), None)

    def position(self, key: str) -> int | None:
        """How many lines stand before this one."""
        own = self._lines.filter(_CONSENT_STANDS, key=key).values_list("merit", "words", "id")
        for merit, text, pk in own[:1]:
            level = Q(words__lt=text) | Q(words=text, id__lt=pk)
            return self._lines.filter(Q(merit__gt=merit) | level, merit__gte=merit).count()
        return None

    def leaders(self, down_to: int, *, at_most: int = PAGE_SIZE) -> list[Line]:
        """Those who have played, as far as a rank."""
        return [line for line in self[:at_most] if line.rank <= down_to and line.games]

    def _read(self, lines: QuerySet[PublicLine]) -> list[Line]:
        rows = list(
            lines.filter(_CONSENT_STANDS).order_by(*_ORDER).values_list(*_COLUMNS, named=True)
        )
        ranks = tables.ranks(PublicLine, self.season.pk, self.division, rows)
        return [_line(rank, row) for rank, row in zip(ranks, rows, strict=True)]


_FIGURES = ("grade", "points", "wins", "land_gained", "opponents", "games")
_SCHOOL = ("school__public_id", "school__name", "school__settlement")
_COLUMNS = ("key", "name", "county", *_SCHOOL, *_FIGURES, "merit")
_CONSENT_STANDS = Q(named=None) | visibility.only_public("named")
"""A second lock: a name is never read out on the strength of its copy alone."""


def _line(rank: tables.Rank, row: Sequence[Any]) -> Line:
    key, name, county, school_key, school_name, settlement, *figures, _merit = row
    school = SchoolName(school_key, school_name, settlement) if school_key else None
    return Line(*rank, key, name, county, school, *figures)


def _filtered(lines: QuerySet[PublicLine], filters: Filters) -> QuerySet[PublicLine]:
    if filters.county:
        lines = lines.filter(county=filters.county)
    if filters.grade:
        lines = lines.filter(grade=filters.grade)
    if filters.school:
        lines = lines.filter(school__public_id=filters.school)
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
