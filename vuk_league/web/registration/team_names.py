"""The organiser's list of the teams that are public under a neutral name."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from vuk_league.league.standings import neutral_names
from vuk_league.web.guards import SignedInRequest, organiser_page

TEAMS_A_PAGE = 50


@organiser_page
def to_rename(request: SignedInRequest) -> HttpResponse:
    teams = neutral_names.to_rename().order_by("-season__starts_on", "sort_key", "pk")
    page = Paginator(teams, TEAMS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "registration/team_names.html", {"page": page})
