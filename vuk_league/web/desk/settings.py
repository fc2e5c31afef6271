"""The page that leads to every setting."""

from django.http import HttpResponse
from django.shortcuts import render

from vuk_league.league.accounts import staff
from vuk_league.league.models import League, Season
from vuk_league.web.guards import SignedInRequest, organiser_page


@organiser_page
def hub(request: SignedInRequest) -> HttpResponse:
    context = {
        "league": League.get(),
        "seasons": Season.objects.all(),
        "staff": staff.members(),
    }
    return render(request, "desk/settings.html", context)
