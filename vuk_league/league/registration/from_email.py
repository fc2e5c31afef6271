"""A registration that came by e-mail, from a club that has no account."""

import re
from dataclasses import dataclass
from itertools import pairwise

from vuk_league.hungarian.text import clean, words
from vuk_league.league.models import Club, League
from vuk_league.league.registration.class_lists import read_pupils

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_ADDRESSEE = re.compile(r"(?:to|cc|címzett|másolat)\b", re.IGNORECASE)
_POSTAL = re.compile(
    r"\b[1-9][0-9]{3},? (?P<town>[A-ZÁÉÍÓÖŐÚÜŰ][^\W\d]+),? \D{3,80}[0-9][^;]{0,30}"
)
_STREET = re.compile(
    r"\b(?:utca|u\.|út|útja|tér|tere|körút|krt\.|köz|sor|sétány|pf\.) ?\d", re.IGNORECASE
)


@dataclass(frozen=True)
class MessageSender:
    """Guesses, for the organiser to check. What the message does not say is ""."""

    school: str
    settlement: str
    email: str
    address: str


def read_sender(text: str) -> MessageSender:
    pupils = read_pupils(text, field="text").lines
    school, settlement = (pupils[0].school, pupils[0].settlement) if pupils else ("", "")
    lines = [line for line in map(clean, text.splitlines()) if not _ADDRESSEE.match(line)]
    own = League.get().contact_email.lower()
    emails = (found.lower() for line in lines for found in _EMAIL.findall(line))
    two_lines = (f"{one.rstrip(',')}, {two}" for one, two in pairwise(lines) if _STREET.search(two))
    postal = next(filter(None, map(_POSTAL.search, [*lines, *two_lines])), None)
    return MessageSender(
        school=school,
        settlement=settlement or (postal["town"] if postal else ""),
        email=next((email for email in emails if email != own), ""),
        address=postal[0] if postal else "",
    )


@dataclass(frozen=True)
class KnownClub:
    """With what the message could add to it. What it has already is ""."""

    club: Club
    address: str
    email: str


def compare(club: Club, *, address: str, email: str) -> KnownClub:
    is_known = set(words(address)) <= set(words(club.address))
    has_reader = club.contact_email or club.managers.all()
    return KnownClub(club, "" if is_known else address, "" if has_reader else email)
