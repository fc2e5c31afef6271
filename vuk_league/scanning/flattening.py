"""Straightens a page. The corner marks undo the perspective, and the boxes themselves the curl."""

from collections.abc import Sequence
from itertools import chain

import cv2
import numpy as np

from vuk_league.scanning import glyphs, layout
from vuk_league.scanning.finding import FoundPage, corners_of, projected
from vuk_league.scanning.glyphs import PIXELS_PER_MM
from vuk_league.scanning.layout import Box, PageLayout
from vuk_league.scanning.warps import LEAST_LIKENESS, Warp, fitted

FINE = 2 * PIXELS_PER_MM
"""Pixels to a mm of the page that people see."""

_MARGIN_MM = 16
_SEARCH_MM, _NUDGE_MM = 13, 1
_PEAKS = 8
_LINE_DARKNESS = 0.2
"""Darker ink counts for no more, so that a felt tip cannot outweigh the boxes."""
_LEAST_OUTLINE = 0.65
_AROUND = np.array(
    [
        point
        for at in np.linspace(-0.75, 0.75, 8)
        for side in (-1, 1)
        for point in ((at, side), (side, at))
    ]
)
"""Points on the sides of a square, clear of its rounded corners."""


class FlatPage:
    """A page at the model's scale, with every box where the layout has it."""

    def __init__(self, picture: np.ndarray, page: FoundPage, printed: PageLayout) -> None:
        boxes = [box for row in printed.rows for box in row.digits + row.ticks]
        self._outlines = _outlines(boxes)
        projection = page.projection()
        picture, projection = _without_excess(picture, projection)
        self._fine = _sampled(picture, projection, [])
        self.dark = glyphs.darkness(_halved(self._fine))
        self.centres: dict[Box, np.ndarray] = {}
        """Where `dark` has each box. One whose outline is not to be seen is left out."""
        groups, warps = _groups(printed), list[Warp]()
        # What was bent out of reach or out of shape may be found once the rest is straight.
        for known in (_marked(page), Warp.flat(tilted=False)):
            warps.insert(0, self._fitted(known, groups))
            fine = _sampled(picture, projection, warps)
            dark = glyphs.darkness(_halved(fine))
            centres = self._find_boxes(dark, boxes)
            if len(centres) > len(self.centres):
                self._fine, self.dark, self.centres = fine, dark, centres
            if len(centres) in (0, len(boxes)):
                break

    def cut(self, area: Box) -> np.ndarray:
        return self._fine[_window(area, 0, FINE)]

    def darkness_of(self, area: Box, *, near: Box) -> np.ndarray:
        """Placed by a box that was found."""
        size = round(area.width * PIXELS_PER_MM), round(area.height * PIXELS_PER_MM)
        x, y = self.centres[near] + (centre_of(area) - centre_of(near)) * PIXELS_PER_MM - 0.5
        return cv2.getRectSubPix(self.dark, size, (float(x), float(y)))

    def _fitted(self, known: Warp, groups: list[Box]) -> Warp:
        lines = _lines(self.dark)
        peaks = [_peaks(_likeness(lines, self._outlines, group, _SEARCH_MM, 2)) for group in groups]
        return fitted(known, np.array([centre_of(group) for group in groups]), np.array(peaks))

    def _find_boxes(self, dark: np.ndarray, boxes: list[Box]) -> dict[Box, np.ndarray]:
        lines = _lines(dark)
        near_lines = cv2.dilate(lines, np.ones((3, 3), np.uint8))
        centres, traces = {}, {}
        for box in boxes:
            _, best, _, place = cv2.minMaxLoc(
                _likeness(lines, self._outlines, box, _NUDGE_MM, 0.75)
            )
            nudge = np.array(place) - _NUDGE_MM * PIXELS_PER_MM if best > LEAST_LIKENESS else 0
            centres[box] = (centre_of(box) + _MARGIN_MM) * PIXELS_PER_MM + nudge
            reach = (np.array([box.width, box.height]) - layout.LINE) / 2 * PIXELS_PER_MM
            x, y = (centres[box] + _AROUND * reach).astype(int).T
            traces[box] = near_lines[y, x]
        faintest = max(0.3 * np.median(list(traces.values())), 0.035)
        return {
            box: centres[box] for box in boxes if (traces[box] > faintest).mean() > _LEAST_OUTLINE
        }


def centre_of(box: Box) -> np.ndarray:
    return np.array([box.x + box.width / 2, box.y + box.height / 2])


