"""Opening a season, its overview, and deleting an unused one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from vuk_league.league.models import Season
from vuk_league.league.seasons import calendar, opening
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.seasons.forms import RulingsForm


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
    last = Season.objects.first()
    context = {
        "form": form,
        "is_first": last is None,
        "drops_ruling": last and opening.has_unchosen_ruling(last),
    }
    return render(request, "seasons/new_season.html", context)


@organiser_page
def overview(request: SignedInRequest, season: Season) -> HttpResponse:
    context = {
        "season": season,
        "rulings": RulingsForm.in_words(season),
        "is_unused": opening.is_unused(season),
    }
    return render(request, "seasons/season.html", context)


@organiser_page
@require_POST
def discard(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        opening.discard_season(actor=request.user, season=season)
        messages.success(request, _("The %s season has been deleted.") % season)
    return redirect("desk:settings")
