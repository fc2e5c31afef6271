"""Who may open a page. The use cases check again; these keep reading pages closed too."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from vuk_league.league import access
from vuk_league.league.models import Club, Season, User

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    """For annotations. `club` and `season` are set on the pages that have one in their address."""

    user: User
    club: Club
    season: Season
    at_desk: bool


def signed_in_page(view: View) -> View:
    """Never cached, because school computers are shared. A `season` slug becomes the `Season`."""

    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        if "season" in kwargs:
            request.season = kwargs["season"] = get_object_or_404(Season, slug=kwargs["season"])
        return view(request, **kwargs)

    return never_cache(login_required(guarded))


def organiser_page(view: View) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        access.require_organiser(request.user)
        request.at_desk = True
        return view(request, **kwargs)

    return signed_in_page(guarded)


def club_page(view: View) -> View:
    """A `club` public id becomes the `Club`. To anybody else, the club does not exist."""

    @wraps(view)
    def guarded(request: SignedInRequest, *, club: str, **kwargs: Any) -> HttpResponseBase:
        clubs = access.clubs_of(request.user).select_related("school")
        request.club = get_object_or_404(clubs, public_id=club)
        return view(request, club=request.club, **kwargs)

    return signed_in_page(guarded)
