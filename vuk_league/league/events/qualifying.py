"""The answers to a final's invitations, and who moves up."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import SHELL, Actor
from vuk_league.league.events import guests, notices, tournaments
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import (
    Admission,
    Event,
    Job,
    Membership,
    Player,
    Pupil,
    Qualifier,
    Shortlist,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar

State = Qualifier.State


@write_lock()
def answer(*, actor: Actor, qualifier: Qualifier, is_coming: bool) -> list[Qualifier]:
    """Gives those who move up. A yes enters the individual, or the team as it is on the day.

    A teacher who says yes after a no gets the place back, unless another has moved up to it: then
    her pupil is in line again. An organiser's yes always gives a place, even one too many.
    """
    if not access.qualifiers_of(actor).contains(qualifier):
        raise PermissionDenied
    qualifier.refresh_from_db()
    event, before = qualifier.shortlist.event, qualifier.state
    calendar.require_open(event.season)
    if not access.is_organiser(actor):
        guests.require_ahead(event)
        if event.has_begun:
            raise Refusal(_("The tournament has begun, so only the organiser can change this."))
    if not is_coming:
        qualifier.state = State.DECLINED
    elif not _eligible(event).contains(qualifier):
        raise Refusal(_("%s is no longer in this season's competition.") % qualifier.name)
    elif not not_invited_elsewhere(event, [qualifier]):
        raise Refusal(_("%s has been invited from another table.") % qualifier.name)
    elif access.is_organiser(actor) or _has_a_place(qualifier):
        qualifier.state = State.COMING
        _enter_players(qualifier)
    else:
        qualifier.state = State.IN_LINE
    if qualifier.state == before:
        return []
    qualifier.state_to_restore = ""
    if before == State.COMING:
        withdraw_players(qualifier)
    qualifier.answered_at, qualifier.answered_by = timezone.now(), access.user_of(actor)
    if qualifier.state == State.COMING and not qualifier.invited_at:
        qualifier.invited_at, qualifier.has_moved_up = timezone.now(), True
    qualifier.save()
    if access.is_organiser(actor) and qualifier.invited_at:
        notices.tell([qualifier.club], event, "answered", is_coming=is_coming)
    return fill_places(qualifier.shortlist)


def fill_places(shortlist: Shortlist, *, moving_up: bool = True) -> list[Qualifier]:
    """Invite the next in line while a place is free, until the tournament begins."""
    assert_locked()
    event = shortlist.event
    if not event.is_ahead:
        return []
    _release_places(shortlist)
    free = shortlist.places - shortlist.qualifiers.filter(state__in=Qualifier.HOLDING).count()
    invited = next_in_line(in_line(shortlist), free) if free > 0 else []
    reached = {club for club in {each.club for each in invited} if mail.can_tell(club)}
    for each in invited:
        each.state, each.has_moved_up, each.invited_at = State.INVITED, moving_up, timezone.now()
        each.mailed = each.club if each.club in reached else None
        each.answered_at = each.answered_by = None
        each.save()
    is_due = shortlist.answer_by and shortlist.answer_by > timezone.localdate()
    notices.tell(
        (each.club for each in invited),
        event,
        "invited",
        answer_by=shortlist.answer_by if is_due or not moving_up else None,
    )
    return invited


def follow_disqualification(qualifier: Qualifier) -> None:
    """After one is made or lifted. Whoever has moved up meanwhile keeps their place too."""
    assert_locked()
    qualifier.refresh_from_db()
    event = qualifier.shortlist.event
    if not event.is_ahead:
        return
    if not _eligible(event).contains(qualifier):
        if qualifier.state in Qualifier.HOLDING:
            qualifier.state_to_restore = qualifier.state
    elif qualifier.state_to_restore:
        qualifier.state, qualifier.state_to_restore = qualifier.state_to_restore, ""
        if qualifier.state == State.INVITED:
            qualifier.answered_at = None
    qualifier.save()
    if qualifier.state == State.COMING and not qualifier.state_to_restore:
        _enter_players(qualifier)
    fill_places(qualifier.shortlist)


def run(job: Job) -> None:
    """A place also falls free by a withdrawal from the season, an erasure or a merge."""
    ahead = Shortlist.objects.filter(event__in=Event.objects.ahead())
    for pk in list(ahead.values_list("pk", flat=True)):
        with write_lock():
            if shortlist := ahead.filter(pk=pk).first():
                fill_places(shortlist)


def in_line(shortlist: Shortlist) -> list[Qualifier]:
    waiting = _eligible(shortlist.event).filter(shortlist=shortlist, state=State.IN_LINE)
    return not_invited_elsewhere(shortlist.event, list(whole(waiting)))


def next_in_line(line: Sequence[Qualifier], places: int) -> list[Qualifier]:
    """So many, and all who are level with the last of them."""
    last = max((each.rank for each in line[:places]), default=0)
    return [each for each in line if each.rank <= last]


def not_invited_elsewhere(event: Event, line: Sequence[Qualifier]) -> list[Qualifier]:
    """A pupil may top their county and the country. The table that invites first has them."""
    invited = Qualifier.objects.filter(shortlist__event=event).exclude(invited_at=None)
    taken = set(invited.values_list("pupil", "team"))
    return [each for each in line if each.invited_at or (each.pupil_id, each.team_id) not in taken]


def players_for(qualifier: Qualifier) -> QuerySet[Pupil]:
    """Who comes by this invitation."""
    pupils = Pupil.objects.filter(erased_at=None)
    if qualifier.team is None:
        return pupils.filter(qualifiers=qualifier)
    members = Membership.objects.filter(
        Membership.on(qualifier.shortlist.event.played_on),
        team=qualifier.team,
        player__admission=Admission.APPROVED,
        player__disqualification=None,
    )
    return pupils.filter(pk__in=members.values("player__pupil"))


def withdraw_players(qualifier: Qualifier, but: Sequence[Pupil] = ()) -> None:
    """With a team, also its former members, unless they now play for another."""
    event = qualifier.shortlist.event
    if qualifier.team is None:
        own = event.participants.filter(pupil__qualifiers=qualifier)
    else:
        elsewhere = Membership.objects.filter(
            Membership.on(event.played_on), team__season=event.season
        ).exclude(team=qualifier.team)
        own = event.participants.filter(
            pupil__in=qualifier.team.memberships.values("player__pupil")
        ).exclude(pupil__in=elsewhere.values("player__pupil"))
    tournaments.withdraw_participants(own.exclude(pupil__in=but))


def whole(qualifiers: QuerySet[Qualifier]) -> QuerySet[Qualifier]:
    return qualifiers.select_related(
        "shortlist__event", "pupil__club__school", "team__club__school", "answered_by"
    )


def _eligible(event: Event) -> QuerySet[Qualifier]:
    playing = Player.objects.filter(
        season=event.season_id,
        pupil=OuterRef("pupil"),
        pupil__erased_at=None,
        admission=Admission.APPROVED,
        disqualification=None,
    )
    competing = Q(team__admission=Admission.APPROVED, team__disqualification=None)
    return Qualifier.objects.filter(Exists(playing) | competing, shortlist__event=event)


def _has_a_place(qualifier: Qualifier) -> bool:
    shortlist = qualifier.shortlist
    holding = shortlist.qualifiers.filter(state__in=Qualifier.HOLDING)
    if qualifier.state in Qualifier.HOLDING or holding.count() < shortlist.places:
        return True
    successors = holding.filter(has_moved_up=True, invited_at__gte=qualifier.answered_at)
    return qualifier.state == State.DECLINED and not successors.exists()


def _enter_players(qualifier: Qualifier) -> None:
    pupils = list(players_for(qualifier))
    withdraw_players(qualifier, but=pupils)
    tournaments.add_participants(SHELL, qualifier.shortlist.event, [p.code for p in pupils])


def _release_places(shortlist: Shortlist) -> None:
    holding = shortlist.qualifiers.filter(state__in=Qualifier.HOLDING)
    for qualifier in holding.exclude(pk__in=_eligible(shortlist.event)):
        withdraw_players(qualifier)
        qualifier.state = State.DECLINED
        qualifier.answered_at, qualifier.answered_by = timezone.now(), None
        qualifier.save()
