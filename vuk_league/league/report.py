"""A season in figures, beside the one before it. They are counts only, and name nobody."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.booklets.issuing import RETURNED
from vuk_league.league.lock import snapshot
from vuk_league.league.models import ADMITTED, Admission, Booklet, Player, Season
from vuk_league.results.judging import SCORING_STATUSES


class Proportion(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> int | None:
        """0 and 100 are kept for none and for all."""
        if not self.whole:
            return None
        rounded = (200 * self.part + self.whole) // (2 * self.whole)
        return min(max(rounded, 1), 99) if 0 < self.part < self.whole else rounded


@dataclass(frozen=True)
class SeasonFigures:
    season: Season
    by_county: Counter[str]
    by_grade: Counter[int]
    teams: int
    clubs: int
    games_by_day: Counter[date]
    booklets_returned: Proportion
    clubs_back: Proportion
    """Of the clubs of the season before."""
    cards_posted: Counter[str]
    """By their kind."""
    cards_owed: int

    @property
    def entrants(self) -> int:
        return self.by_grade.total()

    @property
    def games(self) -> int:
        return self.games_by_day.total()

    @property
    def games_by_month(self) -> Counter[int]:
        months: Counter[int] = Counter()
        for day, games in self.games_by_day.items():
            months[self.month_of(day)] += games
        return months

    def month_of(self, day: date) -> int:
        """From 0 for January of the season's first year, so that two seasons' months line up."""
        return 12 * (day.year - self.season.first_year) + day.month - 1


@dataclass(frozen=True)
class SeasonReport:
    made_on: date
    this: SeasonFigures
    last: SeasonFigures | None

    @property
    def is_under_way(self) -> bool:
        season = self.this.season
        return not season.is_closed and season.starts_on <= self.made_on <= season.ends_on

    @property
    def games_by_now_last_season(self) -> int | None:
        """What a half-run season's games can fairly be set against."""
        if self.last is None or not self.is_under_way:
            return None
        years = self.this.season.years_since(self.last.season)
        month = self.made_on.replace(year=self.made_on.year - years, day=1)
        until = month + timedelta(self.made_on.day - 1)
        return sum(games for day, games in self.last.games_by_day.items() if day <= until)


def season_report(*, actor: Actor, season: Season) -> SeasonReport:
    access.require_organiser(actor)
    with snapshot():
        earlier = Season.objects.filter(starts_on__lt=season.starts_on)[:2]
        last, before_last, *_none = [*earlier, None, None]
        return SeasonReport(
            made_on=timezone.localdate(),
            this=_figures(season, last),
            last=_figures(last, before_last) if last else None,
        )


def _figures(season: Season, before: Season | None) -> SeasonFigures:
    clubs = _club_ids(season)
    clubs_before = _club_ids(before) if before else set()
    booklets = Booklet.objects.filter(player__season=season, player__admission__in=ADMITTED)
    # A game bears the key of one of its rows, so this counts it once however many tell of it.
    games = season.verdicts.filter(status__in=SCORING_STATUSES, game=F("row"))
    return SeasonFigures(
        season=season,
        by_county=_count(_entrants(season), "club__school__county"),
        by_grade=_count(_entrants(season), "grade"),
        teams=season.teams.filter(admission=Admission.APPROVED).count(),
        clubs=len(clubs),
        games_by_day=_count(games, "row__played_on"),
        booklets_returned=Proportion(
            **booklets.aggregate(part=Count("pk", filter=Q(state__in=RETURNED)), whole=Count("pk"))
        ),
        clubs_back=Proportion(len(clubs & clubs_before), len(clubs_before)),
        cards_posted=_count(season.awards.posted(), "kind"),
        cards_owed=season.awards.owed().count(),
    )


def _entrants(season: Season) -> QuerySet[Player]:
    return season.players.filter(admission=Admission.APPROVED)


def _club_ids(season: Season) -> set[int]:
    in_clubs = _entrants(season).filter(club__is_household=False)
    return set(in_clubs.values_list("club", flat=True).distinct())


def _count(records: QuerySet, column: str) -> Counter:
    return Counter(dict(records.order_by().values_list(column).annotate(Count("pk"))))
