"""A registration that came by e-mail, from a club that has no account."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.intake.class_lists import read_pupils
from vuk_league.league.ledger import ledger
from vuk_league.league.models import Club, League, School
from vuk_league.league.refusals import Refusal

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_ADDRESSEE = re.compile(r"(?:to|cc|címzett|másolat)\b", re.IGNORECASE)
_POSTAL = re.compile(
    r"\b[1-9][0-9]{3},? (?P<town>[A-ZÁÉÍÓÖŐÚÜŰ][^\W\d]+),? \D{3,80}[0-9][^;]{0,30}"
)


@dataclass(frozen=True)
class Sender:
    """Guesses, for the organiser to check. What the message does not say is ""."""

    school: str
    settlement: str
    email: str
    address: str


def read_sender(text: str) -> Sender:
    first = read_pupils(text, field="text").lines[0]
    lines = [line for line in map(clean, text.splitlines()) if not _ADDRESSEE.match(line)]
    own = League.get().contact_email.lower()
    emails = (found.lower() for line in lines for found in _EMAIL.findall(line))
    postal = next(filter(None, map(_POSTAL.search, lines)), None)
    return Sender(
        school=first.school,
        settlement=first.settlement or (postal["town"] if postal else ""),
        email=next((email for email in emails if email != own), ""),
        address=postal[0] if postal else "",
    )


@ledger()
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
    club = school.clubs.filter(managers=None, **same_sender).first()
    club = club or Club(school=school, contact_email=contact_email)
    club.recipient, club.address = club.recipient or clean(recipient), club.address or address
    club.save()
    return club
