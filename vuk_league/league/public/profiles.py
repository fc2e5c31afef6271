"""All that the public may know of one player, team or school. Each is None if nothing is."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Coalesce

from vuk_league.league import visibility
from vuk_league.league.models import (
    ADMITTED,
    Award,
    Membership,
    Player,
    PrizeCard,
    PublicLine,
    PublicTable,
    Season,
    Team,
)
from vuk_league.league.public import games
from vuk_league.league.public.games import PublicGames, RunningTotal
from vuk_league.league.public.leaderboards import Filters, Leaderboard
from vuk_league.league.public.lines import SchoolName, TableLine
from vuk_league.league.standings import next_card
from vuk_league.league.standings.totals import during, outside_rank, outside_teams_best
from vuk_league.results.entitlements import Basis
from vuk_league.results.scoring import Totals


class CardCount(NamedTuple):
    name: str
    kind: str
    copies: int
    prize_card: PrizeCard | None = None


class SeasonEntry(NamedTuple):
    """A named player or a team, in a season."""

    name: str
    key: str
    season: Season


class Member(NamedTuple):
    name: str
    key: str
    points: Decimal
    """Earned for this team."""
    has_left: bool


@dataclass(frozen=True)
class PlayerProfile:
    """Of an alias, only the first five fields are filled."""

    key: str
    name: str
    county: str
    totals: Totals | TableLine
    line: TableLine | None
    """A team member, a reserve and one who has withdrawn have no line in a table."""
    school: SchoolName | None = None
    school_has_page: bool = False
    grade: int | None = None
    teams: list[SeasonEntry] = field(default_factory=list)
    games: PublicGames | None = None
    steps: list[RunningTotal] = field(default_factory=list)
    cards: list[CardCount] = field(default_factory=list)
    goals: list[next_card.Goal] = field(default_factory=list)
    other_seasons: list[SeasonEntry] = field(default_factory=list)

    @property
    def is_alias(self) -> bool:
        return self.school is None


@dataclass(frozen=True)
class TeamProfile:
    """The members, games and cards are those of pupils with consent; the steps are everybody's."""

    season: Season
    line: TableLine
    members: list[Member]
    unnamed_members: int
    games: PublicGames
    steps: list[RunningTotal]
    cards: list[CardCount]


@dataclass(frozen=True)
class SchoolProfile:
    line: TableLine
    teams: Leaderboard
    individuals: Leaderboard
    games: PublicGames
    steps: list[RunningTotal]
    cards: list[CardCount]
    other_seasons: list[Season]


def player_profile(season: Season, key: str) -> PlayerProfile | None:
    line = Leaderboard(season, PublicTable.INDIVIDUALS).find(key)
    if line and line.is_alias:
        return PlayerProfile(key, line.name, line.county_name, line, line)
    player = (
        _named_players()
        .filter(season=season, public_id=key, standing__isnull=False)
        .select_related("pupil", "club__school", "standing")
        .first()
    )
    if player is None:
        return None
    school, own = player.club.school, games.scored(season).filter(pupil=player.pupil_id)
    career = _named_players().filter(pupil=player.pupil_id)
    others = career.exclude(season=season).select_related("season", "pupil")
    teams = PublicLine.objects.filter(standing__team__memberships__player=player)
    goals = {} if season.is_closed else next_card.next_cards(season, [player.pupil_id])
    return PlayerProfile(
        key=key,
        name=player.pupil.name,
        county=school.get_county_display(),
        totals=player.standing.totals,
        line=line,
        school=SchoolName(school.public_id, school.name, school.settlement),
        school_has_page=school.lines.filter(season=season).exists(),
        grade=player.grade,
        teams=[SeasonEntry(*team, season) for team in teams.values_list("name", "key").distinct()],
        games=PublicGames(season, own, outside_rank(player)),
        steps=games.running_total(own.filter(outside_best=False), by_month=False),
        cards=_cards(season, career.filter(season=season)),
        goals=goals.get(player.pupil_id, []),
        other_seasons=[
            SeasonEntry(other.pupil.name, visibility.public_key(other), other.season)
            for other in others.order_by("-season__starts_on")
        ],
    )


