"""The transaction in which facts change, and the one in which they hold still."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

from vuk_league.league import bulk
from vuk_league.league.compiled import compiled
from vuk_league.league.models import Revision
from vuk_league.league.models.fields import new_token
from vuk_league.league.outages import TooManyWaiting

REQUEST_WAITS_SECONDS = 5.0
MAX_WAITING_REQUESTS = 8
"""In one process."""
_ACCOUNTS_KEY = int.from_bytes(b"vuk")

_is_held = ContextVar("is_held", default=False)
_is_impatient = ContextVar("is_impatient", default=False)


class _WaitingRoom:
    """Keeps threads free for readers while the lock is stuck. A line that moves takes anybody."""

    STUCK_AFTER_SECONDS = 3

    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MAX_WAITING_REQUESTS)
        self._moved_at = -math.inf

    @contextmanager
    def place(self) -> Iterator[None]:
        while not self._places.acquire(timeout=0.5):
            if time.monotonic() - self._moved_at > self.STUCK_AFTER_SECONDS:
                raise TooManyWaiting
        try:
            yield
            self._moved_at = time.monotonic()
        finally:
            self._places.release()


class _Turns(threading.local):
    """Makes a job or a command that takes the lock again and again let others in between.

    PostgreSQL has a queue for it. On SQLite, whoever waits merely tries again ten times a second,
    and would hardly ever find the gap between two transactions.
    """

    WORK_SECONDS = 0.8
    GAP_SECONDS = 0.11
    MAX_GAPS = 20
    """In a row, so that the work ends even on a day when somebody is always saving."""

    _began_at = _ended_at = -math.inf

    @contextmanager
    def turn(self) -> Iterator[None]:
        now = time.monotonic()
        if now - self._ended_at > self.GAP_SECONDS:
            self._began_at = now
        elif now - self._began_at > self.WORK_SECONDS:
            self._give_way()
            self._began_at = time.monotonic()
        try:
            yield
        finally:
            self._ended_at = time.monotonic()

    def _give_way(self) -> None:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            for _gap in range(self.MAX_GAPS):
                if not self._others_write_in_a_gap():
                    return

    def _others_write_in_a_gap(self) -> bool:
        with sqlite_waiting(0), connection.cursor() as cursor:
            before = cursor.execute("PRAGMA data_version").fetchone()
            time.sleep(self.GAP_SECONDS)
            try:
                with transaction.atomic():
                    return bool(cursor.execute("PRAGMA data_version").fetchone() != before)
            except OperationalError:  # one of them is at it
                return True


_waiting_room, _turns = _WaitingRoom(), _Turns()


@contextmanager
def write_lock() -> Iterator[None]:
    """A transaction that holds the league's one write lock. Also a decorator: `@write_lock()`.

    Saving a booklet reaches its opponents, their teams and everybody who named its owner, and that
    set is only known after reading. One lock cannot deadlock or miss a player, and it makes
    PostgreSQL behave as SQLite does. Readers never wait for it.

    Whatever was read before the lock may be stale: read again what a decision rests on.
    """
    with ExitStack() as stack:
        if _is_held.get():
            stack.enter_context(transaction.atomic())
        elif _is_impatient.get():
            with _waiting_room.place():
                stack.enter_context(_locking_transaction())
        else:
            stack.enter_context(_turns.turn())
            stack.enter_context(_locking_transaction())
        outer = _is_held.set(True)
        try:
            yield
        finally:
            _is_held.reset(outer)


@contextmanager
def _locking_transaction() -> Iterator[None]:
    with transaction.atomic():  # on SQLite, the wait is here
        if connection.vendor == "postgresql":  # whose tables have a fair queue
            _limit_waiting()
            connection.cursor().execute(f'LOCK "{Revision._meta.db_table}" IN EXCLUSIVE MODE')
        bulk.insert(Revision, ["id", "stamp"], [(1, new_token())], over="id")
        yield


@contextmanager
def accounts_lock() -> Iterator[None]:
    """A transaction for accounts, tokens and invitations, on which no table rests.

    They wait only for one another, unless on SQLite, which has one writer at a time. Whoever needs
    `write_lock` too takes that first.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _limit_waiting()
            connection.connection.execute(f"SELECT pg_advisory_xact_lock({_ACCOUNTS_KEY})")
        yield


def _limit_waiting() -> None:
    if _is_impatient.get():
        wait = int(REQUEST_WAITS_SECONDS * 1000)
        connection.connection.execute(f"SET LOCAL lock_timeout = {wait}")


def revision() -> str:
    """Another one after every transaction that has held the lock. Empty before the first."""
    return "".join(stamp for (stamp,) in _stamps())


@compiled
def _stamps() -> QuerySet[Revision, Any]:
    return Revision.objects.values_list("stamp")


@contextmanager
def impatiently() -> Iterator[None]:
    """For a request: it gives up on the lock within seconds, where a job or a command waits."""
    outer = _is_impatient.set(True)
    try:
        with sqlite_waiting(REQUEST_WAITS_SECONDS):
            yield
    finally:
        _is_impatient.reset(outer)


@contextmanager
def sqlite_waiting(seconds: float) -> Iterator[None]:
    """How long SQLite waits for other connections. There, every write needs the one lock."""
    if connection.vendor != "sqlite":
        yield
        return
    # At the first statement, so that a page which needs no database opens none.
    told: dict[Any, int] = {}

    def tell_once(execute: Callable[..., Any], *statement: Any) -> Any:
        if (raw := connection.connection) not in told:
            (told[raw],) = raw.execute("PRAGMA busy_timeout").fetchone()
            raw.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")
        return execute(*statement)

    try:
        with connection.execute_wrapper(tell_once):
            yield
    finally:
        if connection.connection in told:
            connection.connection.execute(f"PRAGMA busy_timeout = {told[connection.connection]}")


def assert_locked() -> None:
    """For a step that is only safe inside a use case, which has taken the lock."""
    assert _is_held.get(), "The caller must hold the write lock."


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that sees every table as of one moment, and holds no writer up."""
    with ExitStack() as stack:
        if connection.in_atomic_block:
            stack.enter_context(transaction.atomic())
        elif connection.vendor == "sqlite":
            # Our other transactions are IMMEDIATE, which would lock writers out.
            sqlite: Any = connection
            sqlite.ensure_connection()
            usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
            try:
                stack.enter_context(transaction.atomic())
            finally:
                sqlite.transaction_mode = usual
        else:
            stack.enter_context(transaction.atomic())
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
