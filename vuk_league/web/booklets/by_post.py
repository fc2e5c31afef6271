"""A club's page for booklets by post, and the season's switch for them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from vuk_league.hungarian.text import clean
from vuk_league.league.booklets import by_post, imprints, issuing
from vuk_league.league.models import Club, Season
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.guards import SignedInRequest, club_page, organiser_page
from vuk_league.web.printing.forms import LayoutForm
from vuk_league.web.refusals import refusal_as_message, refusal_on


class PostalRequestForm(LayoutForm):
    folded = None  # type: ignore[assignment]  # the packer's choice
    serials = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: Any, *, serials: list[int]) -> None:
        super().__init__(data)
        field: Any = self.fields["serials"]
        field.choices = [(serial, serial) for serial in serials]
        field.error_messages["invalid_choice"] = by_post.not_on_offer()


@club_page
def ask(request: SignedInRequest, club: Club) -> HttpResponse:
    season = request.season
    if not season:
        return redirect(club_url(request, "print"))
    offered = by_post.on_offer(club, season).annotate(is_to_print=Q(imprints.TO_PRINT))
    booklets: list[Any] = list(issuing.in_handing_order(offered))
    is_sent = request.method == "POST"
    form = PostalRequestForm(
        request.POST if is_sent else None, serials=[booklet.serial for booklet in booklets]
    )
    if form.is_valid():
        with refusal_on(form):
            by_post.ask_for_booklets(
                actor=request.user, club=club, season=season, **form.cleaned_data
            )
            messages.success(request, _("Your request is with the organiser."))
            return redirect(club_url(request, "by_post"))
    sent = request.POST.getlist("serials")
    context = {
        "club": club,
        "season": season,
        "form": form,
        "booklets": [(b, str(b.serial) in sent if is_sent else b.is_to_print) for b in booklets],
        "address_url": club_url(request, "details") + ("#address" if club.is_household else ""),
        "parcels": by_post.parcels_of(club, season),
    }
    return render(request, "booklets/by_post.html", context)


@club_page
@require_POST
def take_back(request: SignedInRequest, club: Club) -> HttpResponse:
    with refusal_as_message(request):
        parcel_id = clean(request.POST.get("parcel", ""))
        by_post.take_back_request(actor=request.user, club=club, parcel_id=parcel_id)
        messages.success(request, _("The request has been taken back."))
    return redirect(club_url(request, "by_post"))


@organiser_page
@require_POST
def offer(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        is_offered = request.POST.get("offer") == "yes"
        by_post.offer_by_post(actor=request.user, season=season, is_offered=is_offered)
        if is_offered:
            messages.success(request, _("Clubs can now ask for booklets on their print page."))
        else:
            done = _("Clubs can no longer ask for booklets. Their earlier requests stay.")
            messages.success(request, done)
    return redirect("desk:season", season.slug)
