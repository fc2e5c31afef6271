"""What a game is worth. Each kind of change redoes only the steps that rest on it."""

from decimal import Decimal

from django.db.models import Case, F, When
from django.db.models.functions import Round

from vuk_league.league import access, seasons
from vuk_league.league.access import Actor
from vuk_league.league.batches import batches
from vuk_league.league.derivation import awards, derive, standings
from vuk_league.league.ledger import ledger
from vuk_league.league.models import Season
from vuk_league.league.models.fields import points_field
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Reason, Status


@ledger()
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
) -> None:
    access.require_organiser(actor)
    seasons.require_open(season)
    before = Season.objects.get(pk=season.pk)
    season.win_points, season.draw_points, season.loss_points = win_points, draw_points, loss_points
    season.points_per_km2, season.opponent_limit = points_per_km2, opponent_limit
    season.needs_witness = needs_witness
    seasons.check_settings(season)
    season.save()

    if season.scoring != before.scoring:
        _reprice(season)
    if season.needs_witness != before.needs_witness:
        lonely = season.verdicts.filter(reason=Reason.NO_WITNESS)
        lonely |= season.verdicts.filter(status=Status.UNWITNESSED)
        derive(season, set(lonely.values_list("pupil", flat=True)))
    if season.scoring != before.scoring or season.opponent_limit != before.opponent_limit:
        _add_up_again(season)


def _reprice(season: Season) -> None:
    """Matching and judging know nothing of points, so one statement does for all the rows."""
    scoring = season.scoring
    prices = (
        When(outcome=outcome, then=F("land") * scoring.per_km2 + scoring.points(outcome, 0))
        for outcome in Outcome
    )
    points = Round(Case(*prices, output_field=points_field()), 2)
    season.verdicts.filter(status__in=SCORING_STATUSES).update(points=points)


def _add_up_again(season: Season) -> None:
    team_ids: set[int] = set()
    for batch in batches(seasons.pupils_with_games(season)):
        team_ids |= standings.update_players(season, batch)
        awards.update(batch)
    for batch in batches(sorted(team_ids), 150):
        standings.update_teams(season, batch)
