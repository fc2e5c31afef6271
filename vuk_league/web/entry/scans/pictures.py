"""Strips and unread pages. They go through the site, so a bucket needs no public address."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from vuk_league.league import access
from vuk_league.league.entry.scans import files
from vuk_league.web.guards import SignedInRequest, signed_in_page


@signed_in_page
@require_GET
def strip(request: SignedInRequest, scan: str) -> HttpResponse:
    rows = access.scanned_rows_of(access.for_typing(request.user))
    found = get_object_or_404(rows, public_id=scan)
    return _picture(request, found.picture)


@signed_in_page
@require_GET
def unread_page(request: SignedInRequest, unread: str) -> HttpResponse:
    found = get_object_or_404(access.scanned_pages_of(request.user), public_id=unread)
    return _picture(request, found.picture)


def _picture(request: SignedInRequest, name: str) -> HttpResponse:
    if jpeg := files.picture(name):
        return HttpResponse(jpeg, content_type="image/jpeg")
    return render(request, "entry/scans/no_picture.txt", content_type="image/svg+xml")
