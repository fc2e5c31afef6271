"""Who may open a page. The use cases check again; these keep reading pages closed too."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.models import Club, Season, User
from vuk_league.league.registration.window import usual_season

View = Callable[..., HttpResponseBase]

FOR_HOUSEHOLDS_TOO = {
    "booklet",
    "by_post",
    "choose_card",
    "consent_forms",
    "inquiry",
    "letters",
    "pupil_data",
    "take_back_by_post",
    "visit",
}
"""The pages of a club that also speak to those who enter alone. The rest lead to their own page."""


class SignedInRequest(HttpRequest):
    """For annotations. `club` and `season` are set on the pages that have one."""

    user: User
    club: Club
    season: Season
    at_desk: bool
    menu_path: str
    """Where the menus stand, if the page's own address does not say."""


def signed_in_page(view: View) -> View:
    """Never cached, because school computers are shared. A `season` slug becomes the `Season`."""

    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        if "season" in kwargs:
            request.season = kwargs["season"] = get_object_or_404(Season, slug=kwargs["season"])
        return view(request, **kwargs)

    return never_cache(login_required(guarded))


def organiser_page(view: View) -> View:
    return _desk_page(view, access.is_organiser)


def typist_page(view: View) -> View:
    return _desk_page(view, access.may_type)


def packer_page(view: View) -> View:
    return _desk_page(view, access.may_pack)


def staff_page(view: View) -> View:
    return _desk_page(view, access.is_staff)


def _desk_page(view: View, admits: Callable[[User], bool]) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        if not admits(request.user):
            raise PermissionDenied
        request.at_desk = True
        return view(request, **kwargs)

    return signed_in_page(guarded)


def club_page(view: View) -> View:
    """A `club` public id becomes the `Club`. To anybody else, the club does not exist.

    Every page of a club is in a season, `request.season`, which its links pass on. That is None
    only before the first season is opened.
    """

    @wraps(view)
    def guarded(request: SignedInRequest, *, club: str, **kwargs: Any) -> HttpResponseBase:
        clubs = access.clubs_of(request.user).select_related("school")
        request.club = get_object_or_404(clubs, public_id=club)
        assert request.resolver_match
        page = request.resolver_match.url_name
        is_closed = request.club.is_household and page not in FOR_HOUSEHOLDS_TOO
        if is_closed and not access.is_organiser(request.user):
            return _own_page_instead(request)
        # A recorded game has the season of its day, and its reply is no page.
        if "season" not in kwargs and (page, request.method) != ("games", "POST"):
            request.season = chosen_season(request)  # type: ignore[assignment]
        return view(request, club=request.club, **kwargs)

    return signed_in_page(guarded)


def _own_page_instead(request: SignedInRequest) -> HttpResponseBase:
    if request.method not in ("GET", "HEAD"):
        raise PermissionDenied
    season = clean(request.GET.get("season", ""))
    return redirect(reverse("alone:home", query={"season": season} if season else None))


def chosen_season(request: SignedInRequest) -> Season | None:
    slug = clean(request.POST.get("season") or request.GET.get("season", ""))
    if slug and request.method == "POST":  # what is sent for one season must not land in another
        return get_object_or_404(Season, slug=slug)
    named = Season.objects.filter(slug=slug).first() if slug else None
    return named or usual_season(request.club)
