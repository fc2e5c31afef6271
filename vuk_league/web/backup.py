"""The organiser's backup."""

from django.conf import settings
from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from vuk_league.league.backup.writing import back_up
from vuk_league.league.upkeep import health
from vuk_league.web.guards import SignedInRequest, organiser_page


@organiser_page
def backup(request: SignedInRequest) -> HttpResponseBase:
    if request.method != "POST":
        context = {"kept": settings.BACKUPS_KEPT, "vitals": health.vitals()}
        return render(request, "backup/download.html", context)
    name = f"vuk-league-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return StreamingHttpResponse(
        back_up(actor=request.user),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
