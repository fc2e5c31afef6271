"""The cards that an organiser's tournament gives, and who wins them."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.hungarian.text import fold
from vuk_league.league.events import prize_awards, prizes
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.tournaments import MAX_PARTICIPANTS
from vuk_league.league.models import Event
from vuk_league.league.models.prize_cards import MAX_CARD_NAME_LENGTH, pictured
from vuk_league.league.refusals import Refusal
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.refusals import refusal_as_message, refusal_on


class PrizeForm(forms.Form):
    card = forms.CharField(
        label=gettext_lazy("Card's name"),
        help_text=gettext_lazy("As the packing slip should have it."),
        max_length=MAX_CARD_NAME_LENGTH,
    )
    first_place = forms.IntegerField(
        label=gettext_lazy("From place"), min_value=1, max_value=MAX_PARTICIPANTS, initial=1
    )
    last_place = forms.IntegerField(
        label=gettext_lazy("To place"),
        help_text=gettext_lazy("Empty for that one place."),
        min_value=1,
        max_value=MAX_PARTICIPANTS,
        required=False,
    )
    for_teams = forms.BooleanField(
        label=gettext_lazy("By the teams' standings, for each member who played"), required=False
    )


@tournament_page
def prize_page(request: SignedInRequest, event: Event) -> HttpResponse:
    if event.club:
        raise Http404
    if "do" in request.POST:
        with refusal_as_message(request):
            _act(request, event, request.POST["do"])
        return redirect(request.path)
    form = PrizeForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            prizes.add_prize(actor=request.user, event=event, **form.cleaned_data)
            return redirect(request.path)
    progress, listed = Progress(event), event.prizes.prefetch_related(pictured("prize_cards"))
    context = {
        "form": form,
        "prizes": [(each, prize_awards.winners(progress, each)) for each in listed],
        "are_given": prizes.are_given(event),
    }
    return show(request, "prizes", progress, context)


def _act(request: SignedInRequest, event: Event, action: str) -> None:
    prize = event.prizes.filter(public_id=fold(request.POST.get("prize", ""))).first()
    if action == "give":
        prizes.give_prizes(actor=request.user, event=event)
    elif action == "take_back":
        prizes.take_prizes_back(actor=request.user, event=event)
        messages.success(request, _("The prizes are no longer owed."))
    elif prize is None:
        raise Refusal(_("This prize has been removed."))
    elif action == "remove":
        prizes.remove_prize(actor=request.user, prize=prize)
        messages.success(request, _("This prize has been removed."))
    else:
        prizes.rename_prize(actor=request.user, prize=prize, card=request.POST.get("card", ""))