def _marked(page: FoundPage) -> Warp:
    warp, back = Warp.flat(tilted=len(page.marks) < 4), np.linalg.inv(page.projection())
    for box, corners in page.marks.items():
        warp = warp.knowing(centre_of(box), projected(back, corners).mean(axis=0) - centre_of(box))
    return warp


def _without_excess(picture: np.ndarray, projection: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sampling a much finer picture would step over thin strokes."""
    outline = projected(projection, corners_of(Box(0, 0, layout.WIDTH, layout.HEIGHT)))
    area = cv2.contourArea(outline.astype(np.float32)) / (layout.WIDTH * layout.HEIGHT)
    if area < (2 * FINE) ** 2:
        return picture, projection
    return _halved(picture), np.diag([0.5, 0.5, 1]) @ projection


def _sampled(picture: np.ndarray, projection: np.ndarray, warps: list[Warp]) -> np.ndarray:
    """The page with a margin, at `FINE`. The places are worked out on a grid of 2 mm."""
    size = layout.WIDTH + 2 * _MARGIN_MM, layout.HEIGHT + 2 * _MARGIN_MM
    grid = np.stack(np.meshgrid(*(np.arange(1.0, side, 2) - _MARGIN_MM for side in size)), axis=2)
    for warp in warps:
        grid += warp.expect(grid.reshape(-1, 2)).reshape(grid.shape)
    places = (projected(projection, grid) - 0.5).astype(np.float32)
    places = cv2.resize(places, (size[0] * FINE, size[1] * FINE))
    return cv2.remap(picture, places, None, cv2.INTER_LINEAR)


def _halved(picture: np.ndarray) -> np.ndarray:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _lines(dark: np.ndarray) -> np.ndarray:
    """Only what is thin: shading and the edges of shadows go."""
    thin = cv2.morphologyEx(dark, cv2.MORPH_TOPHAT, np.ones((7, 7), np.uint8))
    return np.asarray(np.minimum(thin, _LINE_DARKNESS))


def _outlines(boxes: Sequence[Box]) -> np.ndarray:
    size = np.array([layout.HEIGHT, layout.WIDTH]) + 2 * _MARGIN_MM
    page = np.zeros(size * FINE, np.uint8)
    for box in boxes:
        page[_window(box, 0, FINE)] = 255
        page[_window(box, -layout.LINE, FINE)] = 0
    blurred = cv2.GaussianBlur(_halved(page).astype(np.float32), (0, 0), 0.6)
    return np.asarray(np.minimum(blurred, 120))


def _window(box: Box, margin: float, scale: int = PIXELS_PER_MM) -> tuple[slice, slice]:
    def span(start: float, length: float) -> slice:
        start += _MARGIN_MM
        return slice(round((start - margin) * scale), round((start + length + margin) * scale))

    return span(box.y, box.height), span(box.x, box.width)


def _likeness(
    lines: np.ndarray, outlines: np.ndarray, box: Box, reach: int, margin: float
) -> np.ndarray:
    """How well the printed lines around a box fit, for every shift up to `reach` mm."""
    window = _window(box, margin)
    pixels = reach * PIXELS_PER_MM
    around = lines[tuple(slice(span.start - pixels, span.stop + pixels) for span in window)]
    return cv2.matchTemplate(around, outlines[window], cv2.TM_CCOEFF_NORMED)


def _peaks(likeness: np.ndarray) -> np.ndarray:
    """The best shifts in mm, each with its likeness."""
    tops = likeness * (likeness == cv2.dilate(likeness, np.ones((13, 13), np.uint8)))
    y, x = np.unravel_index(np.argpartition(-tops, _PEAKS, axis=None)[:_PEAKS], tops.shape)
    return np.column_stack([np.column_stack([x, y]) / PIXELS_PER_MM - _SEARCH_MM, tops[y, x]])


def _groups(printed: PageLayout) -> list[Box]:
    """Runs of boxes, short enough to stay in shape on a curled page."""
    runs: list[Sequence[Box]] = []
    for row in printed.rows:
        runs += [row.month, row.day, row.land]
        runs += chain(*((seat.code[:3], seat.code[3:], seat.land) for seat in row.opponents))
        runs += [row.ticks] if len(row.opponents) == 1 else [(tick,) for tick in row.ticks]
    return [Box(run[0].x, run[0].y, run[-1].right - run[0].x, run[0].height) for run in runs]
