"""The desk's page of the cards that children have described."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.hungarian.text import clean
from vuk_league.league.gamelogs import declarations
from vuk_league.league.gamelogs.impact import impact_of
from vuk_league.web.gamelogs import board
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message

OFFERS_A_PAGE = 50


@organiser_page
def declared(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            if preview := _act(request):
                return preview
        return redirect(request.get_full_path())
    page = Paginator(declarations.offers(), OFFERS_A_PAGE).get_page(request.GET.get("page"))
    offers = [
        {
            "offer": offer,
            "listed": offer.listed and board.face(offer.listed),
            "disputed": offer.disputed(board.language()),
            "versions": [(version, board.face(version.card)) for version in offer.versions],
        }
        for offer in page
    ]
    context = {"page": page, "offers": offers, "rejected": declarations.rejected_names()}
    return render(request, "gamelogs/catalogue/declared.html", context)


def _act(request: SignedInRequest) -> HttpResponse | None:
    """Cards are taken in after a preview, which is returned."""
    data, actor = request.POST, request.user
    if name := clean(data.get("reject", "")):
        declarations.reject(actor=actor, name=name)
        messages.success(request, _("“%s” is rejected, and is offered to no child.") % name)
        return None
    if name := clean(data.get("restore", "")):
        declarations.restore(actor=actor, name=name)
        messages.success(request, _("“%s” is on the list again.") % name)
        return None
    lines = [it for field, values in data.lists() if field.startswith("take") for it in values]
    lines = list(filter(None, lines))
    if "confirm" not in data:
        cards = declarations.chosen(actor=actor, lines=lines)
        faces = [board.face(card) for card in cards]
        context = {"lines": lines, "faces": faces, "impact": impact_of(saved=cards)}
        return render(request, "gamelogs/catalogue/take_in.html", context)
    count = len(declarations.take_in(actor=actor, lines=lines))
    told = ngettext("%s card has been saved.", "%s cards have been saved.", count)
    messages.success(request, told % count)
    return None
