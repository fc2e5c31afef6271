"""A line of a public table, as its readers get it."""

from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league import visibility
from vuk_league.league.models import PublicLine
from vuk_league.league.standings.tables import Rank
from vuk_league.results.scoring import Criterion

ORDER = ("-merit", "words", "id")
CONSENT_STANDS = Q(named=None) | visibility.only_public("named")
"""A second lock: a name is never read out on the strength of its copy alone."""

_SCHOOL = ("school__public_id", "school__name", "school__settlement")
_FIGURES = ("grade", "age_group", "points", "wins", "land_gained", "opponents", "games")
_PLACING = ("season_id", "merit", "words", "id")
_COLUMNS = (*_PLACING, "division", "key", "name", "county", *_SCHOOL, *_FIGURES)


class SchoolName(NamedTuple):
    key: str
    name: str
    settlement: str


class TableLine(NamedTuple):
    """A team, an individual or a school, with its rank in the national table."""

    rank: int
    is_shared: bool
    decided_by: Criterion | None
    """What put it ahead of the next line, where the two are level on points."""
    in_table: Rank
    """In the table of the county and the age group that were asked for."""
    division: str
    key: str
    name: str
    county: str
    school: SchoolName | None
    grade: int | None
    age_group: str
    points: Decimal
    wins: int
    land_gained: int
    opponents: int
    games: int

    @classmethod
    def of(cls, row: Any, rank: Rank, in_table: Rank) -> "TableLine":
        division, key, name, county, school_key, school_name, town, *figures = row[len(_PLACING) :]
        school = SchoolName(school_key, school_name, town) if school_key else None
        return cls(*rank, in_table, division, key, name, county, school, *figures)

    @property
    def is_alias(self) -> bool:
        return self.school is None

    @property
    def county_name(self) -> str:
        return COUNTIES.get(self.county, "")


def rows(lines: QuerySet[PublicLine]) -> list[Any]:
    """Named tuples for `TableLine.of`, best first. Model instances would double a page's time."""
    return list(lines.filter(CONSENT_STANDS).order_by(*ORDER).values_list(*_COLUMNS, named=True))
