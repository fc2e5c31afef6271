"""Every card of a season, with what has happened to it."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import Award, Season
from vuk_league.league.search import matching, school_columns
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.parcels.packing import tabs
from vuk_league.web.search import SearchForm

PAGE_SIZE = 50


class CardSearchForm(SearchForm):
    state = forms.ChoiceField(
        label=_("State of the card"),
        required=False,
        choices=[
            ("", _("all but the withdrawn")),
            *Award.State.choices,
            ("groundless", _("posted without ground")),
        ],
    )


@organiser_page
def cards(request: SignedInRequest, season: Season) -> HttpResponse:
    search = CardSearchForm(request.GET)
    school = school_columns("pupil__club__school")
    wanted = matching(search.text, "pupil__folded", *school, numbers=("pupil__code",))
    awards = (
        _in_state(request.GET.get("state", ""))
        .filter(wanted, season=season)
        .select_related("pupil__club__school")
        .prefetch_related(Prefetch("pupil__players", season.players.all()))
        .order_by("pupil__sort_key", "pupil", "kind", "key")
    )
    page = Paginator(awards, PAGE_SIZE).get_page(request.GET.get("page"))
    history = Award.history.filter(id__in=[award.pk for award in page])
    steps: dict[int, list[object]] = {award.pk: [] for award in page}
    for step in history.select_related("history_user").order_by("history_date", "history_id"):
        steps[step.id].append(step)
    context = {"search": search, "page": page, "lines": [(a, steps[a.pk]) for a in page]}
    return render(request, "parcels/cards.html", context | tabs(season, "cards"))


def _in_state(state: str) -> QuerySet[Award]:
    if state == "groundless":
        return Award.objects.posted_without_ground()
    return Award.objects.in_state(state) if state in Award.State.values else Award.objects.granted()
