"""A season's spreadsheets, for the organiser."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from vuk_league.league import exports
from vuk_league.league.models import Season
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message

_EXPORTS = {
    exports.ExportSubject.ENTRANTS: (
        _("Entrants"),
        _("Approved players. It can be imported again."),
    ),
    exports.ExportSubject.RESULTS: (_("Results"), _("Every row. It can be imported again.")),
    exports.ExportSubject.TEAMS: (_("Table of teams"), ""),
    exports.ExportSubject.INDIVIDUALS: (_("Table of individuals"), ""),
    exports.ExportSubject.AWARDS: (
        _("Cards earned"),
        _("With their state and the club's address."),
    ),
    exports.ExportSubject.CONTACTS: (
        _("Contacts"),
        _("Every club's teachers and addresses, and who has opted out of letters."),
    ),
}

_CONTENT_TYPES = {
    exports.Format.CSV: "text/csv; charset=utf-8",
    exports.Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@organiser_page
def export_list(request: SignedInRequest, season: Season) -> HttpResponse:
    context = {"season": season, "exports": _EXPORTS.items(), "formats": list(exports.Format)}
    return render(request, "exports/list.html", context)


@organiser_page
def export(
    request: SignedInRequest, season: Season, subject: str, file_format: str
) -> HttpResponse:
    try:
        wanted, kind = exports.ExportSubject(subject), exports.Format(file_format)
    except ValueError:
        raise Http404 from None
    with refusal_as_message(request):
        file = exports.export(actor=request.user, season=season, subject=wanted, file_format=kind)
        disposition = content_disposition_header(as_attachment=True, filename=file.name)
        headers = {"Content-Disposition": disposition}
        return HttpResponse(file.content, _CONTENT_TYPES[kind], headers=headers)
    return redirect("desk:exports", season.slug)
