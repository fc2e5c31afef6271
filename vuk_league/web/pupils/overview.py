"""The club's front page: its pupils and teams in one season."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.league import access
from vuk_league.league.booklets import by_post
from vuk_league.league.events import visits
from vuk_league.league.events.claims import claims_for
from vuk_league.league.models import Club
from vuk_league.league.pupils import overview
from vuk_league.league.registration import lineups, moving_up, window
from vuk_league.league.review import inquiries
from vuk_league.league.standings import neutral_names
from vuk_league.web.guards import SignedInRequest, club_page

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
            "by_post": _("Booklet is coming by post"),
            "outdated": _("Booklet has changed since printing"),
            "bookless": _("Needs a new booklet"),
            "out": _("Booklet still out"),
            "arrived": _("Booklet has arrived"),
            "cards": _("Has earned a card"),
            "unconsented": _("No consent on record"),
        },
    )


@club_page
def show(request: SignedInRequest, club: Club) -> HttpResponse:
    season = request.season
    context: dict[str, Any] = {"club": club, "season": season}
    context["requests"] = club.requests.waiting().count()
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
            "summary": overview.summary(club, season),
            "claims": claims_for(club).count(),
            "by_post": by_post.news_for(club, season),
            "filters": filters,
            "page": page,
            "lines": overview.player_lines(season, page),
            "teams": teams,
            "team_lines": overview.team_lines(teams),
            "reserves": lineups.reserves(club, season).filter(memberships=None).count(),
            "may_register": window.may_register(request.user, season),
            "to_rename": neutral_names.to_rename().filter(club=club),
            "unanswered": visits.awaiting_answer(club),
            "inquiries": inquiries.whole(access.inquiries_of(club).unanswered()),
            "move_to": moving_up.season_on_offer(club),
        }
    return render(request, "pupils/overview.html", context)
