"""Schools that are probably on record twice, and pairs that an organiser says are not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count
from rapidfuzz import fuzz

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.models import DistinctPair, Pupil, School
from vuk_league.league.schools.finding import town_of
from vuk_league.league.schools.index import telling_words

Pair = tuple[str, str]
"""Two public ids, in order."""


_NEARLY_THE_SAME = 93


class _Spelling(NamedTuple):
    public_id: str
    words: frozenset[str]
    text: str
    om_code: str
    clubs: int


def likely_schools() -> list[Pair]:
    """For each school that has a club, the most alike one of its town, if it is alike enough."""
    schools = School.objects.order_by("pk").annotate(used=Count("clubs"))
    rows = list(schools.values_list("public_id", "name", "settlement", "om_code", "used"))
    in_use = {town_of(settlement) for _id, _name, settlement, _om, used in rows if used}
    by_town: dict[str, list[_Spelling]] = defaultdict(list)
    for public_id, name, settlement, om_code, used in rows:
        if (town := town_of(settlement)) in in_use:
            # "Komlói Kodály Iskola" is Komló's "Kodály Iskola".
            own = frozenset(telling_words(name)) - {town, f"{town}i", f"{town[:-1]}i"}
            by_town[town].append(_Spelling(public_id, own, " ".join(sorted(own)), om_code, used))
    return undismissed(pair for spellings in by_town.values() for pair in _nearest(spellings))


def _nearest(spellings: list[_Spelling]) -> Iterator[Pair]:
    for school in spellings:
        alike = [s for s in spellings if _may_be_one(school, s)] if school.clubs else []
        if alike:
            _ratio, other = max((fuzz.ratio(school.text, s.text), s.public_id) for s in alike)
            yield _pair(school.public_id, other)


def _may_be_one(one: _Spelling, other: _Spelling) -> bool:
    if one is other or (one.om_code and other.om_code and one.om_code != other.om_code):
        return False
    if one.words <= other.words or other.words <= one.words:
        return True
    return fuzz.ratio(one.text, other.text) >= _NEARLY_THE_SAME and not any(
        word.isdigit() for word in one.words ^ other.words
    )


def mark_distinct(*, actor: Actor, one: Pupil | School, other: Pupil | School) -> None:
    """Stop suggesting this pair."""
    access.require_organiser(actor)
    DistinctPair.objects.get_or_create(public_ids=" ".join(_pair(one.public_id, other.public_id)))


def _pair(one: str, other: str) -> Pair:
    return min(one, other), max(one, other)


def undismissed(pairs: Iterable[Pair]) -> list[Pair]:
    dismissed = set(DistinctPair.objects.values_list("public_ids", flat=True))
    return sorted({pair for pair in pairs if " ".join(pair) not in dismissed})
