"""One of gunicorn's processes, which has waitress do the talking.

gunicorn's own threads read from the socket, so a phone that loses its signal in the middle of a
request keeps one. waitress gives a request a thread only when all of it has come, in chunks or
not, and takes the reply off the thread's hands however slowly it is fetched.
"""

import os
import socket
import time
from typing import Any

from gunicorn.workers.base import Worker
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

MAX_CONNECTIONS = 900
"""With their temporary files, near the 1,024 that a process may usually have open."""


class WaitressWorker(Worker):
    def run(self) -> None:
        self._open: dict[int, Any] = {}
        create_server(
            self.wsgi,
            map=self._open,
            sockets=[socket.socket(fileno=os.dup(each.fileno())) for each in self.sockets],
            threads=self.cfg.threads,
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
