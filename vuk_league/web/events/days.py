"""The page on which a teacher records a club day's games, and the one that corrects a game."""

from datetime import date
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.events import days, overview, recording
from vuk_league.league.models import Club, EventTable
from vuk_league.league.refusals import Refusal
from vuk_league.printing import orders
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.events.addresses import day_url
from vuk_league.web.events.club import claims_context, recorded_message
from vuk_league.web.events.forms import TOTAL_LAND, DayForm, GameCorrectionForm, NewGameForm
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message, refusal_on

State = EventTable.State


@club_page
def day_page(request: SignedInRequest, club: Club) -> HttpResponse:
    try:
        day = _asked_day(request)
        season = request.season = days.season_for(day)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(club_url(request, "events"))
    if request.method == "POST":
        with refusal_as_message(request):
            return _act(request, club, day)
        return redirect(day_url(club, day))
    context = _games_context(club, day) | {
        "season": season,
        "roster": [*days.choosable(club, season), *days.visitors(club, day)],
        "at_once": recording.club_counts_at_once(club, season),
        "total_land": TOTAL_LAND,
        "is_today": day == timezone.localdate(),
        "now": timezone.now(),
        "time_zone": settings.TIME_ZONE,
        "move_form": DayForm(),
    }
    return render(request, "events/day.html", context)


@club_page
def games(request: SignedInRequest, club: Club) -> HttpResponse:
    """For the day's script: a POST records a game, and a GET gives the day's games afresh."""
    try:
        if request.method != "POST":
            return render(
                request, "events/parts/day.html", _games_context(club, _asked_day(request))
            )
        form = NewGameForm(request.POST)
        if not form.is_valid():
            raise Refusal(form.faults)
        days.add_game(actor=request.user, club=club, **form.cleaned_data)
    except Refusal as refusal:
        return JsonResponse({"refusal": refusal.message}, status=422)
    return JsonResponse({"recorded": request.POST["key"]})


@club_page
def game_page(request: SignedInRequest, club: Club, table: str) -> HttpResponse:
    tables = EventTable.objects.filter(event__in=access.events_of(club).club_days())
    found = overview.recorded_games(club, tables.filter(public_id=table))
    if not found:
        raise Http404
    game, event = found[0], found[0].table.event
    request.season = event.season
    roster = [*days.roster(club, event.season), *days.visitors(club, event.played_on)]
    form = GameCorrectionForm(request.POST or None, game, roster)
    form.is_valid()
    if "remove" in request.POST and "version" in form.cleaned_data:
        with refusal_as_message(request):
            version = form.cleaned_data["version"]
            recording.remove_result(actor=request.user, table=game.table, version=version)
            messages.success(request, _("The game is removed. Its day's page can bring it back."))
            return redirect(day_url(club, event.played_on))
        return redirect(request.path)
    if form.is_valid():
        with refusal_on(form):
            try:
                days.correct_game(actor=request.user, table=game.table, **form.cleaned_data)
            except recording.StaleTable as refusal:
                messages.error(request, refusal.message)
                return redirect(request.path)
            messages.success(request, recorded_message(game.table))
            return redirect(day_url(club, form.cleaned_data["day"]))
    context: dict[str, Any] = {"club": club, "game": game, "form": form, "season": event.season}
    context["at_once"] = recording.counts_at_once(request.user, event)
    context |= {"day": event.played_on, "day_url": day_url(club, event.played_on)}
    return render(request, "events/game.html", context)


def _act(request: SignedInRequest, club: Club, day: date) -> HttpResponse:
    if "sheet" in request.POST:
        job = orders.order_day_sheet(actor=request.user, season=request.season, club=club, day=day)
        return redirect("print:job", job.public_id)
    form, event = DayForm(request.POST), days.find_day(club, day)
    if not form.is_valid():
        raise Refusal(_("Choose a day."))
    if not event or not event.tables.filter(state__in=EventTable.PLAYED).exists():
        raise Refusal(_("No game has been recorded for this day."))
    days.move_day(actor=request.user, event=event, day=form.cleaned_data["day"])
    messages.success(request, _("The games have been moved to this day."))
    return redirect(day_url(club, form.cleaned_data["day"]))


def _asked_day(request: SignedInRequest) -> date:
    if "day" not in request.GET:
        return timezone.localdate()
    form = DayForm(request.GET)
    if not form.is_valid():
        raise Refusal(_("Choose a day."))
    day: date = form.cleaned_data["day"]
    return day


def _games_context(club: Club, day: date) -> dict[str, Any]:
    event = days.find_day(club, day)
    tables = event.tables.order_by("-number") if event else EventTable.objects.none()
    found = overview.recorded_games(club, tables.exclude(state=State.CLAIMED))
    return claims_context(club) | {
        "club": club,
        "day": day,
        "games": [game for game in found if game.table.state != State.REMOVED],
        "removed": [game for game in found if game.table.state == State.REMOVED],
    }
