"""Other clubs at a tournament. Few clubs are listed, so the host sends a link."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.events import notices, tournaments
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, Event, Guest, GuestLink, Pupil, Qualifier
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar

MAX_GUESTS = 500


@write_lock()
def open_guest_link(*, actor: Actor, event: Event) -> GuestLink:
    """It works until the end of the event's day."""
    tournaments.require_host(actor, event)
    require_ahead(event)
    return guest_link_of(event) or event.guest_links.create(
        made_by=access.user_of(actor), expires_at=tournaments.end_of(event.played_on)
    )


@write_lock()
def revoke_guest_link(*, actor: Actor, event: Event) -> None:
    """The clubs that have joined stay."""
    access.require_event(actor, event)
    GuestLink.objects.filter(event=event).update(closed_at=timezone.now())


def guest_link_of(event: Event) -> GuestLink | None:
    return GuestLink.objects.open().filter(event=event).first()


def find_guest_link(token: str) -> GuestLink | None:
    links = GuestLink.objects.open().select_related("event__club__school")
    return links.filter(token=token).first()


def guests_of(event: Event) -> QuerySet[Guest]:
    """Each with its number of `players`, which is None for none."""
    own = event.participants.filter(club=OuterRef("club"), has_left=False).values("club")
    return (
        event.guests.annotate(players=Subquery(own.annotate(count=Count("pk")).values("count")))
        .select_related("club__school", "joined_by")
        .order_by("club__school__sort_key", "pk")
    )


@write_lock()
def join_as_guest(*, actor: Actor, token: str, club: Club) -> Event:
    access.require_club(actor, club)
    link = find_guest_link(token)
    if link is None:
        raise Refusal(_("This link has been used or revoked, or it has expired."))
    event = link.event
    calendar.require_open(event.season)
    if event.club == club:
        raise Refusal(_("This club is the host. Send the link to the others."))
    if event.guests.exclude(club=club).count() >= MAX_GUESTS:
        raise Refusal(_("A tournament has room for %s guest clubs.") % MAX_GUESTS)
    event.guests.get_or_create(club=club, defaults={"joined_by": access.user_of(actor)})
    return event


@write_lock()
def remove_guest(*, actor: Actor, event: Event, club: Club) -> None:
    """Its pupils leave, and their games stay. The link is revoked, or the club could come back."""
    tournaments.require_host(actor, event)
    if _part(event, club):
        revoke_guest_link(actor=actor, event=event)
        notices.tell([club], event, "called_off")


@write_lock()
def leave_as_guest(*, actor: Actor, event: Event, club: Club) -> None:
    _require_visitor(actor, event, club)
    _part(event, club)


@write_lock()
def enter_own_players(*, actor: Actor, event: Event, club: Club, players: Sequence[int]) -> None:
    """By their codes. Those who come late play from the next round."""
    _require_visitor(actor, event, club)
    if not event.guests.filter(club=club).exists():
        raise PermissionDenied
    tournaments.add_participants(club, event, players)


@write_lock()
def withdraw_own_player(*, actor: Actor, event: Event, club: Club, pupil: Pupil) -> None:
    _require_visitor(actor, event, club)
    if not access.pupils_of(club).contains(pupil):
        raise PermissionDenied
    invited = pupil.qualifiers.filter(shortlist__event=event, state=Qualifier.State.COMING)
    if invited.exists() and not event.has_begun:
        raise Refusal(_("Change the answer to the invitation, so that the place goes to another."))
    tournaments.withdraw_participants(event.participants.filter(pupil=pupil))


def require_ahead(event: Event) -> None:
    if event.is_past:
        raise Refusal(_("The day of this tournament has passed."))


def _require_visitor(actor: Actor, event: Event, club: Club) -> None:
    access.require_club(actor, club)
    if not access.visits_of(club).contains(event):
        raise PermissionDenied
    event.refresh_from_db()
    calendar.require_open(event.season)
    require_ahead(event)


def _part(event: Event, club: Club) -> bool:
    """Whether it was a guest. Those who come by an invitation of their own stay."""
    removed, _kinds = event.guests.filter(club=club).delete()
    coming = Qualifier.objects.filter(shortlist__event=event, state=Qualifier.State.COMING)
    if removed:
        tournaments.withdraw_participants(
            event.participants.filter(club=club)
            .exclude(pupil__qualifiers__in=coming)
            .exclude(pupil__players__memberships__team__qualifiers__in=coming)
        )
    return bool(removed)
