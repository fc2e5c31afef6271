"""Writes rows into printed pages with recorded pen strokes. It shares no code with `training`."""

import gzip
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
import pypdfium2 as pdfium

PIXELS_PER_MM = 12

Strokes = list[list[list[float]]]
Samples = dict[int, list[Strokes]]
Place = Sequence[float]
Game = dict[str, Any]
"""A row as `read_scans` prints it. `struck` and `overwritten` say what happened to it on paper."""

_CROSS: Strokes = [[[0, 0], [45, 55], [100, 100]], [[100, 0], [55, 45], [0, 100]]]
_TICK: Strokes = [[[0, 55], [35, 100], [100, 0]]]


def writers(path: Path, prefix: str = "") -> list[Samples]:
    """From lines of `writer`, `digit` and `strokes`, 100 units high: those with all ten digits."""
    found: dict[str, Samples] = defaultdict(lambda: defaultdict(list))
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        for sample in map(json.loads, lines):
            if str(sample["writer"]).startswith(prefix):
                found[sample["writer"]][sample["digit"]].append(sample["strokes"])
    return [samples for samples in found.values() if len(samples) == 10]


def printed_page(document: pdfium.PdfDocument, number: int) -> np.ndarray:
    bitmap = document[number - 1].render(PIXELS_PER_MM * 25.4 / 72, grayscale=True)
    return np.array(bitmap.to_pil().convert("L"))


@dataclass
class Hand:
    samples: Samples
    random: Random
    size: float = 0.65
    """A digit's height, as a share of its box's."""
    unsteadiness: float = 0.03
    slant: float = 0
    line_mm: float = 0.4
    darkness: float = 0.85
    grain: float = 0
    padding: str = "{:>{}}"
    """Where a short figure goes."""

    @classmethod
    def of_a_child(cls, samples: Samples, random: Random) -> "Hand":
        pencil = random.random() < 0.5
        return cls(
            samples,
            random,
            size=random.uniform(0.5, 0.9),
            unsteadiness=random.uniform(0.04, 0.11),
            slant=random.gauss(0, 0.1),
            line_mm=random.uniform(0.28, 0.6),
            darkness=random.uniform(0.4, 0.65) if pencil else random.uniform(0.7, 0.95),
            grain=0.25 if pencil else 0.05,
            padding=random.choice(["{:>{}}", "{:>{}}", "{:<{}}", "{:0>{}}"]),
        )

    def fill(self, page: np.ndarray, rows: Sequence[tuple[Game, Mapping[str, Any]]]) -> np.ndarray:
        """Each game goes into its boxes, which are given as `print_booklets --boxes` lists them."""
        ink = np.zeros(page.shape, np.uint8)
        for game, boxes in rows:
            self._row(ink, game, boxes)
        left = ink.astype(np.float32) * (self.darkness / 255)
        where = ink > 0
        noise = np.random.default_rng(self.random.getrandbits(32)).normal(
            1, self.grain, where.sum()
        )
        left[where] *= noise
        return np.asarray(page * (1 - np.clip(left, 0, 1)), np.uint8)

    def _row(self, ink: np.ndarray, game: Game, boxes: Mapping[str, Any]) -> None:
        if game["played_on"]:
            day = date.fromisoformat(game["played_on"])
            self._figure(ink, day.month, boxes["month"])
            self._figure(ink, day.day, boxes["day"])
        seats = [(game, boxes), *zip(game["opponents"], boxes["opponents"], strict=False)]
        for seat, places in seats:
            self._figure(ink, seat["land"], places["land"])
            if seat is not game:
                self._figure(ink, seat["code"], places["code"], padding="{:<{}}")
            if seat["conceded"]:
                self._glyph(ink, self.random.choice([_CROSS, _CROSS, _TICK]), places["conceded"])
        if game.get("overwritten"):
            self._digit(ink, self.random.randrange(10), boxes["land"][-1])
        (left, top, _, height), last = boxes["month"][0], seats[-1][1]
        if len(boxes["opponents"]) == 1:  # scrawls for the name, the initials and the points
            for x in (32, 35, 38, 41, 44, 90, 94, 113):
                self._digit(ink, self.random.randrange(10), (left + x, top + height + 0.8, 4, 5))
        if game.get("struck"):
            self._strike(ink, (left - 2, top + height / 2), last["conceded"])

    def _figure(
        self, ink: np.ndarray, value: object, places: Sequence[Place], padding: str = ""
    ) -> None:
        text = "" if value is None else (padding or self.padding).format(str(value), len(places))
        for letter, place in zip(text, places, strict=False):
            if letter != " ":
                self._digit(ink, int(letter), place)

    def _digit(self, ink: np.ndarray, digit: int, place: Place) -> None:
        self._glyph(ink, self.random.choice(self.samples[digit]), place)

    def _glyph(self, ink: np.ndarray, strokes: Strokes, place: Place) -> None:
        x, y, width, height = place
        lines = [np.array(stroke, np.float64) for stroke in strokes]
        low, high = np.concatenate(lines).min(axis=0), np.concatenate(lines).max(axis=0)
        stray = [self.random.gauss(0, self.unsteadiness) for _ in range(4)]
        tall = height * (self.size + stray[0]) / 100
        wide = min(tall * (1 + stray[1]), 1.05 * width / max(high[0] - low[0], 1))
        shape = np.array([[wide, 0], [-self.slant * tall, tall]])
        centre = np.array([x + width * (0.5 + stray[2]), y + height * (0.5 + stray[3])])
        for line in lines:
            self._line(ink, (line - (low + high) / 2) @ shape + centre)

    def _strike(self, ink: np.ndarray, start: tuple[float, float], last: Place) -> None:
        for _ in range(self.random.choice([1, 1, 2])):
            ends = np.array([start, (last[0] + last[2], last[1] + last[3] / 2)])
            ends[:, 1] += [self.random.uniform(-2.5, 2.5) for _ in ends]
            line = np.linspace(ends[0], ends[1], 30)
            sway = self.random.choice([0.2, 0.2, 2.5])
            line[:, 1] += [sway * (-1) ** step * self.random.random() for step in range(30)]
            self._line(ink, line)

    def _line(self, ink: np.ndarray, points: np.ndarray) -> None:
        fixed = np.rint(np.vstack([points, points[-1]]) * PIXELS_PER_MM * 16).astype(np.int32)
        # A smoothed line comes out about a pixel wider than asked.
        thickness = max(1, round(self.line_mm * PIXELS_PER_MM) - 1)
        cv2.polylines(ink, [fixed], False, 255, thickness, cv2.LINE_AA, shift=4)
