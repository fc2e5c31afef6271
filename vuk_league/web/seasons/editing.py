"""Editing a season's rules: fill in, see the effect, apply."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import effects
from vuk_league.league.seasons.award_rules import change_award_rules
from vuk_league.league.seasons.dates import change_dates
from vuk_league.league.seasons.rulings import change_rulings
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.seasons.forms import (
    AwardRulesForm,
    DatesForm,
    RulingsForm,
    ScoringForm,
    SettingsForm,
)


@organiser_page
def dates(request: SignedInRequest, season: Season) -> HttpResponse:
    form = DatesForm(request.POST or None, season=season)
    return _edit(request, "dates", form, change_dates, lambda: form.cleaned_data)


@organiser_page
def scoring(request: SignedInRequest, season: Season) -> HttpResponse:
    form = ScoringForm(request.POST or None, season=season)
    return _edit(request, "scoring", form, change_scoring, lambda: form.cleaned_data)


@organiser_page
def award_rules(request: SignedInRequest, season: Season) -> HttpResponse:
    form = AwardRulesForm(request.POST or None, season=season)
    return _edit(request, "award_rules", form, change_award_rules, lambda: {"rules": form.rules})


@organiser_page
def rulings(request: SignedInRequest, season: Season) -> HttpResponse:
    form = RulingsForm(request.POST or None, season=season)
    return _edit(request, "rulings", form, change_rulings, lambda: {"choices": form.cleaned_data})


def _edit(
    request: SignedInRequest,
    page: str,
    form: SettingsForm | AwardRulesForm,
    use_case: Callable[..., object],
    arguments: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """The preview carries the form hidden, so what is applied is exactly what was shown."""
    season, step = request.season, request.POST.get("step")
    context: dict[str, Any] = {"season": season, "form": form}

    def change() -> object:
        # On a copy, so that the page never shows values that were refused or rolled back.
        return use_case(actor=request.user, season=Season.objects.get(pk=season.pk), **arguments())

    if season.is_closed and not form.is_bound:
        return redirect("desk:season", season.slug)
    if form.is_valid() and step != "edit":
        try:
            if step == "apply":
                change()
                messages.success(request, _("The change has been applied."))
                return redirect("desk:season", season.slug)
            if changes := list(form.changes()):
                context |= {"changes": changes, "effect": effects.preview(change)}
                context["typed"] = [
                    (name, value)
                    for name, values in request.POST.lists()
                    for value in values
                    if name not in ("step", "csrfmiddlewaretoken")
                ]
            else:
                messages.info(request, _("You have not changed anything."))
        except Refusal as refusal:
            form.show(refusal)
    return render(request, f"seasons/settings/{page}.html", context)
