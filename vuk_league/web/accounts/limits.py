"""How often one network address may try the pages that need no account."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from vuk_league.league import rate_limits

MAX_TRIES_A_MINUTE = 120
"""On each page: thirty teachers in one room, with four tries each."""
_OPEN_PAGES = {
    "account_signup",
    "account_login",
    "account_reset_password",
    "account_reset_password_from_key",
}


def turn_away(request: HttpRequest) -> HttpResponse | None:
    """Counts this try, and gives the reply if it is one too many."""
    page = request.resolver_match and request.resolver_match.url_name
    if request.method != "POST" or page not in _OPEN_PAGES:
        return None
    wait = rate_limits.spend(request, str(page), limit=MAX_TRIES_A_MINUTE)
    if not wait:
        return None
    context = {"limit": MAX_TRIES_A_MINUTE}
    response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = wait
    return response
