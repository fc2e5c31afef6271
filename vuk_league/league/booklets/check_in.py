"""Checking a booklet in, by the serial or the QR code that was scanned or typed."""

import re

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, codes
from vuk_league.league.access import Actor, Viewer
from vuk_league.league.booklets import whereabouts
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Booklet
from vuk_league.league.refusals import Refusal


@write_lock()
def receive_booklet(*, actor: Actor, booklet: Booklet) -> bool:
    """Mark a booklet as arrived, a lost one too. False if it had arrived before."""
    access.require_typist(actor)
    booklet.refresh_from_db()
    if booklet.received_at:
        return False
    # One that its club has typed in is entered before it arrives.
    if booklet.state != Booklet.State.ENTERED:
        booklet.state = Booklet.State.RECEIVED
    booklet.received_at = timezone.now()
    access.save_as(actor, booklet)
    return True


@write_lock()
def mark_away(*, actor: Actor, booklet: Booklet, lost: bool) -> None:
    """A booklet is not on the desk after all: it is lost, or still with its player."""
    access.require_typist(actor)
    booklet.refresh_from_db()
    if Booklet.objects.filter(whereabouts.typed_at_the_desk(), pk=booklet.pk).exists():
        message = _(
            "Booklet %s has been typed since its check-in, and its rows count. If it was the "
            "wrong booklet, remove them first."
        )
        raise Refusal(message % booklet)
    # One that its club has typed in stays entered, wherever the paper is.
    if booklet.state != Booklet.State.ENTERED:
        booklet.state = Booklet.State.LOST if lost else Booklet.State.ISSUED
    elif lost:
        raise Refusal(_("Booklet %s has been entered already.") % booklet)
    booklet.received_at = None
    access.save_as(actor, booklet)


_TOKEN_LENGTH = 20

_MAX_SERIAL_DIGITS = 9

# A scanner presses keys as if on one layout, and the computer may read them by another. Tokens
# have no y and serials no letter, so a swap can be turned back without knowing whether it happened.
_UNSWAP = str.maketrans({"y": "z", "ö": "0", "`": "0"})


def find_booklet(text: str, *, viewer: Viewer) -> Booklet:
    """`text` is a serial, or the address in the booklet's QR code with any punctuation.

    Booklets and pupils that the viewer may not see do not exist.
    """
    viewer = access.for_typing(viewer)
    booklets, pupils = access.booklets_of(viewer), access.pupils_of(viewer)
    keys = re.sub("[^0-9a-z]", "", text.lower().translate(_UNSWAP))
    if keys.isdigit() and len(keys) <= _MAX_SERIAL_DIGITS:
        if booklet := booklets.filter(serial=keys).first():
            return booklet
        if not codes.checks_out(int(keys)):
            message = _("%s fails its check digit: a digit is wrong, or two are swapped.")
        elif pupils.filter(code=keys).exists():
            message = _("%s is a player code. Type the booklet's serial instead.")
        else:
            message = _("No booklet here has the serial %s.")
        raise Refusal(message % keys)

    if len(keys) < _TOKEN_LENGTH:
        raise Refusal(_("Scan the QR code on the booklet, or type the digits of its serial."))
    token = keys[-_TOKEN_LENGTH:]
    if booklet := booklets.filter(token=token).first():
        return booklet
    if pupils.filter(token=token).exists():
        raise Refusal(_("That QR code opens the child's own page. Scan the one by the serial."))
    raise Refusal(_("No booklet here has this QR code. Scan it again, or type the serial."))
