"""The child's own writing, for whoever looks at a row later."""

from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Q

from vuk_league.league.chunks import chunks
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Row, ScannedRow

State = ScannedRow.State


def strips_of(booklet_ids: Iterable[int | None]) -> dict[tuple[int | None, int], ScannedRow]:
    """By booklet and row number. The desk's scan is of the paper itself, so it goes first."""
    found: dict[tuple[int | None, int], ScannedRow] = {}
    for chunk in chunks(set(booklet_ids) - {None}):
        scans = ScannedRow.objects.filter(booklet__in=chunk).exclude(picture="")
        for scan in scans.only("public_id", "booklet", "number").order_by("at_desk"):
            found[scan.booklet_id, scan.number] = scan
    return found


def corrections(tray: Tray) -> dict[str, int]:
    """Of the rows that the reader was sure of, how many were `decided`, and how many `corrected`.

    A row is corrected if its booklet now says something else, wherever that was changed.
    """
    same = Row.objects.filter(
        booklet=OuterRef("booklet"), number=OuterRef("number"), fingerprint=OuterRef("fingerprint")
    )
    decided = tray.rows().filter(
        Q(at_desk=True) | Q(booklet__proposal=None),
        is_sure=True,
        state__in=[State.ACCEPTED, State.DISMISSED],
    )
    return decided.aggregate(decided=Count("pk"), corrected=Count("pk", filter=~Exists(same)))
