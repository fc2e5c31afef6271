"""A registration that came by e-mail, from a club that has no account."""

import re
from dataclasses import dataclass

from vuk_league.hungarian.text import clean
from vuk_league.league.models import League
from vuk_league.league.registration.class_lists import read_pupils

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_ADDRESSEE = re.compile(r"(?:to|cc|címzett|másolat)\b", re.IGNORECASE)
_POSTAL = re.compile(
    r"\b[1-9][0-9]{3},? (?P<town>[A-ZÁÉÍÓÖŐÚÜŰ][^\W\d]+),? \D{3,80}[0-9][^;]{0,30}"
)


@dataclass(frozen=True)
class MessageSender:
    """Guesses, for the organiser to check. What the message does not say is ""."""

    school: str
    settlement: str
    email: str
    address: str


def read_sender(text: str) -> MessageSender:
    first = read_pupils(text, field="text").lines[0]
    lines = [line for line in map(clean, text.splitlines()) if not _ADDRESSEE.match(line)]
    own = League.get().contact_email.lower()
    emails = (found.lower() for line in lines for found in _EMAIL.findall(line))
    postal = next(filter(None, map(_POSTAL.search, lines)), None)
    return MessageSender(
        school=first.school,
        settlement=first.settlement or (postal["town"] if postal else ""),
        email=next((email for email in emails if email != own), ""),
        address=postal[0] if postal else "",
    )
