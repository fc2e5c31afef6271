"""A table is drawn once for all its readers, until the next change.

Every change to what is public takes the write lock, which leaves a new revision. A reply is kept
under the revision that was read before it was made, so none is ever stale: one query tells.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import blake2b
from threading import Lock
from typing import Any

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import get_conditional_response, patch_cache_control, set_response_etag

from vuk_league.league import lock

PublicView = Callable[..., HttpResponse]

MAX_KEPT_BYTES = 150_000
_KEPT_STATUSES = (200, 302)
_drawing = [Lock() for _ in range(64)]
"""After a save, the first reader of a page draws it and the others wait for that."""


def shared_by_all(view: PublicView) -> PublicView:
    """For a reply that is the same whoever asks."""

    @wraps(view)
    def shared(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        request.is_shared = True  # type: ignore[attr-defined]
        revision = lock.revision()
        key, pages = _key(request, revision), caches["pages"]
        if pages.get("revision") != revision:  # an erased name must not linger in memory either
            pages.clear()
            pages.set("revision", revision)
        with _drawing[hash(key) % len(_drawing)]:
            if (response := pages.get(key)) is None:
                response = view(request, **kwargs)
                set_response_etag(response)
                patch_cache_control(response, no_cache=True)
                if revision and _is_worth_keeping(response):
                    pages.set(key, response)
        return (
            get_conditional_response(request, response.get("ETag"), response=response) or response
        )

    return shared


def shared_by_visitors(view: PublicView) -> PublicView:
    """For a page in the site's frame, whose menu and notices may be the reader's own."""
    shared = shared_by_all(view)

    @wraps(view)
    def chosen(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        is_personal = request.user.is_authenticated or len(get_messages(request))
        return (view if is_personal else shared)(request, **kwargs)

    return chosen


def etag_of_revision(request: HttpRequest, **_address: Any) -> str:
    """For a reply that is too large to keep, and too slow to make only to compare it."""
    return _key(request, lock.revision())


def _key(request: HttpRequest, revision: str) -> str:
    asked = revision, timezone.localdate(), translation.get_language(), request.get_full_path()
    return blake2b(repr(asked).encode(), digest_size=16).hexdigest()


def _is_worth_keeping(response: HttpResponse) -> bool:
    return response.status_code in _KEPT_STATUSES and len(response.content) <= MAX_KEPT_BYTES
