"""Clubs that can be found by their town.

A listing is a school and a note. It has no teacher, no pupil and no figure, so nothing in it can
be matched with an alias in the tables.
"""

import re

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, User
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.schools.finding import town_of
from vuk_league.league.search import matching

MAX_NOTE_LENGTH = 300
_EMAIL_ADDRESS = re.compile(r"\S@\S")


def listed_clubs() -> QuerySet[Club]:
    """One that nobody looks after could not answer."""
    answering = User.objects.filter(is_active=True).values("clubs")
    return (
        Club.objects.filter(is_listed=True, is_household=False, pk__in=answering)
        .select_related("school")
        .order_by("school__settlement_key", "school__sort_key", "pk")
    )


def clubs_in(town: str) -> QuerySet[Club]:
    return listed_clubs().filter(matching(town, "school__settlement_key"))


def towns() -> list[str]:
    """Those that have a listed club, each in one spelling, and Budapest without its districts."""
    spellings = listed_clubs().values_list("school__settlement", flat=True)
    names = {town_of(name): name.split()[0].rstrip(",") for name in spellings}
    return sorted(names.values(), key=sort_key)


@write_lock()
def change_listing(*, actor: Actor, club: Club, is_listed: bool, listing_note: str) -> None:
    """Requests that wait can still be answered after the club has left the list."""
    access.require_club(actor, club)
    if club.is_household:
        raise Refusal(_("Only a club can be listed."))
    note = optional_text(listing_note, field="listing_note", limit=MAX_NOTE_LENGTH)
    if is_listed:
        _require_harmless(note, club)
    club.is_listed, club.listing_note = is_listed, note
    club.save(update_fields=["is_listed", "listing_note"])


def optional_text(text: str, *, field: str, limit: int) -> str:
    return clean(text) and required_text(text, field=field, limit=limit, missing="")


def _require_harmless(note: str, club: Club) -> None:
    if _EMAIL_ADDRESS.search(note):
        raise Refusal(
            _("Leave the e-mail address out. The note is public, and requests come to this page."),
            field="listing_note",
        )
    if Names({*club.pupil_names(), *club.pupils.values_list("alias", flat=True)}).show_in(note):
        raise Refusal(
            _("The note is public, so put no pupil's name or alias in it."), field="listing_note"
        )
