"""Why the database cannot take a change just now, told apart from faults in the site."""

import errno
import sqlite3
from enum import StrEnum

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import OperationalError
from django.utils.translation import gettext as _

RETRY_AFTER_SECONDS = 10


class TooManyWaiting(OperationalError):
    """So many requests wait for the write lock that one more would leave no thread for readers."""


class Outage(StrEnum):
    BUSY = "busy"
    FULL = "storage_full"

    @property
    def message(self) -> str:
        if self == Outage.BUSY:
            return _("The site is busy, so this is not saved yet. Send it again in a moment.")
        return _(
            "The server has no room to write, so this is not saved. Tell the organiser, and send "
            "it again later."
        )


_BY_CODE = {
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.FULL,  # what a quota or a full disk gives under the WAL's index
    "55P03": Outage.BUSY,  # PostgreSQL's lock_not_available
    "40P01": Outage.BUSY,  # deadlock_detected, between the holders of our two locks
    "53100": Outage.FULL,  # and disk_full
}


def outage_behind(error: BaseException) -> Outage | None:
    if isinstance(error, TooManyWaiting):
        return Outage.BUSY
    if isinstance(error, SessionInterrupted | UpdateError) and error.__context__:
        return outage_behind(error.__context__)  # Django takes it for a deleted session
    if isinstance(error, OSError):
        return Outage.FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        return _BY_CODE.get(error.__cause__.sqlite_errorcode & 0xFF)
    return _BY_CODE.get(getattr(error.__cause__, "sqlstate", None))
