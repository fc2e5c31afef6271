"""What a game is worth. Each kind of change redoes only the steps that rest on it."""

from decimal import Decimal

from django.db.models import Case, F, When
from django.db.models.functions import Round

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Season
from vuk_league.league.models.fields import points_field
from vuk_league.league.seasons import calendar, opening
from vuk_league.league.standings import tables
from vuk_league.league.standings.derivation import derive, derive_totals
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Reason, Status


@write_lock()
def change_scoring(
    *,
    actor: Actor,
    season: Season,
    win_points: Decimal,
    draw_points: Decimal,
    loss_points: Decimal,
    points_per_km2: Decimal,
    opponent_limit: int,
    needs_witness: bool,
    best_games: int | None = None,
    daily_limit: int | None = None,
) -> None:
    access.require_organiser(actor)
    calendar.require_open(season)
    before = Season.objects.get(pk=season.pk)
    season.win_points, season.draw_points, season.loss_points = win_points, draw_points, loss_points
    season.points_per_km2, season.opponent_limit = points_per_km2, opponent_limit
    season.needs_witness = needs_witness
    season.best_games, season.daily_limit = best_games, daily_limit
    opening.check_settings(season)
    season.save()

    if season.scoring != before.scoring:
        _reprice(season)
    if season.needs_witness != before.needs_witness:
        lonely = season.verdicts.filter(reason=Reason.NO_WITNESS)
        lonely |= season.verdicts.filter(status=Status.UNWITNESSED)
        derive(season, set(lonely.values_list("pupil", flat=True)))
    if season.scoring != before.scoring or _limits(season) != _limits(before):
        derive_totals(season, tables.pupils_with_games(season))


def _limits(season: Season) -> tuple[int | None, ...]:
    return season.opponent_limit, season.daily_limit, season.best_games


def _reprice(season: Season) -> None:
    """Matching and judging know nothing of points, so one statement does for all the rows."""
    scoring = season.scoring
    prices = (
        When(outcome=outcome, then=F("land") * scoring.per_km2 + scoring.points(outcome, 0))
        for outcome in Outcome
    )
    points = Round(Case(*prices, output_field=points_field()), 2)
    season.verdicts.filter(status__in=SCORING_STATUSES).update(points=points)
