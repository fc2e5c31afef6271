"""Ranking schools against what somebody typed. No database is involved."""

import heapq
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from vuk_league.hungarian.schools import school_words
from vuk_league.hungarian.text import words

_FILLERS = frozenset({"a", "az", "es"})
_MAX_QUERY_WORDS = 30
_MIN_STEM_LENGTH = 4
_BEGINNING, _STEM, _SLIP = 0.85, 0.8, 0.7
"""What a typed word is worth when it begins a school's word, extends it, or is one slip off."""
_TOWN_BONUS = 0.5
_BREVITY_BONUS = 0.3


class IndexedSchool(NamedTuple):
    pk: int
    name: str
    settlement: str


def telling_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(school_words(text)) if word not in _FILLERS]


class SchoolIndex:
    """Rare words weigh most, so "Kodály" decides and "Általános Iskola" hardly counts."""

    def __init__(self, entries: Iterable[IndexedSchool]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._towns: dict[str, list[int]] = defaultdict(list)
        terms = {}
        for pk, name, settlement in entries:
            terms[pk] = telling_words(f"{name} {settlement}")
            for word in terms[pk]:
                self._holders[word].append(pk)
            # The first word is the town: a district may follow it.
            self._towns["".join(words(settlement)[:1])].append(pk)
        self._size = len(terms)
        self._vocabulary = sorted(self._holders)
        weights = {word: self._rarity(len(pks)) for word, pks in self._holders.items()}
        self._bulk = {pk: sum(weights[word] for word in held) for pk, held in terms.items()}

    def search(self, text: str, limit: int) -> list[int]:
        """The best first: by the share of the text found, the town, and the name's unused rest."""
        found: dict[int, float] = defaultdict(float)
        in_town: set[int] = set()
        typed = 0.0
        for word in telling_words(text)[:_MAX_QUERY_WORDS]:
            worth: dict[int, float] = {}
            for known, likeness in sorted(self._likes(word).items(), key=lambda like: like[1]):
                worth |= dict.fromkeys(self._holders[known], likeness)
            weight = self._rarity(len(worth))
            typed += weight
            for pk, likeness in worth.items():
                found[pk] += weight * likeness
            in_town.update(self._towns.get(word, ()))

        def merit(pk: int) -> tuple[float, int]:
            brevity = min(1, found[pk] / self._bulk[pk])
            town = _TOWN_BONUS if pk in in_town else 0
            return found[pk] / typed + town + _BREVITY_BONUS * brevity, -pk

        # A shared "Iskola" alone makes no school a candidate.
        likely = (pk for pk, weight in found.items() if pk in in_town or weight >= typed / 4)
        return heapq.nlargest(limit, likely, key=merit)

    def _rarity(self, holders: int) -> float:
        return math.log(1 + self._size / max(holders, 1))

    def _likes(self, word: str) -> dict[str, float]:
        """The known words that a typed one may stand for."""
        likes = {}
        if word not in self._holders and len(word) > _MIN_STEM_LENGTH:
            slips = process.extract(
                word, self._vocabulary, scorer=OSA.distance, score_cutoff=1, limit=None
            )
            likes = {known: _SLIP for known, _distance, _index in slips}
        # Hungarian adds endings: "Komlói" is Komló's, and "gimnáziuma" is a gimnázium.
        for length in range(max(_MIN_STEM_LENGTH, len(word) - 2), len(word)):
            if word[:length] in self._holders:
                likes[word[:length]] = _STEM
        start = bisect_left(self._vocabulary, word)
        end = bisect_left(self._vocabulary, word + "\U0010ffff")
        for known in self._vocabulary[start:end]:
            if known == word or not word.isdigit():
                likes[known] = 1 if known == word else _BEGINNING
        return likes
