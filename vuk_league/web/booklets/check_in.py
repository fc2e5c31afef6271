"""Checking booklets in, and the lists of where they are."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from vuk_league.league import access
from vuk_league.league.booklets import check_in, whereabouts
from vuk_league.league.booklets.check_in import find_booklet
from vuk_league.league.models import Booklet, League, Season, User
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.counts import sent_batches
from vuk_league.web.guards import SignedInRequest, typist_page
from vuk_league.web.refusals import refusal_as_message

PAGE_SIZE = 50


@typist_page
def booklet_list(request: SignedInRequest, season: Season) -> HttpResponse:
    scan = None
    if request.method == "POST":
        scan = _check_in(request.user, request.POST.get("scan", ""))
        if "type" in request.POST and isinstance(booklet := scan.get("booklet"), Booklet):
            return redirect("desk:booklet", booklet.serial)
        if request.headers.get("X-Requested-With"):
            return render(request, "booklets/scanned.html", {"scan": scan, "season": season})

    query, state = request.GET.get("q", ""), Booklet.State.RECEIVED
    with suppress(ValueError):
        state = Booklet.State(request.GET.get("state", ""))
    counts = whereabouts.count_by_state(season)
    labels = {
        Booklet.State.ISSUED: _("issued"),
        Booklet.State.RECEIVED: _("received, to type"),
        Booklet.State.ENTERED: _("entered"),
        Booklet.State.LOST: _("lost"),
    }
    found = (
        whereabouts.search(season, query) if query.strip() else whereabouts.in_state(season, state)
    )
    context = {
        "season": season,
        "scan": scan,
        "whereabouts": [(value, label, counts.get(value, 0)) for value, label in labels.items()],
        "state": None if query.strip() else state,
        "query": query,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "sent_batches": sent_batches(season),
    }
    return render(request, "booklets/list.html", context)


def _check_in(user: User, text: str) -> dict[str, object]:
    try:
        booklet = find_booklet(text, viewer=user)
    except Refusal as refusal:
        return {"refusal": refusal.message, "text": text}
    was_lost = booklet.state == Booklet.State.LOST
    is_new = check_in.receive_booklet(actor=user, booklet=booklet)
    return {"booklet": booklet, "is_new": is_new, "was_lost": was_lost}


@typist_page
@require_POST
def move(request: SignedInRequest, serial: int) -> HttpResponse:
    booklet = get_object_or_404(Booklet, serial=serial)
    with refusal_as_message(request):
        if (to := request.POST.get("to")) == Booklet.State.RECEIVED:
            check_in.receive_booklet(actor=request.user, booklet=booklet)
        else:
            check_in.mark_away(actor=request.user, booklet=booklet, lost=to == Booklet.State.LOST)
        message = _("Booklet %(serial)s is now marked as %(state)s.")
        messages.success(
            request, message % {"serial": serial, "state": booklet.get_state_display()}
        )
    url = reverse("desk:booklets", args=[booklet.player.season.slug])
    return redirect(f"{url}?{request.GET.urlencode()}")


@never_cache
def scanned_by_phone(request: HttpRequest, token: str) -> HttpResponse:
    """The address in a booklet's QR code. Anybody who finds the booklet may open it."""
    user = request.user
    if not isinstance(user, User) or not access.may_type(user):
        return render(request, "booklets/found.html", {"league": League.get()})
    booklet = get_object_or_404(Booklet, token=token)
    if request.method == "POST":
        check_in.receive_booklet(actor=user, booklet=booklet)
        return redirect(request.path)
    return render(request, "booklets/phone.html", {"booklet": booklet, "player": booklet.player})
