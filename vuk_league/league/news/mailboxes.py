"""Who wants no letters. Mail about one's own club, reminders included, comes all the same."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from vuk_league.league import links
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.mail import Reader
from vuk_league.league.models import Mailbox, User


def opted_out() -> dict[str, datetime]:
    """Since when, by the address in lower case."""
    found = Mailbox.objects.values_list("email", "user__email", "opted_out_at")
    return {
        email.lower(): since
        for *emails, since in found.exclude(opted_out_at=None)
        for email in emails
        if email and since
    }


def has_opted_out(email: str) -> bool:
    return _reaching(email).exclude(opted_out_at=None).exists()


@write_lock()
def choose_letters(*, email: str, wanted: bool) -> None:
    """For an address that the caller has shown to be theirs, by signing in or by its token."""
    if wanted:
        _reaching(email).update(opted_out_at=None)
    elif not has_opted_out(email):
        owner = User.objects.filter(email__iexact=email).first()
        changes = {"opted_out_at": timezone.now()} | ({"user": owner} if owner else {})
        Mailbox.objects.update_or_create(email=email.lower(), defaults=changes)


def _reaching(email: str) -> QuerySet[Mailbox]:
    owners = User.objects.filter(email__iexact=email)
    return Mailbox.objects.filter(Q(email=email.lower()) | Q(user__in=owners))


def of_readers(readers: Collection[Reader]) -> list[Mailbox]:
    """In the readers' order. Those that are missing are made."""
    assert_locked()
    found: dict[str, Mailbox] = {}
    for chunk in chunks(reader.email.lower() for reader in readers):
        found |= Mailbox.objects.in_bulk(chunk, field_name="email")
    new, claimed = [], []
    for reader in readers:
        mailbox = found.get(reader.email.lower())
        if mailbox is None:
            new.append(Mailbox(email=reader.email.lower(), user=reader.user))
        elif reader.user and mailbox.user_id != reader.user.pk:
            mailbox.user = reader.user
            claimed.append(mailbox)
    Mailbox.objects.bulk_update(claimed, ["user"], batch_size=200)
    found |= {mailbox.email: mailbox for mailbox in Mailbox.objects.bulk_create(new)}
    return [found[reader.email.lower()] for reader in readers]


def opt_out_url(mailbox: Mailbox) -> str:
    return links.absolute(reverse("letters_choice", args=[mailbox.token]))
