"""Where everybody stands, and which cards they have, at one moment."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import Award, Membership, PublicLine, PublicTable, Standing, Team
from vuk_league.league.models.awards import AwardQuerySet


class CompetitorKind(models.TextChoices):
    PLAYER = "player", _("Players")
    TEAM = "team", _("Teams")
    SCHOOL = "school", _("Schools")


class Surveyed(NamedTuple):
    season_id: int
    kind: CompetitorKind
    pk: int
    """Of the pupil, the team or the school."""


class Position(NamedTuple):
    points: Decimal
    games: int
    merit: str
    division: str
    """Empty without a rank."""
    team_id: int | None = None
    """A player's present team."""
    members: int | None = None
    """A team's present number of them."""


class HeldCard(NamedTuple):
    holder: Surveyed
    name: str
    prize_card: str | None
    entitled: bool
    packed: bool
    posted: bool
    groundless: bool

    @property
    def title(self) -> str:
        is_plain = self.prize_card in (None, self.name)
        return self.name if is_plain else f"{self.name} ({self.prize_card})"


@dataclass(frozen=True)
class Survey:
    positions: dict[Surveyed, Position]
    cards: dict[int, HeldCard]

    @cached_property
    def ranks(self) -> dict[Surveyed, int]:
        tables = defaultdict(list)
        for competitor, position in self.positions.items():
            if position.division:
                tables[competitor.season_id, position.division].append((position.merit, competitor))
        ranks = {}
        for table in tables.values():
            first: dict[str, int] = {}
            for place, (merit, competitor) in enumerate(sorted(table, reverse=True), start=1):
                ranks[competitor] = first.setdefault(merit, place)
        return ranks


def survey(
    season_ids: Collection[int], pupil_ids: Collection[int] | None = None, *, for_ranks: bool = True
) -> Survey:
    """Of these seasons' players and teams. Cards and schools change in closed seasons too.

    With `pupil_ids`, the other pupils' cards are left out, and their positions unless `for_ranks`.
    """
    standings, awards = Standing.objects.all(), Award.objects.all()
    if pupil_ids is not None:
        awards = awards.filter(pupil__in=pupil_ids)
        if not for_ranks:
            standings = standings.filter(player__pupil__in=pupil_ids)
    return Survey(dict(_positions(season_ids, standings)), dict(_cards(awards)))


def _positions(
    season_ids: Collection[int], standings: QuerySet[Standing]
) -> Iterator[tuple[Surveyed, Position]]:
    figures = "points", "games", "merit", "division"
    present = Membership.objects.filter(team__season__in=season_ids, left_on=None)
    team_of = dict(present.values_list("player", "team"))
    members = Counter(team_of.values())

    players = standings.filter(season__in=season_ids, team=None)
    for season, pupil, player, *own in players.values_list(
        "season", "player__pupil", "player", *figures
    ):
        position = Position._make([*own, team_of.get(player), None])
        yield Surveyed(season, CompetitorKind.PLAYER, pupil), position

    # A team that awaits approval has members, and no standing yet.
    teams = Team.objects.filter(season__in=season_ids).order_by()
    for season, team, points, games, merit, division in teams.values_list(
        "season", "pk", *(f"standing__{figure}" for figure in figures)
    ):
        position = Position(
            points or Decimal(0), games or 0, merit or "", division or "", members=members[team]
        )
        yield Surveyed(season, CompetitorKind.TEAM, team), position

    schools = PublicLine.objects.filter(division=PublicTable.SCHOOLS)
    for season, school, *own in schools.values_list("season", "school", *figures):
        yield Surveyed(season, CompetitorKind.SCHOOL, school), Position(*own)


def _cards(awards: AwardQuerySet) -> Iterator[tuple[int, HeldCard]]:
    found = awards.order_by().values_list(
        "pk", "season", "pupil", "card", "prize_card__name", "entitled", "packed_at", "posted_at"
    )
    groundless = set(awards.posted_without_ground().values_list("pk", flat=True))
    for pk, season, pupil, name, prize_card, entitled, packed_at, posted_at in found.iterator():
        holder = Surveyed(season, CompetitorKind.PLAYER, pupil)
        states = entitled, bool(packed_at), bool(posted_at), pk in groundless
        yield pk, HeldCard(holder, name, prize_card, *states)
