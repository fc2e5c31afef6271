"""The invited club's side: joining, answering, entering its pupils, and following the day."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.events import days, guests, listings, visits
from vuk_league.league.events.progress import Progress, SeatedRound
from vuk_league.league.models import Club, Event, Qualifier
from vuk_league.league.refusals import Refusal
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.events.tournaments.forms import ParticipantsForm
from vuk_league.web.events.tournaments.inviting import take_answer
from vuk_league.web.events.tournaments.pages import show
from vuk_league.web.guards import SignedInRequest, club_page, signed_in_page
from vuk_league.web.refusals import refusal_as_message


@signed_in_page
def join(request: SignedInRequest, token: str) -> HttpResponse:
    link = guests.find_guest_link(token)
    if link is None:
        return render(request, "clubs/dead_link.html", status=404)
    event = link.event
    own = request.user.clubs.select_related("school").order_by("school__sort_key", "pk")
    clubs = [club for club in own if club != event.club]
    if request.method == "POST":
        club = get_object_or_404(own, public_id=fold(request.POST.get("club", "")))
        with refusal_as_message(request):
            guests.join_as_guest(actor=request.user, token=token, club=club)
            return redirect("club:visit", club.public_id, event.public_id)
    elif len(clubs) == 1 and event.guests.filter(club=clubs[0]).exists():
        return redirect("club:visit", clubs[0].public_id, event.public_id)
    is_host = access.events_of(request.user).contains(event)
    context = {"event": event, "clubs": clubs, "is_host": is_host}
    return render(request, "events/tournaments/join.html", context)


@club_page
def visit(request: SignedInRequest, club: Club, event: str) -> HttpResponse:
    found = get_object_or_404(access.visits_of(club).select_related("season"), public_id=event)
    request.season = found.season
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request, club, found)
        if access.visits_of(club).contains(found):
            return redirect(request.path)
        return redirect(club_url(request, "events"))
    seen = visits.Visit(club, found)
    progress = seen.progress
    own = [each for each in seen.own if not each.has_left]
    invited = visits.invitations_to(club, found)
    is_open = not (found.is_past or found.season.is_closed)
    is_guest = found.guests.filter(club=club).exists()
    offered = days.choosable(club, found.season).exclude(pupil__in=[each.pupil_id for each in own])
    answered_for = set() if progress.current else {it.qualifier.pupil_id for it in invited}
    context = {
        "club": club,
        "is_open": is_open,
        "is_guest": is_guest,
        "invited": invited,
        "own": [each for each in own if each.pupil_id not in answered_for],
        "offered": offered if is_guest and is_open else [],
        "rounds": [_round(progress, each, seen) for each in reversed(progress.shown)],
        "players": seen.players,
        "teams": seen.teams,
        "schools": listings.school_placings(progress),
    }
    return show(request, "visit", progress, context)


def _act(request: SignedInRequest, club: Club, event: Event) -> None:
    actor, sent = request.user, request.POST
    if "yes" in sent or "no" in sent:
        qualifier, _moved = take_answer(request, club, event)
        if qualifier.state == Qualifier.State.IN_LINE:
            messages.warning(request, _("The place has gone to another. You are in line for one."))
        else:
            messages.success(request, _("Thank you. The organiser can see your answer."))
    elif "leave" in sent:
        guests.leave_as_guest(actor=actor, event=event, club=club)
        messages.success(request, _("You are no longer a guest of that tournament."))
    elif "withdraw" in sent:
        pupil = get_object_or_404(access.pupils_of(club), code=_codes(sent)[0])
        guests.withdraw_own_player(actor=actor, event=event, club=club, pupil=pupil)
    else:
        guests.enter_own_players(actor=actor, event=event, club=club, players=_codes(sent))


def _codes(sent: QueryDict) -> list[int]:
    form = ParticipantsForm(sent)
    if not form.is_valid() or not form.cleaned_data["players"]:
        raise Refusal(_("Tick at least one pupil first."))
    return list(form.cleaned_data["players"])


def _round(progress: Progress, seated: SeatedRound, seen: visits.Visit) -> dict[str, Any]:
    """The tables of the club's own pupils come first."""
    own = {each.id for each in seen.own}
    tables = sorted(seated.tables, key=lambda table: own.isdisjoint(table.players))
    return {
        "round": seated.round,
        "tables": [listings.named_table(progress, seated.round, table) for table in tables],
        "byes": progress.by_name(seated.byes),
    }
