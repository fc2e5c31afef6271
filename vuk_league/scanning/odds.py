"""A box's odds as they are stored: what each glyph costs, in tenths of a natural logarithm."""

from collections.abc import Iterable
from math import exp, log

BLANK, CROSS, BLOT = 10, 11, 12
"""The glyphs that follow the ten digits. A blot is whatever was overwritten or scribbled out."""
GLYPHS = 13
STRUCK = GLYPHS
"""After the glyphs come the odds that a line runs through the box."""

_FLOOR = 1e-9


def packed(probabilities: Iterable[float]) -> list[int]:
    return [round(-10 * log(max(probability, _FLOOR))) for probability in probabilities]


def unpacked(costs: Iterable[int]) -> list[float]:
    return [exp(-cost / 10) for cost in costs]
