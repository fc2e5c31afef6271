"""A link with which anybody in the room can enter one tournament's results, and no more."""

from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.events import recording
from vuk_league.league.events.progress import Progress, SeatedTable
from vuk_league.league.events.tournaments import end_of, require_host
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Event, EventTable, HelperLink, Round, User
from vuk_league.results.games import Seat


@write_lock()
def open_helper_link(*, actor: User, event: Event) -> HelperLink:
    """It works until the end of the day after the event, or of tomorrow if that is later."""
    require_host(actor, event)
    if link := helper_link_of(event):
        return link
    last_day = max(event.played_on, timezone.localdate()) + timedelta(days=1)
    return event.helper_links.create(made_by=actor, expires_at=end_of(last_day))


@write_lock()
def revoke_helper_link(*, actor: Actor, event: Event) -> None:
    access.require_event(actor, event)
    event.helper_links.all().delete()


def helper_link_of(event: Event) -> HelperLink | None:
    return next(filter(_is_backed, HelperLink.objects.open().filter(event=event)), None)


def find_helper_link(token: str) -> HelperLink | None:
    links = HelperLink.objects.open().select_related("event", "made_by")
    return next(filter(_is_backed, links.filter(token=token)), None)


def tables_for_helper(progress: Progress) -> list[tuple[Round, SeatedTable]]:
    """The latest round's first."""
    reach = set(_within_reach(progress.event).values_list("public_id", flat=True))
    return [
        (each.round, table)
        for each in reversed(progress.shown)
        for table in each.tables
        if table.public_id in reach
    ]


@write_lock()
def record_as_helper(*, token: str, table: EventTable, seats: Sequence[Seat], version: int) -> None:
    link = find_helper_link(token)
    if link is None or link.made_by is None or not _within_reach(link.event).contains(table):
        raise PermissionDenied
    recording.record_result(actor=link.made_by, table=table, seats=seats, version=version)


def _within_reach(event: Event) -> QuerySet[EventTable]:
    """The round that is being played, and what earlier ones still lack."""
    shown = event.rounds.exclude(shown_at=None)
    running = Q(round=shown.last()) | ~Q(state__in=EventTable.PLAYED)
    return event.tables.filter(running, round__in=shown)


def _is_backed(link: HelperLink) -> bool:
    """It is worth no more than the rights of whoever made it."""
    return link.made_by is not None and access.events_of(link.made_by).contains(link.event)
