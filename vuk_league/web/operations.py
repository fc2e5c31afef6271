"""The health address and the organiser's backup."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from vuk_league.league import health
from vuk_league.league.backup.writing import back_up
from vuk_league.web.guards import SignedInRequest, organiser_page


@never_cache
def health_report(request: HttpRequest) -> JsonResponse:
    report = health.report()
    return JsonResponse(report, status=200 if all(report.values()) else 503)


@organiser_page
def backup(request: SignedInRequest) -> HttpResponseBase:
    if request.method != "POST":
        kept = settings.BACKUPS_KEPT if settings.BACKUP_DIR else 0
        return render(request, "operations/backup.html", {"kept": kept})
    name = f"vuk-league-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return StreamingHttpResponse(
        back_up(actor=request.user),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


urlpatterns = [
    path("health/", health_report, name="health"),
    path("desk/settings/backup/", backup, name="desk_backup"),
]
