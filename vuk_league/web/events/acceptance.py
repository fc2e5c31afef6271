"""The games that clubs have recorded, at the desk."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.league.effects import previews
from vuk_league.league.events import acceptance, overview
from vuk_league.league.models import Club, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.counts import sent_batches
from vuk_league.web.effects.showing import effect_context
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message

CLUBS_A_PAGE = 50
GAMES_AT_A_TIME = 300


class GamesRefusalForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("Why? The teacher reads this beside the game."), max_length=300
    )


class OverrideForm(forms.Form):
    games_count_at_once = forms.NullBooleanField(
        label=gettext_lazy("When this club's games count"),
        help_text=gettext_lazy(
            "It holds for games recorded from now on. Those that wait still need accepting."
        ),
        widget=forms.RadioSelect(
            choices=[
                ("", gettext_lazy("As the season's setting says")),
                (True, gettext_lazy("Its games count at once")),
                (False, gettext_lazy("Its games wait for the organiser")),
            ]
        ),
    )


@organiser_page
def waiting(request: SignedInRequest, season: Season) -> HttpResponse:
    clubs = acceptance.clubs_waiting(season)
    overridden = Club.objects.exclude(games_count_at_once=None).select_related("school")
    context = {
        "season": season,
        "page": Paginator(clubs, CLUBS_A_PAGE).get_page(request.GET.get("page")),
        "overridden": overridden.order_by("school__sort_key", "pk"),
        "sent_batches": sent_batches(season),
    }
    return render(request, "events/waiting.html", context)


@organiser_page
def of_club(request: SignedInRequest, season: Season, club: str) -> HttpResponse:
    host = get_object_or_404(Club.objects.select_related("school"), public_id=club)
    tables = acceptance.waiting_games(season).filter(event__club=host)
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request, host)
            if not tables.exists():
                return redirect("desk:recorded", season.slug)
        return redirect(request.path)

    games = overview.recorded_games(
        request.user, tables.prefetch_related("entered_by")[:GAMES_AT_A_TIME]
    )
    context: dict[str, Any] = {
        "season": season,
        "host": host,
        "games": games,
        "more": tables.count() > len(games),
        "refusal_form": GamesRefusalForm(),
        "override_form": OverrideForm(initial={"games_count_at_once": host.games_count_at_once}),
    }
    if seen := {game.table.public_id: game.table.version for game in games}:
        try:
            preview = previews.preview(acceptance.accepting_games(actor=request.user, seen=seen))
            context |= effect_context(request, preview)
        except Refusal as refusal:
            context["refusal"] = refusal.message
    return render(request, "events/accept.html", context)


def _act(request: SignedInRequest, club: Club) -> None:
    ticked = (re.fullmatch(r"([2-9b-z]{12}):([0-9]{1,9})", g) for g in request.POST.getlist("game"))
    seen = {found[1]: int(found[2]) for found in ticked if found}
    if "override" in request.POST and (form := OverrideForm(request.POST)).is_valid():
        acceptance.override_counting(actor=request.user, club=club, **form.cleaned_data)
        messages.success(request, _("The change has been applied."))
    elif "refuse" in request.POST:
        acceptance.refuse_games(actor=request.user, seen=seen, note=request.POST.get("note", ""))
        messages.success(request, _("The games have gone back to the club."))
    else:
        intent = acceptance.accepting_games(actor=request.user, seen=seen)
        previews.apply(intent, seen=request.POST.get("seen", ""))
        messages.success(request, _("The games are accepted, and count."))
