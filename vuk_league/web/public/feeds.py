"""The tables as JSON and CSV, which any site may fetch. docs/leaderboards.md has the shapes."""

from decimal import Decimal
from typing import Any

from django.core.paginator import EmptyPage, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from vuk_league.league import rate_limits
from vuk_league.league.links import absolute
from vuk_league.league.models import Season
from vuk_league.league.public.leaderboards import Leaderboard, leaves_out_aliases
from vuk_league.league.public.lines import TableLine
from vuk_league.sheets.writing import write_csv
from vuk_league.web.public import dressing
from vuk_league.web.public.queries import JsonQuery, OutsideQuery, table_named
from vuk_league.web.public.sharing import etag_of_revision, shared_by_all

MAX_CSV_LINES_A_MINUTE = 200_000
"""For one network address: a few national tables, or any number of small ones."""

_DEFAULT_SIZE = 100
_HEADERS = {"Access-Control-Allow-Origin": "*", "X-Robots-Tag": "noindex"}
_COLUMNS = (
    *("rank", "shared", "decided_by", "name", "is_alias", "school", "settlement", "county"),
    *("grade", "points", "games", "wins", "land_gained", "opponents"),
    *("age_group", "table_rank", "table_shared"),
)


@require_safe
@shared_by_all
def as_json(request: HttpRequest, division: str) -> HttpResponse:
    query = JsonQuery(request.GET, division=division)
    board = _board(query, division)
    if isinstance(board, HttpResponse):
        return board
    pages = Paginator(board, query.cleaned_data["size"] or _DEFAULT_SIZE)
    try:
        page = pages.page(query.cleaned_data["page"] or 1)
    except EmptyPage:
        return _json({"errors": {"page": [_("The last page is %s.") % pages.num_pages]}}, 404)
    following = request.GET.copy()
    following["page"] = str(page.number + 1)
    return _json(
        {
            "season": board.season.name,
            "final": board.season.is_closed,
            "division": board.division,
            "count": pages.count,
            "leaves_out_aliases": leaves_out_aliases(board.season, division, query.filters().scope),
            "next": absolute(f"{request.path}?{following.urlencode()}")
            if page.has_next()
            else None,
            "results": [_record(board.season, line) for line in page.object_list],
        }
    )


@require_safe
@cache_control(no_cache=True)
@etag(etag_of_revision)
def as_csv(request: HttpRequest, division: str) -> HttpResponse:
    board = _board(OutsideQuery(request.GET, division=division), division)
    if isinstance(board, HttpResponse):
        return board
    if wait := rate_limits.spend(request, "csv", limit=MAX_CSV_LINES_A_MINUTE, cost=board.count()):
        advice = _("Too many downloads from this network. Try again in a minute.")
        refusal = _json({"errors": {"rate": [advice]}}, 429)
        refusal["Retry-After"] = wait
        return refusal
    name = f"{board.division}-{board.season.slug}.csv"
    return HttpResponse(
        write_csv(_COLUMNS, map(_cells, board)),
        content_type="text/csv; charset=utf-8",
        headers=_HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _board(query: OutsideQuery, division: str) -> Leaderboard | HttpResponse:
    table = table_named(division)
    if not query.is_valid():
        return _json({"errors": query.errors}, 400)
    if (season := query.cleaned_data["season"]) is None:
        return _json({"errors": {"season": [_("No season has been opened yet.")]}}, 404)
    return Leaderboard(season, table, query.filters())


def _cells(line: TableLine) -> tuple[object, ...]:
    school = (line.school.name, line.school.settlement) if line.school else (None, None)
    whole = line.points == int(line.points)
    return (
        *(line.rank, line.is_shared, line.decided_by, line.name, line.is_alias, *school),
        *(line.county_name or None, line.grade, int(line.points) if whole else line.points),
        *(line.games, line.wins, line.land_gained, line.opponents),
        *(line.age_group or None, line.in_table.number, line.in_table.is_shared),
    )


def _record(season: Season, line: TableLine) -> dict[str, object]:
    cells = (float(cell) if isinstance(cell, Decimal) else cell for cell in _cells(line))
    return dict(zip(_COLUMNS, cells, strict=True), url=absolute(dressing.address(season, line)))


def _json(body: dict[str, Any], status: int = 200) -> JsonResponse:
    return JsonResponse(
        body, status=status, headers=_HEADERS, json_dumps_params={"ensure_ascii": False}
    )
