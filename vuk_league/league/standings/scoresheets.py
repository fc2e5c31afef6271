"""Pupils' scoring games, read once for their totals, their teams' and the signs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import Season, Verdict
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Status
from vuk_league.results.scoring import Played


class Marks(NamedTuple):
    """The columns of a verdict that follow from its owner's other games."""

    over_limit: bool = False
    day_was_full: bool = False
    outside_best: bool = False


UNMARKED = Marks()


class ScoredRow(NamedTuple):
    row_id: int
    game: Played
    status: str
    reason: str
    table_id: int | None


class Scoresheets:
    """Remembers what it has read, so it must not outlive a change of the verdicts."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.marks: dict[int, Marks] = {}
        """Of those rows that have any."""
        self._rows: dict[int, list[ScoredRow]] = {}

    def of(self, pupil_ids: Ids) -> Mapping[int, list[ScoredRow]]:
        """At least these pupils' scoring rows, each one's by date, serial and row number."""
        unread: dict[int, list[ScoredRow]] = {pk: [] for pk in pupil_ids if pk not in self._rows}
        win, confirmed = Outcome.WIN, Status.CONFIRMED
        for verdict in _verdicts(unread, self.season.pk):
            pupil, row, day, status, reason, opponents, outcome, land, points, table = verdict[:10]
            if status in SCORING_STATUSES:
                game = Played(opponents, outcome == win, land, points, status == confirmed, day)
                unread[pupil].append(ScoredRow(row, game, status, reason, table))
                if verdict[10:] != UNMARKED:
                    self.marks[row] = Marks._make(verdict[10:])
        self._rows |= unread
        return self._rows


@compiled
def _verdicts(pupil_ids: Ids, season_id: int) -> QuerySet[Verdict, Any]:
    verdicts = Verdict.objects.filter(pupil__among=pupil_ids, season=season_id)
    place = Coalesce("row__booklet__serial", 0), "row__number", Coalesce("row__table", 0)
    judged = "status", "reason", "opponents", "outcome", "land", "points"
    return verdicts.order_by("pupil", "row__played_on", *place).values_list(
        "pupil", "row", "row__played_on", *judged, "row__table", *Marks._fields
    )
