"""Feeds verdicts to the pure signs of `results.signs`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import Booklet, EventTable, Player, Row, Season
from vuk_league.league.standings.scoresheets import Scoresheets
from vuk_league.results.games import Outcome, Result, Seat
from vuk_league.results.judging import Status
from vuk_league.results.signs import (
    Backing,
    ClubDay,
    Dossier,
    Outing,
    Sign,
    signs_of,
    whom_to_ask,
    whose_games_matter,
)

_backing_of = cache(Backing.of)


class _File(NamedTuple):
    player_id: int
    pupil_id: int
    dossier: Dossier


def signs_of_players(sheets: Scoresheets, pupil_ids: Ids) -> dict[int, list[Sign]]:
    """By the players' ids."""
    players = _with_games(sheets, _files(sheets.season, _of_pupils(pupil_ids)))
    known = {each.dossier.code: each.dossier for each in players}
    asked = {code for each in players for code in whom_to_ask(each.dossier.games)}
    if unknown := asked - known.keys():
        opponents = _files(sheets.season, _of_codes(unknown))
        known |= {each.dossier.code: each.dossier for each in opponents}
        wanted = {code for each in players for code in whose_games_matter(each.dossier, known)}
        opponents = _with_games(sheets, [it for it in opponents if it.dossier.code in wanted])
        known |= {each.dossier.code: each.dossier for each in opponents}
    return {each.player_id: signs_of(each.dossier, known) for each in players}


def club_days(season: Season, club_ids: Ids) -> dict[int, list[ClubDay]]:
    """The recorded games that count, by host."""
    days: dict[int, dict[date, dict[int, int]]] = {pk: defaultdict(dict) for pk in club_ids}
    for club_id, played_on, pupil_id, games in _recorded_games(club_ids, season.pk):
        days[club_id][played_on][pupil_id] = games
    return {pk: [ClubDay(*day) for day in sorted(days[pk].items())] for pk in club_ids}


def _files(season: Season, players: Iterable[Any]) -> list[_File]:
    """Without their games, which take the longest to read."""
    return [
        _File(player_id, pupil_id, Dossier(code, grade, county, has_finished, ()))
        for season_id, player_id, pupil_id, code, grade, county, has_finished in players
        if season_id == season.pk
    ]


def _with_games(sheets: Scoresheets, files: list[_File]) -> list[_File]:
    rows = sheets.of([each.pupil_id for each in files])
    every = [row for each in files for row in rows[each.pupil_id]]
    doubted = Status.DOUBTED
    claimed = _claimed_wins([row.row_id for row in every if row.status == doubted])
    organisers = {pk for (pk,) in _organisers({row.table_id for row in every if row.table_id})}

    def outings(pupil_id: int) -> list[Outing]:
        return [
            Outing(
                row_id,
                game.played_on,
                game.opponents,
                game.won or row_id in claimed,
                Backing.ORGANISER if table_id in organisers else _backing_of(status, reason),
            )
            for row_id, game, status, reason, table_id in rows[pupil_id]
        ]

    return [it._replace(dossier=it.dossier._replace(games=outings(it.pupil_id))) for it in files]


def _claimed_wins(row_ids: Ids) -> set[int]:
    """A doubted row's verdict has it as lost, whatever the row says."""
    won = set()
    for row_id, land, conceded, against in _as_written(row_ids):
        result = Result.of([Seat(0, land, conceded), *(Seat(*seat) for seat in against)])
        if result.outcome_of(0) == Outcome.WIN:
            won.add(row_id)
    return won


def _players() -> QuerySet[Player, Any]:
    """Of every season: with one in the filter, SQLite would walk all of its players."""
    finished = Booklet.objects.filter(player=OuterRef("pk"), state=Booklet.State.ENTERED)
    own = "season", "pk", "pupil", "pupil__code", "grade", "club__school__county"
    return Player.objects.values_list(*own, Exists(finished))


@compiled
def _of_pupils(pupil_ids: Ids) -> QuerySet[Player, Any]:
    return _players().filter(pupil__among=pupil_ids)


@compiled
def _of_codes(codes: Ids) -> QuerySet[Player, Any]:
    return _players().filter(pupil__code__among=codes)


@compiled
def _as_written(row_ids: Ids) -> QuerySet[Row, Any]:
    return Row.objects.filter(pk__among=row_ids).values_list("pk", "land", "conceded", "against")


@compiled
def _organisers(table_ids: Ids) -> QuerySet[EventTable, Any]:
    tables = EventTable.objects.filter(pk__among=table_ids, event__club=None)
    return tables.order_by().values_list("pk")


@compiled
def _recorded_games(club_ids: Ids, season_id: int) -> QuerySet[Row, Any]:
    rows = Row.objects.filter(table__event__club__among=club_ids, table__event__season=season_id)
    counting = rows.exclude(verdict__status=Status.VOID)
    return counting.values_list("table__event__club", "played_on", "pupil").annotate(Count("pk"))
