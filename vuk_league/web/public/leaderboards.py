"""The tables' own pages."""

from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import PublicTable, Season
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.public.leaderboards import (
    PAGE_SIZE,
    Filters,
    Leaderboard,
    leaves_out_aliases,
)
from vuk_league.league.schools.finding import present_id
from vuk_league.web.public.dressing import dress
from vuk_league.web.public.queries import GRADES, PageQuery, parameters, table_named
from vuk_league.web.public.sharing import shared_by_visitors


@require_safe
@shared_by_visitors
def current(request: HttpRequest) -> HttpResponse:
    season = Season.objects.current()
    if season is None:
        return render(request, "public/no_season.html")
    return _table(request, season, PublicTable.TEAMS)


@require_safe
@shared_by_visitors
def table(request: HttpRequest, season: str, division: str) -> HttpResponse:
    return _table(request, get_object_or_404(Season, slug=season), table_named(division))


def _table(request: HttpRequest, season: Season, division: PublicTable) -> HttpResponse:
    query = PageQuery(request.GET, season, division)
    filters = query.filters()
    board = Leaderboard(season, division, filters)
    if filters.search and (landing := _landing(board, filters)):
        return redirect(landing)

    pages = Paginator(board, PAGE_SIZE)
    me, number = query.cleaned_data.get("me"), request.GET.get("page")
    if me and division == PublicTable.SCHOOLS:
        me = present_id(me)
    position = board.position(me) if me and not number else None
    if position is not None:
        page = pages.page(position // PAGE_SIZE + 1)
    else:
        page = pages.get_page(pages.num_pages if number == "last" else number)
    rows = dress(season, page.object_list)
    kept = parameters(Filters(county=filters.county, school=filters.school))
    context = {
        "season": season,
        "division": division,
        "tabs": [(it, _address(season, it, kept)) for it in PublicTable],
        "query": query,
        "filters": filters,
        "is_search": bool(filters.search),
        "is_narrowed": filters != Filters(),
        "scope_name": scope_name(filters.scope),
        "age_groups": season.groups_of(division).items(),
        "lacks_aliases": leaves_out_aliases(season, division, filters.scope),
        "county_options": county_options(filters.county),
        "grades": [(grade, _grade_name(grade)) for grade in GRADES[division]],
        "narrowed_to": _labels(filters),
        "whole": _address(season, division, {}),
        "unpicked": _address(season, division, filters.scope.lookups),
        "feed_query": urlencode({"season": season.slug} | parameters(filters)),
        "lacks_counties": bool(filters.county) and board.has_lines_without_county(),
        "page": page,
        "rows": rows,
        "me": me,
        "me_is_gone": me and not number and position is None,
    }
    return render(request, "public/table.html", context)


def _landing(board: Leaderboard, filters: Filters) -> str | None:
    """A search leads to its only hit, among its neighbours, or to the table that has hits."""
    narrowed = parameters(filters)
    search = narrowed.pop("q")
    if key := board.only_key():
        return _address(board.season, board.division, narrowed | {"me": key}) + "#me"
    if board.count() or narrowed:
        return None
    for division in PublicTable:
        if division != board.division and Leaderboard(board.season, division, filters).count():
            return _address(board.season, division, {"q": search})
    return None


@cache
def county_options(chosen: str) -> str:
    options = (
        (slug, " selected" if slug == chosen else "", name) for slug, name in COUNTIES.items()
    )
    return format_html_join("", '<option value="{}"{}>{}</option>', options)


def _labels(filters: Filters) -> list[str]:
    """What the form says, for paper, where there is no form."""
    grade = filters.grade and _grade_name(filters.grade)
    return [label for label in (filters.search, grade) if label]


def _grade_name(grade: int) -> str:
    return _("Grade %(grade)s") % {"grade": grade}


def _address(season: Season, division: str, query: dict[str, Any]) -> str:
    return reverse("public:table", args=[season.slug, division], query=query)
