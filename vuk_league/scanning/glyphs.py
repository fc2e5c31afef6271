"""What stands in one box, as the model sees it. `training/` makes the model."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vuk_league.scanning.odds import GLYPHS

MODEL = Path(__file__).with_name("glyphs.onnx")
PIXELS_PER_MM = 4
CROP_WIDTH, CROP_HEIGHT = 40, 48
"""The box with a little of its neighbours, since writing does not keep to it."""

_WIDEST_INK_MM = 6
_BOXES_AT_ONCE = 32


def darkness(grey: np.ndarray) -> np.ndarray:
    """From 0 for the paper, however it is lit, to 1 for black."""
    side = _WIDEST_INK_MM * PIXELS_PER_MM + 1
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), "u1"))
    return np.asarray(np.clip(1 - grey / np.maximum(paper, 16).astype(np.float32), 0, 1))


def crops(dark: np.ndarray, centres: Iterable[np.ndarray]) -> np.ndarray:
    """The surroundings of points, which are given in pixels."""
    size = CROP_WIDTH, CROP_HEIGHT
    return np.stack(
        [cv2.getRectSubPix(dark, size, (float(x) - 0.5, float(y) - 0.5)) for x, y in centres]
    )


def classify(boxes: np.ndarray) -> np.ndarray:
    """For each crop, the probability of every glyph, and last that a line strikes through it."""
    parts = []
    for start in range(0, len(boxes), _BOXES_AT_ONCE):
        _network().setInput(boxes[start : start + _BOXES_AT_ONCE, None])
        parts.append(_network().forward().copy())
    scores = np.concatenate(parts).astype(np.float64)
    odds = np.exp(scores[:, :GLYPHS] - scores[:, :GLYPHS].max(axis=1, keepdims=True))
    struck = (1 + np.tanh(scores[:, GLYPHS] / 2)) / 2
    return np.column_stack([odds / odds.sum(axis=1, keepdims=True), struck])


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(MODEL))
