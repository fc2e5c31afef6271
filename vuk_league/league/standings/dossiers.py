"""Feeds verdicts to the pure signs of `results.signs`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date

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
)

_CHUNK = 2000


def signs_of_players(season: Season, pupil_ids: Collection[int]) -> dict[int, list[Sign]]:
    """By the players' ids."""
    players = _dossiers(season, "pupil__in", pupil_ids)
    known = {dossier.code: dossier for dossier in players.values()}
    asked = {code for dossier in players.values() for code in whom_to_ask(dossier.games)}
    opponents = _dossiers(season, "pupil__code__in", asked - known.keys())
    known |= {dossier.code: dossier for dossier in opponents.values()}
    return {player_id: signs_of(dossier, known) for player_id, dossier in players.items()}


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


def _dossiers(season: Season, lookup: str, keys: Iterable[int]) -> dict[int, Dossier]:
    finished = Booklet.objects.filter(player=OuterRef("pk"), state=Booklet.State.ENTERED)
    dossiers = {}
    for chunk in chunks(keys, _CHUNK):
        # With the season in the filter, SQLite would walk all of its players.
        found = Player.objects.filter(**{lookup: chunk}).values_list(
            "season",
            "pk",
            "pupil",
            "pupil__code",
            "grade",
            "club__school__county",
            Exists(finished),
        )
        players = [player for season_id, *player in found if season_id == season.pk]
        games = _outings(season, [player[1] for player in players])
        for player_id, pupil_id, code, grade, county, has_finished in players:
            dossiers[player_id] = Dossier(code, grade, county, has_finished, games[pupil_id])
    return dossiers


def _outings(season: Season, pupil_ids: Collection[int]) -> dict[int, list[Outing]]:
    verdicts = [
        verdict
        for verdict in Verdict.objects.filter(season=season, pupil__in=pupil_ids).values_list(
            *("pupil", "row", "row__played_on", "opponents", "outcome", "status", "reason"),
            "row__table",
            named=True,
        )
        if verdict.status in SCORING_STATUSES
    ]
    claimed = _claimed_wins(v.row for v in verdicts if v.status == Status.DOUBTED)
    organisers = _organisers_tables({v.row__table for v in verdicts} - {None})
    outings = defaultdict(list)
    for pupil_id, row_id, played_on, opponents, outcome, status, reason, table_id in verdicts:
        won = outcome == Outcome.WIN or row_id in claimed
        backing = Backing.of(status, reason, at_organisers_event=table_id in organisers)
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


def _organisers_tables(table_ids: Iterable[int | None]) -> set[int]:
    tables = EventTable.objects.filter(event__club=None).order_by().values_list("pk", flat=True)
    return {pk for chunk in chunks(table_ids, _CHUNK) for pk in tables.filter(pk__in=chunk)}
