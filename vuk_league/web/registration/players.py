"""A club's steps with one player's registration."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league import access
from vuk_league.league.models import Club, Player, Role, Season
from vuk_league.league.registration import admissions, lineups
from vuk_league.web.clubs.lookups import club_url, pupil_of
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.registration.forms import LeavingDayForm


@club_page
def withdraw(request: SignedInRequest, club: Club, pupil: str, season: Season) -> HttpResponse:
    player = _player(club, pupil, season)
    form = LeavingDayForm(
        request.POST if request.method == "POST" else None,
        initial={"on": lineups.nearest_day(season)},
    )
    if player.role != Role.MEMBER:
        del form.fields["on"]
    if form.is_valid():
        with refusal_on(form):
            day = form.cleaned_data.get("on", season.starts_on)
            admissions.withdraw_player(actor=request.user, player=player, on=day)
            messages.success(request, _("The pupil has withdrawn."))
            return redirect(club_url(request, "pupil", pupil))
    return render(
        request, "registration/withdraw.html", {"club": club, "player": player, "form": form}
    )


@club_page
@require_POST
def take_back(request: SignedInRequest, club: Club, pupil: str, season: Season) -> HttpResponse:
    player = _player(club, pupil, season)
    with refusal_as_message(request):
        admissions.take_back(actor=request.user, entry=player)
        messages.success(request, _("The registration has been taken back."))
    return redirect(club_url(request, "overview"))


@club_page
@require_POST
def resubmit(request: SignedInRequest, club: Club, pupil: str, season: Season) -> HttpResponse:
    player = _player(club, pupil, season)
    with refusal_as_message(request):
        admissions.resubmit(actor=request.user, entry=player)
        messages.success(request, _("The registration is with the organiser again."))
    return redirect(club_url(request, "pupil", pupil))


@club_page
@require_POST
def reinstate(request: SignedInRequest, club: Club, pupil: str, season: Season) -> HttpResponse:
    player = _player(club, pupil, season)
    with refusal_as_message(request):
        admissions.reinstate(actor=request.user, entry=player)
        if player.role == Role.RESERVE and player.memberships.exists():
            messages.success(request, _("The withdrawal is undone. The pupil is a reserve now."))
        else:
            messages.success(request, _("The withdrawal is undone."))
    return redirect(club_url(request, "pupil", pupil))


def _player(club: Club, pupil: str, season: Season) -> Player:
    """A season that the pupil played for another club is not this one's to change."""
    players = access.players_of(club).filter(club=club, season=season)
    return get_object_or_404(players, pupil=pupil_of(club, pupil))
