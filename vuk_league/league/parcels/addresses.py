"""Clubs to which something must go, and which have no address."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.clubs.founding import checked_address
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, Club
from vuk_league.league.parcels.contents import clubs_with
from vuk_league.league.refusals import Refusal


def clubs_without() -> QuerySet[Club]:
    return clubs_with(Award.objects.owed()).filter(address="")


@write_lock()
def give_address(*, actor: Actor, club_id: str, address: str) -> Club:
    """A packer fills in a missing one, and changes none."""
    access.require_packer(actor)
    if not (club := clubs_without().filter(public_id=club_id).first()):
        raise Refusal(_("That club has an address by now, or is owed no cards."))
    club.address = checked_address(address)
    club.save(update_fields=["address"])
    return club
