"""Whether settling a pupil's open rows, one way or the other, could move a card or a top place."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from vuk_league.league.chunks import chunks
from vuk_league.league.models import AwardRule, Division, Season, Standing
from vuk_league.league.standings.places import BASIS_OF, last_honoured
from vuk_league.results.entitlements import Basis
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES
from vuk_league.results.scopes import NATIONAL, Scope

_CHUNK = 5000


class Stake(IntEnum):
    NONE = 0
    CARD = 1
    TOP_PLACE = 2


class OpenRow(NamedTuple):
    id: int
    pupil_id: int
    status: str
    points: Decimal
    land: int


@dataclass(slots=True)
class _Swing:
    """From all of a pupil's open rows being void, to all of them being wins."""

    points_down: Decimal = Decimal(0)
    points_up: Decimal = Decimal(0)
    games_down: int = 0
    games_up: int = 0


def stakes(season: Season, rows: Iterable[OpenRow]) -> dict[int, Stake]:
    """For each owner of these rows."""
    scoring = season.scoring
    swings: dict[int, _Swing] = defaultdict(_Swing)
    for row in rows:
        swing = swings[row.pupil_id]
        swing.points_down += row.points
        swing.points_up += max(scoring.points(Outcome.WIN, row.land) - row.points, Decimal(0))
        if row.status in SCORING_STATUSES:
            swing.games_down += 1
        else:
            swing.games_up += 1
    rules = list(season.award_rules.all())
    return (
        dict.fromkeys(swings, Stake.NONE)
        | dict.fromkeys(_near_a_card(season, rules, swings), Stake.CARD)
        | dict.fromkeys(_near_the_top(season, rules, swings), Stake.TOP_PLACE)
    )


def _near_a_card(
    season: Season, rules: list[AwardRule], swings: Mapping[int, _Swing]
) -> Iterator[int]:
    career: dict[int, Decimal] = defaultdict(Decimal)
    games: dict[int, int] = defaultdict(int)
    for chunk in chunks(swings, _CHUNK):
        standings = Standing.objects.filter(
            player__pupil__in=chunk, season__starts_on__lte=season.starts_on
        ).values_list("player__pupil", "season", "all_points", "games")
        for pupil_id, season_id, points, played in standings:
            career[pupil_id] += points
            games[pupil_id] += played if season_id == season.pk else 0
    levels = [rule.threshold for rule in rules if rule.basis == Basis.CAREER_POINTS]
    counts = [rule.threshold for rule in rules if rule.basis == Basis.SEASON_GAMES]
    for pupil_id, swing in swings.items():
        points, played = career[pupil_id], games[pupil_id]
        if any(points - swing.points_down < n <= points + swing.points_up for n in levels) or any(
            played - swing.games_down < n <= played + swing.games_up for n in counts
        ):
            yield pupil_id


def _near_the_top(
    season: Season, rules: list[AwardRule], swings: Mapping[int, _Swing]
) -> Iterator[int]:
    for division, basis in BASIS_OF.items():
        cut = _cuts(season, [rule for rule in rules if rule.basis == basis], division)
        whose = "team__memberships__player" if division == Division.TEAMS else "player"
        entries = defaultdict(list)
        for chunk in chunks(swings, _CHUNK):
            found = season.standings.filter(division=division, **{f"{whose}__pupil__in": chunk})
            for pupil_id, *entry in found.values_list(
                f"{whose}__pupil", "pk", "points", *Scope._fields
            ):
                entries[tuple(entry)].append(pupil_id)
        for (_pk, points, *scope), pupil_ids in entries.items():
            reach = points + sum(swings[pupil_id].points_up for pupil_id in pupil_ids)
            if any(reach >= cut(table) for table in Scope(*scope).around()):
                yield from pupil_ids


def _cuts(season: Season, rules: list[AwardRule], division: str) -> Callable[[Scope], Decimal]:
    @cache
    def cut(scope: Scope) -> Decimal:
        """The points of a table's last top place. A narrower one needs a card to matter."""
        if scope != NATIONAL and not any(rule.scope.names(scope) for rule in rules):
            return Decimal("Infinity")
        last = last_honoured(rules, scope)
        table = season.standings.filter(division=division, **scope.lookups).order_by("-merit")
        return next(iter(table.values_list("points", flat=True)[last - 1 : last]), Decimal(0))

    return cut
