"""Pupils who are probably on record twice."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Case, F, IntegerField, Min, When

from vuk_league.league.models import Pupil, Season
from vuk_league.league.registration.names import NameIndex
from vuk_league.league.schools.duplicates import Pair, undismissed


class _Child(NamedTuple):
    public_id: str
    name: str
    cohort: int | None
    """The year in which they were in grade 0."""


def likely_pupils() -> list[Pair]:
    """Alike names of one school and one year group, allowing for a repeated year."""
    years = (
        When(players__season=season, then=season.first_year) for season in Season.objects.all()
    )
    cohort = Min(Case(*years, output_field=IntegerField()) - F("players__grade"))
    pupils = Pupil.objects.filter(merged_into=None, erased_at=None).order_by()
    by_school: dict[int, list[_Child]] = defaultdict(list)
    for school, *child in pupils.values_list("club__school", "public_id", "name").annotate(
        cohort=cohort
    ):
        by_school[school].append(_Child(*child))
    return undismissed(pair for children in by_school.values() for pair in _alike(children))


def _alike(children: list[_Child]) -> Iterator[Pair]:
    index = NameIndex((child.name, child) for child in children)
    for child in children:
        for other in index.alike(child.name):
            if child.public_id < other.public_id and (
                child.cohort is None or other.cohort is None or abs(child.cohort - other.cohort) < 2
            ):
                yield child.public_id, other.public_id
