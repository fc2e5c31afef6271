"""The index of which rows name which codes."""

from collections import defaultdict
from collections.abc import Iterable

from vuk_league.league.chunks import chunks
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Mention, Row


def update(rows: Iterable[Row]) -> None:
    """Writes only the mentions of the rows whose index is wrong."""
    assert_locked()
    for chunk in chunks(rows, 2000):
        stored = defaultdict(list)
        for row_id, code in Mention.objects.filter(row__in=chunk).values_list("row", "code"):
            stored[row_id].append(code)
        named = {row.pk: sorted(opponent.code for opponent in row.opponents) for row in chunk}
        wrong = {row_id for row_id in named if named[row_id] != sorted(stored.get(row_id, ()))}
        Mention.objects.filter(row__in=wrong & stored.keys()).delete()
        Mention.objects.bulk_create(
            Mention(row_id=row_id, code=code) for row_id in sorted(wrong) for code in named[row_id]
        )
