"""What a run of boxes may say, going by the ink alone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import combinations
from math import prod

from vuk_league.scanning.odds import BLANK, BLOT, CROSS, STRUCK, unpacked

_FLOOR = 1e-5
"""No glyph is ruled out, however sure the model is."""
CLEAR = 1000
"""Ink is clear when it makes one glyph this many times as likely as another."""
_BEAM = 60

Spelling = tuple[int, ...]
"""A digit or `BLANK` for each box."""


class InkedFigure:
    def __init__(self, name: str, boxes: Sequence[Sequence[int]]) -> None:
        self.name = name
        chances = [unpacked(box) for box in boxes]
        self.boxes = [self._odds(box) for box in chances]
        self.struck = [box[STRUCK] for box in chances]

    @staticmethod
    def _odds(chances: list[float]) -> list[float]:
        """A blot may hide anything."""
        anything = (chances[BLOT] + chances[CROSS]) / (BLANK + 1)
        odds = [chance + anything + _FLOOR for chance in chances[: BLANK + 1]]
        return [chance / sum(odds) for chance in odds]

    @property
    def blank(self) -> float:
        return prod(box[BLANK] for box in self.boxes)

    def likelihood(self, value: int | None) -> float:
        return sum(map(self._fit, self._spellings(value)))

    def candidates(self) -> dict[int | None, float]:
        """The likeliest values. None stands for empty boxes."""
        beam: list[tuple[float, Spelling]] = [(1, ())]
        for box in self.boxes:
            likely = [glyph for glyph, odds in enumerate(box) if odds * CLEAR**2 > max(box)]
            beam = nlargest(_BEAM, ((fit * box[g], (*s, g)) for fit, s in beam for g in likely))
        values: dict[int | None, float] = defaultdict(float)
        for fit, spelling in beam:
            digits = "".join(str(glyph) for glyph in spelling if glyph != BLANK)
            values[int(digits) if digits else None] += fit
        return values

    def overruled(self, value: int | None) -> bool:
        """Whether some box clearly says otherwise."""
        return any(share * CLEAR < 1 for share in self._shares(value))

    def differences(self, value: int | None, other: int | None) -> set[str]:
        pairs = zip(self._spelling(value), self._spelling(other), strict=True)
        return {f"{self.name}.{place}" for place, (a, b) in enumerate(pairs) if a != b}

    def names(self) -> list[str]:
        return [f"{self.name}.{place}" for place in range(len(self.boxes))]

    def _shares(self, value: int | None) -> list[float]:
        spelling = self._spelling(value)
        return [box[glyph] / max(box) for box, glyph in zip(self.boxes, spelling, strict=True)]

    def _spelling(self, value: int | None) -> Spelling:
        return max(self._spellings(value), key=self._fit, default=(BLANK,) * len(self.boxes))

    def _fit(self, spelling: Spelling) -> float:
        return prod(box[glyph] for box, glyph in zip(self.boxes, spelling, strict=True))

    def _spellings(self, value: int | None) -> Sequence[Spelling]:
        return _spellings(value, len(self.boxes))


class InkedTick(InkedFigure):
    """A box to be crossed, read as the figure 0 or 1."""

    @staticmethod
    def _odds(chances: list[float]) -> list[float]:
        marked = sum(chances[:BLANK]) + chances[CROSS]
        # A box that is inked over may be a cross taken back, so it must outweigh the rarity of one.
        odds = chances[BLANK] + chances[BLOT] * 0.05, marked + chances[BLOT] * 0.95
        return [chance + _FLOOR for chance in odds]

    def candidates(self) -> dict[int | None, float]:
        return dict(enumerate(self.boxes[0]))

    def _spellings(self, value: int | None) -> Sequence[Spelling]:
        return [(value or 0,)]


@lru_cache(maxsize=4096)
def _spellings(value: int | None, count: int) -> Sequence[Spelling]:
    """In any of so many boxes, with or without leading zeros."""
    text, found = "" if value is None else str(value), []
    for length in range(len(text), count + 1 if text else 1):
        for places in combinations(range(count), length):
            written = dict(zip(places, map(int, text.zfill(length)), strict=True))
            found.append(tuple(written.get(place, BLANK) for place in range(count)))
    return found
