"""What a game is worth. Each kind of change redoes only the steps that rest on it."""

from decimal import Decimal

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Season
from vuk_league.league.seasons import calendar, opening
from vuk_league.league.standings import tables
from vuk_league.league.standings.derivation import derive
from vuk_league.league.standings.steps import Step
from vuk_league.results.judging import Reason, Status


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

    is_repriced = season.scoring != before.scoring or _limits(season) != _limits(before)
    pupil_ids = set(tables.pupils_with_games(season) if is_repriced else ())
    if season.needs_witness == before.needs_witness:
        derive(season, pupil_ids, [Step.REPRICE])
    else:
        lonely = season.verdicts.filter(status=Status.UNWITNESSED)
        lonely |= season.verdicts.filter(status=Status.DOUBTED, reason=Reason.NO_WITNESS)
        derive(season, pupil_ids.union(lonely.values_list("pupil", flat=True).distinct()))


def _limits(season: Season) -> tuple[int | None, ...]:
    return season.opponent_limit, season.daily_limit, season.best_games
