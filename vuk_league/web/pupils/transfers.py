"""A pupil changes school: one page for the old club, and one for the new."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league import access, links
from vuk_league.league.clubs import households
from vuk_league.league.models import Club, Pupil, Transfer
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
        if known := transfers.pupil_behind(token, request.user):
            message = _("This link is no longer open. The pupil is in this club.")
            messages.info(request, message)
            return redirect("club:pupil", known.club.public_id, known.public_id)
        return render(request, "clubs/dead_link.html", status=404)
    if households.enters_alone(request.user):
        return redirect("alone:go_on", token)
    own = access.clubs_of(request.user).filter(is_household=False)
    own = own.exclude(pk=transfer.pupil.club_id)
    if request.method == "POST":
        club = get_object_or_404(own, public_id=fold(request.POST.get("club", "")))
        with refusal_as_message(request):
            pupil = transfers.accept_pupil(actor=request.user, token=token, club=club)
            return _welcome(request, club, pupil)
    query = request.GET.get("q", "")[:120]
    context = {"pupil": transfer.pupil, "query": query, "clubs": _matching(own, query)}
    context["token"] = token
    return render(request, "pupils/receive_pupil.html", context)


def _welcome(request: SignedInRequest, club: Club, pupil: Pupil) -> HttpResponse:
    """The class can be corrected only in a season that has come along."""
    page = reverse("club:pupil", args=[club.public_id, pupil.public_id])
    if player := pupil.players.filter(club=club, season__closed_at=None).first():
        messages.success(request, _("The pupil is in this club now. Please check the class."))
        return redirect(f"{page}?season={player.season.slug}")
    messages.success(
        request,
        _("The pupil is in this club now. Give their class when you register them for a season."),
    )
    return redirect(page)


def _matching(clubs: QuerySet[Club], query: str) -> QuerySet[Club]:
    found = clubs.filter(matching(query, *school_columns("school")))
    return found.select_related("school").order_by("school__sort_key", "pk")[:CLUBS_OFFERED]
