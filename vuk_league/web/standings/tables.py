"""The organiser's tables, with real names."""

from django.core.paginator import Paginator
from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import Division, Membership, Season
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.search import matching, school_columns
from vuk_league.league.standings import tables
from vuk_league.results.scopes import NATIONAL
from vuk_league.results.scoring import Criterion
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.search import SearchForm
from vuk_league.web.standings.scopes import ScopeForm

PAGE_SIZE = 50

_VIEWS = {**dict(Division.choices), "unranked": _("Without a rank")}

_DECIDERS = {
    Criterion.WINS: _("ahead on wins"),
    Criterion.LAND_GAINED: _("ahead on land gained"),
    Criterion.OPPONENTS: _("ahead on different opponents"),
}


@organiser_page
def standings(request: SignedInRequest, season: Season) -> HttpResponse:
    search = SearchForm(request.GET)
    wanted = _entries_matching(search.text)
    narrowing = ScopeForm(request.GET, season=season)
    scope = narrowing.scope
    found = {view: tables.table(season, view, scope).filter(wanted) for view in Division.values}
    if scope == NATIONAL:
        found["unranked"] = tables.table(season, "").filter(wanted)
    counts = {view: entries.count() for view, entries in found.items()}
    view = request.GET.get("table", "")
    if view not in found or ((search.text or scope.age_group) and not counts[view]):
        view = next((view for view in found if counts[view]), Division.TEAMS.value)

    teams = Membership.objects.select_related("team").order_by("pk")
    entries = found[view].prefetch_related(Prefetch("player__memberships", teams))
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    if view in Division.values:
        lines = [
            (place.standing, place, place.decided_by and _DECIDERS[place.decided_by])
            for place in tables.ranked(page, scope)
        ]
    else:
        lines = [(standing, None, None) for standing in page]  # type: ignore[misc]
    context = {
        "season": season,
        "search": search,
        "view": view,
        "views": [(view, _VIEWS[view], count) for view, count in counts.items()],
        "narrowing": narrowing,
        "scope_name": scope_name(scope),
        "page": page,
        "lines": lines,
    }
    return render(request, "standings/tables.html", context)


def _entries_matching(text: str) -> Q:
    names = "team__folded", "player__pupil__folded", "player__pupil__alias_folded"
    schools = *school_columns("team__club__school"), *school_columns("player__club__school")
    return matching(text, *names, *schools, numbers=("player__pupil__code",))
