"""Describing a prize card, and offering cards for a rule or a tournament's prize."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from vuk_league.league.gamelogs.catalogue import current_catalogue, search_cards
from vuk_league.league.lock import write_lock
from vuk_league.league.models import AwardRule, Prize, PrizeCard, Season
from vuk_league.league.models.prize_cards import MAX_CARD_NAME_LENGTH
from vuk_league.league.parcels import prize_cards
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.pictures import PictureField
from vuk_league.web.refusals import refusal_as_message, refusal_on


class PrizeCardForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Prize card's name"), max_length=MAX_CARD_NAME_LENGTH, required=False
    )
    from_catalogue = forms.CharField(
        label=gettext_lazy("From the catalogue"),
        help_text=gettext_lazy(
            "Optional. Children then read what the card does, and you can leave its name empty."
        ),
        required=False,
        widget=forms.TextInput(attrs={"list": "catalogue", "autocomplete": "off"}),
    )
    picture = PictureField(label=gettext_lazy("The card's picture"), required=False)
    without_picture = forms.BooleanField(label=gettext_lazy("Remove the picture"), required=False)

    def __init__(self, request: SignedInRequest, card: PrizeCard | None = None) -> None:
        catalogue = current_catalogue()
        self.catalogue_names = [each.name for each in search_cards(catalogue, "")]
        listed = card and catalogue.find(card.catalogue_key)
        is_sent = request.method == "POST"
        super().__init__(
            request.POST if is_sent else None,
            request.FILES if is_sent else None,
            initial={"name": card and card.name, "from_catalogue": listed and listed.name},
        )
        if not (card and card.picture_id):
            del self.fields["without_picture"]


@organiser_page
def edit(request: SignedInRequest, season: Season, card: str | None = None) -> HttpResponse:
    found = card_of(card) if card else None
    form = PrizeCardForm(request, found)
    if form.is_valid():
        with refusal_on(form):
            saved = prize_cards.save_prize_card(actor=request.user, card=found, **form.cleaned_data)
            messages.success(request, _("“%s” has been saved.") % saved)
            return redirect("desk:prize_card", season.slug, saved.public_id)
    context = {"season": season, "card": found, "form": form}
    return render(request, "parcels/edit_prize_card.html", context)


@organiser_page
@require_POST
def remove(request: SignedInRequest, season: Season, card: str) -> HttpResponse:
    found = card_of(card)
    with refusal_as_message(request):
        prize_cards.remove_prize_card(actor=request.user, card=found)
        messages.success(request, _("“%s” has been removed.") % found)
        return redirect("desk:stock", season.slug)
    return redirect("desk:prize_card", season.slug, card)


def card_of(public_id: str) -> PrizeCard:
    return get_object_or_404(PrizeCard.objects.pictured(), public_id=public_id)


@organiser_page
def of_rule(request: SignedInRequest, season: Season, rule: str) -> HttpResponse:
    found = get_object_or_404(season.award_rules, key=rule)
    back = reverse("desk:season", args=[season.slug])
    return _offer(request, found, {"rule": found, "back": back})


@organiser_page
def of_prize(request: SignedInRequest, event: str, prize: str) -> HttpResponse:
    found = get_object_or_404(Prize, event__public_id=event, public_id=prize)
    request.season = found.event.season
    return _offer(
        request, found, {"prize": found, "back": reverse("tournament:prizes", args=[event])}
    )


def _offer(
    request: SignedInRequest, by: AwardRule | Prize, context: dict[str, Any]
) -> HttpResponse:
    """A card that is described on this page is added, and offered with the ticked ones."""
    form, cards = PrizeCardForm(request), list(PrizeCard.objects.pictured())
    sent = request.POST.getlist("cards")
    ticked = [c for c in cards if c.public_id in sent] if form.is_bound else by.prize_cards.all()
    if form.is_valid():
        is_adding = form.has_changed()
        with refusal_on(form):
            with write_lock():
                new = (
                    [prize_cards.save_prize_card(actor=request.user, **form.cleaned_data)]
                    if is_adding
                    else []
                )
                count = prize_cards.offer_cards(actor=request.user, by=by, cards=[*ticked, *new])
            _report(request, by, count)
            if len(ticked) < len(set(sent)):
                messages.warning(request, _("A card that you ticked has been removed meanwhile."))
            return redirect(request.path if is_adding else context["back"])
    shown = {"season": request.season, "by": by, "form": form, "cards": cards, "ticked": ticked}
    return render(request, "parcels/offer.html", context | shown)


def _report(request: SignedInRequest, by: AwardRule | Prize, count: int) -> None:
    done = _("The prize cards of “%s” have been saved.") % by
    if count:
        changed = ngettext(
            "%s award that is not packed yet has changed with them.",
            "%s awards that are not packed yet have changed with them.",
            count,
        )
        done = f"{done} {changed % count}"
    messages.success(request, done)
