"""What the pages of scans share. Each of them serves the desk and a club alike."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import template
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from vuk_league.league.entry.scans.trays import Tray
from vuk_league.web.guards import SignedInRequest, View, club_page, typist_page

register = template.Library()


def tray_page(view: View) -> View:
    """Under `/clubs/` the view gets that club's tray, and under `/desk/` the desk's."""

    def with_tray(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        return view(request, Tray(request.user, kwargs.pop("club", None)), **kwargs)

    guards: dict[bool, Callable[..., HttpResponseBase]] = {
        True: club_page(with_tray),
        False: typist_page(with_tray),
    }

    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        return guards["club" in kwargs](request, **kwargs)

    return guarded


@register.simple_tag
def tray_url(tray: Tray, page: str, *args: object) -> str:
    if tray.club:
        return reverse(f"club:{page}", args=[tray.club.public_id, *args])
    return reverse(f"desk:{page}", args=args)


def render_tray(
    request: SignedInRequest, tray: Tray, name: str, context: dict[str, Any]
) -> HttpResponse:
    return render(request, f"entry/scans/{name}.html", context | {"tray": tray})
