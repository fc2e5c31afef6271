"""Decks. The phone holds them, and sends the open one with each tap, as it does a game."""

import json
from typing import Any

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from vuk_league import engine
from vuk_league.engine import Card, Catalogue, Kind
from vuk_league.engine.cards import MAX_NAME_LENGTH, is_card_name
from vuk_league.engine.replay import SMALLEST_DECK
from vuk_league.hungarian.text import clean
from vuk_league.league import links
from vuk_league.league.gamelogs import decks, declarations
from vuk_league.league.gamelogs.catalogue import current_catalogue, search_cards
from vuk_league.league.gamelogs.decks import Deck
from vuk_league.league.models.gamelogs import MAX_DECK_NAME_LENGTH
from vuk_league.league.refusals import Refusal
from vuk_league.web.gamelogs import board, pocket
from vuk_league.web.gamelogs.describing import CardDescription
from vuk_league.web.gamelogs.handing_in import Sender
from vuk_league.web.gamelogs.limits import rate_limited
from vuk_league.web.refusals import refusal_as_message

Context = dict[str, Any]


@require_GET
def shelf(request: HttpRequest) -> HttpResponse:
    faces = board.faces(search_cards(current_catalogue(), ""))
    return render(request, "gamelogs/decks/shelf.html", {"cards": faces, "full": SMALLEST_DECK})


@require_POST
@never_cache
@rate_limited
def tap(request: HttpRequest) -> HttpResponse:
    """Answers with the deck as it now stands. A `code` is one that somebody has passed on."""
    data, catalogue = request.POST, current_catalogue()
    try:
        if "code" in data:
            deck = Deck.from_code(data.get("code", ""), catalogue)
        else:
            deck = Deck.from_json(data.get("deck", ""), catalogue)
    except Refusal as refusal:
        return render(request, "gamelogs/scorekeeper/question.html", {"refusal": refusal.message})
    try:
        deck, question = _answer(deck, data, catalogue)
    except Refusal as refusal:
        question = {"refusal": refusal.message}
    except engine.Refusal as refusal:
        question = {"refusal": refusal.finding().reason(board.language())}
    own = [card for card, _count in deck.entries if card != catalogue.find(card.name)]
    context = {
        "deck": deck,
        "entries": [(board.face(card), count, card in own) for card, count in deck.entries],
        "pocket": json.dumps({"name": deck.name, "cards": pocket.of_entries(deck.entries)}),
        "described": pocket.of_cards(own),
        "is_received": "code" in data,
        "full": SMALLEST_DECK,
        "longest": MAX_DECK_NAME_LENGTH,
    }
    return render(request, "gamelogs/decks/deck.html", context | question)


@require_POST
@rate_limited
def agreed(request: HttpRequest) -> HttpResponse:
    name = clean(request.POST.get("name", ""))
    card = declarations.agreed_on(name) if is_card_name(name) else None
    return JsonResponse({"cards": [pocket.of_card(card)] if card else []})


def clubmates_cards(sender: Sender) -> HttpResponse:
    cards = declarations.of_clubmates(sender.pupil.club)
    return JsonResponse({"cards": [pocket.of_card(card) for card in cards]})


def saved_decks(request: HttpRequest, sender: Sender) -> HttpResponse:
    """The decks on a child's own page. A POST saves or deletes one."""
    context: Context = {"sender": sender}
    if request.method == "POST":
        with refusal_as_message(request):
            try:
                messages.success(request, _save_or_delete(sender, request.POST))
            except decks.DeckNameTaken as taken:
                context |= {"taken": taken.message, "sent": request.POST.get("deck")}
        if "taken" not in context:
            return redirect(request.path)
    catalogue = current_catalogue()
    context["saved"] = [(it, decks.opened(it, catalogue)) for it in sender.pupil.decks.all()]
    return render(request, "gamelogs/decks/saved.html", context)


def _save_or_delete(sender: Sender, data: QueryDict) -> str:
    actor, pupil = sender.actor, sender.pupil
    if "delete" in data:
        decks.delete_deck(actor=actor, pupil=pupil, public_id=clean(data.get("delete", "")))
        return _("The deck has been deleted from your page.")
    deck = Deck.from_json(data.get("deck", ""), current_catalogue())
    decks.save_deck(actor=actor, pupil=pupil, deck=deck, over="over" in data)
    return _("“%s” is saved on your page.") % deck.name


def _answer(deck: Deck, data: QueryDict, catalogue: Catalogue) -> tuple[Deck, Context]:
    if "described" in data:
        return _describe(deck, data, catalogue)
    if card := deck.find(data.get("describe", "")):
        form = CardDescription.of(card, known=catalogue.find(card.name))
        return deck, {"description": form, "mends": card.name}
    if "card" in data:
        name = clean(data.get("card", ""))[:MAX_NAME_LENGTH]
        card = deck.find(name) or catalogue.find(name)
        if "known" in data:
            known = engine.read_card(name, data.get("known", ""))
            card = card.completed_by(known) if card else known
        if card:
            return deck.changed(card, 1), {}
        return deck, {"description": CardDescription.of(Card(name, kind=Kind.ANIMAL), known=None)}
    if card := deck.find(data.get("fewer", "")):
        return deck.changed(card, -1), {}
    return deck, _passing_on(deck) if "pass" in data else {}


def _describe(deck: Deck, data: QueryDict, catalogue: Catalogue) -> tuple[Deck, Context]:
    old = deck.find(data.get("mends", ""))
    form = CardDescription(data, known=old and catalogue.find(old.name))
    if not form.is_valid():
        return deck, {"description": form, "mends": old and old.name}
    card = form.cleaned_data["card"]
    if listed := catalogue.find(card.name):
        card = listed.completed_by(card)
    if old:
        return deck.mended(old, card), {"renamed": pocket.of_mend(old, card)}
    return deck.changed(card, 1), {}


def _passing_on(deck: Deck) -> Context:
    """The deck stands after the `#`, which a browser does not send and so no server logs."""
    address = f"{links.absolute(reverse('play:decks'))}#{deck.code}"
    try:
        qr = segno.make_qr(address, error="L").svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        qr = None
    return {"address": address, "qr": qr}
