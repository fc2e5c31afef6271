"""Children record their own game: first the figures, then every player's card."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from vuk_league.league import rate_limits
from vuk_league.league.access import Child
from vuk_league.league.events import claims, days, recording
from vuk_league.league.refusals import Refusal
from vuk_league.results.games import Seat
from vuk_league.scanning import isolation
from vuk_league.web.events.forms import TOTAL_LAND, FiguresForm
from vuk_league.web.events.showing import MAX_MINUTES, Showing
from vuk_league.web.gamelogs import limits
from vuk_league.web.refusals import refusal_as_message, refusal_on

MAX_PHOTOS_A_MINUTE = 120
"""From one network address: four for each of thirty children."""
MAX_PHOTO_MEGABYTES = 20
_CARD = re.compile(r"/j/([0-9a-z]{20})$", re.IGNORECASE)


@never_cache
@limits.rate_limited
def record(request: HttpRequest) -> HttpResponse:
    showing = Showing.on(request)
    if showing is None or "land_0" in request.POST:
        return ask_for_figures(request)
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request, showing)
        return redirect("play:record")
    shown = [card.child.pupil for card in showing.cards]
    context = {
        "showing": showing,
        "max_minutes": MAX_MINUTES,
        "seats": [
            (land, conceded, shown[n] if n < len(shown) else None, n == len(shown))
            for n, (land, conceded) in enumerate(showing.figures)
        ],
    }
    return render(request, "events/cards.html", context)


def ask_for_figures(request: HttpRequest, opener: Child | None = None) -> HttpResponse:
    """An `opener` has come from their own page, so their card is shown, for the first seat."""
    form = FiguresForm(request.POST if "land_0" in request.POST else None, is_own=bool(opener))
    if form.is_valid():
        with refusal_on(form):
            figures = form.cleaned_data["figures"]
            recording.check_game([Seat(n, *seat) for n, seat in enumerate(figures)])
            days.season_for(timezone.localdate())
            showing = Showing(figures, opener=opener.token if opener else "")
            if opener:
                showing.show(opener)
            showing.keep(request)
            return redirect("play:record")
    elif request.method == "POST" and not form.is_bound:
        return redirect(request.path)
    context: dict[str, Any] = {"form": form, "total_land": TOTAL_LAND}
    return render(request, "events/figures.html", context)


def _act(request: HttpRequest, showing: Showing) -> None:
    if request.POST.get("began") != str(showing.began):
        raise Refusal(_("That page was about an earlier game. This is the latest one."))
    if "end" in request.POST:
        Showing.end(request)
        return
    if showing.is_sent or showing.is_stale:
        return
    if "send" not in request.POST:
        showing.show(_photographed(request))
    elif showing.is_complete:
        claims.claim_game(cards=showing.cards)
        showing.is_sent = True
    showing.keep(request)


def _photographed(request: HttpRequest) -> Child:
    """The photo is read and forgotten."""
    photo = request.FILES.get("photo")
    if photo and (photo.size or 0) > MAX_PHOTO_MEGABYTES * 2**20:
        raise Refusal(_("A photo can have up to %s MB.") % MAX_PHOTO_MEGABYTES)
    if rate_limits.spend(request, "cards", limit=MAX_PHOTOS_A_MINUTE):
        raise Refusal(_("Too many photos are coming from here. Try again in a minute."))
    texts = isolation.qr_codes_in(photo.read()) if photo else []
    tokens = {found[1].lower() for text in texts if (found := _CARD.search(text))}
    if len(tokens) > 1:
        raise Refusal(_("The photo has several cards. Show them one at a time."))
    if not tokens:
        raise Refusal(_("No player card was found. Photograph its QR code from close by."))
    return Child(tokens.pop())
