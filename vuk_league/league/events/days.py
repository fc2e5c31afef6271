"""A club day: the games that a club plays on one day, with no pairing.

Nobody opens one. It begins with its first game.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from uuid import UUID

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.league import access, bulk, codes
from vuk_league.league.access import Actor, Viewer
from vuk_league.league.entry.rows import MAX_ROW_NUMBER
from vuk_league.league.events import recording
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import (
    Admission,
    Club,
    Event,
    EventTable,
    Participant,
    Player,
    Season,
    TableSeat,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar
from vuk_league.results.games import Seat

MAX_GAMES_A_DAY = MAX_ROW_NUMBER


@write_lock()
def add_game(
    *, actor: Actor, club: Club, day: date, seats: Sequence[Seat], key: UUID
) -> EventTable:
    """A seat's `player` is a player code. The same `key` again gives the game that it made."""
    access.require_club(actor, club)
    if sent_before := EventTable.objects.filter(key=key).first():
        access.require_event(actor, sent_before.event)
        return sent_before
    event = club_day(actor, club, day)
    table = EventTable(key=key)
    figures = [(seat.land, seat.conceded) for seat in seats]
    seat_players(table, event, dict(zip(_pupils(event, seats), figures, strict=True)))
    recording.record_seated(actor, table)
    return table


@write_lock()
def correct_game(
    *, actor: Actor, table: EventTable, version: int, day: date, seats: Sequence[Seat]
) -> None:
    """Change a club day's game: its figures, its players or its day. A removed one comes back."""
    table.refresh_from_db()
    access.require_event(actor, table.event)
    assert table.event.club
    assert table.event.is_club_day
    seated = list(table.seats.values_list("participant__pupil", flat=True))
    is_moved = day != table.event.played_on
    event = club_day(actor, table.event.club, day) if is_moved else table.event
    pupil_ids = _pupils(event, seats, staying=seated)
    if is_moved or set(pupil_ids) != set(seated):
        recording.require_changeable(actor, table, version)
        seat_players(table, event, dict.fromkeys(pupil_ids, (None, False)))
    recording.record_result(actor=actor, table=table, seats=seats, version=version)


@write_lock()
def move_day(*, actor: Actor, event: Event, day: date) -> None:
    """Give the day's games another date. They join any that the club has of that day."""
    access.require_event(actor, event)
    for table in recording.with_seats(event.tables.filter(state__in=EventTable.PLAYED)):
        seats = recording.seats_of(table)
        correct_game(actor=actor, table=table, version=table.version, day=day, seats=seats)


def find_day(club: Club, day: date) -> Event | None:
    return Event.objects.club_days().select_related("club").filter(club=club, played_on=day).first()


def season_for(day: date) -> Season:
    if day > timezone.localdate():
        raise Refusal(_("%s is still to come.") % date_format(day), field="day")
    season = Season.objects.covering(day)
    if season is None:
        raise Refusal(_("%s falls in no season. Check the year.") % day.isoformat(), field="day")
    return season


def roster(viewer: Viewer, season: Season) -> QuerySet[Player]:
    """Whose games can be recorded. Those of a pupil who awaits approval count once it comes."""
    players = access.players_of(viewer).filter(season=season, pupil__erased_at=None)
    return (
        players.exclude(admission=Admission.REFUSED)
        .select_related("pupil")
        .order_by("pupil__sort_key", "pk")
    )


def choosable(viewer: Viewer, season: Season) -> QuerySet[Player]:
    """Whom a page offers for a new game. One who has withdrawn is only in old ones."""
    return roster(viewer, season).exclude(admission=Admission.WITHDRAWN)


def visitors(club: Club, day: date) -> QuerySet[Player]:
    """Those who play alone, and whom the club has welcomed for this day."""
    welcome = club.requests.welcome_visits().filter(day=day)
    season = Season.objects.covering(day)
    if season is None:
        return Player.objects.none()
    return choosable(access.SHELL, season).filter(pupil__in=welcome.values("pupil"))


def require_real_host(club: Club) -> None:
    """A recorded game needs no witness, so a player or a parent must not record their own."""
    if club.is_household:
        raise Refusal(_("Only a club can record games. Write this one in your booklets."))


def club_day(actor: Actor | None, club: Club, day: date) -> Event:
    """The one of this date, which is made if need be."""
    require_real_host(club)
    season = season_for(day)
    calendar.require_open(season)
    if event := find_day(club, day):
        event.season = season
        return event
    return Event.objects.create(
        club_id=club.pk,  # its settings are read afresh, under the lock
        season=season,
        played_on=day,
        format=Event.Format.FREE,
        created_by=actor and access.user_of(actor),
    )


def seat_players(
    table: EventTable, event: Event, figures: Mapping[int, tuple[int | None, bool]]
) -> None:
    """Save the table as one of this club day, with just these pupils: their land and concession."""
    assert_locked()
    unseated = list(table.seats.values_list("participant", flat=True)) if table.pk else []
    if table.event_id != event.pk:
        last = event.tables.aggregate(last=Max("number", default=0))["last"]
        if last >= MAX_GAMES_A_DAY:
            raise Refusal(_("A club day has room for %s games.") % MAX_GAMES_A_DAY)
        table.event, table.number = event, last + 1
        table.save()
    if unseated:
        table.seats.all().delete()
    present = dict(event.participants.values_list("pupil", "pk"))
    coming = [pupil_id for pupil_id in figures if pupil_id not in present]
    new_ids = bulk.insert(Participant, ["event", "pupil"], [(event.pk, pk) for pk in coming])
    present |= zip(coming, new_ids, strict=True)
    seats = [(table.pk, present[pk], n, *figures[pk]) for n, pk in enumerate(figures, start=1)]
    bulk.insert(TableSeat, ["table", "participant", "position", "land", "conceded"], seats)
    if unseated:
        Participant.objects.filter(pk__in=unseated, seats=None).delete()


def _pupils(event: Event, seats: Sequence[Seat], staying: Collection[int] = ()) -> list[int]:
    """Whoever is `staying` at a table may have left the club since, or never belonged to it."""
    assert event.club
    recording.check_game(seats)
    known = codes.pupil_ids_by_code(seat.player for seat in seats)
    own = roster(event.club, event.season).filter(pupil__in=known.values())
    allowed = set(own.order_by().values_list("pupil", flat=True))
    if allowed != set(known.values()):
        guests = event.season.players.filter(pupil__in=staying)
        allowed |= {player.pupil_id for player in (*guests, *visitors(event.club, event.played_on))}
    for seat in seats:
        if known.get(seat.player) not in allowed:
            raise Refusal(
                _("%(code)s is not one of the club's players in %(season)s.")
                % {"code": seat.player, "season": event.season},
                field="seats",
            )
    pupil_ids = [known[seat.player] for seat in seats]
    if len(set(pupil_ids)) < len(pupil_ids):
        raise Refusal(_("A player stands twice in this game."), field="seats")
    return pupil_ids
