"""What a child may put in a box, as points around the origin, about one unit high."""

import numpy as np
from numpy.random import Generator

from training.digits import Samples, centred, traced


def digit(random: Generator, sets: list[Samples], value: int) -> np.ndarray:
    samples = sets[random.integers(len(sets))][value]
    points = samples[random.integers(len(samples))]
    return _bent(random, _continental(random, points, value))


def cross(random: Generator) -> np.ndarray:
    """Or a tick, a plus or a single slash."""
    falling, rising = [(-1, -1), (1, 1)], [(1, -1), (-1, 1)]
    tick = [(-0.9, 0), (-0.3, 0.9), (1.1, -1.2)]
    plus = [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]]
    shapes = [[falling, rising]] * 5 + [[tick]] * 3 + [plus, [rising]]
    strokes = [
        traced(np.array(stroke) / 2 + random.normal(0, 0.08, (len(stroke), 2)))
        for stroke in shapes[random.integers(len(shapes))]
    ]
    return _bent(random, np.concatenate(strokes))


def scribble(random: Generator) -> np.ndarray:
    turns = random.integers(6, 18)
    corners = np.column_stack([np.resize([-0.4, 0.4], turns), np.linspace(-0.45, 0.45, turns)])
    corners += random.normal(0, 0.08, corners.shape)
    return _bent(random, traced(corners) @ _turned(random.uniform(0, np.pi)))


def blot(random: Generator, sets: list[Samples]) -> np.ndarray:
    """A digit with another one, a cross or a scribble over it."""
    first, second = random.choice(10, 2, replace=False)
    kind = random.random()
    over = digit(random, sets, second) if kind < 0.5 else scribble(random)
    return np.concatenate([digit(random, sets, first), cross(random) if kind > 0.85 else over])


def strike(random: Generator, length: float) -> np.ndarray:
    """A straight, wavy or zigzag line along a row, in mm from the middle of its left end."""
    x = np.arange(0, length, 0.02)
    y = np.linspace(*random.uniform(-3.2, 3.2, 2), len(x))
    y += random.uniform(0, 0.7) * np.sin(x / random.uniform(4, 20) + random.uniform(0, 7))
    if random.random() < 0.3:
        wave = np.sin(x / random.uniform(0.5, 2.5))
        y = y / 3 + random.uniform(1, 3) * (np.arcsin(wave) if random.random() < 0.5 else wave)
    return np.column_stack([x, y])


def _continental(random: Generator, points: np.ndarray, value: int) -> np.ndarray:
    """Adds the strokes that Hungarian schools teach and most of the samples lack."""
    top, foot = points[points[:, 1].argmin()], points[points[:, 1].argmax()]
    added = []
    if value == 1 and np.ptp(points[np.abs(points[:, 1] + 0.3) < 0.12, 0].tolist() or [1]) < 0.15:
        if random.random() < 0.45:
            added.append(
                [top, top + np.array([-random.uniform(0.2, 0.45), random.uniform(0.15, 0.6)])]
            )
            if random.random() < 0.25:
                added.append(foot + np.array([(-1, 0), (1, 0)]) * random.uniform(0.15, 0.3))
    elif value == 7 and random.random() < 0.35:
        waist = points[np.abs(points[:, 1] - 0.06) < 0.06]
        if len(waist) and np.ptp(waist[:, 0]) < 0.15:
            arm = np.array([random.uniform(0.15, 0.35), random.normal(0, 0.04)])
            added.append([waist[0] - arm, waist[0] + arm])
    if not added:
        return points
    return centred(np.concatenate([points, *(traced(np.array(line)) for line in added)]))


def _bent(random: Generator, points: np.ndarray) -> np.ndarray:
    """Slants and stretches a shape, and adds the tremble of a young hand."""
    for reach, frequency in ((0.05, 3), (0.012, 10)):
        waves = np.sin(points @ random.normal(0, frequency, (2, 2)) + random.uniform(0, 7, 2))
        points = points + waves * random.normal(0, reach, 2)
    shape = np.array([[random.uniform(0.7, 1.25), 0], [random.normal(0, 0.16), 1]])
    return points @ shape @ _turned(random.normal(0, 0.09))


def _turned(angle: float) -> np.ndarray:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
