"""Setting a tournament up, and who takes part in it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time
from enum import StrEnum

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.league import access, codes
from vuk_league.league.access import Actor, Viewer
from vuk_league.league.events import days, notices, prize_awards, recording
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Club, Event, EventTable, GuestLink, Participant, Season
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.seasons import calendar
from vuk_league.results.games import MAX_PLAYERS

MAX_PARTICIPANTS = 2000
MAX_ROUNDS = 200
MAX_MINUTES = 240
MAX_NAME_LENGTH = 120


class Attendance(StrEnum):
    PLAYS = "plays"
    SITS_OUT = "sits_out"
    LEFT = "left"


@write_lock()
def create_tournament(
    *,
    actor: Actor,
    season: Season,
    club: Club | None,
    name: str,
    played_on: date,
    players: Sequence[int],
    format: str = Event.Format.SWISS,
    table_size: int = 2,
    planned_rounds: int | None = None,
    round_minutes: int = Event.USUAL_MINUTES,
) -> Event:
    """`players` are codes, and may be entered later. Without `club` it is the organiser's own."""
    if club:
        access.require_club(actor, club)
        days.require_real_host(club)
    else:
        access.require_organiser(actor)
    calendar.require_open(season)
    if format not in Event.Format.values:
        raise Refusal(_("Choose Swiss, round robin or free play."), field="format")
    if not 2 <= table_size <= MAX_PLAYERS:
        raise Refusal(_("A table has 2 to %s players.") % MAX_PLAYERS, field="table_size")
    event = Event(
        season=season,
        club=club,
        format=format,
        table_size=table_size,
        created_by=access.user_of(actor),
    )
    _describe(event, name, played_on, planned_rounds, round_minutes)
    enter_players(actor=actor, event=event, players=players)
    return event


@write_lock()
def change_tournament(
    *,
    actor: Actor,
    event: Event,
    name: str,
    played_on: date,
    round_minutes: int,
    planned_rounds: int | None = None,
) -> None:
    """The games move with the day."""
    require_host(actor, event)
    is_moved = played_on != event.played_on
    moved = _played_tables(event) if is_moved else []
    for table in moved:
        recording.require_changeable(actor, table, None)
    _describe(event, name, played_on, planned_rounds, round_minutes)
    if moved:
        recording.require_day_come(actor, event)
    recording.update_rows(actor, [table.pk for table in moved])
    if is_moved:
        GuestLink.objects.filter(event=event, closed_at=None).update(expires_at=end_of(played_on))
        prize_awards.follow(event)
        if not event.is_past:
            notices.tell(notices.expected_at(event), event, "moved")


@write_lock()
def delete_tournament(*, actor: Actor, event: Event) -> None:
    require_host(actor, event)
    if _played_tables(event):
        raise Refusal(_("This tournament has results. Undo its rounds first."))
    if not event.is_past:
        notices.tell(notices.expected_at(event), event, "called_off")
    event.delete()


@write_lock()
def enter_players(*, actor: Actor, event: Event, players: Sequence[int]) -> None:
    """At the start or late, by their codes. One who had left is back; one who is there, stays."""
    require_host(actor, event)
    add_participants(actor, event, players)


