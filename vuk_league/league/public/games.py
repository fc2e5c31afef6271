"""The games behind a total: listed for pupils with consent, and only added up for the rest."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum
from django.db.models.functions import TruncMonth

from vuk_league.league import visibility
from vuk_league.league.models import ADMITTED, Pupil, Season, Verdict
from vuk_league.league.public.paging import Pageable
from vuk_league.results.judging import SCORING_STATUSES


class PublicSeat(NamedTuple):
    """A pupil with consent, in one game."""

    name: str
    key: str
    land: int


class PublicGame(NamedTuple):
    played_on: date
    player: PublicSeat
    opponents: list[PublicSeat]
    unnamed_opponents: int
    """Not even by alias, since whoever a child plays most is their classmate."""
    outcome: str
    status: str
    points: Decimal
    counts: bool
    counts_for_rank: bool
    day_was_full: bool

    @property
    def outcome_name(self) -> str:
        return str(Verdict.OUTCOMES[self.outcome])


class RunningTotal(NamedTuple):
    """The running total at the end of a day, or of the month that begins on it."""

    day: date
    total: Decimal


class PublicGames(Pageable[PublicGame]):
    """The public ones of some verdicts, newest first."""

    def __init__(
        self, season: Season, verdicts: QuerySet[Verdict], outside_rank: Collection[int]
    ) -> None:
        self._season, self._outside_rank = season, outside_rank
        self._verdicts = verdicts.filter(visibility.only_public("pupil")).order_by(
            "-row__played_on", "-row__booklet__serial", "-row__number", "pk"
        )

    def count(self) -> int:
        return self._verdicts.count()

    def _between(self, start: int, stop: int | None) -> list[PublicGame]:
        verdicts = list(self._verdicts.select_related("row", "pupil")[start:stop])
        written = {seat.code for verdict in verdicts for seat in verdict.row.opponents}
        named = self._named(written | {verdict.pupil.code for verdict in verdicts})
        return [
            _game(verdict, named, is_spare=verdict.pk in self._outside_rank)
            for verdict in verdicts
            if verdict.pupil.code in named
        ]

    def _named(self, codes: Collection[int]) -> dict[int, tuple[str, str]]:
        """Names and keys by code. A merged duplicate's code stands for the pupil who was kept."""
        coded = Pupil.objects.filter(code__in=codes).values_list("code", "pk", "merged_into")
        owners = {code: kept or pk for code, pk, kept in coded}
        players = self._season.players.filter(
            visibility.only_public("pupil"), admission__in=ADMITTED, pupil__in=owners.values()
        )
        shown = {
            player.pupil_id: (player.pupil.name, visibility.public_key(player))
            for player in players.select_related("pupil")
        }
        return {code: shown[owner] for code, owner in owners.items() if owner in shown}


def scored(season: Season) -> QuerySet[Verdict]:
    return Verdict.objects.filter(season=season, status__in=SCORING_STATUSES)


def running_total(*parts: QuerySet[Verdict], by_month: bool) -> list[RunningTotal]:
    """With a pupil in it who has no consent, it must go by month, or it would show their games."""
    period = TruncMonth("row__played_on") if by_month else F("row__played_on")
    sums: dict[date, Decimal] = {}
    for part in parts:
        for day, points in (
            part.filter(over_limit=False).values_list(period).annotate(Sum("points"))
        ):
            sums[day] = sums.get(day, 0) + round(points, 2)
    days = sorted(sums)
    return list(map(RunningTotal, days, accumulate(sums[day] for day in days)))


def _game(verdict: Verdict, named: dict[int, tuple[str, str]], *, is_spare: bool) -> PublicGame:
    seats = verdict.row.opponents
    opponents = [PublicSeat(*named[seat.code], seat.land) for seat in seats if seat.code in named]
    return PublicGame(
        played_on=verdict.row.played_on,
        player=PublicSeat(*named[verdict.pupil.code], verdict.land),
        opponents=opponents,
        unnamed_opponents=len(seats) - len(opponents),
        outcome=verdict.outcome,
        status=verdict.status,
        points=verdict.points,
        counts=verdict.counts,
        counts_for_rank=verdict.counts and not is_spare,
        day_was_full=verdict.day_was_full,
    )
