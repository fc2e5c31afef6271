"""What the frame around every page shows: menus, the footer and notices."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.league.clubs import households
from vuk_league.league.models import Club, League, Season, User
from vuk_league.league.standings import arrears
from vuk_league.web import menus
from vuk_league.web.help import parts
from vuk_league.web.menus import Link


class Frame:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._club: Club | None = getattr(request, "club", None)
        self._at_desk = getattr(request, "at_desk", False)
        self._path: str = getattr(request, "menu_path", request.path)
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

    @property
    def is_catching_up(self) -> bool:
        return arrears.exists()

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
            own = [(_("My entry"), "alone:home")] if self.enters_alone else menus.own_places(user)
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
        if beginning == "/desk/" and not self._request.user.is_organiser:
            return parts.address_of("staff#if-you-are-a-typist-or-a-packer")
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
        path = self._path
        if self._club:
            return menus.links(menus.of_club(self._club), path=path, query=self.in_season)
        if not self._at_desk:
            return []
        return menus.links(menus.of_desk(cast(User, self._request.user), self.season), path=path)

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

    def _links(self, entries: Sequence[tuple[str, ...]]) -> list[Link]:
        return menus.links([entries], path=self._path)


def site(request: HttpRequest) -> dict[str, Frame]:
    return {"site": Frame(request)}
