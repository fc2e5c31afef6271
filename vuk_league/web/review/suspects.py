"""The suspicions that organisers have cleared, each of which can be reopened."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from vuk_league.league.models import Season
from vuk_league.league.review.suspects import clearings
from vuk_league.web.guards import SignedInRequest, organiser_page

PAGE_SIZE = 50


@organiser_page
def cleared_page(request: SignedInRequest, season: Season) -> HttpResponse:
    found = clearings(season).select_related(
        "player__pupil", "player__club__school", "club__school"
    )
    page = Paginator(found.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "review/cleared.html", {"season": season, "page": page})
