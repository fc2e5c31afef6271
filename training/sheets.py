"""Made-up sheets of boxes, written on, copied badly and cut up as the reader cuts up a page."""

from string import ascii_letters, digits

import cv2
import numpy as np
from numpy.random import Generator

from training import marks
from training.digits import Samples, traced
from vuk_league.scanning import glyphs
from vuk_league.scanning.odds import BLANK, BLOT, CROSS

_SCALE = 10
_WIDTH, _HEIGHT = 100, 66
"""In mm, at `_SCALE` pixels each."""
_CORNER = 0.8 * _SCALE
_ANGLES = np.add.outer(np.arange(4), [0.01, 0.33, 0.67, 0.99]).ravel() * np.pi / 2
_ARCS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def sheet(random: Generator, sets: list[Samples]) -> tuple[np.ndarray, np.ndarray]:
    """The crops of a sheet's boxes, and for each its glyph and whether it is struck through."""
    printed, written = np.zeros((2, _HEIGHT * _SCALE, _WIDTH * _SCALE), np.float32)
    size = np.array([random.choice([6.4, 6.4, 5.4]), random.choice([8.8, 8.8, 7.6])])
    size += random.normal(-0.1, 0.2, 2)
    gap = random.uniform(0.5, 0.9)
    weight, tone = random.choice([2, 3]), random.uniform(0.45, 0.95)
    space = random.choice([0.9, 0.9, 4, 6])
    centres, labels = [], []
    for y in np.arange(8, _HEIGHT - 7, size[1] + space):
        empty, struck = random.random() < 0.08, random.random() < 0.06
        hand = random.uniform(0.42, 0.95)
        for centre, box in _row_of_boxes(random, printed, y, size, gap):
            for inset in range(weight):
                _outline(printed, centre * _SCALE, box / 2 * _SCALE - inset - 0.5, tone)
            glyph, points = (BLANK, None) if empty else _glyph(random, sets, box[1] < 6.3)
            if points is not None:
                _write(random, written, _placed(random, points, centre, box, hand))
            elif random.random() < 0.1:
                _write(
                    random,
                    written,
                    centre + random.normal(0, 2, 2) + random.normal(0, 0.06, (4, 2)),
                )
            centres.append(centre)
            labels.append((glyph, struck))
        for _ in range(random.choice([1, 1, 2]) * struck):
            _write(random, written, marks.strike(random, _WIDTH) + np.array([0, y]))
        _clutter(random, printed, y + size[1] / 2, space)
    glyphs_and_strikes = np.array(labels)
    if random.random() < 0.1:
        glyphs_and_strikes[:, 1] |= _slashed(random, written, np.array(centres), size)
    grey = _copied(random, printed, _inked(random, written))
    found = np.array(centres) + random.normal(0, 0.22, (len(centres), 2))
    crops = glyphs.crops(glyphs.darkness(grey), found * glyphs.PIXELS_PER_MM)
    return (crops * 255).astype(np.uint8), glyphs_and_strikes


