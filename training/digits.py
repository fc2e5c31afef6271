"""Handwritten digits as the points that a pen passed, one unit high and centred on the origin."""

import gzip
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

Samples = list[list[np.ndarray]]
"""For each digit, the ways in which it was written."""

_STEP = 0.012
_ENLARGED = 72
_NEIGHBOURS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


def traced(corners: np.ndarray, step: float = _STEP) -> np.ndarray:
    """Points at even steps along a line of several segments."""
    travelled = np.r_[0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T))]
    steps = np.arange(0, travelled[-1] + step, step)
    return np.column_stack([np.interp(steps, travelled, axis) for axis in corners.T])


def centred(points: np.ndarray) -> np.ndarray:
    low, high = points.min(axis=0), points.max(axis=0)
    return ((points - (low + high) / 2) / max(*(high - low) * (0.7, 1), 1e-6)).astype(np.float32)


def pendigits(path: Path, part: str) -> Samples:
    """The digits of the set's `train` or `test` writers."""
    samples: Samples = [[] for _ in range(10)]
    with gzip.open(path, "rt") as lines:
        for sample in map(json.loads, lines):
            if sample["writer"].startswith(part):
                strokes = [traced(np.array(stroke) / 100) for stroke in sample["strokes"]]
                samples[sample["digit"]].append(centred(np.concatenate(strokes)))
    return samples


def mnist(folder: Path) -> Samples:
    """MNIST's strokes are too thick for their size, so only their middle lines are kept."""
    images = np.fromfile(folder / "train-images-idx3-ubyte", np.uint8, offset=16)
    labels = np.fromfile(folder / "train-labels-idx1-ubyte", np.uint8, offset=8)
    samples: Samples = [[] for _ in range(10)]
    for label, skeleton in zip(labels, _skeletons(images.reshape(-1, 28, 28)), strict=True):
        points = cv2.findNonZero(skeleton)
        if points is not None and len(points) > 25:
            samples[label].append(centred(points.reshape(-1, 2)))
    return samples


def _skeletons(images: np.ndarray) -> Iterator[np.ndarray]:
    """Zhang and Suen's thinning, on a column of many digits at a time."""
    passes = [np.array([_stays(code, turn) for code in range(256)], np.uint8) for turn in (0, 1)]
    for chunk in np.array_split(images, len(images) // 100):
        size = _ENLARGED, _ENLARGED * len(chunk)
        column = cv2.resize(chunk.reshape(-1, 28), size, interpolation=cv2.INTER_CUBIC)
        ink = (column > 140).astype(np.uint8)
        for stays in passes * 6:
            ink &= cv2.LUT(cv2.filter2D(ink, -1, _NEIGHBOURS), stays)
        yield from ink.reshape(-1, _ENLARGED, _ENLARGED)


def _stays(code: int, turn: int) -> bool:
    ring = [code >> bit & 1 for bit in range(8)]
    north, east, south, west = ring[::2]
    entries = sum(one < other for one, other in pairwise([*ring, ring[0]]))
    inner = north and west and (east or south) if turn else east and south and (north or west)
    return not (2 <= sum(ring) <= 6 and entries == 1 and not inner)
