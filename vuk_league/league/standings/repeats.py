"""Finding a booklet that was typed in twice, under two serials."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Q

from vuk_league.league.chunks import chunks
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
        stored = Repeat.objects.filter(Q(first__in=chunk) | Q(second__in=chunk))
        for repeat in stored:
            pair = repeat.first_id, repeat.second_id
            if pair in found:
                found.remove(pair)
            else:
                repeat.delete()
        Repeat.objects.bulk_create(Repeat(first_id=a, second_id=b) for a, b in sorted(found))


def _pairs(booklet_ids: list[int]) -> set[tuple[int, int]]:
    # Two plain queries: with stale statistics, PostgreSQL plans one nested query very badly.
    marks = set(Row.objects.filter(booklet__in=booklet_ids).values_list("fingerprint", flat=True))
    alike = Row.objects.filter(fingerprint__in=marks)

    owners: dict[int, Holder] = {}
    contents: dict[int, dict[int, int | None]] = defaultdict(dict)
    holders: dict[int | None, set[int]] = defaultdict(set)
    for booklet, pupil, former_code, number, mark in alike.values_list(
        "booklet", "pupil", "booklet__former_code", "number", "fingerprint"
    ):
        if booklet:
            owners[booklet], contents[booklet][number] = Holder(pupil, former_code), mark
            holders[mark].add(booklet)
    return {
        (min(one, other), max(one, other))
        for one in contents.keys() & booklet_ids
        for other in set().union(*(holders[mark] for mark in contents[one].values())) - {one}
        if repeated_rows(contents[one], contents[other], owners[one], owners[other])
    }
