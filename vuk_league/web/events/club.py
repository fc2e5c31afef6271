"""A club's list of events, its own table, and the children's claims that wait for a tap."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league import access
from vuk_league.league.events import acceptance, claims, overview, recording, visits
from vuk_league.league.models import Club, EventTable
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.events.addresses import day_url, event_url_for
from vuk_league.web.events.forms import DayForm
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message

EVENTS_A_PAGE = 50
CLAIMS_SHOWN = 50


@club_page
def event_list(request: SignedInRequest, club: Club) -> HttpResponse:
    season = request.season
    context: dict[str, Any] = {"club": club, "season": season}
    if season:
        page = Paginator(overview.events_in(club, season), EVENTS_A_PAGE).get_page(
            request.GET.get("page")
        )
        context |= claims_context(club) | {
            "page": page,
            "events": [(event, event_url_for(club, event)) for event in page],
            "unanswered": visits.awaiting_answer(club),
            "day_form": DayForm(),
            "at_once": recording.club_counts_at_once(club, season),
        }
    return render(request, "events/list.html", context)


@club_page
def table(request: SignedInRequest, club: Club) -> HttpResponse:
    season = request.season
    context: dict[str, Any] = {"club": club, "season": season}
    if season:
        context["places"] = overview.club_table(club, season)
        context["waiting"] = acceptance.waiting_games(season).filter(event__club=club).count()
    return render(request, "events/club_table.html", context)


@club_page
@require_POST
def settle_claim(request: SignedInRequest, club: Club, table: str) -> HttpResponse:
    found = get_object_or_404(access.tables_of(club), public_id=table)
    with refusal_as_message(request):
        if "dismiss" in request.POST:
            claims.dismiss_claim(actor=request.user, club=club, table=found)
            messages.success(request, _("The game is removed. Its day's page can bring it back."))
        else:
            claims.confirm_claim(actor=request.user, club=club, table=found)
            messages.success(request, recorded_message(found))
    shown = DayForm(request.POST)
    if shown.is_valid():
        return redirect(f"{day_url(club, shown.cleaned_data['day'])}#games")
    return redirect(club_url(request, "events"))


def claims_context(club: Club) -> dict[str, Any]:
    return {"claims": overview.recorded_games(club, claims.claims_for(club)[:CLAIMS_SHOWN])}


def recorded_message(table: EventTable) -> str:
    if table.state == EventTable.State.WAITING:
        return _("The game is recorded. It counts once the organiser has accepted it.")
    if table.state == EventTable.State.REFUSED:
        return _("Nothing has changed, so the game is still not accepted.")
    return _("The game is recorded.")
