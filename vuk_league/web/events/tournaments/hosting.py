"""Starting a tournament, and its settings."""

from typing import Any

import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import links
from vuk_league.league.events import days, helper_links, listings, rounds, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.models import Club, Event, Season
from vuk_league.pairing import planning
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.events.tournaments.forms import NewTournamentForm, TournamentForm
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest, club_page, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on


@organiser_page
def of_organiser(request: SignedInRequest, season: Season) -> HttpResponse:
    context = {"season": season, "events": listings.organisers_tournaments(season)}
    return render(request, "events/tournaments/list.html", context)


@organiser_page
def new_for_organiser(request: SignedInRequest, season: Season) -> HttpResponse:
    return _new(request, season, None)


@club_page
def new_for_club(request: SignedInRequest, club: Club) -> HttpResponse:
    if not request.season:
        return redirect(club_url(request, "events"))
    return _new(request, request.season, club)


@tournament_page
def settings(request: SignedInRequest, event: Event) -> HttpResponse:
    if "delete" in request.POST:
        with refusal_as_message(request):
            tournaments.delete_tournament(actor=request.user, event=event)
            messages.success(request, _("The tournament has been deleted."))
            if event.club:
                return redirect(club_url(request, "events"))
            return redirect("desk:tournaments", event.season.slug)
        return redirect(request.path)
    initial = {name: getattr(event, name) for name in TournamentForm.base_fields}
    as_today = initial | {"played_on": timezone.localdate()} if "today" in request.POST else None
    form = TournamentForm(as_today or request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_on(form):
            tournaments.change_tournament(actor=request.user, event=event, **form.cleaned_data)
            return redirect("tournament:home", event.public_id)
    return show(request, "settings", Progress(event), {"form": form})


@tournament_page
def helpers(request: SignedInRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            if "revoke" in request.POST:
                helper_links.revoke_helper_link(actor=request.user, event=event)
                messages.success(request, _("The link no longer works."))
            else:
                helper_links.open_helper_link(actor=request.user, event=event)
        return redirect(request.path)
    context: dict[str, Any] = {}
    if link := helper_links.helper_link_of(event):
        url = links.absolute(reverse("helper:home", args=[link.token]))
        context = {"link": link, "url": url, "qr": segno.make_qr(url).svg_data_uri(scale=6)}
    return show(request, "helpers", Progress(event), context)


def _new(request: SignedInRequest, season: Season, club: Club | None) -> HttpResponse:
    day = min(max(timezone.localdate(), season.starts_on), season.ends_on)
    name = _("School championship") if club else ""
    form = NewTournamentForm(request.POST or None, initial={"played_on": day, "name": name})
    form.is_valid()
    if request.headers.get("HX-Request"):
        return render(request, "events/tournaments/parts/advice.html", _advice(form))
    if form.is_valid():
        with refusal_on(form):
            event = tournaments.create_tournament(
                actor=request.user, season=season, club=club, **form.cleaned_data
            )
            if len(form.cleaned_data["players"]) < 2:
                return redirect("tournament:players", event.public_id)
            if event.format != Event.Format.FREE and not event.is_future:
                with refusal_as_message(request):
                    rounds.pair_next_round(actor=request.user, event=event, draft=True)
            return redirect("tournament:home", event.public_id)
    context = _advice(form) | {
        "form": form,
        "season": season,
        "club": club,
        "offered": days.choosable(club, season) if club else [],
        "ticked": getattr(form, "cleaned_data", {}).get("players", []),
    }
    return render(request, "events/tournaments/new.html", context)


def _advice(form: NewTournamentForm) -> dict[str, Any]:
    """How long it will take, as far as the form tells."""
    data = getattr(form, "cleaned_data", {})
    players, size = len(data.get("players", [])), data.get("table_size", 2)
    if players < 2 or data.get("format") == Event.Format.FREE:
        return {}
    if data.get("format") == Event.Format.ROUND_ROBIN:
        count = planning.round_robin_rounds(players, size)
    else:
        count = data.get("planned_rounds") or planning.swiss_rounds(players, size)
    minutes = count * data.get("round_minutes", Event.USUAL_MINUTES)
    return {"advice": {"players": players, "rounds": count, "minutes": minutes}}
