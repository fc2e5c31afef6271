"""Starting a club, changing its details, and deleting one that was never used."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import accounts_lock, write_lock
from vuk_league.league.models import Club, EventTable, School, User
from vuk_league.league.refusals import Refusal, required_text


@write_lock()
def found_club(*, actor: User, school: School, recipient: str, address: str) -> Club:
    """An empty club: picking a school never opens anybody else's pupils.

    Sending the form again, as after the back button, does not make a second empty one.
    """
    require_adult(actor)
    earlier = unused_clubs().filter(school=school, managers=actor, is_household=False).first()
    club = earlier or Club(school=school, language=actor.language)
    club.recipient = _checked_recipient(clean(recipient) or actor.name)
    club.address = checked_address(address)
    club.save()
    club.managers.add(actor)
    return club


def require_adult(actor: User) -> None:
    if actor.is_pupil:
        raise Refusal(_("This is a player's own account. A club needs an adult to look after it."))


def is_unused(club: Club) -> bool:
    return unused_clubs().contains(club)


@write_lock()
@accounts_lock()
def delete_club(*, actor: Actor, club: Club) -> None:
    """The way out of a club that was started for the wrong school."""
    access.require_club(actor, club)
    if not is_unused(club):
        raise Refusal(_("Pupils have been registered in this club, so it cannot be deleted."))
    if club.events.filter(guests__isnull=False).exists():
        raise Refusal(_("This club has guests. Delete its tournament first, which tells them."))
    club.events.all().delete()
    club.delete()


def unused_clubs() -> QuerySet[Club]:
    empty = Club.objects.filter(pupils=None, players=None, teams=None, parcels=None)
    return empty.exclude(events__tables__state__in=EventTable.PLAYED)


@write_lock()
def change_details(
    *, actor: Actor, club: Club, recipient: str, address: str, contact_email: str, language: str
) -> None:
    access.require_club(actor, club)
    club.recipient, club.address = _checked_recipient(recipient), checked_address(address)
    club.contact_email, club.language = checked_email(contact_email, "contact_email"), language
    club.save(update_fields=["recipient", "address", "contact_email", "language"])


@write_lock()
def take_details(*, actor: Actor, club: Club, address: str = "", contact_email: str = "") -> None:
    """Those that a message gave and the organiser has accepted. The rest stay."""
    access.require_organiser(actor)
    club.refresh_from_db()
    if address:
        club.address = checked_address(address)
    club.contact_email = checked_email(contact_email, "contact_email") or club.contact_email
    club.save(update_fields=["address", "contact_email"])


def _checked_recipient(name: str) -> str:
    return required_text(name, field="recipient", limit=120, missing=_("The name is missing."))


def checked_address(address: str) -> str:
    required_text(
        address, field="address", limit=300, missing=_("The cards need a postal address.")
    )
    return "\n".join(filter(None, map(clean, address.splitlines())))


def checked_email(email: str, field: str) -> str:
    email = clean(email).lower()
    try:
        if email:
            validate_email(email)
    except ValidationError as error:
        raise Refusal(error.messages[0], field=field) from error
    return email


@write_lock()
def open_club(
    *, actor: Actor, school: School, contact_email: str, recipient: str, address: str
) -> Club:
    """A club with no manager. The same sender's second message gets the club of their first."""
    access.require_organiser(actor)
    contact_email = contact_email.lower()
    address = "\n".join(filter(None, map(clean, address.splitlines())))
    if not contact_email and not address:
        raise Refusal(
            _("Give an e-mail address or a postal address, so that the club can be reached."),
            field="contact_email",
        )
    same_sender = {"contact_email": contact_email} if contact_email else {"address": address}
    # A manager can write any address on their club, and must not get these pupils by it.
    club = school.clubs.filter(managers=None, is_household=False, **same_sender).first()
    club = club or Club(school=school, contact_email=contact_email)
    club.recipient, club.address = club.recipient or clean(recipient), club.address or address
    club.save()
    return club
