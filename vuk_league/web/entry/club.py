"""A club's own booklets, and its batch."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.booklets import whereabouts
from vuk_league.league.booklets.check_in import find_booklet
from vuk_league.league.entry import proposals
from vuk_league.league.models import Club
from vuk_league.league.refusals import Refusal
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message

PAGE_SIZE = 100


@club_page
def booklet_list(request: SignedInRequest, club: Club) -> HttpResponse:
    season = request.season
    if not season:
        return render(request, "entry/club.html", {"club": club})

    booklets = whereabouts.of_club(club, season)
    error = ""
    if "scan" in request.POST:
        try:
            serial = find_booklet(request.POST["scan"], viewer=club).serial
            return redirect("club:booklet", club.public_id, serial)
        except Refusal as refusal:
            error = refusal.message
    elif request.method == "POST":
        with refusal_as_message(request):
            proposals.send_batch(actor=request.user, club=club, season=season)
            messages.success(request, _("The batch is with the organiser now."))
        return redirect(request.get_full_path())

    batch = access.batches_of(club).filter(season=season).order_by("pk").last()
    provisional = proposals.provisional_by_season(club)
    context = {
        "club": club,
        "season": season,
        "batch": batch,
        "typed": provisional.get(season, 0),
        "provisional": provisional.items(),
        "error": error,
        "page": Paginator(booklets, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "entry/club.html", context)
