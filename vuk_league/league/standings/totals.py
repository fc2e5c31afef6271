"""Adds verdicts up into the standings of players and teams."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Round

from vuk_league.league import bulk
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import (
    ADMITTED,
    TEAM_SIZE,
    Division,
    Membership,
    Player,
    Role,
    Season,
    Team,
    Verdict,
)
from vuk_league.league.models.fields import points_field
from vuk_league.league.models.pupils import competes
from vuk_league.league.standings import standing_records
from vuk_league.league.standings.scoresheets import UNMARKED, Marks, ScoredRow, Scoresheets
from vuk_league.league.standings.standing_records import Tally
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES
from vuk_league.results.scoring import Limit, Played, add_up, best, best_of_team, limits_passed


class Contribution(NamedTuple):
    """The counted games of one membership, by their rows."""

    membership: Membership
    games: dict[int, Played]
    ranked: dict[int, Played]
    """Those that count towards the team's rank."""
    grade: int = 0

    @property
    def has_scored(self) -> bool:
        """By any game, so that a child whose teammates did better is not left without a card."""
        return any(game.points for game in self.games.values())


def reprice(season: Season, pupil_ids: Ids) -> None:
    """Matching and judging know nothing of points, so one statement does for all the rows."""
    scoring = season.scoring
    prices = (
        When(outcome=outcome, then=F("land") * scoring.per_km2 + scoring.points(outcome, 0))
        for outcome in Outcome
    )
    points = Round(Case(*prices, output_field=points_field()), 2)
    own = Verdict.objects.filter(pupil__among=pupil_ids, season=season)
    own.filter(status__in=SCORING_STATUSES).exclude(points=points).update(points=points)


def update(sheets: Scoresheets, pupil_ids: Ids) -> None:
    """These pupils' standings, and those of the teams that they have been in."""
    season = sheets.season
    players = [player for player in _players(pupil_ids) if player[1] == season.pk]
    rows = sheets.of(pupil_ids)
    tallies: dict[int, Tally | None] = dict.fromkeys(player[0] for player in players)
    remarked: dict[int, Marks] = {}
    for pk, _season, pupil_id, role, grade, admission, disqualification in players:
        if admission in ADMITTED:
            counted, ranked, marks = _counting(season, rows[pupil_id])
            was_marked = (row.row_id for row in rows[pupil_id] if row.row_id in sheets.marks)
            remarked |= dict.fromkeys(was_marked, UNMARKED) | marks
            has_rank = role == Role.INDIVIDUAL and competes(admission, disqualification)
            totals = add_up(counted.values(), ranked.values())
            tallies[pk] = Tally(Division.INDIVIDUALS if has_rank else "", grade, totals)
    changed = [(pk, *marks) for pk, marks in remarked.items() if marks != sheets.marks.get(pk)]
    bulk.update(Verdict, ["row", *Marks._fields], changed)
    sheets.marks |= remarked
    team_ids = {team_id for (team_id,) in _teams_of(tallies)}
    standing_records.store(season, players=tallies, teams=_team_tallies(sheets, team_ids))


def update_teams(season: Season, team_ids: Ids) -> None:
    standing_records.store(season, players={}, teams=_team_tallies(Scoresheets(season), team_ids))


def _counting(
    season: Season, rows: list[ScoredRow]
) -> tuple[dict[int, Played], dict[int, Played], dict[int, Marks]]:
    """One player's counted games, the best of those, and the marks of all but the best."""
    games = {row.row_id: row.game for row in rows}
    limits = limits_passed(
        games.values(), per_opponent=season.opponent_limit, per_day=season.daily_limit
    )
    passed = dict(zip(games, limits, strict=True))
    counted = {row_id: game for row_id, game in games.items() if not passed[row_id]}
    ranked = best(counted, season.best_games)
    marks = {
        row_id: Marks(bool(passed[row_id]), passed[row_id] == Limit.DAY, row_id in counted)
        for row_id in games.keys() - ranked.keys()
    }
    return counted, ranked, marks


