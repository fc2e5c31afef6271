"""Telling whether two names may be one child's."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from rapidfuzz.distance import OSA

from vuk_league.hungarian.people import capitalised
from vuk_league.hungarian.text import clean, words

T = TypeVar("T")
Name = tuple[str, ...]


def name_key(name: str) -> Name:
    """Equal whatever the accents, the case and the order of the words."""
    return tuple(sorted(words(name)))


def are_alike(one: Name, other: Name) -> bool:
    """The same name, with a second given name, or with one slip of the pen."""
    only_one, only_other = set(one) - set(other), set(other) - set(one)
    if not only_one or not only_other:
        return one == other or min(len(one), len(other)) > 1
    if len(one) == 1 or len(only_one) > 1 or len(only_other) > 1:
        return False
    word, other_word = only_one.pop(), only_other.pop()
    # In a very short word, one letter is no slip but another name: Ede and Eda.
    return max(len(word), len(other_word)) > 3 and OSA.distance(word, other_word) == 1


def name_to_keep(stored: str, written: str, *, is_correction: bool = False) -> str:
    """A known pupil's name holds for every season, so a careless spelling does not replace it."""
    offered = capitalised(written)
    if name_key(stored) != name_key(written):
        return offered
    if written == clean(stored):
        return stored

    def care(name: str) -> tuple[int, bool]:
        return sum(not letter.isascii() for letter in name), name == capitalised(name)

    is_better = words(stored) == words(written) and care(offered) > care(stored)
    return offered if is_better or (is_correction and written == offered) else stored


class NameIndex(Generic[T]):
    """Finds alike names without comparing each with each: they always share a word."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._entries: list[tuple[Name, T]] = []
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for name, item in named:
            self.add(name, item)

    def add(self, name: str, item: T) -> None:
        key = name_key(name)
        for word in key:
            self._by_word[word].append(len(self._entries))
        self._entries.append((key, item))

    def alike(self, name: str) -> list[T]:
        key = name_key(name)
        sharing = {position for word in key for position in self._by_word.get(word, ())}
        entries = (self._entries[position] for position in sorted(sharing))
        return [item for other, item in entries if are_alike(key, other)]
