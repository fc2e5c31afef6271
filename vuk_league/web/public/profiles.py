"""The pages of one player, team or school."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from vuk_league.league.models import Season
from vuk_league.league.public import profiles
from vuk_league.league.public.leaderboards import PAGE_SIZE, sure_ranks
from vuk_league.league.schools.finding import present_id
from vuk_league.web.portraits import portrait
from vuk_league.web.public import chart
from vuk_league.web.public.dressing import dress

_LATEST_GAMES = 10


@require_safe
def player(request: HttpRequest, season: str, key: str) -> HttpResponse:
    shown = get_object_or_404(Season, slug=season)
    profile = profiles.player_profile(shown, key)
    if profile is None:
        raise Http404
    context = {
        "season": shown,
        "profile": profile,
        "ranks": sure_ranks(shown, profile.line) if profile.line else [],
        "picture": portrait(profile.name if profile.is_alias else ""),
        "chart": chart.draw(profile.steps, since=shown.starts_on, by_month=False),
    }
    if profile.games is not None:
        context["page"] = Paginator(profile.games, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "public/player.html", context)


@require_safe
def team(request: HttpRequest, team: str) -> HttpResponse:
    profile = profiles.team_profile(team)
    if profile is None:
        raise Http404
    context = {
        "season": profile.season,
        "profile": profile,
        "ranks": sure_ranks(profile.season, profile.line),
        "chart": chart.draw(profile.steps, since=profile.season.starts_on, by_month=True),
        "page": Paginator(profile.games, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "public/team.html", context)


@require_safe
def school(request: HttpRequest, season: str, school: str) -> HttpResponse:
    shown = get_object_or_404(Season, slug=season)
    if (stayed := present_id(school)) != school:
        return redirect("public:school", season, stayed, permanent=True)
    profile = profiles.school_profile(shown, school)
    if profile is None:
        raise Http404
    boards = profile.teams, profile.individuals
    context = {
        "season": shown,
        "profile": profile,
        "chart": chart.draw(profile.steps, since=shown.starts_on, by_month=True),
        "ranks": sure_ranks(shown, profile.line),
        "tables": [(it.division, dress(shown, it[:PAGE_SIZE]), it.count()) for it in boards],
        "games": profile.games[:_LATEST_GAMES],
    }
    return render(request, "public/school.html", context)
