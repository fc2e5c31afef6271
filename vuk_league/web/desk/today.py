"""The desk's front page: what needs doing, in whichever season."""

from typing import Any

from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from vuk_league.league.models import Admission, Booklet, League, Season
from vuk_league.league.upkeep import health, troubles
from vuk_league.web.desk import tasks
from vuk_league.web.guards import SignedInRequest, staff_page
from vuk_league.web.seasons.new_season import NewSeasonForm


@staff_page
def home(request: SignedInRequest) -> HttpResponse:
    current = Season.objects.current()
    if not request.user.is_organiser:
        return _own_work(request, current)
    context: dict[str, Any] = {
        "season": current,
        "league": League.get(),
        "troubles": list(troubles.troubles()),
        "vitals": health.vitals(),
        "is_first_season": Season.objects.count() <= 1,
        "today": timezone.localdate(),
    }
    if current is None:
        context["form"] = NewSeasonForm()
    else:
        context |= {"tasks": tasks.due(current)} | _progress(current)
    return render(request, "desk/today.html", context)


def _own_work(request: SignedInRequest, current: Season | None) -> HttpResponse:
    context = {
        "season": current,
        "tasks": tasks.due_for(request.user, current) if current else [],
        "today": timezone.localdate(),
    }
    return render(request, "desk/own_work.html", context)


def _progress(season: Season) -> dict[str, Any]:
    players = season.players.filter(admission=Admission.APPROVED)
    booklets = Booklet.objects.filter(player__season=season)
    figures = {
        "clubs": players.filter(club__is_household=False).values("club").distinct().count(),
        "teams": season.teams.filter(admission=Admission.APPROVED).count(),
        "players": players.count(),
        "booklets": booklets.filter(state=Booklet.State.ENTERED).count(),
        "rows": season.standings.filter(team=None).aggregate(n=Sum("games", default=0))["n"],
        "cards": season.awards.granted().count(),
    }
    return {
        "figures": figures,
        "has_entrants": season.players.exists(),
        "deadline": season.deadlines.filter(due_on__gte=timezone.localdate()).first(),
    }
