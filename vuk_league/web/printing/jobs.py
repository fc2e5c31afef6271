"""Waiting for a PDF, and downloading it."""

from io import BytesIO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from vuk_league.league.jobs import KEPT_FOR
from vuk_league.league.models import Job
from vuk_league.printing import orders
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.refusals import refusal_as_message


@signed_in_page
def progress(request: SignedInRequest, job: str) -> HttpResponse:
    found = _find(request, job)
    order = orders.Order.of(found)
    request.season = order.season
    if club := order.club:
        request.club = club
    else:
        request.at_desk = True
    request.menu_path = print_page = _print_page(order)
    context = {
        "job": found,
        "order": order,
        "withheld": found.state == Job.State.DONE and orders.why_withheld(request.user, found),
        "kept_days": KEPT_FOR.days,
        "print_page": print_page,
    }
    return render(request, "printing/job.html", context)


@require_GET
@signed_in_page
def download(request: SignedInRequest, job: str) -> HttpResponseBase:
    found = _find(request, job)
    if found.state != Job.State.DONE:
        return redirect("print:job", job)
    with refusal_as_message(request):
        file = orders.collect(actor=request.user, job=found)
        return FileResponse(BytesIO(file.content), as_attachment=True, filename=file.name)
    return redirect(_print_page(orders.Order.of(found)))


def _find(request: SignedInRequest, public_id: str) -> Job:
    job = get_object_or_404(Job, kind=orders.JOB_KIND, public_id=public_id)
    orders.require_job(request.user, job)
    return job


def _print_page(order: orders.Order) -> str:
    if order.by_post:
        return reverse("desk:booklet_parcels", args=[order.season.slug], query={"state": "packed"})
    if club := order.club:
        return reverse("club:print", args=[club.public_id], query={"season": order.season.slug})
    return reverse("desk:print", args=[order.season.slug])
