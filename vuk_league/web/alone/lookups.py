"""From the parts of an address to the signed-in user's own children, and back to their page."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from vuk_league.league.clubs import households
from vuk_league.league.models import Player, Pupil, Season
from vuk_league.web.guards import SignedInRequest


def own_pupil(request: SignedInRequest, public_id: str) -> Pupil:
    pupils = households.entered_pupils(request.user).select_related("club__school")
    return get_object_or_404(pupils, public_id=public_id)


def own_player(request: SignedInRequest, public_id: str, season: Season) -> Player:
    return get_object_or_404(own_pupil(request, public_id).players, season=season)


def go_home(season: Season | None = None) -> HttpResponse:
    return redirect(reverse("alone:home", query={"season": season.slug} if season else None))