def team_profile(key: str) -> TeamProfile | None:
    team = Team.objects.filter(public_id=key).select_related("season").first()
    line = team and Leaderboard(team.season, PublicTable.TEAMS).find(key)
    if not team or not line:
        return None
    season = team.season
    memberships = team.memberships.filter(player__admission__in=ADMITTED)
    played = games.scored(season).filter(during(memberships))
    spare = outside_teams_best(season, [team.pk])
    ranked = played.exclude(pk__in=spare)
    earned = dict(ranked.filter(over_limit=False).values_list("pupil").annotate(Sum("points")))
    present = set(memberships.filter(left_on=None).values_list("player", flat=True))
    named = _named_players().filter(pk__in=memberships.values("player"))
    members = {
        player.pk: Member(
            player.pupil.name,
            visibility.public_key(player),
            round(earned.get(player.pupil_id, Decimal(0)), 2),
            has_left=player.pk not in present,
        )
        for player in named.select_related("pupil").order_by("pupil__sort_key")
    }
    return TeamProfile(
        season=season,
        line=line,
        members=list(members.values()),
        unnamed_members=len(present - members.keys()),
        games=PublicGames(season, played, spare),
        steps=games.running_total(ranked, by_month=True),
        cards=_cards(season, named),
    )


def school_profile(season: Season, key: str) -> SchoolProfile | None:
    """A school that has only aliases has no page: in a small county, that would point at them."""
    line = Leaderboard(season, PublicTable.SCHOOLS).find(key)
    if line is None:
        return None
    lines = PublicLine.objects.filter(season=season, school__public_id=key)
    memberships = Membership.objects.filter(team__standing__line__in=lines)
    named = _named_players().filter(season=season, club__school__public_id=key)
    scored = games.scored(season)
    of_teams = scored.filter(during(memberships))
    of_individuals = scored.filter(pupil__in=lines.values("named"))
    spare = set()
    if season.best_games:
        spare = outside_teams_best(season, set(memberships.values_list("team", flat=True)))
        spare.update(of_individuals.filter(outside_best=True).values_list("pk", flat=True))
    return SchoolProfile(
        line=line,
        teams=Leaderboard(season, PublicTable.TEAMS, Filters(school=key)),
        individuals=Leaderboard(season, PublicTable.INDIVIDUALS, Filters(school=key)),
        games=PublicGames(season, scored.filter(pupil__in=named.values("pupil")), spare),
        steps=games.running_total(
            of_teams.exclude(pk__in=spare), of_individuals.filter(outside_best=False), by_month=True
        ),
        cards=_cards(season, named),
        other_seasons=list(
            Season.objects.filter(lines__division=PublicTable.SCHOOLS, lines__key=key).exclude(
                pk=season.pk
            )
        ),
    )


def _named_players() -> QuerySet[Player]:
    return Player.objects.filter(visibility.only_public("pupil"), admission__in=ADMITTED)


def _cards(season: Season, players: QuerySet[Player]) -> list[CardCount]:
    # As a list: with stale statistics, PostgreSQL plans the nested subqueries very badly.
    pupil_ids = list(players.values_list("pupil", flat=True))
    granted = Award.objects.granted().filter(season=season, pupil__in=pupil_ids)
    # Who has won one, and who has not, would tell the group of an alias that is left out.
    by_age = season.award_rules.filter(basis=Basis.INDIVIDUAL_PLACE).exclude(age_group="")
    granted = granted.exclude(key__in=by_age.values("key"))
    named = granted.annotate(name=Coalesce("prize_card__name", "card")).order_by("kind", "name")
    counted = list(named.values_list("name", "kind", "prize_card").annotate(Count("pk")))
    cards = PrizeCard.objects.pictured().in_bulk({line[2] for line in counted} - {None})
    return [CardCount(name, kind, copies, cards.get(pk)) for name, kind, pk, copies in counted]
