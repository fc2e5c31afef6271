"""How a page is bent, worked out from the places where its boxes seem to be."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

LEAST_LIKENESS = 0.25
"""A correlation with the printed outlines below this is chance."""

_NOISE = 0.3**2
_GOOD_FIT = 0.93
_FRESH_STARTS = 5


@dataclass(frozen=True)
class Warp:
    """How far each point lies from where a flat page would have it: a Gaussian process, in mm."""

    waves: tuple[tuple[float, float], ...]
    """How far points may move, each with the distance over which they move together."""
    points: np.ndarray
    shifts: np.ndarray

    @classmethod
    def flat(cls, *, tilted: bool) -> Self:
        perspective, curl, crease = (12 if tilted else 2, 160), (3.5, 50), (1, 18)
        return cls((perspective, curl, crease), np.empty((0, 2)), np.empty((0, 2)))

    def knowing(self, point: np.ndarray, shift: np.ndarray) -> Self:
        points, shifts = np.vstack([self.points, point]), np.vstack([self.shifts, shift])
        return replace(self, points=points, shifts=shifts)

    def expect(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(self._kinship(points) @ (self._inverse @ self.shifts))

    def variance(self, points: np.ndarray) -> np.ndarray:
        kinship = self._kinship(points)
        whole = sum(reach**2 for reach, _ in self.waves) + _NOISE
        return np.asarray(whole - ((kinship @ self._inverse) * kinship).sum(axis=1))

    @cached_property
    def _inverse(self) -> np.ndarray:
        return np.linalg.inv(self._kinship(self.points) + _NOISE * np.eye(len(self.points)))

    def _kinship(self, points: np.ndarray) -> np.ndarray:
        apart = sum((points[:, None, axis] - self.points[:, axis]) ** 2 for axis in (0, 1))
        return np.asarray(sum(a**2 * np.exp(-apart / (2 * span**2)) for a, span in self.waves))


def fitted(marked: Warp, centres: np.ndarray, peaks: np.ndarray) -> Warp:
    """`peaks` has for each group of boxes some shifts that fit it, each with its likeness.

    Boxes look alike, so a start that is one box off leaves many groups without a good place. Then
    the search starts afresh from the best likenesses that it has not used.
    """
    likeness = peaks[..., 2]
    best, taken = _grown(marked, centres, peaks, np.zeros(likeness.shape, bool))
    tried = taken.copy()
    for _ in range(_FRESH_STARTS):
        if likeness[taken].sum() > _GOOD_FIT * likeness.max(axis=1).sum():
            break
        group, peak = np.unravel_index((likeness * ~tried).argmax(), likeness.shape)
        start = np.zeros(likeness.shape, bool)
        start[group, peak] = True
        begun = marked.knowing(centres[group], peaks[group, peak, :2])
        warp, chosen = _grown(begun, centres, peaks, start)
        tried |= chosen
        if likeness[chosen].sum() > likeness[taken].sum():
            best, taken = warp, chosen
    return best


def _grown(
    warp: Warp, centres: np.ndarray, peaks: np.ndarray, taken: np.ndarray
) -> tuple[Warp, np.ndarray]:
    """Places the least ambiguous group again and again, so that each guides its neighbours."""
    shifts, likeness = peaks[..., :2], peaks[..., 2]
    while True:
        expected, variance = warp.expect(centres)[:, None], warp.variance(centres)[:, None]
        surprise = ((shifts - expected) ** 2).sum(axis=2) / (2 * variance)
        odds = np.exp(20 * (likeness - LEAST_LIKENESS) - surprise) * (likeness > LEAST_LIKENESS)
        belief = odds / (odds.sum(axis=1, keepdims=True) + 0.1) * ~taken.any(axis=1, keepdims=True)
        if belief.max() < 0.5:
            return warp, taken
        # Of equally clear places the least surprising goes first, as a wrong one is rarely that.
        merit = belief / variance**0.2 / (1 + surprise / 4)
        group, peak = np.unravel_index(merit.argmax(), merit.shape)
        warp, taken[group, peak] = warp.knowing(centres[group], shifts[group, peak]), True
