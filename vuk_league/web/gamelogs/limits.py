"""How much of the engine's time one network address may have."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from vuk_league import engine
from vuk_league.league import rate_limits

MAX_CHECKS_A_MINUTE = 3000
"""A hundred taps a minute for each of thirty children."""
BYTES_A_CHECK = 10_000
"""A longer request counts as several. A long game's log is about half of this."""
STATED = {"checks": MAX_CHECKS_A_MINUTE, "kilobytes": engine.MAX_BYTES // 1000}

View = Callable[..., HttpResponseBase]


def rate_limited(view: View) -> View:
    """Counts POST requests, which are the ones that bring a log."""

    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and (wait := _spend(request)):
            return _too_many(request, wait)
        return view(request, **kwargs)

    return limited


def _spend(request: HttpRequest) -> int:
    size = sum(len(text) for _name, texts in request.POST.lists() for text in texts)
    size += sum(file.size or 0 for file in request.FILES.getlist("file"))
    cost = 1 + min(size, engine.MAX_BYTES) // BYTES_A_CHECK
    return rate_limits.spend(request, "play", limit=MAX_CHECKS_A_MINUTE, cost=cost)


def _too_many(request: HttpRequest, wait: int) -> HttpResponse:
    context = {"limits": STATED, "text": request.POST.get("text", "")}
    response = render(request, "gamelogs/too_many.html", context, status=429)
    response["Retry-After"] = wait
    return response
