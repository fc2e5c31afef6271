"""Keeps visitors' addresses, which allauth puts in its keys, out of the cache's table."""

from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac


def opaque_key(key: str, prefix: str, version: int) -> str:
    return salted_hmac(__name__, f"{prefix}:{version}:{key}").hexdigest()


def clear_expired() -> None:
    """Django deletes an expired row only when it is asked for again, or the table is full."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM cache WHERE expires < %s", [now])
