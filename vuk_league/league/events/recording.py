"""Giving a table its result, and keeping the league's rows in step with it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from django.db.models import F, Prefetch, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.league import access, bulk, codes
from vuk_league.league.access import Actor
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.entry.rows import Line, RowChanges, check_lands
from vuk_league.league.events import prize_awards
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Club, Event, EventTable, Opponent, Pin, Row, Season, TableSeat
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar
from vuk_league.results.games import MAX_PLAYERS, Result, Seat

State = EventTable.State


class StaleTable(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Somebody else has changed this game since you opened it."))


@write_lock()
def record_result(
    *, actor: Actor, table: EventTable, seats: Sequence[Seat], version: int | None
) -> None:
    """Give the table its result, or correct it. A seat's `player` is a player code.

    `version` is the one that the actor has seen; None overwrites any. The same result again
    changes nothing.
    """
    _reload(actor, table)
    if table.round and not table.round.shown_at:
        raise Refusal(_("This round is still a draft. Show it before you enter its results."))
    pupil_ids = codes.pupil_ids_by_code([seat.player for seat in seats])
    given = {pupil_ids.get(seat.player): (seat.land, seat.conceded) for seat in seats}
    seated = {seat.participant.pupil_id: seat for seat in table.seats.select_related("participant")}
    if len(seats) != len(seated) or given.keys() != seated.keys():
        raise Refusal(_("Give the land of each player at this table, once."), field="seats")
    check_game(seats)
    is_same = all(given[pupil] == (seat.land, seat.conceded) for pupil, seat in seated.items())
    # An organiser who enters a club's result again thereby accepts it.
    settled = [State.COUNTED] if access.is_organiser(actor) else EventTable.PLAYED
    if is_same and table.state in settled:
        return
    require_changeable(actor, table, version)
    require_day_come(actor, table.event)
    figures = [(seat.pk, *given[pupil_id]) for pupil_id, seat in seated.items()]
    bulk.update(TableSeat, ["id", "land", "conceded"], figures)
    _enter(actor, table, _state_of_result(actor, table.event))


@write_lock()
def remove_result(*, actor: Actor, table: EventTable, version: int | None) -> None:
    """A round's table is open again. A club day's keeps its figures, so that it can come back."""
    _reload(actor, table)
    if table.state in (State.OPEN, State.REMOVED):
        return
    require_changeable(actor, table, version)
    if table.round_id:
        table.seats.update(land=None, conceded=False)
    _enter(actor, table, State.OPEN if table.round_id else State.REMOVED)


def record_seated(actor: Actor, table: EventTable) -> None:
    """Give its first result to a club day's table, which was seated with its figures just now."""
    assert_locked()
    _enter(actor, table, _state_of_result(actor, table.event))


def _state_of_result(actor: Actor, event: Event) -> EventTable.State:
    return State.COUNTED if counts_at_once(actor, event) else State.WAITING


def check_game(seats: Sequence[Seat]) -> None:
    if not 2 <= len(seats) <= MAX_PLAYERS:
        raise Refusal(_("A game has two to six players."), field="seats")
    check_lands(seat.land for seat in seats)
    if not Result.of(seats).winners:
        raise Refusal(
            _("Nobody would win this game: everybody has conceded, or has no land."), field="seats"
        )


def require_day_come(actor: Actor, event: Event) -> None:
    """A game with a wrong date would count beside the booklet's. Only organisers may risk that."""
    if event.is_future and not access.is_organiser(actor):
        raise Refusal(
            _("%s is still to come. A tournament with results needs the day on which it is played.")
            % date_format(event.played_on),
            field="played_on",
        )


def counts_at_once(actor: Actor, event: Event) -> bool:
    if event.club is None or access.is_organiser(actor):
        return True
    return club_counts_at_once(event.club, event.season)


def club_counts_at_once(club: Club, season: Season) -> bool:
    own = club.games_count_at_once
    return season.games_count_at_once if own is None else own


def require_changeable(actor: Actor, table: EventTable, version: int | None) -> None:
    calendar.require_open(table.event.season)
    if version not in (None, table.version):
        raise StaleTable
    # An edit would let the decision lapse, and so let a club overrule the organiser.
    pins = Pin.objects.filter(row__table=table, row_version=F("row__version"))
    if not access.is_organiser(actor) and pins.filter(decision__undone_at=None).exists():
        raise Refusal(_("An organiser has decided on this game, so only they can change it."))


def with_seats(tables: QuerySet[EventTable]) -> QuerySet[EventTable]:
    seats = TableSeat.objects.select_related("participant__pupil")
    return tables.select_related("event", "round").prefetch_related(Prefetch("seats", seats))


def seats_of(table: EventTable) -> list[Seat]:
    """Of a table that has been played, by player codes. Fetch it `with_seats`."""
    return [
        Seat(seat.participant.pupil.code, seat.land or 0, seat.conceded)
        for seat in table.seats.all()
    ]


def result_of(table: EventTable) -> Result:
    return Result.of(seats_of(table))


def update_rows(actor: Actor, table_ids: Ids) -> None:
    """Make the league's rows say what these tables do, and derive what follows."""
    assert_locked()
    changes = RowChanges(actor, Row.Source.RECORDED)
    stored = Row.objects.filter(table__among=table_ids)
    rows = {(row.table_id, row.pupil_id): row for row in stored}
    for table_id, pupil_id, line in _lines(table_ids):
        if row := rows.pop((table_id, pupil_id), None):
            changes.put(row, None, line)
        else:
            changes.add(pupil_id, None, line, table_id=table_id)
    for row in rows.values():
        changes.remove(row)
    changes.finish()


def _reload(actor: Actor, table: EventTable) -> None:
    try:
        table.refresh_from_db()
    except EventTable.DoesNotExist:  # its round was undone, or seated anew
        raise StaleTable from None
    access.require_event(actor, table.event)


def _enter(actor: Actor, table: EventTable, state: EventTable.State) -> None:
    table.state, table.version = state, table.version + 1
    table.entered_at, table.entered_by = timezone.now(), access.user_of(actor)
    table.decided_at, table.decided_by, table.note = None, None, ""
    entered = ["state", "version", "entered_at", "entered_by"]
    table.save(update_fields=[*entered, "decided_at", "decided_by", "note"])
    update_rows(actor, [table.pk])
    prize_awards.follow(table.event)


def _lines(table_ids: Ids) -> Iterator[tuple[int, int, Line]]:
    """Each game that counts as each player would write it, with the table and the pupil."""
    for (table_id, number, day), seated in groupby(_counting_seats(table_ids), lambda s: s[:3]):
        seats = {pupil_id: Opponent(*seat) for _table, _number, _day, pupil_id, *seat in seated}
        for pupil_id, own in seats.items():
            others = tuple(other for other in seats.values() if other != own)
            yield table_id, pupil_id, Line(number, day, own.land, others, own.conceded)


@compiled
def _counting_seats(table_ids: Ids) -> QuerySet[TableSeat, Any]:
    seats = TableSeat.objects.filter(table__among=table_ids, table__state=State.COUNTED)
    game = "table", Coalesce("table__round__number", "table__number"), "table__event__played_on"
    seat = "participant__pupil", "participant__pupil__code", Coalesce("land", 0), "conceded"
    return seats.order_by("table_id", "position").values_list(*game, *seat)
