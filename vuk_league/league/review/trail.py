"""From a figure in a table back to the rows that it is made of."""

from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import Player, Row, Team, Verdict
from vuk_league.league.standings.totals import during, outside_teams_best
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Status

_COUNTED = Q(status__in=SCORING_STATUSES, over_limit=False)
_RANKED = _COUNTED & Q(is_outside_rank=False)
SELECTIONS = {
    "all": (_("All rows"), Q()),
    "counted": (_("Counted"), _COUNTED),
    "best": (_("Best games"), _RANKED),
    "wins": (_("Wins"), _RANKED & Q(outcome=Outcome.WIN)),
    "confirmed": (_("Confirmed"), _RANKED & Q(status=Status.CONFIRMED)),
    "unconfirmed": (_("Unconfirmed"), _COUNTED & ~Q(status=Status.CONFIRMED)),
    "doubted": (_("Doubted"), Q(status=Status.DOUBTED)),
    "uncounted": (_("Not counted"), ~_COUNTED),
}


def rows_of_player(player: Player, selection: str = "all") -> QuerySet[Verdict]:
    return _listed(
        Q(season=player.season_id, pupil=player.pupil_id), Q(outside_best=True), selection
    )


def rows_of_team(team: Team, selection: str = "all") -> QuerySet[Verdict]:
    """Those that its members played while they were in it."""
    spare = Q(pk__in=outside_teams_best(team.season, [team.pk]))
    return _listed(Q(season=team.season_id) & during(team.memberships.all()), spare, selection)


def rows_of(entry: Player | Team, selection: str = "all") -> QuerySet[Verdict]:
    if isinstance(entry, Player):
        return rows_of_player(entry, selection)
    return rows_of_team(entry, selection)


def removed_rows(player: Player) -> QuerySet[Any]:
    """The history's last word on each."""
    records: QuerySet[Any] = Row.history.select_related("history_user")
    return records.filter(
        pupil=player.pupil_id, history_type="-", played_on__range=player.season.span
    )


def _listed(whose: Q, outside_rank: Q, selection: str) -> QuerySet[Verdict]:
    return (
        Verdict.objects.annotate(is_outside_rank=Case(When(outside_rank, True), default=False))
        .filter(whose, SELECTIONS[selection][1])
        .select_related("row__booklet", "pupil", "counted_with__booklet")
        .prefetch_related("row__logs")
        .order_by("row__played_on", "row__booklet__serial", "row__number", "pk")
    )
