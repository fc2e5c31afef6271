"""A season's overview; opening, closing and reopening it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from vuk_league.league.models import Division, Season
from vuk_league.league.seasons import calendar, closing, opening, outlook
from vuk_league.web.desk.rule_forms import RulingsForm
from vuk_league.web.desk.tasks import season_tasks
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on


class NewSeasonForm(forms.Form):
    name = forms.CharField(
        label=_("School year"),
        max_length=20,
        help_text=_("It runs from 1 September to 31 August. You can change that afterwards."),
    )


@organiser_page
def new(request: SignedInRequest) -> HttpResponse:
    form = NewSeasonForm(request.POST or None, initial={"name": calendar.next_season_name()})
    if form.is_valid():
        with refusal_on(form):
            season = opening.start_season(actor=request.user, name=form.cleaned_data["name"])
            messages.success(request, _("The %s season is open.") % season)
            return redirect("desk:home")
    context = {"form": form, "is_first": not Season.objects.exists()}
    return render(request, "desk/new_season.html", context)


@organiser_page
def overview(request: SignedInRequest, season: Season) -> HttpResponse:
    context = {
        "season": season,
        "rulings": RulingsForm.in_words(season),
        "is_unused": opening.is_unused(season),
    }
    return render(request, "desk/season.html", context)


@organiser_page
def close(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            closing.close_season(actor=request.user, season=season)
            messages.success(
                request, _("The %s season is closed, and its tables are final.") % season
            )
            return redirect("desk:fulfilment", season.slug)
    if season.is_closed:
        return redirect("desk:season", season.slug)
    context = {
        "season": season,
        "is_running": timezone.localdate() <= season.ends_on,
        "tasks": [task for task in season_tasks(season) if task.figure],
        "booklets_out": outlook.booklets_still_out(season),
        "tables": [(division, outlook.top_places(season, division)) for division in Division],
        "pick_list": outlook.placing_cards(season),
    }
    return render(request, "desk/close.html", context)


@organiser_page
def reopen(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            closing.reopen_season(actor=request.user, season=season)
            messages.success(request, _("The %s season is open again.") % season)
    if not season.is_closed:
        return redirect("desk:season", season.slug)
    context = {
        "season": season,
        "late_rows": outlook.late_rows(season),
        "cards": outlook.placings_granted(season),
    }
    return render(request, "desk/reopen.html", context)


@organiser_page
@require_POST
def discard(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        opening.discard_season(actor=request.user, season=season)
        messages.success(request, _("The %s season has been deleted.") % season)
    return redirect("desk:settings")
