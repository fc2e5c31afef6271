"""How much waits for an organiser."""

from dataclasses import dataclass

from vuk_league.league.models import Batch, Booklet, ScannedRow, Season
from vuk_league.league.review.queue import open_cases


@dataclass(frozen=True)
class Waiting:
    cases: int
    booklets_to_type: int
    batches: int
    scans_to_check: int
    scans_to_accept: int


def waiting_for_organiser(season: Season) -> Waiting:
    received = Booklet.objects.filter(player__season=season, state=Booklet.State.RECEIVED)
    scans = ScannedRow.objects.filter(at_desk=True, booklet__player__season=season)
    scanned = scans.filter(state__in=ScannedRow.WAITING).values("booklet")
    return Waiting(
        cases=len(open_cases(season)),
        booklets_to_type=received.exclude(pk__in=scanned).count(),
        batches=sent_batches(season),
        scans_to_check=scans.filter(state=ScannedRow.State.QUEUED).count(),
        scans_to_accept=scans.filter(state=ScannedRow.State.READY).count(),
    )


def sent_batches(season: Season) -> int:
    return season.batches.filter(state=Batch.State.SENT).count()
