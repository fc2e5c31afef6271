"""Who runs the league, and how they are reached."""

from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import League, User
from vuk_league.league.refusals import Refusal, required_text


class Appointment(NamedTuple):
    user: User
    password_path: str
    """Where they choose a password; empty if they keep their own."""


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


def organisers() -> QuerySet[User]:
    return User.objects.filter(is_organiser=True, is_active=True).order_by("date_joined", "pk")


@write_lock()
def add_organiser(*, actor: Actor, email: str, name: str, language: str) -> Appointment:
    """Adding one who has not chosen a password yet gives them a new link."""
    access.require_organiser(actor)
    email = clean(email).lower()
    try:
        validate_email(email)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="email") from error
    user = User.objects.filter(email__iexact=email).first() or User(email=email)
    if user.is_organiser and user.is_active and user.has_usable_password():
        raise Refusal(_("%s is an organiser already.") % user, field="email")

    # Anybody can sign up under another's address, and must not become an organiser that way.
    proven = EmailAddress.objects.filter(user=user.pk, email__iexact=email, verified=True).exists()
    if not proven:
        user.name = required_text(name, field="name", limit=120, missing=_("The name is missing."))
        user.language = language
        user.set_unusable_password()
    user.is_organiser = user.is_active = True
    user.save()
    if not proven:
        Authenticator.objects.filter(user=user).delete()
        EmailAddress.objects.filter(user=user).delete()
        EmailAddress.objects.create(user=user, email=email, primary=True)

    appointment = Appointment(user, "" if user.has_usable_password() else _password_path(user))
    if settings.MAIL_IS_SET_UP:
        mail.mail_from_template(
            to=email,
            language=user.language,
            template="organiser_added",
            context={"password_path": appointment.password_path},
        )
    return appointment


def _password_path(user: User) -> str:
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@write_lock()
def remove_organiser(*, actor: Actor, user: User) -> None:
    """The account stays, with any clubs that it looks after."""
    access.require_organiser(actor)
    if not any(other.has_usable_password() for other in organisers().exclude(pk=user.pk)):
        raise Refusal(_("%s is the only organiser who can sign in. Add another one first.") % user)
    user.is_organiser = False
    user.save(update_fields=["is_organiser"])
