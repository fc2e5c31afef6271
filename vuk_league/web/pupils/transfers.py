"""A pupil changes school: one page for the old club, and one for the new."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league import access, links
from vuk_league.league.models import Club, Transfer
from vuk_league.league.pupils import transfers
from vuk_league.league.search import matching, school_columns
from vuk_league.web.clubs.lookups import pupil_of
from vuk_league.web.guards import SignedInRequest, club_page, signed_in_page
from vuk_league.web.refusals import refusal_as_message

CLUBS_OFFERED = 20


@club_page
def offer(request: SignedInRequest, club: Club, pupil: str) -> HttpResponse:
    child = pupil_of(club, pupil)
    if request.method == "POST":
        with refusal_as_message(request):
            if "revoke" in request.POST:
                transfers.revoke_offer(actor=request.user, pupil=child)
                messages.success(request, _("The link no longer works."))
            else:
                transfers.offer_pupil(actor=request.user, pupil=child)
        return redirect(request.get_full_path())
    waiting = Transfer.objects.open().filter(pupil=child).first()
    link = waiting and links.absolute(reverse("club:receive_pupil", args=[waiting.token]))
    context = {"club": club, "pupil": child, "transfer": waiting, "link": link}
    return render(request, "pupils/transfer.html", context)


@signed_in_page
def receive(request: SignedInRequest, token: str) -> HttpResponse:
    transfer = transfers.find_offer(token)
    if transfer is None:
        return render(request, "clubs/dead_link.html", status=404)
    own = access.clubs_of(request.user).exclude(pk=transfer.pupil.club_id)
    if request.method == "POST":
        club = get_object_or_404(own, public_id=fold(request.POST.get("club", "")))
        with refusal_as_message(request):
            pupil = transfers.accept_pupil(actor=request.user, token=token, club=club)
            messages.success(request, _("The pupil is in this club now. Please check the class."))
            return redirect("club:pupil", club.public_id, pupil.public_id)
    query = request.GET.get("q", "")[:120]
    context = {"pupil": transfer.pupil, "query": query, "clubs": _matching(own, query)}
    return render(request, "pupils/receive_pupil.html", context)


def _matching(clubs: QuerySet[Club], query: str) -> QuerySet[Club]:
    found = clubs.filter(matching(query, *school_columns("school")))
    return found.select_related("school").order_by("school__sort_key", "pk")[:CLUBS_OFFERED]
