"""Tells why a picture has no page that can be read."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

import cv2
import numpy as np

from vuk_league.scanning.finding import qr_texts
from vuk_league.scanning.layout import Identity
from vuk_league.scanning.pictures import as_jpeg, shrunk
from vuk_league.scanning.readings import PageFault, UnreadPage

_PREVIEW_SIDE = 700
_JUDGED_SIDE = 1200
_LEAST_SIDE = 700
_LEAST_SHARPNESS = 0.5
_LEAST_INK = 0.0005
_DISC_PITCHES = 2.4, 8.5
"""In diameters."""
_ADDRESS = re.compile(r"/([fj])/([\w-]+)/?$", re.IGNORECASE)


def unread(
    picture: np.ndarray,
    fault: PageFault,
    serial: int | None = None,
    page: int | None = None,
    token: str = "",
) -> UnreadPage:
    return UnreadPage(fault, preview(picture), serial, page, token)


def preview(picture: np.ndarray) -> bytes:
    return as_jpeg(shrunk(picture, _PREVIEW_SIDE))


def diagnose(picture: np.ndarray, marked_page: int | None = None) -> UnreadPage:
    """`marked_page` is what the corner marks say, if there are any."""
    texts = qr_texts(shrunk(picture, 3000)) or qr_texts(cv2.blur(shrunk(picture, 1800), (2, 2)))
    identities = [identity for text in texts if (identity := Identity.from_text(text))]
    serials = {identity.serial for identity in identities}
    serial = serials.pop() if len(serials) == 1 else None
    small = shrunk(picture, _JUDGED_SIDE)
    ink = _ink(small)
    blurred = max(picture.shape) < _LEAST_SIDE or _sharpness(small) < _LEAST_SHARPNESS
    if marked_page or any(identity.code_length for identity in identities):
        return unread(
            picture, PageFault.BLURRED if blurred else PageFault.CUT_OFF, serial, marked_page
        )
    addresses = [found for text in texts if (found := _ADDRESS.search(text))]
    token = next((found[2] for found in addresses if found[1] in "fF"), "")
    if _has_numbered_discs(ink) and not (identities or blurred):
        return unread(picture, PageFault.FIRST_LAYOUT)
    if identities or addresses:
        return unread(picture, PageFault.NO_ROWS, serial, token=token)
    if (ink > 0.12).mean() < _LEAST_INK and np.median(small) > 128:
        return unread(picture, PageFault.BLANK)
    return unread(picture, PageFault.BLURRED if blurred else PageFault.FOREIGN)


def _ink(picture: np.ndarray) -> np.ndarray:
    smooth = cv2.blur(picture, (3, 3))
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((61, 61), np.uint8))
    return np.asarray(1 - smooth / np.maximum(paper, 1))


def _sharpness(picture: np.ndarray) -> float:
    """How much steepness the strongest edges lose by a blur. Blurred ones lose little."""
    steepness = []
    for sigma in (0.7, 2.5):
        smooth = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), sigma)
        slope = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
        steepness.append(float(np.percentile(slope, 99)))
    return 1 - steepness[1] / max(steepness[0], 1e-6)


def _has_numbered_discs(ink: np.ndarray) -> bool:
    """The first layout has no code on its pages, but its rows' numbers stand on dark discs.

    They are in one line and evenly spaced: ten on a page of duels, and three on one of groups.
    """
    discs = list(islice(_discs(ink), 60))
    steps = [
        abs(one - other) / (size + other_size)
        for (one, size), (other, other_size) in combinations(discs, 2)
        if any(abs(third - (one + other) / 2) < size for third, _ in discs)
    ]
    duels, groups = (sum(abs(step / pitch - 1) < 0.15 for step in steps) for pitch in _DISC_PITCHES)
    return duels >= 4 or (groups == 1 and len(discs) <= 4)


def _discs(ink: np.ndarray) -> Iterator[tuple[complex, float]]:
    """The centre and diameter of each round patch that is mostly dark."""
    dark = cv2.morphologyEx((ink > 0.45).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), "u1"))
    for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), radius = cv2.minEnclosingCircle(contour)
        if radius > 7 and cv2.contourArea(contour) > 0.75 * np.pi * radius**2:
            inside = cv2.getRectSubPix(dark, (round(1.4 * radius),) * 2, (x, y))
            if inside.mean() > 0.4:
                yield complex(x, y), 2 * radius
