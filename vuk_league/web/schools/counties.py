"""Asking the organiser for the counties that no settlement tells."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.hungarian.text import clean
from vuk_league.league.schools import counties
from vuk_league.web.guards import SignedInRequest, organiser_page

SCHOOLS_A_PAGE = 50


@organiser_page
def missing(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        chosen = {clean(key): it for key, it in request.POST.dict().items() if it in COUNTIES}
        if count := counties.give_counties(actor=request.user, counties=chosen):
            message = ngettext(
                "%s school has got its county.", "%s schools have got theirs.", count
            )
            messages.success(request, message % count)
        else:
            messages.info(request, _("No county was chosen for a school that lacks one."))
        return redirect(request.path)
    page = Paginator(counties.without_county(), SCHOOLS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "schools/counties.html", {"page": page, "counties": COUNTIES.items()})
