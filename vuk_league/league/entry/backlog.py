"""How much waits for a typist."""

from typing import NamedTuple

from vuk_league.league.models import Booklet, ScannedRow, Season


class Backlog(NamedTuple):
    booklets_to_type: int
    scans_to_check: int
    scans_to_accept: int


def backlog_of(season: Season) -> Backlog:
    received = Booklet.objects.filter(player__season=season, state=Booklet.State.RECEIVED)
    scans = ScannedRow.objects.filter(at_desk=True, booklet__player__season=season)
    scanned = scans.filter(state__in=ScannedRow.WAITING).values("booklet")
    return Backlog(
        booklets_to_type=received.exclude(pk__in=scanned).count(),
        scans_to_check=scans.filter(state=ScannedRow.State.QUEUED).count(),
        scans_to_accept=scans.filter(state=ScannedRow.State.READY).count(),
    )
