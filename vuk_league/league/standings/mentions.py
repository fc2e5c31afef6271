"""The index of which rows name which codes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.db.models import QuerySet

from vuk_league.league import bulk
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Mention, Row, Season


def add(rows: Iterable[tuple[int, Sequence[Sequence[int]]]]) -> None:
    """For rows that have none yet, each as its id and its `against`."""
    assert_locked()
    bulk.insert(Mention, ["row", "code"], [(pk, seat[0]) for pk, seats in rows for seat in seats])


def update(row_ids: Ids) -> None:
    _mend(_of_rows(row_ids))


def update_pupils(season: Season, pupil_ids: Ids) -> None:
    _mend(_of_pupils(pupil_ids, *season.span))


def _mend(found: list[Any]) -> None:
    """Writes only the mentions of the rows whose index is wrong."""
    stored, against = defaultdict(list), {}
    for row_id, seats, code in found:
        against[row_id] = seats
        stored[row_id].append(code)
    if wrong := [
        row_id
        for row_id, seats in against.items()
        if sorted(stored[row_id]) != sorted([seat[0] for seat in seats])
    ]:
        Mention.objects.filter(row__among=wrong).delete()
        add((row_id, against[row_id]) for row_id in wrong)


def _with_mentions(rows: QuerySet[Row]) -> QuerySet[Row, Any]:
    return rows.values_list("pk", "against", "mentions__code")


@compiled
def _of_rows(row_ids: Ids) -> QuerySet[Row, Any]:
    return _with_mentions(Row.objects.filter(pk__among=row_ids))


@compiled
def _of_pupils(pupil_ids: Ids, first: date, last: date) -> QuerySet[Row, Any]:
    rows = Row.objects.filter(played_on__gte=first, played_on__lte=last)
    return _with_mentions(rows.filter(pupil__among=pupil_ids))
