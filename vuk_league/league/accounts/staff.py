"""Who works at the desk: organisers, typists and packers."""

from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.accounts.api_tokens import tokens_of
from vuk_league.league.lock import accounts_lock
from vuk_league.league.models import Duty, User
from vuk_league.league.refusals import Refusal, required_text


class Appointment(NamedTuple):
    user: User
    password_path: str
    """Where they choose a password; empty if they keep their own."""


def members() -> QuerySet[User]:
    on_duty = Q(is_organiser=True) | Q(is_typist=True) | Q(is_packer=True)
    return User.objects.filter(on_duty, is_active=True).order_by("-is_organiser", "pk")


@accounts_lock()
def appoint(*, actor: Actor, email: str, name: str, language: str, duty: Duty) -> Appointment:
    """Appointing one who has not chosen a password yet gives them a new link."""
    access.require_organiser(actor)
    email = clean(email).lower()
    try:
        validate_email(email)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="email") from error
    user = User.objects.filter(email__iexact=email).first() or User(email=email)
    if access.is_staff(user) and user.has_usable_password():
        message = _("%s is on the staff already. You can change their job in the list.")
        raise Refusal(message % user, field="email")

    # Anybody can sign up under another's address, and must not get to the desk that way.
    proven = EmailAddress.objects.filter(user=user.pk, email__iexact=email, verified=True).exists()
    if not proven:
        user.name = required_text(name, field="name", limit=120, missing=_("The name is missing."))
        user.language = language
        user.set_unusable_password()
    user.duty, user.is_active = duty, True
    user.save()
    if not proven:
        tokens_of(user).delete()
        Authenticator.objects.filter(user=user).delete()
        EmailAddress.objects.filter(user=user).delete()
        EmailAddress.objects.create(user=user, email=email, primary=True)

    appointment = Appointment(user, "" if user.has_usable_password() else password_path(user))
    if settings.MAIL_IS_SET_UP:
        mail.mail_from_template(
            to=email,
            language=user.language,
            template="staff_added",
            context={"duty": duty, "password_path": appointment.password_path},
        )
    return appointment


def password_path(user: User) -> str:
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@accounts_lock()
def change_duty(*, actor: Actor, user: User, duty: Duty | None) -> None:
    """None takes them off the staff. The account stays, with any clubs that it looks after."""
    access.require_organiser(actor)
    user.refresh_from_db()
    if duty and not access.is_staff(user):
        raise Refusal(_("%s has been taken off the staff meanwhile. Add them again.") % user)
    others = members().filter(is_organiser=True).exclude(pk=user.pk)
    steps_down = user.is_organiser and duty != Duty.ORGANISER
    if steps_down and not any(other.has_usable_password() for other in others):
        raise Refusal(_("%s is the only organiser who can sign in. Add another one first.") % user)
    user.duty = duty
    user.save(update_fields=["is_organiser", "is_typist", "is_packer"])
