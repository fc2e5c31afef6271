"""Pages of the public tables, filtered and searched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from vuk_league.hungarian.text import words
from vuk_league.league import tables
from vuk_league.league.batches import batches
from vuk_league.league.models import PublicLine, Season
from vuk_league.league.public.lines import CONSENT_STANDS, ORDER, Line, rows

PAGE_SIZE = 25
_ALIAS_END = re.compile(r"(?<=[a-z]{2})(?=[0-9]+$)")


@dataclass(frozen=True)
class Filters:
    county: str = ""
    grade: int | None = None
    school: str = ""
    """A school's public id."""
    search: str = ""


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
        ids = self._lines.order_by(*ORDER).values("id")
        if self._size is not None and (stop is None or stop > self._size):
            stop = self._size
        if self._size is not None and start > self._size - stop:
            ids, start, stop = ids.reverse(), self._size - stop, max(self._size - start, 0)
        return self._read(PublicLine.objects.filter(id__in=ids[start:stop]))

    def __iter__(self) -> Iterator[Line]:
        ids = list(self._lines.order_by(*ORDER).values_list("id", flat=True))
        for batch in batches(ids, 900):
            yield from self._read(PublicLine.objects.filter(id__in=batch))

    def find(self, key: str) -> Line | None:
        return next(iter(self._read(self._lines.filter(key=key))), None)

    def only_key(self) -> str | None:
        """That of the one line, if there is no other."""
        if self.count() != 1:
            return None
        return self._lines.filter(CONSENT_STANDS).values_list("key", flat=True).first()

    def position(self, key: str) -> int | None:
        """How many lines stand before this one."""
        own = self._lines.filter(CONSENT_STANDS, key=key).values_list("merit", "words", "id")
        for merit, text, pk in own[:1]:
            level = Q(words__lt=text) | Q(words=text, id__lt=pk)
            return self._lines.filter(Q(merit__gt=merit) | level, merit__gte=merit).count()
        return None

    def _read(self, lines: QuerySet[PublicLine]) -> list[Line]:
        found = rows(lines)
        ranks = tables.ranks(PublicLine, self.season.pk, self.division, found)
        return list(map(Line.of, found, ranks))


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
