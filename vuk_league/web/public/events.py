"""The organiser's tournaments."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from vuk_league.league.models import Season
from vuk_league.league.public import events


@require_safe
def event_list(request: HttpRequest, season: str) -> HttpResponse:
    found = get_object_or_404(Season, slug=season)
    context = {"season": found, "events": events.public_events(found)}
    return render(request, "public/events.html", context)


@require_safe
def event(request: HttpRequest, season: str, event: str) -> HttpResponse:
    found = get_object_or_404(Season, slug=season)
    profile = events.event_profile(found, event)
    if profile is None:
        raise Http404
    return render(request, "public/event.html", {"season": found, "profile": profile})
