"""Clubs and the adults who look after them."""

from django.utils.translation import gettext as _

from vuk_league.league.ledger import ledger
from vuk_league.league.models import Club, School, User
from vuk_league.league.refusals import Refusal


@ledger()
def found_club(*, actor: User, school: School, recipient: str, address: str) -> Club:
    """A new, empty club: picking a school never opens anybody else's pupils."""
    if not address.strip():
        raise Refusal(_("The cards need a postal address."), field="address")
    club = Club.objects.create(
        school=school, recipient=recipient or actor.name, address=address, language=actor.language
    )
    club.managers.add(actor)
    return club
