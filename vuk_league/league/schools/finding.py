"""Finding a school from what somebody typed."""

from functools import lru_cache

from django.db.models import Count, Q, QuerySet

from vuk_league.hungarian.schools import school_key, school_words
from vuk_league.hungarian.text import fold, words
from vuk_league.league.models import FormerName, School
from vuk_league.league.schools.index import IndexedSchool, SchoolIndex
from vuk_league.league.search import matching


def find_schools(*, text: str) -> QuerySet[School]:
    """By name, town or OM code."""
    return matching_schools(text).annotate(club_count=Count("clubs")).order_by("sort_key", "pk")


def matching_schools(text: str) -> QuerySet[School]:
    def written_out_or_coded(term: str) -> Q:
        written_out = Q(*(Q(folded__contains=word) for word in school_words(term)))
        return written_out | Q(om_code=term.zfill(6))

    return School.objects.filter(
        matching(text, "folded", "settlement_key", also=written_out_or_coded)
    )


def search_schools(text: str, *, limit: int = 6) -> list[School]:
    """By name and town in any order, without accents, abbreviated or half typed."""
    if not text.strip():
        return []
    entries = School.objects.order_by("pk").values_list("pk", "name", "settlement")
    ranked = _index(tuple(entries)).search(text, limit)
    schools = School.objects.in_bulk(ranked)
    return [schools[pk] for pk in ranked if pk in schools]


@lru_cache(maxsize=1)
def _index(entries: tuple[tuple[int, str, str], ...]) -> SchoolIndex:
    """Cached by its whole content, so no process can search a stale one."""
    return SchoolIndex(IndexedSchool(*entry) for entry in entries)


def find_school(*, name: str, settlement: str) -> School | None:
    """The school that has or had that name in that town, however it is spaced or accented."""
    keys = {"settlement_key": fold(settlement), "key": school_key(name)}
    former = School.objects.filter(former_names__in=FormerName.objects.filter(**keys))
    return School.objects.filter(**keys).first() or former.first()


def present_id(public_id: str) -> str:
    """The id of the school that stayed, if this one was merged into it. Otherwise the same."""
    merged = School.objects.filter(former_ids__public_id=public_id)
    return merged.values_list("public_id", flat=True).first() or public_id


def school_with_id(public_id: str) -> School | None:
    return School.objects.filter(public_id=present_id(public_id)).first()


def schools_to_offer(*, name: str, settlement: str) -> list[School]:
    """The town's schools that a new name may mean. None if it is a known name anyway."""
    if find_school(name=name, settlement=settlement):
        return []
    found = search_schools(f"{name} {settlement}", limit=5)
    return [school for school in found if town_of(school.settlement) == town_of(settlement)]


def town_of(settlement: str) -> str:
    """Without the district that may follow it."""
    return "".join(words(settlement)[:1])
