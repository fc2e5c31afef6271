"""Editing a season's rules: fill in, see the effect, apply."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from vuk_league.league.effects import previews
from vuk_league.league.effects.previews import Intent, LookAgain
from vuk_league.league.events.acceptance import change_counting
from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.age_groups import change_age_groups
from vuk_league.league.seasons.award_rules import change_award_rules
from vuk_league.league.seasons.dates import change_dates
from vuk_league.league.seasons.rulings import change_rulings
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.web.effects import effect_context
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.seasons.forms import (
    AgeGroupsForm,
    AwardRulesForm,
    CountingForm,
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
def age_groups(request: SignedInRequest, season: Season) -> HttpResponse:
    form = AgeGroupsForm(request.POST or None, season=season)
    return _edit(request, "age_groups", form, change_age_groups, lambda: form.cleaned_data)


@organiser_page
def counting(request: SignedInRequest, season: Season) -> HttpResponse:
    form = CountingForm(request.POST or None, season=season)
    return _edit(request, "counting", form, change_counting, lambda: form.cleaned_data)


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
    """The preview carries the form hidden, and the fingerprint of what it showed."""
    season, step = request.season, request.POST.get("step")
    context: dict[str, Any] = {"season": season, "form": form}
    if season.is_closed and not form.is_bound:
        return redirect("desk:season", season.slug)
    if form.is_valid() and step != "edit":
        changes = list(form.changes())
        intent = Intent(
            make=lambda: use_case(
                actor=request.user, season=Season.objects.get(pk=season.pk), **arguments()
            ),
            terms=lambda _result: changes,
            rules_of=season,
        )
        try:
            if not changes:
                messages.info(request, _("Nothing would change: these are the settings already."))
            elif step == "apply" and _applied(request, intent):
                return redirect("desk:season", season.slug)
            else:
                context |= effect_context(request, previews.preview(intent))
                context |= {"changes": changes, "typed": _typed(request)}
        except Refusal as refusal:
            form.show(refusal)
    return render(request, f"seasons/settings/{page}.html", context)


def _applied(request: SignedInRequest, intent: Intent[object]) -> bool:
    try:
        previews.apply(intent, seen=request.POST.get("seen", ""))
    except LookAgain as refusal:
        messages.error(request, refusal.message)
        return False
    messages.success(request, _("The change has been applied."))
    return True


def _typed(request: SignedInRequest) -> list[tuple[str, str]]:
    return [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("step", "seen", "effect_page", "csrfmiddlewaretoken")
    ]
