"""The network address that a request comes from."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def past_the_proxies(get_response: Handler) -> Handler:
    """Middleware that puts the visitor's own address in `REMOTE_ADDR`, where every limit looks.

    Each trusted proxy has added one address to the header. If there are fewer, a proxy has
    dropped those before its own, and the first is the nearest to the visitor.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if count := settings.TRUSTED_PROXY_COUNT:
            added = request.headers.get("X-Forwarded-For", "").split(",")[-count:]
            with suppress(ValueError):
                request.META["REMOTE_ADDR"] = str(ip_address(added[0].strip()))
        return get_response(request)

    return middleware