def _team_tallies(sheets: Scoresheets, team_ids: Ids) -> dict[int, Tally | None]:
    parts = defaultdict(list)
    for part in _contributions(sheets, team_ids):
        parts[part.membership.team_id].append(part)
    tallies: dict[int, Tally | None] = dict.fromkeys(sorted(team_ids))
    for pk, admission, disqualification in _teams(team_ids):
        if admission in ADMITTED:
            totals = add_up(
                [game for part in parts[pk] for game in part.games.values()],
                [game for part in parts[pk] for game in part.ranked.values()],
            )
            division = Division.TEAMS if competes(admission, disqualification) else ""
            tallies[pk] = Tally(division, max((p.grade for p in parts[pk]), default=0), totals)
    return tallies


def contributions(season: Season, team_ids: Ids) -> Iterator[Contribution]:
    """One for each membership of these teams."""
    return _contributions(Scoresheets(season), team_ids)


def _contributions(sheets: Scoresheets, team_ids: Ids) -> Iterator[Contribution]:
    memberships = [each for each in _memberships(team_ids) if each[0] in ADMITTED]
    rows = sheets.of({pupil_id for _admission, pupil_id, *_rest in memberships})
    left_out = {row_id for row_id, marks in sheets.marks.items() if marks.over_limit}
    teams: dict[int, list[Contribution]] = defaultdict(list)
    for _admission, pupil_id, grade, *columns in memberships:
        membership = Membership(*columns)
        games = {
            row.row_id: row.game
            for row in rows[pupil_id]
            if row.row_id not in left_out and membership.covers(row.game.played_on)
        }
        teams[membership.team_id].append(Contribution(membership, games, {}, grade))
    for team in teams.values():
        by_player: dict[int, dict[int, Played]] = defaultdict(dict)
        for part in team:
            by_player[part.membership.player_id] |= part.games
        ranked = best_of_team(by_player.values(), sheets.season.best_games, places=TEAM_SIZE)
        for part in team:
            yield part._replace(ranked={r: g for r, g in part.games.items() if r in ranked})


def outside_teams_best(season: Season, team_ids: Ids) -> set[int]:
    """The counted rows that were played for these teams, and add nothing to their ranks."""
    parts = contributions(season, team_ids) if season.best_games else ()
    return {row_id for part in parts for row_id in part.games.keys() - part.ranked.keys()}


def outside_rank(player: Player) -> set[int]:
    """Their counted rows that add nothing to a rank: the team's if played for one, or their own."""
    season = player.season
    if not season.best_games:
        return set()
    own = season.verdicts.filter(pupil=player.pupil_id, outside_best=True)
    row_ids = set(own.values_list("row", flat=True))
    for part in contributions(season, list(player.memberships.values_list("team", flat=True))):
        if part.membership.player_id == player.pk:
            row_ids = (row_ids | part.games.keys()) - part.ranked.keys()
    return row_ids


def during(memberships: QuerySet[Membership]) -> Q:
    """Picks the verdicts that were played in one of these memberships."""
    spans = defaultdict(list)
    admitted = memberships.filter(player__admission__in=ADMITTED)
    for pupil_id, joined_on, left_on in admitted.values_list(
        "player__pupil", "joined_on", "left_on"
    ):
        spans[joined_on or date.min, left_on or date.max].append(pupil_id)
    picked = Q(pk__in=[])
    for (start, end), pupil_ids in spans.items():
        picked |= Q(pupil__in=pupil_ids, row__played_on__gte=start, row__played_on__lt=end)
    return picked


@compiled
def _players(pupil_ids: Ids) -> QuerySet[Player, Any]:
    """Of every season: with one in the filter, SQLite would walk all of its players."""
    return Player.objects.filter(pupil__among=pupil_ids).values_list(
        "pk", "season", "pupil", "role", "grade", "admission", "disqualification"
    )


@compiled
def _teams_of(player_ids: Ids) -> QuerySet[Membership, Any]:
    return Membership.objects.filter(player__among=player_ids).values_list("team")


@compiled
def _teams(team_ids: Ids) -> QuerySet[Team, Any]:
    teams = Team.objects.filter(pk__among=team_ids).order_by()
    return teams.values_list("pk", "admission", "disqualification")


@compiled
def _memberships(team_ids: Ids) -> QuerySet[Membership, Any]:
    """By code: of two members' equal games one may have to go, and an id tells who came first."""
    own = (field.attname for field in Membership._meta.concrete_fields)
    return (
        Membership.objects.filter(team__among=team_ids)
        .order_by("player__pupil__code", F("joined_on").asc(nulls_first=True))
        .values_list("player__admission", "player__pupil", "player__grade", *own)
    )
