"""The embedded broker's messages, worked off in the test's own transaction."""

from contextlib import contextmanager

from vuk_league.celery import app
from vuk_league.league import broker
from vuk_league.ops import tasks  # noqa: F401  registers them


def _take_all():
    """Those that were told before this call."""
    broker.tell_worker("last")
    with app.connection_for_read() as connection, connection.SimpleQueue("celery") as queue:
        while True:
            message = queue.get(timeout=60)
            message.ack()
            if message.headers["task"] == "vuk_league.last":
                return
            yield message


@contextmanager
def messages_delivered():
    list(_take_all())
    yield
    for message in list(_take_all()):
        app.tasks[message.headers["task"]].run(*message.payload[0])