def add_participants(viewer: Viewer, event: Event, players: Sequence[int]) -> None:
    """Of the players whom the viewer looks after."""
    assert_locked()
    pupil_ids = codes.pupil_ids_by_code(players)
    known = dict(event.participants.values_list("pupil", "pk"))
    if len({*known, *pupil_ids.values()}) > MAX_PARTICIPANTS:
        raise Refusal(
            _("A tournament has room for %s players.") % MAX_PARTICIPANTS, field="players"
        )
    named = days.roster(viewer, event.season).filter(pupil__in=pupil_ids.values())
    club_of = dict(named.values_list("pupil", "pupil__club"))
    barred = named.filter(disqualification__isnull=False).exclude(pupil__in=known)
    if event.club_id is None and (player := barred.first()):
        message = _("%s is disqualified from this season.") % player.pupil.code
        raise Refusal(message, field="players")
    times = Counter(pupil_ids.get(code) for code in players)
    for code in players:
        if not codes.is_player_code(code):
            raise Refusal(codes.wrong_code(code), field="players")
        if pupil_ids.get(code) not in club_of:
            raise Refusal(
                _("%(code)s is not one of your players in %(season)s.")
                % {"code": code, "season": event.season},
                field="players",
            )
        if times[pupil_ids[code]] > 1:
            raise Refusal(_("%s is listed twice.") % code, field="players")
    _unseated(event.participants.filter(pupil__in=club_of, has_left=True)).delete()
    event.participants.filter(pupil__in=club_of, has_left=True).update(has_left=False)
    entered = set(event.participants.values_list("pupil", flat=True))
    Participant.objects.bulk_create(
        Participant(event=event, pupil_id=pupil_ids[code], club_id=club_of[pupil_ids[code]])
        for code in players
        if pupil_ids[code] not in entered
    )


def withdraw_participants(participants: QuerySet[Participant]) -> None:
    """One who has had no seat leaves no trace. The others' games stay."""
    assert_locked()
    _unseated(participants).delete()
    participants.update(has_left=True)


@write_lock()
def set_attendance(*, actor: Actor, event: Event, player: int, attendance: Attendance) -> None:
    """From the next round that is shown. Sitting out lasts for that round, and earns nothing."""
    require_host(actor, event)
    following = event.rounds.exclude(shown_at=None).count() + 1
    event.participants.filter(pk=participant_ids(event, [player])[player]).update(
        has_left=attendance == Attendance.LEFT,
        sits_out=following if attendance == Attendance.SITS_OUT else None,
    )


def participant_ids(event: Event, players: Sequence[int], field: str = "players") -> dict[int, int]:
    """By code, for players who must all be in the event."""
    pupil_ids = codes.pupil_ids_by_code(players)
    known = dict(event.participants.values_list("pupil", "pk"))
    for code in players:
        if pupil_ids.get(code) not in known:
            raise Refusal(_("%s is not in this tournament.") % code, field=field)
    return {code: known[pupil_ids[code]] for code in players}


def require_host(actor: Actor, event: Event) -> None:
    """Under the lock, before any change to a tournament."""
    try:
        event.refresh_from_db()
    except Event.DoesNotExist:
        raise PermissionDenied from None
    access.require_event(actor, event)
    if event.is_club_day:
        raise Refusal(_("A club day has no rounds."))
    calendar.require_open(event.season)


def require_organisers_own(actor: Actor, event: Event) -> None:
    access.require_organiser(actor)
    require_host(actor, event)
    if event.club_id:
        raise Refusal(
            _("Only the organiser's own tournaments have invitations by rank and prizes.")
        )


def end_of(day: date) -> datetime:
    return datetime.combine(day, time.max, timezone.get_current_timezone())


def _unseated(participants: QuerySet[Participant]) -> QuerySet[Participant]:
    return participants.filter(seats=None, byes=None)


def _played_tables(event: Event) -> list[EventTable]:
    return list(event.tables.filter(state__in=EventTable.PLAYED))


def _describe(event: Event, name: str, played_on: date, rounds: int | None, minutes: int) -> None:
    event.name = required_text(
        name, field="name", limit=MAX_NAME_LENGTH, missing=_("Give the tournament a name.")
    )
    if not event.season.starts_on <= played_on <= event.season.ends_on:
        raise Refusal(
            _("%(day)s is not in the %(season)s season.")
            % {"day": date_format(played_on), "season": event.season},
            field="played_on",
        )
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(_("A tournament has 1 to %s rounds.") % MAX_ROUNDS, field="planned_rounds")
    if not 1 <= minutes <= MAX_MINUTES:
        raise Refusal(_("A round lasts 1 to %s minutes.") % MAX_MINUTES, field="round_minutes")
    event.played_on, event.round_minutes = played_on, minutes
    event.planned_rounds = rounds if event.format == Event.Format.SWISS else None
    event.save()
