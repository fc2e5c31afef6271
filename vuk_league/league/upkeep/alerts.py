"""Mailing the organisers about a trouble that will not wait until they next open the desk.

It is no job, and gets by without writing: a full disk or a dead worker is what it has to tell.
"""

import logging
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.utils import timezone, translation

from vuk_league.league import mail
from vuk_league.league.jobs import TryLater
from vuk_league.league.models import User
from vuk_league.league.refusals import Refusal
from vuk_league.league.upkeep.troubles import alarms

logger = logging.getLogger(__name__)

LOOKS_EVERY = timedelta(minutes=2)
REPEATS_AFTER = timedelta(days=1)


class Watch:
    def __init__(self) -> None:
        self._told_at: dict[str, datetime] = {}

    def start(self) -> None:
        threading.Thread(target=self._go_on, daemon=True).start()

    def _go_on(self) -> None:
        while True:
            time.sleep(LOOKS_EVERY.total_seconds())
            try:
                self.look()
            except Exception:
                logger.exception("The watch could not look")
            connection.close()

    def look(self) -> None:
        """Each organiser is told of each trouble once a day."""
        if not settings.MAIL_IS_SET_UP:
            return
        for organiser in User.objects.filter(is_organiser=True, is_active=True):
            with translation.override(organiser.language):
                found = {f"told {organiser.pk} of {key}": each for key, each in alarms().items()}
            if all(map(self._has_told, found)):
                continue
            context = {"troubles": found.values()}
            text = mail.compose(language=organiser.language, template="trouble", context=context)
            try:
                mail.send(to=organiser.email, subject=text.subject, body=text.body)
            except (Refusal, TryLater) as error:
                logger.error("An organiser could not be told of a trouble", exc_info=error)
                if isinstance(error, TryLater):
                    return
            for key in found:
                self._remember(key)

    def _has_told(self, key: str) -> bool:
        told_at = self._told_at.get(key)
        return bool(told_at and timezone.now() - told_at < REPEATS_AFTER) or key in cache

    def _remember(self, key: str) -> None:
        """The cache tells other hosts and the next start, if there is room for it."""
        self._told_at[key] = timezone.now()
        with suppress(DatabaseError):
            cache.set(key, True, REPEATS_AFTER.total_seconds())
