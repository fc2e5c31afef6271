"""Giving a card by hand, and taking it back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from vuk_league.league.models import ADMITTED, Award, AwardRule, Gift, PrizeCard, Season
from vuk_league.league.models.prize_cards import MAX_REMARK_LENGTH
from vuk_league.league.parcels import choosing, gifts
from vuk_league.league.search import matching, school_columns
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.parcels.page import OnceField
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.search import SearchForm

GIFTS_A_PAGE = 50
MAX_FOUND = 20


class GiftForm(forms.Form):
    card = forms.ChoiceField(label=gettext_lazy("Card"))
    reason = forms.CharField(
        label=gettext_lazy("Why is it given?"),
        help_text=gettext_lazy("The child does not see it, but the pupil's data file has it."),
        max_length=MAX_REMARK_LENGTH,
    )
    once = OnceField()

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data)
        self.cards: dict[str, PrizeCard | AwardRule] = {
            **{card.public_id: card for card in PrizeCard.objects.all()},
            **{rule.key: rule for rule in season.award_rules.filter(prize_cards=None)},
        }
        self.fields["card"].choices = [("", "—"), *self.cards.items()]  # type: ignore[attr-defined]

    def clean_card(self) -> PrizeCard | AwardRule:
        return self.cards[self.cleaned_data["card"]]


@organiser_page
def gift_list(request: SignedInRequest, season: Season) -> HttpResponse:
    search = SearchForm(request.GET)
    school = school_columns("pupil__club__school")
    players = (
        season.players.filter(admission__in=ADMITTED, pupil__erased_at=None)
        .filter(matching(search.text, "pupil__folded", *school, numbers=("pupil__code",)))
        .select_related("pupil__club__school")
        .order_by("pupil__sort_key", "pk")
    )
    given = (
        Gift.objects.filter(award__season=season)
        .select_related("award__pupil__club__school", "award__prize_card", "award__season")
        .select_related("given_by", "taken_back_by")
        .prefetch_related("award__season__award_rules")
        .order_by("-pk")
    )
    context = {
        "season": season,
        "search": search,
        "found": Paginator(players, MAX_FOUND).page(1) if search.text else None,
        "page": Paginator(given, GIFTS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "parcels/gifts.html", context)


@organiser_page
def give(request: SignedInRequest, season: Season, player: str) -> HttpResponse:
    found = get_object_or_404(season.players.select_related("pupil__club"), public_id=player)
    form = GiftForm(request.POST or None, season=season)
    if form.is_valid():
        with refusal_on(form):
            if award := gifts.give_card(actor=request.user, player=found, **form.cleaned_data):
                messages.success(request, _("“%s” is now among the cards to pack.") % award.face)
            else:
                messages.warning(request, OnceField.SENT_BEFORE)
            return redirect("desk:gifts", season.slug)
    held = choosing.own_cards(found.pupil)
    context = {"season": season, "player": found, "form": form, "own_cards": held}
    return render(request, "parcels/give.html", context)


@organiser_page
@require_POST
def take_back(request: SignedInRequest, season: Season, award: str) -> HttpResponse:
    found = get_object_or_404(Award, public_id=award)
    with refusal_as_message(request):
        found = gifts.take_gift_back(actor=request.user, award=found)
        messages.success(request, _("“%s” has been taken back.") % found.face)
        if found.packed_at:
            return redirect("desk:posting", season.slug)
    return redirect("desk:gifts", season.slug)
