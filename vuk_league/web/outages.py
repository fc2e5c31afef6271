"""What a request gets when the database is busy or full: the cause, and its input back."""

import logging
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from vuk_league.league import lock
from vuk_league.league.outages import RETRY_AFTER_SECONDS, Outage, outage_behind
from vuk_league.web.proxies import Handler

logger = logging.getLogger(__name__)


class OutageMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with lock.impatiently():
            return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return response_to(request, error)


def response_to(request: HttpRequest, error: Exception) -> HttpResponse | None:
    outage = outage_behind(error)
    if outage is None:
        return None
    if outage == Outage.FULL:
        logger.error("A save failed for want of room", exc_info=error)
    if request.headers.get("Sec-Fetch-Dest") == "empty" or "X-CSRFToken" in request.headers:
        response: HttpResponse = JsonResponse({"message": outage.message})
    else:
        context = {"outage": outage, "fields": _fields_to_keep(request)}
        response = render(request, "503.html", context)
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response


def _fields_to_keep(request: HttpRequest) -> list[tuple[str, str]] | None:
    """None if the form cannot be sent again from a page: it had a file or a password."""
    if request.FILES or any("password" in name for name in request.POST):
        return None
    return [(name, value) for name, values in request.POST.lists() for value in values]
