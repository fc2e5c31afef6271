"""A season's report, for the organiser to read and to pass on."""

from io import BytesIO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _

from vuk_league.league.models import League, Season
from vuk_league.league.report import season_report
from vuk_league.printing import documents
from vuk_league.printing.report import ReportParts, render_report
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message


@organiser_page
def page(request: SignedInRequest, season: Season) -> HttpResponse:
    report = season_report(actor=request.user, season=season)
    context = {"season": season, "report": report, "parts": ReportParts(report)}
    return render(request, "report/page.html", context | {"league": League.get()})


@organiser_page
def as_pdf(request: SignedInRequest, season: Season) -> HttpResponseBase:
    with refusal_as_message(request), documents.paper_in(request.LANGUAGE_CODE):
        pdf = render_report(season_report(actor=request.user, season=season))
        name = slugify(f"{season.slug} {_('Season report')}")
        return FileResponse(BytesIO(pdf), filename=f"{name}.pdf")
    return redirect("desk:report", season.slug)
