"""Doing a write once, however often it is sent."""

import hmac
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from vuk_league.api.errors import Refused
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Receipt, User

HEADER = "Idempotency-Key"
KEY_PATTERN = "^[!-~]{1,255}$"
KEPT_FOR = timedelta(hours=24)


def once(
    request: Request, user: User, write: Callable[[], Any], *, ahead: Callable[[], object]
) -> Any:
    """What `write` returns, now or when the same request first came.

    The receipt is part of the write's transaction, so neither exists without the other, and a
    retry that overtakes the first request waits for it at the lock. `ahead` runs before that.
    """
    # Before the lock, which must not wait for a slow upload.
    sent = f"{request.method} {request.path} ".encode() + request.body
    key = request.headers.get(HEADER)
    if key is not None and not re.fullmatch(KEY_PATTERN, key):
        message = _("A key is 1 to 255 ASCII characters without a space, such as a UUID.")
        raise ValidationError({HEADER: message})
    ahead()
    with write_lock():
        Receipt.objects.filter(created_at__lte=timezone.now() - KEPT_FOR).delete()
        if key is None:
            return write()
        name = {"user": user, "key_digest": _digest(key, b"")}
        receipt = Receipt.objects.filter(**name).first() or Receipt.objects.create(
            **name, request_digest=_digest(key, sent), written=write()
        )
    if receipt.request_digest != _digest(key, sent):
        message = _("This key has been used for another request.")
        raise Refused([(HEADER, message)], code="key_reused")
    return receipt.written


def _digest(key: str, content: bytes) -> str:
    """Keyed with what only the client keeps, so that no name can be tried against it."""
    return hmac.new(key.encode(), content, "sha256").hexdigest()
