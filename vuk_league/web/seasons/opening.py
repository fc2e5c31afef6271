"""Opening a season, its overview, and deleting an unused one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from vuk_league.league.models import Season
from vuk_league.league.models.scopes import group_name
from vuk_league.league.seasons import opening
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.seasons.forms import RulingsForm
from vuk_league.web.seasons.new_season import NewSeasonForm


@organiser_page
def new(request: SignedInRequest) -> HttpResponse:
    form = NewSeasonForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            season = opening.start_season(actor=request.user, **form.arguments())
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
        "age_groups": [group_name(key) for key in season.age_groups],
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