def _row_of_boxes(
    random: Generator, printed: np.ndarray, y: float, size: np.ndarray, gap: float
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Centres and sizes, in fields of one to four boxes with the odd letter between them."""
    boxes, x = [], 4.0
    while True:
        count = random.choice([1, 1, 2, 2, 2, 3, 3, 4])
        box = size if count > 1 else np.full(2, random.normal(5.3, 0.2))
        for _ in range(count):
            if x + box[0] > _WIDTH - 3:
                return boxes
            boxes.append((np.array([x + box[0] / 2, y]), box))
            x += box[0] + gap
        space = random.uniform(0.8, 6)
        if space > 3:
            _letters(random, printed, x + space / 2 - 1, y + random.uniform(-1, 3), 1)
        x += space


def _outline(canvas: np.ndarray, centre: np.ndarray, reach: np.ndarray, tone: float) -> None:
    corners = centre + np.sign(_ARCS) * (reach - _CORNER) + _ARCS * _CORNER
    cv2.polylines(canvas, [np.rint(corners).astype(np.int32)], True, tone, lineType=cv2.LINE_4)


def _glyph(random: Generator, sets: list[Samples], tick: bool) -> tuple[int, np.ndarray | None]:
    kind = random.random()
    if kind < (0.5 if tick else 0.1):
        return BLANK, None
    if kind > 0.96:
        return BLOT, marks.scribble(random) if tick else marks.blot(random, sets)
    if tick or kind > 0.955:
        return CROSS, marks.cross(random)
    value = int(random.integers(10))
    points = marks.digit(random, sets, value)
    if random.random() < 0.04:  # gone over a second time
        points = np.concatenate(
            [points, points * random.normal(1, 0.05, 2) + random.normal(0, 0.03, 2)]
        )
    return value, points


def _placed(
    random: Generator, points: np.ndarray, centre: np.ndarray, box: np.ndarray, hand: float
) -> np.ndarray:
    height = box[1] * np.clip(hand + random.normal(0, 0.1), 0.38, 1.15)
    width = min(height, box[0] * random.uniform(0.8, 1.2) / max(np.ptp(points[:, 0]), 0.1))
    stray = np.clip(random.normal(0, 0.11, 2), -0.27, 0.27) * box
    return points * (width, height) + centre + stray


def _write(random: Generator, canvas: np.ndarray, points: np.ndarray) -> None:
    x, y = np.clip(points * _SCALE, 0, np.array(canvas.shape[::-1]) - 1).astype(int).T
    phase = points @ random.normal(0, 0.8, 2)
    canvas[y, x] = random.uniform(0.8, 1) * (1 - random.uniform(0, 0.4) * np.sin(phase) ** 2)


def _slashed(
    random: Generator, canvas: np.ndarray, centres: np.ndarray, size: np.ndarray
) -> np.ndarray:
    """Draws lines across several rows, and tells which boxes they pass through."""
    hit = np.zeros(len(centres), bool)
    for _ in range(3):
        line = traced(np.column_stack([(0, _WIDTH), random.uniform(-10, _HEIGHT + 10, 2)]), 0.05)
        _write(random, canvas, line)
        hit |= (np.abs(line - centres[:, None]) < 0.42 * size).all(axis=2).any(axis=1)
    return hit


def _letters(random: Generator, canvas: np.ndarray, x: float, y: float, count: int) -> None:
    text = "".join(random.choice(list(ascii_letters + digits + ".:.:-"), count))
    layer = np.zeros(canvas.shape, np.uint8)
    origin = round(x * _SCALE), round(y * _SCALE)
    cv2.putText(layer, text, origin, cv2.FONT_HERSHEY_SIMPLEX, random.uniform(0.5, 0.9), 1, 2)
    canvas[layer > 0] = random.uniform(0.4, 1)


def _clutter(random: Generator, printed: np.ndarray, bottom: float, space: float) -> None:
    """Rules, captions and shading between the rows."""
    y = round((bottom + random.uniform(0.6, 2)) * _SCALE)
    if random.random() < 0.15:
        printed[y : y + random.integers(1, 4)] = random.uniform(0.2, 0.9)
    if space > 3 and random.random() < 0.6:
        _letters(random, printed, random.uniform(0, 50), bottom + random.uniform(2.4, 3.2), 30)


def _inked(random: Generator, written: np.ndarray) -> np.ndarray:
    """The pen's path as a ballpoint, a felt tip or a pencil leaves it."""
    width = random.choice([2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9])
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
    ink = cv2.dilate(cv2.dilate(written, np.ones((2, 2), "u1")) if width == 2 else written, nib)
    if random.random() < 0.5:
        return ink * random.uniform(0.65, 1)
    grain = 1 + _noise(random, ink.shape, 2) * random.uniform(0.05, 0.3)
    return np.clip(ink * grain * random.uniform(0.28, 0.7), 0, 1)


def _copied(random: Generator, printed: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """The sheet after a copier or a camera, at the scale of the model."""
    behind = cv2.blur(np.maximum(printed, ink)[::-1, ::-1], (5, 5)) * random.uniform(0, 0.14)
    smudges = np.clip(_noise(random, ink.shape, 30) - 1, 0, 1) * random.uniform(0, 0.15)
    light = (1 - printed) * (1 - ink) * (1 - behind) * (1 - smudges)
    bilevel = random.random() < 0.3
    blur = random.uniform(0.4, 1.1) if bilevel or random.random() < 0.4 else random.uniform(1, 2.8)
    light = cv2.GaussianBlur(light, (0, 0), blur, sigmaY=blur * random.uniform(0.7, 1.3))
    zoom = random.uniform(4.5, 9) / _SCALE
    light = cv2.resize(light, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)
    light += _noise(random, light.shape, 1) * random.uniform(0, 0.04)
    if bilevel:
        strokes = ink[ink > 0.05]
        faintest = 1 - 0.85 * (np.median(strokes) if strokes.size else 0.5)
        dither = random.uniform(-0.3, 0.3, light.shape) * (random.random() < 0.15)
        light = light + dither > min(max(random.uniform(0.5, 0.8), faintest + 0.05), 0.85)
        light = (light ^ (random.random(light.shape) < random.uniform(0, 0.002))).astype("f4")
    else:
        light = np.clip(light, 0, 1) ** random.uniform(0.75, 1.5) * random.uniform(0.5, 1.08)
        light *= 1 - np.clip(_noise(random, light.shape, 120) * 3, 0, 1) * random.uniform(0, 0.5)
    grey = np.clip(light * 255, 0, 255).astype(np.uint8)
    _, jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(30, 95))])
    size = _WIDTH * glyphs.PIXELS_PER_MM, _HEIGHT * glyphs.PIXELS_PER_MM
    return cv2.resize(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), size, interpolation=cv2.INTER_AREA)


def _noise(random: Generator, shape: tuple[int, ...], grain: int) -> np.ndarray:
    coarse = random.standard_normal((shape[0] // grain + 2, shape[1] // grain + 2), np.float32)
    return cv2.resize(coarse, shape[::-1])
