"""The tokens with which a program acts as a user. A token has no rights of its own."""

from datetime import date

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import broker, rate_limits
from vuk_league.league.lock import accounts_lock
from vuk_league.league.models import ApiToken, User
from vuk_league.league.refusals import Refusal, required_text

MAX_TOKENS = 20


def tokens_of(user: User) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(user=user).order_by("-created")


@accounts_lock()
def create_token(*, actor: User, name: str) -> str:
    """Returns the secret, which nobody can read again."""
    if actor.is_pupil:
        raise Refusal(_("A player's own account cannot have API tokens."))
    name = required_text(name, field="name", limit=60, missing=_("The name is missing."))
    if tokens_of(actor).filter(name=name).exists():
        raise Refusal(_("You have a token of this name already."), field="name")
    if tokens_of(actor).count() >= MAX_TOKENS:
        raise Refusal(_("You can have %s tokens. Revoke one first.") % MAX_TOKENS)
    secret: str = ApiToken.objects.create(user=actor, name=name)[1]
    return secret


def revoke_token(*, actor: User, token: ApiToken) -> None:
    tokens_of(actor).filter(pk=token.pk).delete()


def note_use(token: ApiToken) -> None:
    """Only the day, which is enough to spot a forgotten or a stolen token.

    The worker stores it, since a request that reads must not wait for the database's writers.
    """
    today = timezone.localdate()
    if token.last_used_on != today and not rate_limits.spend(token.user, token.pk, limit=1):
        broker.tell_worker("store_token_use", token.pk, today.isoformat())


def store_use(digest: str, day: date) -> None:
    ApiToken.objects.filter(pk=digest).exclude(last_used_on__gte=day).update(last_used_on=day)
