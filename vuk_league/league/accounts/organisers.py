"""The organiser's name, and how they are reached."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import League
from vuk_league.league.refusals import Refusal, required_text


@write_lock()
def set_details(
    *,
    actor: Actor,
    organiser_name: str,
    return_address: str,
    contact_email: str,
    contact_phone: str,
    rulebook_url: str = "",
    lexicon_url: str = "",
) -> None:
    access.require_organiser(actor)
    league = League.get()
    league.organiser_name = required_text(
        organiser_name, field="organiser_name", limit=120, missing=_("The name is missing.")
    )
    lines = [line for line in map(clean, return_address.splitlines()) if line]
    if not lines:
        raise Refusal(_("Booklets need an address to go back to."), field="return_address")
    league.return_address = "\n".join(lines)
    league.contact_email, league.contact_phone = clean(contact_email), clean(contact_phone)
    league.rulebook_url, league.lexicon_url = rulebook_url, lexicon_url
    try:
        league.clean_fields()
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refusal(" ".join(messages), field=field) from error
    league.save()
