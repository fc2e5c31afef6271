"""The tray's front page, where files are sent in, and the page of one upload."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import TooManyFilesSent
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from vuk_league.league.entry import proposals
from vuk_league.league.entry.scans import checking, coverage, expiry, strips, uploading
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Batch, Season
from vuk_league.league.review.counts import sent_batches
from vuk_league.scanning.readings import MAX_PICTURE_PIXELS
from vuk_league.web.entry.scans.pages import render_tray, tray_page, tray_url
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.refusals import refusal_as_message
from vuk_league.web.uploads import go_on_to

UPLOADS_A_PAGE = 20
MAX_SHOWN = 60
"""Of unread pages, and of booklets left open. The next ones move up as these are dealt with."""
_FORM_BYTES = 500_000
"""What a form adds to its files."""


@tray_page
def home(request: SignedInRequest, tray: Tray) -> HttpResponse:
    uploads = Paginator(coverage.uploads_with_counts(tray), UPLOADS_A_PAGE)
    left_open, unread = coverage.left_open(tray), coverage.unread_pages(tray)
    corrections = strips.corrections(tray)
    context = _work(tray) | {
        "page": uploads.get_page(request.GET.get("page")),
        "unread": unread[:MAX_SHOWN],
        "unread_count": unread.count(),
        "left_open": coverage.with_missing_pages(tray, left_open[:MAX_SHOWN], final=True),
        "left_open_count": left_open.count(),
        "corrections": corrections,
        "corrected_percent": 100 * corrections["corrected"] / max(corrections["decided"], 1),
        "too_much": uploading.too_much(),
        "limits": {
            "files": uploading.MAX_FILES,
            "pages": uploading.MAX_PAGES,
            "bytes": uploading.MAX_BYTES,
            "megabytes": uploading.MAX_BYTES // 10**6,
            "megapixels": MAX_PICTURE_PIXELS // 10**6,
            "days": expiry.GRACE.days,
        },
    }
    if tray.club:
        unsent = proposals.to_send(tray.club, request.season) if request.season else None
        context["unsent"] = unsent and unsent.exclude(batch__state=Batch.State.SENT).count()
    elif season := Season.objects.current():
        context |= {"season": season, "sent_batches": sent_batches(season)}
    return render_tray(request, tray, "home", context)


@csrf_exempt  # until the size is known: looking for the token reads the whole body
@tray_page
@require_POST
def send(request: SignedInRequest, tray: Tray) -> HttpResponseBase:
    if _is_too_much(request):
        messages.error(request, uploading.too_much())
        return go_on_to(request, tray_url(tray, "scans"))
    return _send(request, tray)


def _is_too_much(request: SignedInRequest) -> bool:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > uploading.MAX_BYTES + _FORM_BYTES:
        return True
    try:
        request.FILES.getlist("files")
    except TooManyFilesSent:
        return True
    return False


@csrf_protect
def _send(request: SignedInRequest, tray: Tray) -> HttpResponse:
    with refusal_as_message(request):
        sent, is_final = request.FILES.getlist("files"), "is_final" in request.POST
        upload = uploading.upload_scans(tray=tray, sent=sent, is_final=is_final)
        return go_on_to(request, tray_url(tray, "upload", upload.public_id))
    return go_on_to(request, tray_url(tray, "scans"))


@tray_page
def upload_page(request: SignedInRequest, tray: Tray, upload: str) -> HttpResponse:
    found = get_object_or_404(coverage.uploads_with_counts(tray), public_id=upload)
    if request.method == "POST":
        count = uploading.discard_upload(tray=tray, upload=found)
        message = ngettext(
            "The upload is discarded, with %s row that had not been accepted.",
            "The upload is discarded, with %s rows that had not been accepted.",
            count,
        )
        messages.success(request, message % count)
        return redirect(tray_url(tray, "scans"))
    context: dict[str, Any] = {"upload": found}
    if found.ended_at:
        page = Paginator(coverage.booklets_in(tray, found), 200).get_page(request.GET.get("page"))
        unread = coverage.unread_pages(tray).filter(upload=found)
        context |= _work(tray) | {
            "page": page,
            "booklets": coverage.with_missing_pages(tray, list(page), final=found.is_final),
            "unread": unread[:MAX_SHOWN],
            "unread_count": unread.count(),
        }
    else:
        context["job"] = uploading.reading_jobs().filter(params__upload=upload).first()
    return render_tray(request, tray, "upload", context)


@tray_page
@require_POST
def finish(request: SignedInRequest, tray: Tray) -> HttpResponse:
    ticked = request.POST.getlist("serial")[:MAX_SHOWN]
    serials = [int(text) for text in ticked if text.isdecimal() and len(text) < 10]
    with refusal_as_message(request):
        count = checking.finish_booklets(tray=tray, serials=serials)
        message = ngettext("%s booklet is finished.", "%s booklets are finished.", count)
        if serials:
            messages.success(request, message % count)
        else:
            messages.error(request, _("Tick the booklets first."))
    return redirect(tray_url(tray, "scans"))


@tray_page
@require_POST
def put_aside(request: SignedInRequest, tray: Tray) -> HttpResponse:
    checking.put_pages_aside(tray=tray, public_ids=request.POST.getlist("unread")[:MAX_SHOWN])
    return redirect(tray_url(tray, "scans"))


def _work(tray: Tray) -> dict[str, Any]:
    return {"queued": checking.queue(tray).count(), "sure": checking.sure_rows(tray).count()}
