"""The broker of a site without Redis: kombu's queue of files, made to outlive a full disk."""

from contextlib import suppress
from typing import Any

from kombu.transport import filesystem


class _Channel(filesystem.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """A message that found no room is an empty file, which would stop the worker."""
        while True:
            with suppress(ValueError):
                return super()._get(queue)


class FileTransport(filesystem.Transport):
    Channel = _Channel
