"""Adds verdicts up into the standings of players and teams."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from vuk_league.league.chunks import chunks
from vuk_league.league.models import (
    ADMITTED,
    Admission,
    Division,
    Membership,
    Role,
    Season,
    Standing,
    Verdict,
)
from vuk_league.league.standings import public_lines
from vuk_league.league.standings.storing import store_changes
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Status
from vuk_league.results.scoring import Played, Totals, add_up, within_limit

_FIELDS = ("season_id", "division", "grade", "merit", *Totals._fields)


class _Entry(NamedTuple):
    row_id: int
    played_on: date
    over_limit: bool
    game: Played


def update_players(season: Season, pupil_ids: Collection[int]) -> set[int]:
    """Returns the teams that these pupils have been in."""
    players = season.players.filter(pupil__in=pupil_ids)
    entries = _entries(season, pupil_ids)
    fresh = {}
    flips: dict[bool, list[int]] = {True: [], False: []}
    for player in players.filter(admission__in=ADMITTED).only(
        "season", "pupil", "role", "admission", "grade"
    ):
        own = entries[player.pupil_id]
        counted = []
        limits = within_limit((entry.game for entry in own), season.opponent_limit)
        for entry, counts in zip(own, limits, strict=True):
            if counts:
                counted.append(entry.game)
            if counts == entry.over_limit:
                flips[not counts].append(entry.row_id)
        ranked = player.role == Role.INDIVIDUAL and player.admission == Admission.APPROVED
        division = Division.INDIVIDUALS.value if ranked else ""
        fresh[player.pk] = _values(season, division, player.grade, counted)

    for over_limit, row_ids in flips.items():
        for chunk in chunks(row_ids):
            Verdict.objects.filter(row__in=chunk).update(over_limit=over_limit)
    Verdict.objects.filter(season=season, pupil__in=pupil_ids, over_limit=True).exclude(
        status__in=SCORING_STATUSES
    ).update(over_limit=False)

    _store(season, Standing.objects.filter(player__in=players), fresh, key="player_id")
    return set(Membership.objects.filter(player__in=players).values_list("team", flat=True))


def update_teams(season: Season, team_ids: Collection[int]) -> None:
    games: dict[int, list[Played]] = defaultdict(list)
    grades: dict[int, int] = defaultdict(int)
    for membership, earned in contributions(season, team_ids):
        games[membership.team_id] += earned
        grades[membership.team_id] = max(grades[membership.team_id], membership.player.grade)
    teams = season.teams.filter(pk__in=team_ids, admission__in=ADMITTED).order_by("pk")
    fresh = {
        team_id: _values(
            season,
            Division.TEAMS.value if admission == Admission.APPROVED else "",
            grades[team_id],
            games[team_id],
        )
        for team_id, admission in teams.values_list("pk", "admission")
    }
    _store(season, Standing.objects.filter(team__in=team_ids), fresh, key="team_id")


def _store(
    season: Season, stored: QuerySet[Standing], fresh: dict[int, dict[str, Any]], *, key: str
) -> None:
    gone = stored.exclude(**{f"{key}__in": fresh})
    school_ids = set(gone.values_list("line__school", flat=True)) - {None}
    gone.delete()
    store_changes(stored, fresh, key=key, fields=_FIELDS)
    public_lines.update_schools(season, school_ids | public_lines.update(stored))


def contributions(
    season: Season, team_ids: Collection[int]
) -> Iterator[tuple[Membership, list[Played]]]:
    """Each membership of these teams, with the counted games played during it."""
    memberships = list(
        Membership.objects.filter(team__in=team_ids, player__admission__in=ADMITTED).select_related(
            "player"
        )
    )
    entries = _entries(season, {membership.player.pupil_id for membership in memberships})
    for membership in memberships:
        own = entries[membership.player.pupil_id]
        yield (
            membership,
            [e.game for e in own if not e.over_limit and membership.covers(e.played_on)],
        )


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
            "over_limit",
            "status",
            "opponents",
            "outcome",
            "land",
            "points",
        )
    )
    entries = defaultdict(list)
    for pupil, row, played_on, over_limit, status, opponents, outcome, land, points in verdicts:
        if status in SCORING_STATUSES:
            game = Played(
                opponents, outcome == Outcome.WIN, land, points, status == Status.CONFIRMED
            )
            entries[pupil].append(_Entry(row, played_on, over_limit, game))
    return entries


def _values(season: Season, division: str, grade: int, games: list[Played]) -> dict[str, Any]:
    totals = add_up(games)
    place = {"season_id": season.pk, "division": division, "grade": grade}
    return place | {"merit": totals.merit} | totals._asdict()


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
