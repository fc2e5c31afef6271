"""Telling the worker things. No request waits for the broker, and none fails by it."""

import logging
import os
import time
from concurrent.futures import ThreadPoolExecutor

from vuk_league.celery import app

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 10
"""After a failure, messages are dropped for this long, or each would wait for its own timeout."""


class _Messenger:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "broker")
        self._paused_until = 0.0

    def send(self, task: str, args: tuple[object, ...], queue: str | None) -> None:
        if time.monotonic() < self._paused_until:
            return
        try:
            app.send_task(f"vuk_league.{task}", args=args, queue=queue, retry=False)
        except Exception as error:  # each broker has its own errors
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            logger.warning("The broker took no message; the sweep will catch up: %r", error)


_by_process: dict[int, _Messenger] = {}


def tell_worker(task: str, *args: object, queue: str | None = None) -> None:
    """The message may be lost. A process sends what it has left before it ends."""
    messenger = _by_process.setdefault(os.getpid(), _Messenger())  # a fork inherits no thread
    messenger.thread.submit(messenger.send, task, args, queue)


def is_up() -> bool:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception:  # each broker has its own errors
        return False
    return True
