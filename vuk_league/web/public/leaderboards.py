from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from vuk_league.league.models import PublicTable, Season
from vuk_league.league.public.leaderboards import PAGE_SIZE, Leaderboard


def current(request: HttpRequest) -> HttpResponse:
    season = Season.objects.current()
    return table(request, season.slug, "teams") if season else render(request, "public/home.html")


def table(request: HttpRequest, season: str, division: str) -> HttpResponse:
    board = Leaderboard(get_object_or_404(Season, slug=season), division)
    page = Paginator(board, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "public/table.html", {"page": page, "season": board.season, "tables": {"choices": PublicTable.choices}})
