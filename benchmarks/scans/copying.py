"""What an office copier and a phone's camera make of a written page."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from benchmarks.scans.handwriting import PIXELS_PER_MM

_PHOTO = 2448, 3264
_SKIN = 150


def copied(
    page: np.ndarray, random: Random, *, dpi: int = 200, bilevel: bool = False
) -> np.ndarray:
    """Printed a little small, fed in askew and either way up."""
    zoom = dpi / 25.4 / PIXELS_PER_MM
    height, width = page.shape
    angle = random.gauss(0, 1) + random.choice([0, 180])
    move = cv2.getRotationMatrix2D((width / 2, height / 2), angle, random.uniform(0.92, 1))
    move[:, 2] = move[:, 2] + [random.gauss(0, PIXELS_PER_MM) for _ in range(2)]
    soft = cv2.GaussianBlur(page, (0, 0), random.uniform(0.7, 1.2))
    size = round(width * zoom), round(height * zoom)
    scan = cv2.warpAffine(soft, move * zoom, size, borderValue=255) * np.float32(
        random.uniform(0.9, 1)
    )
    scan += _noise(scan.shape, random) * 4
    if bilevel:
        return np.where(scan > random.uniform(150, 180), 255, 0).astype(np.uint8)
    return np.asarray(np.clip(scan, 0, 255), np.uint8)


def photographed(
    page: np.ndarray, random: Random, *, curl_mm: float = 3, thumb: bool = False
) -> np.ndarray:
    """On a table, tilted and curled, with a shadow across it, and a little out of focus."""
    height, width = page.shape
    if thumb:
        page = page.copy()
        corner = random.choice([0, width]), random.choice([0, height])
        axes = 30 * PIXELS_PER_MM, 21 * PIXELS_PER_MM
        cv2.ellipse(page, corner, axes, random.uniform(-20, 20), 0, 360, _SKIN, -1)
    size = _PHOTO if height > width else _PHOTO[::-1]
    outline = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width, height) / 2
    tilt = np.array([random.uniform(-0.2, 0.2) / width, random.uniform(-0.25, 0.25) / height])
    turn = cv2.getRotationMatrix2D((0, 0), random.gauss(0, 5), 1)[:, :2]
    seen = outline / (1 + outline @ tilt)[:, None] @ turn
    seen *= random.uniform(0.7, 0.97) / (np.abs(seen) * 2 / size).max()
    back = cv2.getPerspectiveTransform(
        (seen + np.array(size) / 2).astype(np.float32), (outline - outline[0]).astype(np.float32)
    )
    grid = np.stack(np.meshgrid(*(np.arange(8.0, side, 16) for side in size)), axis=2)
    places = cv2.perspectiveTransform(grid, back)
    across, down = places[..., 0] / width, places[..., 1] / height
    for axis in (0, 1):
        bend = np.sin(across * random.uniform(2, 7) + random.uniform(0, 7))
        bend *= np.cos(down * random.uniform(0, 4) + random.uniform(0, 7))
        places[..., axis] += bend * random.uniform(0.3, 1) * curl_mm * PIXELS_PER_MM
    shade = (across - random.random()) * random.gauss(0, 1) + (
        down - random.random()
    ) * random.gauss(0, 1)
    light = 1 - random.uniform(0, 0.5) * (1 + np.tanh(shade * random.uniform(5, 60))) / 2
    light *= random.uniform(0.7, 0.95) * (1 - 0.25 * np.hypot(across - random.random(), down - 0.5))
    photo = cv2.remap(
        page,
        cv2.resize(places.astype(np.float32), size),
        None,
        cv2.INTER_LINEAR,
        borderValue=random.uniform(40, 200),
    )
    lit = cv2.GaussianBlur(photo, (0, 0), random.uniform(0.8, 2.2)) * cv2.resize(
        light.astype(np.float32), size
    )
    lit += _noise(lit.shape, random) * random.uniform(2, 6)
    return np.rot90(np.asarray(np.clip(lit, 0, 255), np.uint8), random.randrange(4))


def encoded(picture: np.ndarray, kind: str = "JPEG") -> bytes:
    file = BytesIO()
    Image.fromarray(picture).save(file, kind, quality=75)
    return file.getvalue()


def write_pdf(path: Path, scans: Iterable[np.ndarray], dpi: int = 200) -> None:
    canvas = Canvas(str(path))
    for scan in scans:
        height, width = (side * 72 / dpi for side in scan.shape)
        canvas.setPageSize((width, height))
        canvas.drawImage(ImageReader(BytesIO(encoded(scan))), 0, 0, width, height)
        canvas.showPage()
    canvas.save()


def _noise(shape: tuple[int, ...], random: Random) -> np.ndarray:
    cv2.setRNGSeed(random.getrandbits(31))
    noise = np.empty(shape, np.float32)
    cv2.randn(noise, np.zeros(1), np.ones(1))
    return noise
