"""How far a pupil is from the next card."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from vuk_league.league.chunks import chunks
from vuk_league.league.models import Award, AwardRule, CardKind, Season, Standing
from vuk_league.results.entitlements import Basis


@dataclass(frozen=True)
class Goal:
    rule: AwardRule
    reached: Decimal
    """Career points for a level card; counted games in the season for a master card."""

    @property
    def missing(self) -> Decimal:
        return self.rule.threshold - self.reached


def next_cards(season: Season, pupil_ids: Collection[int]) -> dict[int, list[Goal]]:
    """For each pupil, the next level card and the next master card that playing on would earn."""
    rules = list(season.rules_with_cards().order_by("threshold"))
    goals = {}
    for chunk in chunks(pupil_ids):
        reached: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
        so_far = Standing.objects.filter(
            player__pupil__in=chunk, season__starts_on__lte=season.starts_on
        )
        for pupil_id, season_id, points, games in so_far.values_list(
            "player__pupil", "season", "all_points", "games"
        ):
            reached[pupil_id, Basis.CAREER_POINTS] += points
            if season_id == season.pk:
                reached[pupil_id, Basis.SEASON_GAMES] += games
        levels = Award.objects.granted().filter(pupil__in=chunk, kind=CardKind.LEVEL)
        held = set(levels.values_list("pupil", "key"))
        for pupil_id in chunk:
            goals[pupil_id] = [
                goal
                for basis in (Basis.CAREER_POINTS, Basis.SEASON_GAMES)
                for goal in [
                    Goal(rule, reached[pupil_id, basis])
                    for rule in rules
                    if rule.basis == basis
                    and rule.threshold > reached[pupil_id, basis]
                    and (pupil_id, rule.key) not in held
                ][:1]
            ]
    return goals
