"""The transaction in which facts change, and the one in which they hold still."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

from vuk_league.league.models import League

_is_held = ContextVar("is_held", default=False)


@contextmanager
def write_lock() -> Iterator[None]:
    """A transaction that holds the league's one write lock. Also a decorator: `@write_lock()`.

    Saving a booklet reaches its opponents, their teams and everybody who named its owner, and that
    set is only known after reading. One lock cannot deadlock or miss a player, and it makes
    PostgreSQL behave as SQLite does. Readers never wait for it.

    Whatever was read before the lock may be stale: read again what a decision rests on.
    """
    with transaction.atomic():
        if not _is_held.get():
            League.objects.select_for_update().get_or_create(pk=1)
        outer = _is_held.set(True)
        try:
            yield
        finally:
            _is_held.reset(outer)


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
