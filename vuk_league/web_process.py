"""One of gunicorn's processes, which has waitress do the talking.

gunicorn's own threads read from the socket, so a phone that loses its signal in the middle of a
request keeps one. waitress gives a request a thread only when all of it has come, in chunks or
not, and takes the reply off the thread's hands however slowly it is fetched.
"""

import logging
import os
import socket
import threading
import time
from collections import deque
from queue import SimpleQueue
from typing import Any

from gunicorn.workers.base import Worker
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

logger = logging.getLogger(__name__)

MAX_CONNECTIONS = 900
"""With their temporary files, near the 1,024 that a process may usually have open."""


class _WarmestFirst:
    """Gives a request to the thread that has been idle the shortest time.

    waitress takes its threads in turn. Each has its own database connection, so on a quiet site
    nearly every request would find its thread's expired, and begin by connecting.
    """

    def __init__(self, threads: int) -> None:
        self._lock = threading.Lock()
        self._waiting: deque[HTTPChannel] = deque()
        self._idle: list[SimpleQueue[HTTPChannel]] = [SimpleQueue() for _ in range(threads)]
        for inbox in self._idle:
            threading.Thread(target=self._serve, args=[inbox], daemon=True).start()

    def add_task(self, channel: HTTPChannel) -> None:
        with self._lock:
            if self._idle:
                self._idle.pop().put(channel)
            else:
                self._waiting.append(channel)

    def _serve(self, inbox: SimpleQueue[HTTPChannel]) -> None:
        while True:
            try:
                inbox.get().service()
            except BaseException:
                logger.exception("A request could not be served")
            with self._lock:
                if self._waiting:
                    inbox.put(self._waiting.popleft())
                else:
                    self._idle.append(inbox)


class WaitressWorker(Worker):
    def run(self) -> None:
        self._open: dict[int, Any] = {}
        create_server(
            self.wsgi,
            map=self._open,
            sockets=[socket.socket(fileno=os.dup(each.fileno())) for each in self.sockets],
            _dispatcher=_WarmestFirst(self.cfg.threads),  # type: ignore[arg-type]
            backlog=self.cfg.backlog,
            channel_timeout=self.cfg.keepalive,
            connection_limit=MAX_CONNECTIONS,
            clear_untrusted_proxy_headers=False,  # the settings say which of them to believe
            log_socket_errors=False,
            ident="",
        )
        while self.alive and self.ppid == os.getppid():
            self._talk(0.5)
        self._finish()

    def _talk(self, seconds: float) -> None:
        self.notify()
        wasyncore.loop(seconds, use_poll=True, map=self._open, count=1)

    def _finish(self) -> None:
        """Answer the requests that have come, and accept no more."""
        for each in self._open.values():
            if isinstance(each, BaseWSGIServer):
                each.accepting = False
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while time.monotonic() < deadline and any(map(_is_answering, self._open.values())):
            self._talk(0.1)


def _is_answering(channel: object) -> bool:
    return isinstance(channel, HTTPChannel) and bool(channel.requests or channel.total_outbufs_len)
