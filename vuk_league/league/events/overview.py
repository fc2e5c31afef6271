"""A club's events and games as its teacher reads them, and the club's own table."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from vuk_league.league import access, visibility
from vuk_league.league.access import Viewer
from vuk_league.league.events import recording
from vuk_league.league.models import Club, Event, EventTable, Player, Pupil, Season, TableSeat
from vuk_league.results.games import Result

State = EventTable.State


class NamedSeat(NamedTuple):
    seat: TableSeat
    pupil: Pupil
    name: str
    """Empty for another club's pupil without consent, who goes by their code."""
    is_winner: bool


@dataclass(frozen=True)
class RecordedGame:
    table: EventTable
    seats: list[NamedSeat]
    has_twin: bool
    """Another game of that day has the same players and figures, so one may be a slip."""


class ClubPlace(NamedTuple):
    rank: int | None
    """Nobody has one before their first game."""
    player: Player


def events_in(club: Club, season: Season) -> QuerySet[Event]:
    """Hosted or visited, the latest first, with their numbers of `games`, `waiting`, `refused`."""
    known = Q(pk__in=access.events_of(club)) | Q(pk__in=access.visits_of(club))
    events = season.events.filter(known).select_related("club__school")
    counted = events.annotate(
        games=Count("tables", filter=Q(tables__state__in=EventTable.PLAYED)),
        waiting=Count("tables", filter=Q(tables__state=State.WAITING)),
        refused=Count("tables", filter=Q(tables__state=State.REFUSED)),
    )
    return counted.exclude(name="", games=0).order_by("-played_on", "-pk")


def recorded_games(viewer: Viewer | None, tables: QuerySet[EventTable]) -> list[RecordedGame]:
    """Without a viewer, only those are named who are public."""
    found = list(recording.with_seats(tables))
    pupils = {seat.participant.pupil for table in found for seat in table.seats.all()}
    names = {pupil: pupil.private_name for pupil in visibility.known_to(viewer, pupils)}
    played = _played_on_their_days(found, pupils)
    games = []
    for table in found:
        result = recording.result_of(table)
        seats = [
            NamedSeat(seat, pupil, names.get(pupil, ""), pupil.code in result.winners)
            for seat in table.seats.all()
            for pupil in [seat.participant.pupil]
        ]
        alike = played.get((table.event.played_on, result), set())
        games.append(RecordedGame(table, seats, bool(alike - {table.pk})))
    return games


def games_on_their_way(pupil: Pupil, season: Season) -> list[RecordedGame]:
    """The pupil's that wait for the teacher or the organiser, the latest first."""
    tables = EventTable.objects.filter(
        seats__participant__pupil=pupil,
        event__season=season,
        state__in=[State.CLAIMED, State.WAITING],
    )
    return recorded_games(None, tables.order_by("-event__played_on", "-pk"))


def club_table(club: Club, season: Season) -> list[ClubPlace]:
    """Team members, reserves and individuals together, by the league's own order."""
    players = (
        access.players_of(club)
        .filter(season=season, pupil__erased_at=None, standing__isnull=False)
        .select_related("pupil", "standing")
        .alias(has_played=Q(standing__games__gt=0))
        .order_by("-has_played", "-standing__merit", "pupil__sort_key", "pk")
    )
    ranks: dict[str, int] = {}
    return [
        ClubPlace(ranks.setdefault(p.standing.merit, place) if p.standing.games else None, p)
        for place, p in enumerate(players, start=1)
    ]


def _played_on_their_days(
    tables: Iterable[EventTable], pupils: Iterable[Pupil]
) -> dict[tuple[date, Result], set[int]]:
    seats = TableSeat.objects.filter(
        participant__pupil__in=pupils,
        participant__event__played_on__in={table.event.played_on for table in tables},
    )
    played = EventTable.objects.filter(pk__in=seats.values("table"), state__in=EventTable.PLAYED)
    alike: dict[tuple[date, Result], set[int]] = {}
    for table in recording.with_seats(played):
        alike.setdefault((table.event.played_on, recording.result_of(table)), set()).add(table.pk)
    return alike
