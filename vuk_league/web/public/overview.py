"""The pages about the competition as a whole."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.models import TEAM_SIZE, League, PublicTable, Season
from vuk_league.league.models.scopes import group_name
from vuk_league.league.public.turnout import turnout
from vuk_league.league.public.winners import Podium, podiums, podiums_of
from vuk_league.web.public.dressing import DressedLine, dress
from vuk_league.web.public.leaderboards import county_options
from vuk_league.web.public.queries import TableQuery


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Search engines may index it, so it shows aliases, but no pupil's name."""
    opening, _gap, introduction = League.get().introduction.partition("\n\n")
    context: dict[str, Any] = {"opening": opening, "introduction": introduction}
    season = Season.objects.current()
    if season is None:
        return render(request, "public/home.html", context)
    leading = _dressed(season, podiums([season])[season])
    context |= {
        "season": season,
        "hides_names": any(_is_named(row) for _podium, rows in leading for row in rows),
        "today": timezone.localdate(),
        "coming": Season.objects.filter(starts_on__gt=season.starts_on).last(),
        "turnout": turnout(season),
        "podiums": [(podium, [_nameless(season, row) for row in rows]) for podium, rows in leading],
    }
    return render(request, "public/home.html", context)


@require_safe
def rules(request: HttpRequest, season: str | None = None) -> HttpResponse:
    shown = get_object_or_404(Season, slug=season) if season else Season.objects.current()
    if shown is None:
        return render(request, "public/no_season.html")
    award_rules, offers = shown.rules_with_cards(), defaultdict(list)
    for rule in award_rules:
        cards = tuple(rule.prize_cards.all())
        if len(cards) > 1 or any(card.catalogue_key for card in cards):
            offers[cards].append(rule)
    context = {
        "season": shown,
        "rules": award_rules,
        "offers": list(offers.items()),
        "catalogue": current_catalogue(),
        "age_groups": [group_name(key) for key in shown.age_groups],
        "team_games": shown.best_games and shown.best_games * TEAM_SIZE,
    }
    return render(request, "public/rules.html", context)


@require_safe
def seasons(request: HttpRequest) -> HttpResponse:
    every = podiums(list(Season.objects.all()))
    if not every:
        return render(request, "public/no_season.html")
    listed = [(season, _dressed(season, found)) for season, found in every.items()]
    return render(request, "public/seasons.html", {"seasons": listed})


@require_safe
def winners(request: HttpRequest, season: str) -> HttpResponse:
    shown = get_object_or_404(Season, slug=season)
    query = TableQuery(request.GET)
    county = query.filters().county
    context = {
        "season": shown,
        "query": query,
        "county": COUNTIES.get(county),
        "county_options": county_options(county),
        "podiums": _dressed(shown, podiums_of(shown, county)),
    }
    return render(request, "public/winners.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "public/robots.txt", content_type="text/plain; charset=utf-8")


def _is_named(row: DressedLine) -> bool:
    return row.line.division == PublicTable.INDIVIDUALS and not row.line.is_alias


def _nameless(season: Season, row: DressedLine) -> DressedLine:
    """Nor does a named pupil get their alias: the table would then tie the two by their rank."""
    if not _is_named(row):
        return row
    line = row.line
    table = reverse("public:table", args=[season.slug, line.division], query={"me": line.key})
    return row._replace(
        line=line._replace(name=_("See who it is")),
        url=f"{table}#me",
        origin=line.county_name,
    )


def _dressed(season: Season, found: list[Podium]) -> list[tuple[Podium, list[DressedLine]]]:
    return [(podium, dress(season, podium.lines)) for podium in found]
