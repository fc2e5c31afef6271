"""Editing a season's rules: fill in, see the effect, apply."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.league.effects import errands
from vuk_league.league.effects.previews import Errand, Intent, LookAgain
from vuk_league.league.events.acceptance import change_counting
from vuk_league.league.models import Job, Season, User
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.age_groups import change_age_groups
from vuk_league.league.seasons.award_rules import change_award_rules
from vuk_league.league.seasons.dates import change_dates
from vuk_league.league.seasons.rulings import change_rulings
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.web.effects import long_changes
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

Form = SettingsForm | AwardRulesForm
Typed = list[tuple[str, str]]


class _Page(NamedTuple):
    form: type[Form]
    use_case: Callable[..., object]
    arguments: Callable[[Any], dict[str, Any]] = lambda form: form.cleaned_data


_PAGES = {
    "age_groups": _Page(AgeGroupsForm, change_age_groups),
    "award_rules": _Page(AwardRulesForm, change_award_rules, lambda form: {"rules": form.rules}),
    "counting": _Page(CountingForm, change_counting),
    "dates": _Page(DatesForm, change_dates),
    "rulings": _Page(RulingsForm, change_rulings, lambda form: {"choices": form.cleaned_data}),
    "scoring": _Page(ScoringForm, change_scoring),
}
_OF_THE_PREVIEW = ("step", "seen", "effect_job", "effect_page", "csrfmiddlewaretoken")


@organiser_page
def edit(request: SignedInRequest, season: Season, page: str) -> HttpResponse:
    """The preview carries the form hidden, and the fingerprint of what it showed."""
    form, step = _PAGES[page].form(request.POST or None, season=season), request.POST.get("step")
    context: dict[str, Any] = {"season": season, "form": form}
    if season.is_closed and not form.is_bound:
        return redirect("desk:season", season.slug)
    if form.is_valid() and step != "edit":
        changes, typed = list(form.changes()), _typed(request.POST)
        try:
            intent = _changing(request.user, season, page, typed)
            if not changes:
                messages.info(request, _("Nothing would change: these are the settings already."))
            elif step == "apply" and (onwards := _apply(request, intent)):
                return redirect(onwards)
            else:
                context |= long_changes.foreseen(request, intent, may_order=True)
                context |= {"changes": changes, "typed": typed}
        except Refusal as refusal:
            form.show(refusal)
    return render(request, f"seasons/settings/{page}.html", context)


def run(job: Job) -> None:
    """In a large league, the worker fills in the same form."""

    def intend(actor: User, params: dict[str, Any]) -> Intent[object]:
        season = Season.objects.get(pk=params["season"])
        return _changing(actor, season, params["page"], params["typed"])

    errands.run(job, intend)


def _changing(actor: User, season: Season, page: str, typed: Typed) -> Intent[object]:
    form_class, use_case, arguments = _PAGES[page]
    data = QueryDict(mutable=True)
    for name, value in typed:
        data.appendlist(name, value)
    form = form_class(data, season=Season.objects.get(pk=season.pk))
    if not form.is_valid():
        raise LookAgain(_("Nothing has been done yet. Look at what would happen first."))
    changes = list(form.changes())
    errand = Errand("change_settings", {"season": season.pk, "page": page, "typed": typed})
    return Intent(
        make=lambda: use_case(
            actor=actor, season=Season.objects.get(pk=season.pk), **arguments(form)
        ),
        terms=lambda _result: changes,
        rules_of=season,
        errand=errands.if_league_is_large(errand),
    )


def _apply(request: SignedInRequest, intent: Intent[object]) -> str | None:
    """Returns where to go on to, unless the change needs another look."""
    try:
        if progress := long_changes.apply(request, intent, seen=request.POST.get("seen", "")):
            return progress
    except LookAgain as refusal:
        messages.error(request, refusal.message)
        return None
    messages.success(request, _("The change has been applied."))
    return reverse("desk:season", args=[request.season.slug])


def _typed(data: QueryDict) -> Typed:
    return [
        (name, v) for name, values in data.lists() for v in values if name not in _OF_THE_PREVIEW
    ]
