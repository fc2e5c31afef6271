"""Previews and changes that the worker does: asking for them, and watching them."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from vuk_league.league.effects import errands, previews
from vuk_league.league.effects.previews import Errand, Intent
from vuk_league.league.models import Job, Season
from vuk_league.league.upkeep import health
from vuk_league.web.effects.showing import effect_context
from vuk_league.web.guards import SignedInRequest, organiser_page

_KINDS = {
    "accept_batch": (_("Accepting a batch"), "desk:batches", "desk:batches"),
    "change_settings": (_("Changing the season's settings"), "desk:season", "desk:season"),
    "import_results": (_("Importing results"), "desk:spreadsheet", "desk:review"),
    "reopen_season": (_("Reopening the season"), "desk:season", "desk:season"),
}
"""Each with its title, the route back, and the route onwards."""


def foreseen(request: SignedInRequest, intent: Intent[Any], *, may_order: bool) -> dict[str, Any]:
    """The context of `parts/effect.html`. It lacks `preview` until a long one is ready.

    A page that is read with GET may not order one, and offers `address_of_preview` instead.
    """
    if intent.errand is None:
        return effect_context(request, previews.preview(intent))
    named = request.POST.get("effect_job") or request.GET.get("effect_job", "")
    job = errands.find_preview(request.user, intent.errand, named)
    if job is None and may_order:
        job = errands.order_preview(actor=request.user, errand=intent.errand)
    if job is None or not job.has_ended:
        return {"effect_job": job}
    return effect_context(request, errands.preview_of(job)) | {"effect_job": job}


def address_of_preview(request: SignedInRequest, intent: Intent[Any]) -> str:
    """For a page whose preview is read with GET. It orders a long one."""
    if intent.errand is None:
        return f"{request.path}?effect_page=1"
    job = errands.order_preview(actor=request.user, errand=intent.errand)
    return f"{request.path}?effect_job={job.public_id}"


def apply(request: SignedInRequest, intent: Intent[Any], *, seen: str | None) -> str | None:
    """Returns the address of its progress, if it is left to the worker."""
    if intent.errand:
        return order_change(request, intent.errand, seen=seen)
    if seen is None:
        intent.make()
    else:
        previews.apply(intent, seen=seen)
    return None


def order_change(request: SignedInRequest, errand: Errand, *, seen: str | None) -> str:
    job = errands.order_change(actor=request.user, errand=errand, seen=seen)
    return _address(request.season, job)


def to_follow(season: Season) -> Iterator[tuple[str, str, bool]]:
    """For whoever has left a change's page: a label, the address, and whether it has failed."""
    for job in errands.to_follow(_KINDS):
        words = _("%s: it has failed. See why") if job.has_ended else _("%s: under way")
        yield words % _KINDS[job.kind][0], _address(season, job), job.has_ended


def _address(season: Season, job: Job) -> str:
    return reverse("desk:change", args=[season.slug, job.public_id])


@require_safe
@organiser_page
def progress(request: SignedInRequest, season: Season, change: str) -> HttpResponse:
    job = get_object_or_404(Job, kind__in=_KINDS, public_id=change)
    is_stuck = not job.has_ended and not health.worker_is_up()
    if job.params["is_preview"]:  # `<job-watch>` asks, on the page that ordered it
        return JsonResponse({"has_ended": job.has_ended, "is_stuck": is_stuck})
    title, *routes = _KINDS[job.kind]
    back, onwards = (reverse(route, args=[season.slug]) for route in routes)
    request.menu_path = back
    context = {"job": job, "title": title, "back": back, "onwards": onwards}
    context |= {"season": season, "is_stuck": is_stuck, "is_made": errands.is_made(job)}
    return render(request, "effects/progress.html", context)
