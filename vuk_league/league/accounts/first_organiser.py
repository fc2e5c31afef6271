"""The first organiser, who has nobody to invite them."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from vuk_league.league.lock import accounts_lock
from vuk_league.league.models import User
from vuk_league.league.refusals import Refusal, required_text


def first_organiser_token() -> str | None:
    """The secret of the one-time link; none once there is an organiser."""
    if User.objects.filter(is_organiser=True).exists():
        return None
    return salted_hmac("vuk_league.first_organiser", "", algorithm="sha256").hexdigest()[:32]


def is_first_organiser_token(token: str) -> bool:
    expected = first_organiser_token()
    return expected is not None and constant_time_compare(token, expected)


@accounts_lock()
def create_first_organiser(
    *, token: str, email: str, name: str, password: str, language: str
) -> User:
    if not is_first_organiser_token(token):
        raise Refusal(_("This link has been used, or is not whole."))
    # Somebody may have signed up as a teacher first; the link's holder outranks that account.
    user = User.objects.filter(email__iexact=email).first() or User(email=email.lower())
    user.name = required_text(name, field="name", limit=120, missing=_("The name is missing."))
    user.language, user.is_organiser, user.is_active = language, True, True
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="password") from error
    user.set_password(password)
    user.save()
    return user
