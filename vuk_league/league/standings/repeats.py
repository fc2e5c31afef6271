"""Finding a booklet that was typed in twice, under two serials."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from vuk_league.league import bulk
from vuk_league.league.chunks import chunks
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Repeat, Row

Fingerprints = Mapping[int, int | None]
"""A booklet's rows, by their numbers."""

MIN_ROWS_OF_TWO_PUPILS = 3


class Holder(NamedTuple):
    """Whom a booklet was issued to."""

    pupil_id: int
    former_code: int | None


def repeated_rows(
    ours: Fingerprints, theirs: Fingerprints, we: Holder, they: Holder
) -> dict[int, int]:
    """The numbers of our rows that repeat theirs, each with the number of its twin.

    Two pupils may well beat one opponent alike on one day, so between them it takes several
    equal rows in the same places. What a merged pupil's two records share counts once anyway.
    """
    if we.pupil_id == they.pupil_id and we != they:
        return {}
    if we == they:
        places = {fingerprint: number for number, fingerprint in theirs.items()}
        return {number: places[mark] for number, mark in ours.items() if mark in places}
    same = {number: number for number, mark in ours.items() if theirs.get(number) == mark}
    return same if len(same) >= MIN_ROWS_OF_TWO_PUPILS else {}


def update(booklet_ids: Iterable[int]) -> None:
    """Note the repeats that these booklets are part of now."""
    assert_locked()
    for chunk in chunks(sorted(booklet_ids), 100):
        found = _pairs(chunk)
        stored = {(first, second): pk for pk, first, second in _stored(chunk)}
        if gone := [pk for pair, pk in stored.items() if pair not in found]:
            Repeat.objects.filter(pk__in=gone).delete()
        bulk.insert(Repeat, ["first", "second"], sorted(found - stored.keys()))


def update_pupils(pupil_ids: Ids) -> None:
    with_rows = Row.objects.filter(pupil__among=pupil_ids).values_list("booklet", flat=True)
    booklet_ids = set(with_rows.distinct())
    for end in ("first", "second"):
        noted = Repeat.objects.filter(**{f"{end}__player__pupil__among": pupil_ids})
        booklet_ids.update(noted.values_list(end, flat=True))
    update(filter(None, booklet_ids))


def _pairs(booklet_ids: list[int]) -> set[tuple[int, int]]:
    # Two plain queries: with stale statistics, PostgreSQL plans one nested query very badly.
    alike = _rows_like({mark for (mark,) in _fingerprints(booklet_ids)})
    owners: dict[int, Holder] = {}
    contents: dict[int, dict[int, int | None]] = defaultdict(dict)
    holders: dict[int | None, set[int]] = defaultdict(set)
    for booklet, pupil, former_code, number, mark in alike:
        if booklet:
            owners[booklet], contents[booklet][number] = Holder(pupil, former_code), mark
            holders[mark].add(booklet)
    return {
        (min(one, other), max(one, other))
        for one in contents.keys() & booklet_ids
        for other in set().union(*(holders[mark] for mark in contents[one].values())) - {one}
        if repeated_rows(contents[one], contents[other], owners[one], owners[other])
    }


@compiled
def _stored(booklet_ids: Ids) -> QuerySet[Repeat, Any]:
    either = Q(first__among=booklet_ids) | Q(second__among=booklet_ids)
    return Repeat.objects.filter(either).values_list("pk", "first", "second")


@compiled
def _fingerprints(booklet_ids: Ids) -> QuerySet[Row, Any]:
    rows = Row.objects.filter(booklet__among=booklet_ids, fingerprint__isnull=False)
    return rows.values_list("fingerprint")


@compiled
def _rows_like(fingerprints: Ids) -> QuerySet[Row, Any]:
    alike = Row.objects.filter(fingerprint__among=fingerprints)
    return alike.values_list("booklet", "pupil", "booklet__former_code", "number", "fingerprint")
