"""How much waits for an organiser."""

from dataclasses import dataclass

from vuk_league.league.models import Batch, Season
from vuk_league.league.review.queue import open_cases


@dataclass(frozen=True)
class Waiting:
    cases: int
    batches: int


def waiting_for_organiser(season: Season) -> Waiting:
    return Waiting(cases=len(open_cases(season)), batches=sent_batches(season))


def sent_batches(season: Season) -> int:
    return season.batches.filter(state=Batch.State.SENT).count()
