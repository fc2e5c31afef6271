"""Opening, closing and reopening a season."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from vuk_league.league import seasons
from vuk_league.league.models import Season
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_on


class NewSeasonForm(forms.Form):
    name = forms.CharField(
        label=_("School year"),
        max_length=20,
        help_text=_("It runs from 1 September to 31 August. You can change that afterwards."),
    )


@organiser_page
def new(request: SignedInRequest) -> HttpResponse:
    form = NewSeasonForm(request.POST or None, initial={"name": seasons.next_season_name()})
    if form.is_valid():
        with refusal_on(form):
            season = seasons.start_season(actor=request.user, name=form.cleaned_data["name"])
            messages.success(request, _("The %s season is open.") % season)
            return redirect("desk:home")
    context = {"form": form, "is_first": not Season.objects.exists()}
    return render(request, "desk/new_season.html", context)
