"""The prize cards on the shelf, and each one's ledger."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.models import Award, PrizeCard, Season, StockEntry
from vuk_league.league.models.prize_cards import MAX_REMARK_LENGTH
from vuk_league.league.parcels import contents, stock
from vuk_league.web.guards import SignedInRequest, packer_page
from vuk_league.web.parcels.page import OnceField, render_tab
from vuk_league.web.parcels.prize_cards import card_of
from vuk_league.web.refusals import refusal_on

ENTRIES_A_PAGE = 50


class StockForm(forms.Form):
    cause = forms.ChoiceField(
        label=gettext_lazy("What happened?"),
        choices=[
            (StockEntry.Cause.COUNTED, gettext_lazy("I have counted this many on the shelf")),
            (StockEntry.Cause.DELIVERED, gettext_lazy("This many more have arrived")),
        ],
        widget=forms.RadioSelect,
    )
    pieces = forms.IntegerField(
        label=gettext_lazy("Pieces"), min_value=0, max_value=stock.MAX_PIECES
    )
    remark = forms.CharField(
        label=gettext_lazy("Remark"), max_length=MAX_REMARK_LENGTH, required=False
    )
    once = OnceField()


@packer_page
def overview(request: SignedInRequest, season: Season) -> HttpResponse:
    lines = stock.stock_of(PrizeCard.objects.pictured())
    plain = contents.pick_list(Award.objects.to_pack().filter(prize_card=None))
    context = {"lines": sorted(lines, key=lambda line: not line.short), "pick_list": plain}
    return render_tab(request, "stock", context)


@packer_page
def ledger(request: SignedInRequest, season: Season, card: str) -> HttpResponse:
    found = card_of(card)
    form = StockForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            if stock.enter_stock(actor=request.user, card=found, **form.cleaned_data):
                messages.success(request, _("The stock of “%s” has been entered.") % found)
            else:
                messages.warning(request, OnceField.SENT_BEFORE)
            return redirect(request.path)
    entries = stock.with_balances(found.ledger.select_related("made_by"))
    context = {
        "season": season,
        "card": found,
        "line": stock.stock_of([found])[0],
        "catalogue": current_catalogue(),
        "rules": found.rules.select_related("season").order_by("-season__starts_on", "key"),
        "prizes": found.prizes.select_related("event"),
        "form": form,
        "page": Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "parcels/prize_card.html", context)
