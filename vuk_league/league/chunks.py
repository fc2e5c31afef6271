from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Pieces small enough for SQLite's limit on parameters, and for steady memory."""
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk
