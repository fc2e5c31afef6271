"""Finds the pages with rows in a picture by their corner marks, and asks each whose it is."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np
import zxingcpp

from vuk_league.scanning import layout
from vuk_league.scanning.layout import Box, Identity
from vuk_league.scanning.pictures import shrunk

_SEARCHES = ((1200, 0), (2400, 0), (2400, 2))
"""The longer side of the copy that is searched, and how much it is sharpened."""
_MAX_PAGES = 8
_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_CODE_PIXELS_PER_MM = 10


@dataclass(frozen=True)
class FoundPage:
    number: int
    marks: dict[Box, np.ndarray]
    """Where the picture has the corners of each mark that was seen."""

    def projection(self) -> np.ndarray:
        """From mm on a flat page to pixels. Two marks are too few to tell the perspective."""
        printed = np.concatenate([corners_of(box) for box in self.marks])
        seen = np.concatenate(list(self.marks.values()))
        if len(self.marks) > 2:
            return np.asarray(cv2.findHomography(printed, seen)[0])
        return _affine(printed, seen)


def corners_of(box: Box) -> np.ndarray:
    """Clockwise from the top left."""
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)
    return np.asarray(unit * (box.width, box.height) + (box.x, box.y))


def projected(projection: np.ndarray, points: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), projection).reshape(points.shape)


def find_pages(picture: np.ndarray) -> list[FoundPage]:
    """Looks at a small copy first, and closer only if marks are missing."""
    marks: list[tuple[int, np.ndarray]] = []
    for side, boost in _SEARCHES:
        if boost and not marks:
            break
        for mark_id, corners in _marks(picture, side, boost):
            reach = np.linalg.norm(corners[0] - corners[2])
            if not any(i == mark_id and np.linalg.norm(c - corners) < reach for i, c in marks):
                marks.append((mark_id, corners))
        pages = sorted(_grouped(marks), key=lambda page: -len(page.marks))[:_MAX_PAGES]
        if pages and all(len(page.marks) == 4 for page in pages):
            break
    return sorted(pages, key=lambda page: page.number)


def identify(picture: np.ndarray, page: FoundPage) -> Identity | None:
    """None also if the two codes differ, as when one page lies on another."""
    found = {_identity_in(picture, page, box) for box in layout.IDENTITY_BOXES} - {None}
    return found.pop() if len(found) == 1 else None


def qr_texts(picture: np.ndarray) -> list[str]:
    codes = zxingcpp.read_barcodes(picture, formats=_QR)
    return [code.text for code in codes]


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 11, 35
    settings.adaptiveThreshWinSizeStep = 24
    settings.minMarkerPerimeterRate, settings.maxMarkerPerimeterRate = 0.035, 0.5
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemovePixelPerCell = 6
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.2
    settings.minDistanceToBorder = 1
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    return cv2.aruco.ArucoDetector(dictionary, settings)


def _marks(picture: np.ndarray, side: int, boost: int) -> Iterator[tuple[int, np.ndarray]]:
    small = shrunk(picture, side)
    if boost:
        growth = side / max(small.shape)
        small = cv2.resize(small, None, fx=growth, fy=growth, interpolation=cv2.INTER_CUBIC)
    zoom = max(picture.shape) / max(small.shape)
    small = cv2.GaussianBlur(small, (0, 0), max(small.shape) / 2400)
    corners, ids, _ = _detector().detectMarkers(_sharpened(small, boost))
    for mark_id, points in zip([] if ids is None else ids.ravel(), corners, strict=True):
        if layout.page_of_mark(int(mark_id)):
            yield int(mark_id), (points.reshape(4, 2).astype(np.float64) + 0.5) * zoom


def _grouped(marks: list[tuple[int, np.ndarray]]) -> Iterator[FoundPage]:
    """Two booklets' pages of one number may lie side by side, so places count as well as ids."""
    by_page: dict[int, list[tuple[Box, np.ndarray]]] = defaultdict(list)
    for mark_id, corners in marks:
        if number := layout.page_of_mark(mark_id):
            boxes = dict(layout.page_layout(number, 6).marks)
            by_page[number].append((boxes[mark_id], corners))
    for number, left in by_page.items():
        while left:
            page = max((_fellows(*mark, left) for mark in left), key=len)
            left = [(box, corners) for box, corners in left if page.get(box) is not corners]
            yield FoundPage(number, page)


def _fellows(
    box: Box, corners: np.ndarray, marks: list[tuple[Box, np.ndarray]]
) -> dict[Box, np.ndarray]:
    """The marks that lie about where this one expects the rest of its page."""
    projection = _affine(corners_of(box), corners)
    misses = []
    for other, seen in marks:
        expected = projected(projection, corners_of(other))
        miss = np.linalg.norm(seen - expected) / (np.linalg.norm(expected - corners) + 1)
        if other != box and miss < 0.45:
            misses.append((miss, other, seen))
    misses.sort(key=lambda entry: -entry[0])
    return {box: corners} | {other: seen for _, other, seen in misses}


def _affine(printed: np.ndarray, seen: np.ndarray) -> np.ndarray:
    fit = np.linalg.lstsq(np.column_stack([printed, np.ones(len(printed))]), seen)[0]
    return np.vstack([fit.T, (0, 0, 1)])


def _identity_in(picture: np.ndarray, page: FoundPage, box: Box) -> Identity | None:
    margin, step = 6, 1 / _CODE_PIXELS_PER_MM
    side = round((box.width + 2 * margin) * _CODE_PIXELS_PER_MM)
    window = np.array([(step, 0, box.x - margin), (0, step, box.y - margin), (0, 0, 1)])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    patch = cv2.warpPerspective(
        picture, page.projection() @ window, (side, side), None, flags, cv2.BORDER_REPLICATE
    )
    for version in _versions(patch):
        for text in qr_texts(version):
            if identity := Identity.from_text(text):
                return identity
    return None


def _versions(patch: np.ndarray) -> Iterator[np.ndarray]:
    """As it is, and then evenly lit, sharpened and cut at several levels of grey."""
    yield patch
    paper = cv2.morphologyEx(patch, cv2.MORPH_CLOSE, np.ones((55, 55), np.uint8))
    even = cv2.GaussianBlur(cv2.divide(patch, paper, scale=255), (0, 0), 1)
    for boost, level in product((0, 2, 5), (150, 110, 190)):
        yield cv2.threshold(_sharpened(even, boost), level, 255, cv2.THRESH_BINARY)[1]


def _sharpened(picture: np.ndarray, boost: int) -> np.ndarray:
    if not boost:
        return picture
    return cv2.addWeighted(picture, 1 + boost, cv2.GaussianBlur(picture, (0, 0), 3), -boost, 0)
