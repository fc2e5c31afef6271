"""Counts what each user or network address has asked for in the last minute.

The counts lie in a small database of their own in the data folder. So they are exact across the
processes of a host, and a request that only reads never waits for the league's writers.
"""

import logging
import math
import os
import sqlite3
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from vuk_league.league.models import User

logger = logging.getLogger(__name__)

_WINDOW = 60
_SET_UP = """
    PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON;
    CREATE TABLE IF NOT EXISTS spent (caller TEXT, at REAL, cost INTEGER);
    CREATE INDEX IF NOT EXISTS by_caller ON spent (caller, at, cost);
    CREATE INDEX IF NOT EXISTS by_age ON spent (at);
"""
_turn = threading.Lock()
_by_process: dict[int, sqlite3.Connection] = {}


def spend(caller: HttpRequest | User, work: str, *, limit: int, cost: int = 1) -> int:
    """Returns 0 if the caller may go on, and otherwise the seconds until they may.

    The request that crosses the limit is let through, so that none is too costly ever to be
    served. One that is turned away costs nothing. Who the caller is, is not stored.
    """
    who = caller.pk if isinstance(caller, User) else f"from {caller.META.get('REMOTE_ADDR')}"
    key = salted_hmac(__name__, f"{work} {who}").hexdigest()
    try:
        with _turn, _counts() as counts:
            counts.execute("BEGIN IMMEDIATE")
            now = time.time()
            counts.execute("DELETE FROM spent WHERE at <= ? OR at > ?", (now - _WINDOW, now + 1))
            spent, first = counts.execute(
                "SELECT TOTAL(cost), MIN(at) FROM spent WHERE caller = ?", (key,)
            ).fetchone()
            if spent >= limit:
                return max(math.ceil(first + _WINDOW - now), 1)
            counts.execute("INSERT INTO spent VALUES (?, ?, ?)", (key, now, cost))
    except sqlite3.DatabaseError:  # a full disk must not close the pages that only read
        logger.exception("A request could not be counted")
    return 0


def forget_all() -> None:
    with _turn:
        _counts().execute("DELETE FROM spent")


def _counts() -> sqlite3.Connection:
    """One for each process, since a connection must not cross a fork."""
    if os.getpid() not in _by_process:
        path = settings.DATA_DIR / "rate-limits.sqlite3"
        counts = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        # Unlike other statements, the change to WAL does not wait for another process's.
        with suppress(sqlite3.OperationalError):
            counts.execute("PRAGMA journal_mode=WAL")
        counts.executescript(_SET_UP)
        _by_process[os.getpid()] = counts
    return _by_process[os.getpid()]
