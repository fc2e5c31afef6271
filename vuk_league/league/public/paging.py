"""Lists that are read from the database a page at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar, overload

T = TypeVar("T")


class Pageable(ABC, Generic[T]):
    """What a paginator can count and slice."""

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def _between(self, start: int, stop: int | None) -> list[T]: ...

    def __len__(self) -> int:
        return self.count()

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])

    @overload
    def __getitem__(self, part: int) -> T: ...

    @overload
    def __getitem__(self, part: slice) -> list[T]: ...

    def __getitem__(self, part: int | slice) -> T | list[T]:
        if isinstance(part, slice):
            return self._between(part.start or 0, part.stop)
        return self._between(part, part + 1)[0]
