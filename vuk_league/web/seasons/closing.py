"""Closing a season, and reopening it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import Division, Season
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.seasons import closing, outlook
from vuk_league.league.standings import screening
from vuk_league.web.desk.tasks import season_tasks
from vuk_league.web.effects import long_changes
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message


@organiser_page
def close(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            closing.close_season(actor=request.user, season=season)
            messages.success(
                request, _("The %s season is closed, and its tables are final.") % season
            )
            if outlook.suspects_in_places(season):
                text = _("Suspects hold prize places. Their cards wait until you have looked.")
                messages.warning(request, text)
            return redirect("desk:packing", season.slug)
    if season.is_closed:
        return redirect("desk:season", season.slug)
    context = {
        "season": season,
        "is_running": timezone.localdate() <= season.ends_on,
        "tasks": [task for task in season_tasks(season) if task.figure],
        "booklets_out": outlook.booklets_still_out(season),
        "unsent": outlook.unsent_work(season),
        "suspects": outlook.suspects_in_places(season),
        "is_unscreened": screening.is_unscreened(season),
        "tables": [
            (division, scope_name(scope), outlook.top_places(season, division, scope))
            for division in Division
            for scope in outlook.tables_to_check(season, division)
        ],
        "without_county": outlook.entries_without_county(season),
        "pick_list": outlook.placing_cards(season),
    }
    return render(request, "seasons/close.html", context)


@organiser_page
def reopen(request: SignedInRequest, season: Season) -> HttpResponse:
    """Its preview costs a rebuild, so it is worked out only for whoever asks for it."""
    intent = closing.reopening(actor=request.user, season=season)
    if request.method == "POST":
        with refusal_as_message(request):
            if "look" in request.POST:
                return redirect(long_changes.address_of_preview(request, intent))
            if progress := long_changes.apply(request, intent, seen=request.POST.get("seen")):
                return redirect(progress)
            messages.success(request, _("The %s season is open again.") % season)
            return redirect("desk:season", season.slug)
    if not season.is_closed:
        return redirect("desk:season", season.slug)
    context = {
        "season": season,
        "late_rows": outlook.late_rows(season),
        "cards": outlook.placings_granted(season),
    }
    if "effect_page" in request.GET or "effect_job" in request.GET:
        with refusal_as_message(request):
            context |= long_changes.foreseen(request, intent, may_order=False)
    return render(request, "seasons/reopen.html", context)
