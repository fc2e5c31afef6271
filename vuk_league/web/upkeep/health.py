"""The address that a host's monitor asks."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from vuk_league.league.upkeep import health


@never_cache
def health_report(request: HttpRequest) -> JsonResponse:
    report = health.report()
    return JsonResponse(report, status=200 if all(report.values()) else 503)
