"""Counts how much costly work a network address asks for in a minute, across processes."""

import time

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

_WINDOW = 60


def spend(request: HttpRequest, work: str, cost: int) -> int:
    """Returns what the address has used in this minute. The address itself is not stored."""
    address = salted_hmac(__name__, get_adapter().get_client_ip(request)).hexdigest()
    key, minute = f"{work}:{address}", int(time.time()) // _WINDOW
    # Requests that overlap may count as one, which generous limits can afford.
    spent: int = cache.get(key, {}).get(minute, 0) + cost
    cache.set(key, {minute: spent}, _WINDOW)
    return spent


def seconds_to_renewal() -> int:
    return _WINDOW - int(time.time()) % _WINDOW
