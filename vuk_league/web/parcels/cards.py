"""Every card of a season, with what has happened to it."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import Award, Season
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.parcels.contents import whole
from vuk_league.league.search import matching, school_columns
from vuk_league.web.guards import SignedInRequest, packer_page
from vuk_league.web.parcels.page import render_tab
from vuk_league.web.search import SearchForm

PAGE_SIZE = 50


class CardSearchForm(SearchForm):
    state = forms.ChoiceField(
        label=_("State of the card"),
        required=False,
        choices=[
            ("", _("all but the withdrawn")),
            *Award.State.choices,
            ("on-hold", _("waits for an organiser")),
            ("groundless", _("posted without ground")),
        ],
    )


@packer_page
def cards(request: SignedInRequest, season: Season) -> HttpResponse:
    search = CardSearchForm(request.GET)
    school = school_columns("pupil__club__school")
    wanted = matching(search.text, "pupil__folded", *school, numbers=("pupil__code",))
    awards = (
        whole(_in_state(request.GET.get("state", "")))
        .filter(wanted, season=season)
        .prefetch_related(Prefetch("pupil__players", season.players.all()))
        .order_by("pupil__sort_key", "pupil", "kind", "key")
    )
    page = Paginator(awards, PAGE_SIZE).get_page(request.GET.get("page"))
    history = Award.history.filter(id__in=[award.pk for award in page])
    steps: dict[int, list[tuple[str, Any]]] = {award.pk: [] for award in page}
    last: dict[int, Any] = {}
    for step in history.select_related("history_user").order_by("history_date", "history_id"):
        if what := _what_happened(last.get(step.id), step):
            steps[step.id].append((what, step))
        last[step.id] = step
    context = {"search": search, "page": page, "lines": [(a, steps[a.pk]) for a in page]}
    return render_tab(request, "cards", context)


def _what_happened(before: Any, after: Any) -> str:
    """Between two versions in a card's history. A merge leaves a version, but no step."""
    if not (before and before.packed_at):
        if before and after.posted_at:
            return gettext("Arrived after all")
        return gettext("Packed") if after.packed_at else ""
    if not after.packed_at:
        return gettext("Lost in the post") if before.posted_at else gettext("Unpacked")
    if before.posted_at != after.posted_at:
        return gettext("Posted") if after.posted_at else gettext("Posting undone")
    if before.tracking != after.tracking:
        return gettext("Tracking number corrected")
    if before.noted_at != after.noted_at:
        return gettext("Noted") if after.noted_at else gettext("Flagged again")
    return ""


def _in_state(state: str) -> AwardQuerySet:
    if state == "on-hold":
        return Award.objects.on_hold()
    if state == "groundless":
        return Award.objects.posted_without_ground()
    return Award.objects.in_state(state) if state in Award.State.values else Award.objects.granted()
