from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Pieces small enough for SQLite's limit on parameters, and for steady memory."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
