"""The logs that have been handed in: a club's, and the whole season's."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from vuk_league.league import access
from vuk_league.league.models import Club, GameLog, Season
from vuk_league.web.guards import SignedInRequest, club_page, organiser_page

LOGS_A_PAGE = 50


@club_page
def of_club(request: SignedInRequest, club: Club) -> HttpResponse:
    context = _listing(request, access.logs_of(club), request.season)
    return render(request, "gamelogs/logs.html", context | {"club": club})


@organiser_page
def of_season(request: SignedInRequest, season: Season) -> HttpResponse:
    context = _listing(request, access.logs_of(request.user), season)
    return render(request, "gamelogs/logs.html", context)


def _listing(
    request: HttpRequest, logs: QuerySet[GameLog], season: Season | None
) -> dict[str, Any]:
    """What has just arrived comes first."""
    logs = logs.filter(played_on__range=season.span) if season else logs.none()
    counts = dict(logs.order_by().values_list("status").annotate(Count("pk")))
    only = request.GET.get("only", "")
    shown = logs.filter(status=only) if only in counts else logs
    shown = shown.select_related("pupil__club__school").defer("text", "findings")
    pages = Paginator(shown.order_by("-submitted_at", "-pk"), LOGS_A_PAGE)
    return {
        "season": season,
        "total": sum(counts.values()),
        "statuses": [(it.value, it.label, counts[it]) for it in GameLog.Status if it in counts],
        "only": only if only in counts else "",
        "page": pages.get_page(request.GET.get("page")),
    }
