"""Adds verdicts up into the standings of players and teams."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from vuk_league.league.chunks import chunks
from vuk_league.league.models import (
    ADMITTED,
    TEAM_SIZE,
    Division,
    Membership,
    Player,
    Role,
    Season,
    Standing,
    Verdict,
)
from vuk_league.league.standings import public_groups, public_lines
from vuk_league.league.standings.storing import store_changes
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Status
from vuk_league.results.scopes import group_of
from vuk_league.results.scoring import (
    Limit,
    Played,
    Totals,
    add_up,
    best,
    best_of_team,
    limits_passed,
)

_FIELDS = ("season_id", "division", "grade", "age_group", "merit", *Totals._fields)


class _Marks(NamedTuple):
    """The columns of a verdict that follow from its owner's other games."""

    over_limit: bool = False
    day_was_full: bool = False
    outside_best: bool = False


class _Entry(NamedTuple):
    row_id: int
    marks: _Marks
    game: Played


class Contribution(NamedTuple):
    """The counted games of one membership, by their rows."""

    membership: Membership
    games: dict[int, Played]
    ranked: dict[int, Played]
    """Those that count towards the team's rank."""

    @property
    def has_scored(self) -> bool:
        """By any game, so that a child whose teammates did better is not left without a card."""
        return any(game.points for game in self.games.values())


def update_players(season: Season, pupil_ids: Collection[int]) -> set[int]:
    """Returns the teams that these pupils have been in."""
    players = season.players.filter(pupil__in=pupil_ids)
    entries = _entries(season, pupil_ids)
    fresh = {}
    remarked = defaultdict(list)
    for player in players.filter(admission__in=ADMITTED).only(
        "season", "pupil", "role", "admission", "grade", "disqualification"
    ):
        own = entries[player.pupil_id]
        passed = limits_passed(
            (entry.game for entry in own),
            per_opponent=season.opponent_limit,
            per_day=season.daily_limit,
        )
        counted = {e.row_id: e.game for e, limit in zip(own, passed, strict=True) if not limit}
        ranked = best(counted, season.best_games)
        for entry, limit in zip(own, passed, strict=True):
            marks = _Marks(bool(limit), limit == Limit.DAY, not (limit or entry.row_id in ranked))
            if marks != entry.marks:
                remarked[marks].append(entry.row_id)
        has_rank = player.role == Role.INDIVIDUAL and player.is_competing
        division = Division.INDIVIDUALS.value if has_rank else ""
        totals = add_up(counted.values(), ranked.values())
        fresh[player.pk] = _values(season, division, player.grade, totals)

    for marks, row_ids in remarked.items():
        for chunk in chunks(row_ids):
            Verdict.objects.filter(row__in=chunk).update(**marks._asdict())
    unscored = season.verdicts.filter(pupil__in=pupil_ids).exclude(status__in=SCORING_STATUSES)
    unscored.exclude(**_Marks()._asdict()).update(**_Marks()._asdict())

    _store(season, Standing.objects.filter(player__in=players), fresh, key="player_id")
    return set(Membership.objects.filter(player__in=players).values_list("team", flat=True))


def update_teams(season: Season, team_ids: Collection[int]) -> None:
    parts = defaultdict(list)
    for part in contributions(season, team_ids):
        parts[part.membership.team_id].append(part)
    fresh = {}
    teams = season.teams.filter(pk__in=team_ids, admission__in=ADMITTED).order_by("pk")
    for team in teams.only("season", "admission", "disqualification"):
        own = parts[team.pk]
        totals = add_up(
            [game for part in own for game in part.games.values()],
            [game for part in own for game in part.ranked.values()],
        )
        division = Division.TEAMS.value if team.is_competing else ""
        grade = max((part.membership.player.grade for part in own), default=0)
        fresh[team.pk] = _values(season, division, grade, totals)
    _store(season, Standing.objects.filter(team__in=team_ids), fresh, key="team_id")


def _store(
    season: Season, stored: QuerySet[Standing], fresh: dict[int, dict[str, Any]], *, key: str
) -> None:
    individuals_before = _individuals(season, stored)
    gone = stored.exclude(**{f"{key}__in": fresh})
    school_ids = set(gone.values_list("line__school", flat=True)) - {None}
    gone.delete()
    store_changes(stored, fresh, key=key, fields=_FIELDS)
    public_lines.update_schools(season, school_ids | public_lines.update(stored))
    moved = individuals_before ^ _individuals(season, stored)
    public_groups.update(season, {county for *_who, county in moved})


def _individuals(season: Season, standings: QuerySet[Standing]) -> set[tuple[int, int, str]]:
    """What the public age groups rest on. A mere game changes none of it."""
    if not season.age_groups:
        return set()
    found = standings.values_list("division", "pk", "grade", "county")
    return {row[1:] for row in found if row[0] == Division.INDIVIDUALS}


def contributions(season: Season, team_ids: Collection[int]) -> Iterator[Contribution]:
    """One for each membership of these teams."""
    # By code: of two members' equal games one may have to go, and an id tells the order of entry.
    memberships = (
        Membership.objects.filter(team__in=team_ids, player__admission__in=ADMITTED)
        .select_related("player")
        .order_by("player__pupil__code", F("joined_on").asc(nulls_first=True))
    )
    entries = _entries(season, {membership.player.pupil_id for membership in memberships})
    teams: dict[int, dict[Membership, dict[int, Played]]] = defaultdict(dict)
    for membership in memberships:
        teams[membership.team_id][membership] = {
            entry.row_id: entry.game
            for entry in entries[membership.player.pupil_id]
            if not entry.marks.over_limit and membership.covers(entry.game.played_on)
        }
    for team in teams.values():
        by_player: dict[int, dict[int, Played]] = defaultdict(dict)
        for membership, games in team.items():
            by_player[membership.player_id] |= games
        ranked = best_of_team(by_player.values(), season.best_games, places=TEAM_SIZE)
        for membership, games in team.items():
            yield Contribution(membership, games, {r: games[r] for r in games if r in ranked})


def outside_teams_best(season: Season, team_ids: Collection[int]) -> set[int]:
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


def _entries(season: Season, pupil_ids: Collection[int]) -> dict[int, list[_Entry]]:
    """Each pupil's scoring rows, by date, serial and row number."""
    verdicts = (
        Verdict.objects.filter(season=season, pupil__in=pupil_ids)
        .order_by(
            "row__played_on",
            Coalesce("row__booklet__serial", 0),
            "row__number",
            Coalesce("row__table", 0),
        )
        .values_list(
            "pupil",
            "row",
            "row__played_on",
            "status",
            "opponents",
            "outcome",
            "land",
            "points",
            *_Marks._fields,
        )
    )
    entries = defaultdict(list)
    for pupil, row, played_on, status, opponents, outcome, land, points, *marks in verdicts:
        if status in SCORING_STATUSES:
            won, confirmed = outcome == Outcome.WIN, status == Status.CONFIRMED
            game = Played(opponents, won, land, points, confirmed, played_on)
            entries[pupil].append(_Entry(row, _Marks(*marks), game))
    return entries


def _values(season: Season, division: str, grade: int, totals: Totals) -> dict[str, Any]:
    place = {"season_id": season.pk, "division": division, "grade": grade}
    age_group = group_of(grade, season.age_groups)
    return place | {"age_group": age_group, "merit": totals.merit} | totals._asdict()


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
