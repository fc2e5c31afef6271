"""Sending a lost parcel again."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.league.models import Season
from vuk_league.league.parcels import losses
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.parcels.page import named_parcel
from vuk_league.web.refusals import refusal_as_message


@organiser_page
@require_POST
def send_again(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        parcel = named_parcel(request)
        if count := losses.send_again(actor=request.user, parcel=parcel):
            done = ngettext(
                "%s card is to be packed again. It goes to the present address.",
                "%s cards are to be packed again. They go to the present address.",
                count,
            )
            messages.success(request, done % count)
            return redirect("desk:packing", season.slug)
        messages.warning(request, _("None of its cards is still earned, so nothing goes again."))
    return redirect("desk:posted", season.slug)


@organiser_page
@require_POST
def recover(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        parcel = named_parcel(request)
        losses.recover_parcel(actor=request.user, parcel=parcel)
        messages.success(request, _("The parcel for %s counts as posted again.") % parcel)
    return redirect("desk:posted", season.slug)
