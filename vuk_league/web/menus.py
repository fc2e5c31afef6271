"""The desk's and a club's menus, grouped by the reader's job.

They do not grow. A new page is linked from the page of its job, or is a task on the first one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.models import Club, Season, User

Group = Sequence[tuple[str, ...]]
"""Each entry is a label, a route and its arguments."""

_ALSO_ABOVE = {
    "alone:home": ["/clubs/"],
    "club:home": ["/tournaments/"],
    "club:events": ["/tournaments/"],
    "desk:home": ["/tournaments/"],
    "desk:letters": ["/desk/clubs/news/"],
    "desk:booklets": ["/desk/booklets/"],
    "desk:review": ["/desk/review/"],
    "desk:tables": ["/tournaments/"],
    "desk:settings": ["/desk/reset-links/"],
}
"""Pages that belong to a menu entry, though their addresses do not begin with its own."""
_TABS = {"club:events": ["club:results"], "desk:booklets": ["desk:print"]}
"""The same, for routes that take the entry's arguments."""


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool
    starts_group: bool


def own_places(user: User) -> list[tuple[str, str]]:
    """An organiser finds every club at the desk. A typist or a packer may have one of their own."""
    desk, club = (_("Desk"), "desk:home"), (_("My club"), "club:home")
    if not access.is_staff(user):
        return [club]
    return [desk] if user.is_organiser or not user.clubs.exists() else [desk, club]


def of_club(club: Club) -> list[Group]:
    """What to do next; getting ready to play; playing; the club itself."""
    groups = [
        [(_("Overview"), "club:overview")],
        [
            (_("Register pupils"), "club:register"),
            (_("Print"), "club:print"),
            (_("Consent"), "club:consent"),
        ],
        [(_("Results"), "club:events")],
        [(_("Club details"), "club:details")],
    ]
    return [[(*entry, club.public_id) for entry in group] for group in groups]


def of_desk(user: User, season: Season | None) -> list[Group]:
    """What waits; the clubs; their results; their prizes; the league itself."""

    def seasonal(label: str, route: str) -> Group:
        return [(label, route, season.slug)] if season else []

    today = [(_("Today"), "desk:home")]
    booklets = seasonal(_("Booklets"), "desk:booklets") if access.may_type(user) else []
    parcels = seasonal(_("Parcels"), "desk:packing") if access.may_pack(user) else []
    if not user.is_organiser:
        return [today, booklets, parcels]
    return [
        today,
        [
            *seasonal(_("Registrations"), "desk:approvals"),
            (_("Clubs"), "desk:clubs"),
            (_("Letters"), "desk:letters"),
        ],
        [*booklets, *seasonal(_("Review"), "desk:review"), *seasonal(_("Tables"), "desk:tables")],
        parcels,
        [(_("Settings"), "desk:settings")],
    ]


def links(groups: Sequence[Group], *, path: str, query: str = "") -> list[Link]:
    """The current one has the longest address above `path`."""
    entries = [entry for group in groups for entry in group]
    urls = {route: reverse(route, args=args) for _label, route, *args in entries}
    above = [
        route
        for _label, route, *args in entries
        if path.startswith((urls[route], *_ALSO_ABOVE.get(route, ())))
        or any(path.startswith(reverse(tab, args=args)) for tab in _TABS.get(route, ()))
    ]
    current = max(above, key=lambda route: len(urls[route]), default=None)
    firsts = {group[0][1] for group in groups[1:] if group}
    return [
        Link(label, urls[route] + query, route == current, route in firsts)
        for label, route, *_args in entries
    ]
