"""What the frame around every page shows: menus, the footer and notices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.league import access
from vuk_league.league.clubs import households
from vuk_league.league.models import Club, League, Season, User
from vuk_league.web.help import parts

_ALSO_ABOVE = {
    "club:home": ["/tournaments/", "/print/"],
    "club:events": ["/tournaments/"],
    "desk:home": ["/tournaments/", "/print/"],
    "desk:tables": ["/tournaments/"],
    "club:print": ["/print/"],
    "desk:print": ["/print/"],
    "desk:booklets": ["/desk/booklets/"],
    "desk:review": ["/desk/review/"],
    "desk:settings": ["/desk/reset-links/"],
}
"""Pages that belong to a menu entry, though their addresses do not begin with its own."""
_TABS = {"club:events": ["club:results"]}
"""The same, for routes that take the entry's arguments."""


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool


class Frame:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._club: Club | None = getattr(request, "club", None)
        self._at_desk = getattr(request, "at_desk", False)
        self.demo = settings.DEMO
        self.mail_is_set_up = settings.MAIL_IS_SET_UP

    @cached_property
    def league(self) -> League:
        return League.get()

    @property
    def organiser_name(self) -> str:
        return self.league.organiser_name

    @property
    def contact_email(self) -> str:
        return self.league.contact_email

    @cached_property
    def enters_alone(self) -> bool:
        """The reader has no club, and no page may speak to them of one."""
        user = getattr(self._request, "user", None)
        return isinstance(user, User) and households.enters_alone(user)

    @property
    def in_household(self) -> bool:
        """The page is one of a club's, but its reader knows no club behind it."""
        is_household = self._club is not None and self._club.is_household
        return is_household and not cast(User, self._request.user).is_organiser

    @cached_property
    def nav(self) -> list[Link]:
        entries = [
            (_("Leaderboards"), "public:leaderboards"),
            (_("Scoring"), "public:rules"),
            (_("Play"), "play:home"),
        ]
        user = getattr(self._request, "user", None)
        if user is None or not user.is_authenticated:
            entries.insert(-1, (_("Learn"), "learn:home"))  # beside an adult's, it would not fit
            entries.append((_("Sign in"), "account_login"))
        else:
            own = [(_("My entry"), "alone:home")] if self.enters_alone else _own_places(user)
            entries += [*own, (_("Account"), "profile")]
        return self._links(entries)

    @cached_property
    def footer(self) -> list[Link]:
        return self._links(
            [
                (_("Past seasons"), "public:seasons"),
                (_("Learn the game"), "learn:home"),
                (pgettext("playing cards", "Cards"), "public:cards"),
                (_("Privacy"), "public:privacy"),
                (_("Help"), "help:contents"),
            ]
        )

    @property
    def help_url(self) -> str:
        """This page's part of the manuals, which are written for adults who have signed in."""
        match = self._request.resolver_match
        beginning = match and parts.beginning_of(match.route)
        if not beginning or not self._request.user.is_authenticated:
            return ""
        if self.enters_alone and not beginning.startswith("/alone/"):
            return parts.address_of("alone")
        return parts.address_of(parts.PARTS[beginning])

    @cached_property
    def section_title(self) -> str:
        if self._club:
            return self._club.school.name
        if not self._at_desk:
            return ""
        return f"{_('Desk')} · {self.season}" if self.season else _("Desk")

    @cached_property
    def section(self) -> list[Link]:
        if self.in_household:
            return []
        if self._club:
            return self._links(_club_menu(self._club.public_id), self.in_season)
        if not self._at_desk:
            return []
        return self._links(_desk_menu(cast(User, self._request.user), self.season))

    @cached_property
    def season(self) -> Season | None:
        """The one in the page's address, or else the current one."""
        return getattr(self._request, "season", None) or Season.objects.current()

    @cached_property
    def seasons(self) -> list[Season]:
        return list(Season.objects.all())

    @property
    def in_season(self) -> str:
        """The query that keeps a link between a club's pages in this page's season."""
        return f"?season={self.season.slug}" if self.season else ""

    def _links(self, entries: Sequence[tuple[str, ...]], query: str = "") -> list[Link]:
        """From (label, route, arguments...). The current one has the longest address above us."""
        urls = {route: reverse(route, args=args) for _label, route, *args in entries}
        path = self._request.path
        above = [
            route
            for _label, route, *args in entries
            if path.startswith((urls[route], *_ALSO_ABOVE.get(route, ())))
            or any(path.startswith(reverse(tab, args=args)) for tab in _TABS.get(route, ()))
        ]
        current = max(above, key=lambda route: len(urls[route]), default=None)
        return [
            Link(label, urls[route] + query, route == current) for label, route, *_args in entries
        ]


def _own_places(user: User) -> list[tuple[str, str]]:
    """An organiser finds every club at the desk. A typist or a packer may have one of their own."""
    desk, club = (_("Desk"), "desk:home"), (_("My club"), "club:home")
    if not access.is_staff(user):
        return [club]
    return [desk] if user.is_organiser or not user.clubs.exists() else [desk, club]


def _club_menu(club: str) -> list[tuple[str, ...]]:
    return [
        (_("Overview"), "club:overview", club),
        (_("Register pupils"), "club:register", club),
        (_("Print"), "club:print", club),
        (_("Results"), "club:events", club),
        (_("Consent"), "club:consent", club),
        (_("Club details"), "club:details", club),
    ]


def _desk_menu(user: User, season: Season | None) -> list[tuple[str, ...]]:
    if not user.is_organiser:
        jobs = [
            (user.is_typist, _("Booklets"), "desk:booklets"),
            (user.is_packer, _("Parcels"), "desk:packing"),
        ]
        own = [(label, route, season.slug) for has, label, route in jobs if has and season]
        return [(_("Today"), "desk:home"), *own]
    seasonal = [
        (_("Registrations"), "desk:approvals"),
        (_("Print"), "desk:print"),
        (_("Booklets"), "desk:booklets"),
        (_("Review"), "desk:review"),
        (_("Tables"), "desk:tables"),
        (_("Parcels"), "desk:packing"),
    ]
    return [
        (_("Today"), "desk:home"),
        *((label, route, season.slug) for label, route in seasonal if season),
        (_("Clubs"), "desk:clubs"),
        (_("Settings"), "desk:settings"),
    ]


def site(request: HttpRequest) -> dict[str, Frame]:
    return {"site": Frame(request)}
