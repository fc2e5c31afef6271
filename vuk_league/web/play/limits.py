"""How much of the engine's time one network address may have."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from vuk_league import engine

CHECKS_A_MINUTE = 3000
"""A hundred taps a minute for each of thirty children."""
BYTES_A_CHECK = 10_000
"""A longer request counts as several. A long game's log is about half of this."""
STATED = {"checks": CHECKS_A_MINUTE, "kilobytes": engine.MOST_BYTES // 1000}

_WINDOW = 60

View = Callable[..., HttpResponseBase]


def rate_limited(view: View) -> View:
    """Counts POST requests, which are the ones that bring a log."""

    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and _spend(request) > CHECKS_A_MINUTE:
            return _too_many(request)
        return view(request, **kwargs)

    return limited


def _spend(request: HttpRequest) -> int:
    """What the address has used in this minute. The address itself is not stored."""
    address = salted_hmac(__name__, get_adapter().get_client_ip(request)).hexdigest()
    key, minute = f"play:{address}", int(time.time()) // _WINDOW
    size = sum(len(text) for _name, texts in request.POST.lists() for text in texts)
    size += sum(file.size or 0 for file in request.FILES.getlist("file"))
    # Requests that overlap may count as one, which a limit this generous can afford.
    spent: int = cache.get(key, {}).get(minute, 0)
    spent += 1 + min(size, engine.MOST_BYTES) // BYTES_A_CHECK
    cache.set(key, {minute: spent}, _WINDOW)
    return spent


def _too_many(request: HttpRequest) -> HttpResponse:
    context = {"limits": STATED, "text": request.POST.get("text", "")}
    response = render(request, "play/too_many.html", context, status=429)
    response["Retry-After"] = _WINDOW - int(time.time()) % _WINDOW
    return response
