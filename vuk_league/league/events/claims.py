"""Games that children record themselves. Such a claim counts once a teacher confirms it."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor, Child
from vuk_league.league.events import days, recording
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Admission, Club, EventTable, Pupil
from vuk_league.league.refusals import Refusal
from vuk_league.results.games import Result, Seat

State = EventTable.State

MAX_CLAIMS = 20
"""That wait for a teacher, of one pupil."""
ONE_GAME_WITHIN = timedelta(minutes=5)
"""No game is as short, so the same result again is the same game, from another phone."""


class ShownCard(NamedTuple):
    child: Child
    land: int
    conceded: bool = False


@write_lock()
def claim_game(*, cards: Sequence[ShownCard]) -> EventTable:
    """A game of today, for which every player has shown their own card."""
    today = timezone.localdate()
    pupils = [player_behind(card.child, today) for card in cards]
    if len(set(pupils)) < len(pupils):
        raise Refusal(_("A player stands twice in this game."))
    seats = [Seat(p.code, card.land, card.conceded) for p, card in zip(pupils, cards, strict=True)]
    recording.check_game(seats)
    recent = EventTable.objects.filter(
        seats__participant__pupil=pupils[0],
        event__played_on=today,
        state__in=[State.CLAIMED, *EventTable.PLAYED],
        entered_at__gte=timezone.now() - ONE_GAME_WITHIN,
    )
    for table in recording.with_seats(recent):
        if recording.result_of(table) == Result.of(seats):
            return table
    if any(claims_by(pupil).count() >= MAX_CLAIMS for pupil in pupils):
        raise Refusal(
            _("%s games of one of you wait for the teacher already. Ask them to look at those.")
            % MAX_CLAIMS
        )
    table = EventTable(state=State.CLAIMED, version=1, entered_at=timezone.now())
    host = min((pupil.club for pupil in pupils), key=lambda club: club.is_household)
    figures = {p.pk: (card.land, card.conceded) for p, card in zip(pupils, cards, strict=True)}
    days.seat_players(table, days.club_day(None, host, today), figures)
    return table


def player_behind(child: Child, day: date) -> Pupil:
    """The card's owner, if they can record a game of this day."""
    pupil = child.pupil
    if pupil is None:
        raise Refusal(_("This card does not work any more. Ask your teacher for a new one."))
    season = days.season_for(day)
    if not pupil.players.filter(season=season, admission=Admission.APPROVED).exists():
        raise Refusal(_("This card's owner does not play in %s. Ask your teacher.") % season)
    return pupil


@write_lock()
def confirm_claim(*, actor: Actor, club: Club, table: EventTable) -> None:
    """The game becomes one of this club's day, and counts as the club's games do."""
    if not _is_open_to(actor, club, table, settled=EventTable.PLAYED):
        return
    seats, claimed_at = recording.seats_of(table), table.entered_at
    _adopt(actor, club, table)
    recording.record_result(actor=actor, table=table, seats=seats, version=None)
    # Or a rematch that ends alike just after a late tap would be taken for this game.
    table.entered_at = claimed_at
    table.save(update_fields=["entered_at"])


@write_lock()
def dismiss_claim(*, actor: Actor, club: Club, table: EventTable) -> None:
    """It stays among this club's removed games of the day, from where it can be brought back."""
    if _is_open_to(actor, club, table, settled=[State.REMOVED]):
        _adopt(actor, club, table)
        recording.remove_result(actor=actor, table=table, version=None)


def claims_for(club: Club) -> QuerySet[EventTable]:
    """Those that wait for this club's teacher, the oldest first."""
    return _waiting(access.tables_of(club))


def claims_by(pupil: Pupil) -> QuerySet[EventTable]:
    return _waiting(EventTable.objects.filter(seats__participant__pupil=pupil))


def _waiting(tables: QuerySet[EventTable]) -> QuerySet[EventTable]:
    return tables.filter(state=State.CLAIMED, event__season__closed_at=None).order_by("pk")


def _is_open_to(actor: Actor, club: Club, table: EventTable, *, settled: Sequence[str]) -> bool:
    """False if it is `settled` in the way that is asked for already."""
    access.require_club(actor, club)
    if not access.tables_of(club).contains(table):
        raise PermissionDenied
    table.refresh_from_db()
    if table.state != State.CLAIMED and table.state not in settled:
        raise recording.StaleTable
    return table.state == State.CLAIMED


def _adopt(actor: Actor, club: Club, table: EventTable) -> None:
    if table.event.club_id == club.pk:
        return
    told = list(table.seats.values_list("participant__pupil", "land", "conceded"))
    event = days.club_day(actor, club, table.event.played_on)
    days.seat_players(table, event, {pk: (land, conceded) for pk, land, conceded in told})
