"""The one page of those who enter alone, and its buttons."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league.alone import asking, entering, steps
from vuk_league.league.clubs import households
from vuk_league.league.entry import proposals
from vuk_league.league.models import ClubRequest, League, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions
from vuk_league.printing import orders
from vuk_league.web.alone.forms import GuardianAddressForm, HomeAddressForm, sent
from vuk_league.web.alone.lookups import go_home, own_player
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.portraits import portrait
from vuk_league.web.refusals import refusal_as_message, refusal_on

MAX_REQUESTS_SHOWN = 30


@signed_in_page
def show(request: SignedInRequest) -> HttpResponse:
    user = request.user
    players = steps.steps_of(user, request.GET.get("season", ""))
    asked = list(asking.requests_by(user)[:MAX_REQUESTS_SHOWN])
    has_moved_on = user.pupil_id or households.households_of(user).exists()
    if not (players or asked or has_moved_on):
        return redirect("alone:enter")
    household = players[0].pupil.club if players else None
    address = HomeAddressForm(
        sent(request, "readdress"),
        initial={
            "recipient": (household and household.recipient) or user.name,
            "address": household and household.address,
        },
    )
    if address.is_valid():
        with refusal_on(address):
            households.change_address(actor=user, **address.cleaned_data)
            messages.success(request, _("The address is saved."))
            return redirect(request.get_full_path())
    context = {
        "players": [(each, portrait(each.pupil.alias)) for each in players],
        "own_pupils": [each.pupil for each in players],
        "household": household,
        "asked": asked,
        "waiting": list(ClubRequest.objects.waiting().filter(asker=user)),
        "address_form": address,
        "guardian_form": GuardianAddressForm(),
        "league": League.get(),
    }
    return render(request, "alone/home.html", context)


@signed_in_page
@require_POST
def change_entry(request: SignedInRequest, pupil: str, season: Season) -> HttpResponse:
    actor, player = request.user, own_player(request, pupil, season)
    with refusal_as_message(request):
        if "take_back" in request.POST:
            entering.take_back_entry(actor=actor, player=player)
            messages.success(request, _("The registration has been taken back."))
        elif "resubmit" in request.POST:
            admissions.resubmit(actor=actor, entry=player)
            messages.success(request, _("The registration is with the organiser again."))
        elif "withdraw" in request.POST:
            admissions.withdraw_player(actor=actor, player=player, on=season.starts_on)
            messages.success(request, _("The player has withdrawn."))
        elif "reinstate" in request.POST:
            admissions.reinstate(actor=actor, entry=player)
            messages.success(request, _("The withdrawal is undone."))
    return go_home(season)


@signed_in_page
@require_POST
def print_booklet(request: SignedInRequest, pupil: str, season: Season) -> HttpResponse:
    """With `after`, the booklet of that serial gets a successor first."""
    actor, player = request.user, own_player(request, pupil, season)
    club, after = player.pupil.club, request.POST.get("after")
    with refusal_as_message(request):
        if after is None:
            jobs = orders.order_booklets(
                actor=actor,
                season=season,
                club=club,
                only=player,
                folded=True,
                language=actor.language,
            )
        else:
            last = [booklet for booklet in player.booklets.all() if str(booklet.serial) == after]
            if not last:
                raise Refusal(_("Booklet %s is not this player's.") % after[:20])
            jobs = orders.order_next_booklets(
                actor=actor,
                season=season,
                club=club,
                booklets=last,
                last_is_lost="lost" in request.POST,
                folded=True,
                language=actor.language,
            )
        return redirect("print:job", jobs[0].public_id)
    return go_home(season)


@signed_in_page
@require_POST
def send_results(request: SignedInRequest, pupil: str, season: Season) -> HttpResponse:
    household = own_player(request, pupil, season).pupil.club
    with refusal_as_message(request):
        proposals.send_batch(actor=request.user, club=household, season=season)
        messages.success(request, _("What you typed is with the organiser now."))
    return go_home(season)


@signed_in_page
@require_POST
def withdraw_request(request: SignedInRequest, asked: str) -> HttpResponse:
    found = get_object_or_404(request.user.club_requests, public_id=asked)
    with refusal_as_message(request):
        asking.withdraw_request(actor=request.user, request=found)
        messages.success(request, _("The request has been taken back."))
    return go_home()
