"""Feeds verdicts to the pure signs of `results.signs`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef

from vuk_league.league.chunks import chunks
from vuk_league.league.models import Booklet, EventTable, Player, Row, Season, Verdict
from vuk_league.results.games import Outcome, Result, Seat
from vuk_league.results.judging import SCORING_STATUSES, Status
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

_CHUNK = 2000
_PLAYER = ("season", "pk", "pupil", "pupil__code", "grade", "club__school__county")
_VERDICT = (
    "row",
    "status",
    "reason",
    "outcome",
    "pupil",
    "opponents",
    "row__played_on",
    "row__table",
)


class _File(NamedTuple):
    player_id: int
    pupil_id: int
    dossier: Dossier


def signs_of_players(season: Season, pupil_ids: Collection[int]) -> dict[int, list[Sign]]:
    """By the players' ids."""
    players = _with_games(season, _files(season, "pupil__in", pupil_ids))
    known = {each.dossier.code: each.dossier for each in players}
    asked = {code for each in players for code in whom_to_ask(each.dossier.games)}
    opponents = _files(season, "pupil__code__in", asked - known.keys())
    known |= {each.dossier.code: each.dossier for each in opponents}
    wanted = {code for each in players for code in whose_games_matter(each.dossier, known)}
    opponents = _with_games(season, [each for each in opponents if each.dossier.code in wanted])
    known |= {each.dossier.code: each.dossier for each in opponents}
    return {each.player_id: signs_of(each.dossier, known) for each in players}


def club_days(season: Season, club_ids: Collection[int]) -> dict[int, list[ClubDay]]:
    """The recorded games that count, by host."""
    days: dict[int, dict[date, dict[int, int]]] = {pk: defaultdict(dict) for pk in club_ids}
    rows = Row.objects.filter(table__event__club__in=club_ids, table__event__season=season).exclude(
        verdict__status=Status.VOID
    )
    counts = rows.values_list("table__event__club", "played_on", "pupil").annotate(Count("pk"))
    for club_id, played_on, pupil_id, games in counts:
        days[club_id][played_on][pupil_id] = games
    return {pk: [ClubDay(*day) for day in sorted(days[pk].items())] for pk in club_ids}


def _files(season: Season, lookup: str, keys: Iterable[int]) -> list[_File]:
    """Without their games, which take the longest to read."""
    finished = Booklet.objects.filter(player=OuterRef("pk"), state=Booklet.State.ENTERED)
    # With the season in the filter, SQLite would walk all of its players.
    return [
        _File(player_id, pupil_id, Dossier(code, grade, county, has_finished, ()))
        for chunk in chunks(keys, _CHUNK)
        for season_id, player_id, pupil_id, code, grade, county, has_finished in (
            Player.objects.filter(**{lookup: chunk}).values_list(*_PLAYER, Exists(finished))
        )
        if season_id == season.pk
    ]


def _with_games(season: Season, files: list[_File]) -> list[_File]:
    games: dict[int, list[Outing]] = defaultdict(list)
    for chunk in chunks(files, _CHUNK):
        games |= _outings(season, [each.pupil_id for each in chunk])
    return [
        each._replace(dossier=each.dossier._replace(games=games[each.pupil_id])) for each in files
    ]


def _outings(season: Season, pupil_ids: Collection[int]) -> dict[int, list[Outing]]:
    verdicts = Verdict.objects.filter(season=season, pupil__in=pupil_ids).values_list(*_VERDICT)
    claimed = _claimed_wins(row_id for row_id, status, *_ in verdicts if status == Status.DOUBTED)
    organisers = _organisers_tables({table_id for *_, table_id in verdicts if table_id})
    outings = defaultdict(list)
    for row_id, status, reason, outcome, pupil_id, opponents, played_on, table_id in verdicts:
        if status in SCORING_STATUSES:
            won = outcome == Outcome.WIN or row_id in claimed
            backing = Backing.ORGANISER if table_id in organisers else Backing.of(status, reason)
            outings[pupil_id].append(Outing(row_id, played_on, opponents, won, backing))
    return outings


def _claimed_wins(row_ids: Iterable[int]) -> set[int]:
    """A doubted row's verdict has it as lost, whatever the row says."""
    won = set()
    for chunk in chunks(row_ids, _CHUNK):
        rows = Row.objects.filter(pk__in=chunk).values_list("pk", "land", "conceded", "against")
        for row_id, land, conceded, against in rows:
            result = Result.of([Seat(0, land, conceded), *(Seat(*seat) for seat in against)])
            if result.outcome_of(0) == Outcome.WIN:
                won.add(row_id)
    return won


def _organisers_tables(table_ids: Iterable[int]) -> set[int]:
    tables = EventTable.objects.filter(event__club=None).order_by().values_list("pk", flat=True)
    return {pk for chunk in chunks(table_ids, _CHUNK) for pk in tables.filter(pk__in=chunk)}
