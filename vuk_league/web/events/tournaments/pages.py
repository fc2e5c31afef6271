"""What all of a tournament's pages share: who may open them, and how they keep up."""

from collections.abc import Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.events.progress import Progress
from vuk_league.web.guards import SignedInRequest, View, signed_in_page


def tournament_page(view: View) -> View:
    """An `event` public id becomes the `Event`, under its host's menu. Others do not find it."""

    @wraps(view)
    def guarded(request: SignedInRequest, *, event: str, **kwargs: Any) -> HttpResponseBase:
        tournaments = access.events_of(request.user).tournaments()
        found = get_object_or_404(
            tournaments.select_related("season", "club__school"), public_id=event
        )
        request.season = found.season
        if found.club:
            request.club = found.club
        else:
            request.at_desk = True
        return view(request, event=found, **kwargs)

    return signed_in_page(guarded)


def show(
    request: HttpRequest, name: str, progress: Progress, context: Mapping[str, Any]
) -> HttpResponse:
    """A page that follows by itself sends its stamp, and gets nothing while that is current."""
    if request.headers.get("X-Stamp") == progress.stamp:
        return HttpResponse(status=204)
    shared = {"event": progress.event, "progress": progress, "now": timezone.now()}
    return render(request, f"events/tournaments/{name}.html", {**shared, **context})
