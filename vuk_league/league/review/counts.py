"""How much waits for an organiser."""

from dataclasses import dataclass

from vuk_league.league.models import Batch, Booklet, Season
from vuk_league.league.review.queue import open_cases


@dataclass(frozen=True)
class Waiting:
    cases: int
    booklets_to_type: int
    batches: int


def waiting_for_organiser(season: Season) -> Waiting:
    received = Booklet.objects.filter(player__season=season, state=Booklet.State.RECEIVED)
    return Waiting(
        cases=len(open_cases(season)),
        booklets_to_type=received.count(),
        batches=sent_batches(season),
    )


def sent_batches(season: Season) -> int:
    return season.batches.filter(state=Batch.State.SENT).count()
