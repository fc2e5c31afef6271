"""A teacher's way in, and the club's front page."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.league.models import Club, Season
from vuk_league.league.pupils import overview
from vuk_league.league.registration import lineups, moving_up, window
from vuk_league.web.club.lookups import chosen_season
from vuk_league.web.guards import SignedInRequest, club_page, signed_in_page

PUPILS_A_PAGE = 100
TEAMS_A_PAGE = 25


class PupilFilter(forms.Form):
    q = forms.CharField(
        label=_("Name, class or code"), required=False, max_length=120, widget=forms.SearchInput
    )
    show = forms.ChoiceField(
        label=pgettext_lazy("club filter", "Show"),
        required=False,
        choices={
            "": _("Everybody"),
            "approved": _("Approved pupils"),
            "pending": _("Pupils awaiting approval"),
            "refused": _("Refused pupils"),
            "unprinted": _("Booklet not printed yet"),
            "bookless": _("Needs a new booklet"),
            "out": _("Booklet still out"),
            "arrived": _("Booklet has arrived"),
            "cards": _("Has earned a card"),
            "unconsented": _("No consent on record"),
        },
    )


@signed_in_page
def home(request: SignedInRequest) -> HttpResponse:
    clubs = list(request.user.clubs.select_related("school").order_by("school__sort_key", "pk"))
    if not clubs:
        return redirect("club:new")
    if len(clubs) == 1:
        return redirect("club:overview", clubs[0].public_id)
    return render(request, "club/choice.html", {"clubs": clubs})


@club_page
def show(request: SignedInRequest, club: Club) -> HttpResponse:
    season = chosen_season(request, club)
    context: dict[str, Any] = {"club": club, "season": season}
    if season:
        filters = PupilFilter(request.GET)
        filters.is_valid()
        group, query = (filters.cleaned_data.get(name, "") for name in ("show", "q"))
        players = overview.players(club, season, group=group, query=query)
        page = Paginator(players, PUPILS_A_PAGE).get_page(request.GET.get("page"))
        teams = Paginator(overview.teams(club, season), TEAMS_A_PAGE).get_page(
            request.GET.get("teams")
        )
        context |= {
            "seasons": Season.objects.all(),
            "summary": overview.summary(club, season),
            "filters": filters,
            "page": page,
            "lines": overview.player_lines(season, page),
            "teams": teams,
            "team_lines": overview.team_lines(teams),
            "reserves": lineups.reserves(club, season).filter(memberships=None).count(),
            "may_register": window.may_register(request.user, season),
            "move_to": moving_up.season_on_offer(club),
        }
    return render(request, "club/overview.html", context)
