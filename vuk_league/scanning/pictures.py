"""A file's pages as grey pictures, one at a time, so that a long file takes little memory."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import pypdfium2 as pdfium
from PIL import Image, ImageOps, UnidentifiedImageError
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_PAGEOBJ_IMAGE

from vuk_league.scanning.readings import (
    MAX_FILE_BYTES,
    MAX_FILE_PAGES,
    MAX_PICTURE_PIXELS,
    FileFault,
    UnusableFile,
)

pi_heif.register_heif_opener()

_FORMATS = ("JPEG", "PNG", "TIFF", "HEIF")
_MAX_SIDE = 4100
"""More pixels than these tell nothing more."""
_DRAWN_SIDE = 2340
"""For a PDF page that is not one scanned picture: an A4 sheet at 200 dpi."""
_PAGES_AN_OPENING = 20
"""PDFium keeps what it has parsed until the document is closed."""
_BROKEN = (OSError, ValueError, EOFError, SyntaxError, TypeError, KeyError, RuntimeError)
"""What the decoders raise for bytes that make no sense."""


def count(path: Path) -> int:
    """How many pictures a file holds. Raises `UnusableFile`, having decoded none of them."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UnusableFile(FileFault.TOO_MANY_BYTES)
    try:
        return _count_pages(path) if _is_pdf(path) else _count_frames(path)
    except UnidentifiedImageError as error:
        raise UnusableFile(FileFault.UNKNOWN_FORMAT) from error
    except Image.DecompressionBombError as error:
        raise UnusableFile(FileFault.TOO_MANY_PIXELS) from error
    except _BROKEN as error:
        locked = getattr(error, "err_code", None) == FPDF_ERR_PASSWORD
        raise UnusableFile(FileFault.LOCKED if locked else FileFault.DAMAGED) from error


def of_file(path: Path, start: int = 0) -> Iterator[np.ndarray | None]:
    """The pictures, less the first `start`. None stands for one that cannot be decoded."""
    numbers = range(start, count(path))
    if _is_pdf(path):
        for first in range(0, len(numbers), _PAGES_AN_OPENING):
            with closing(pdfium.PdfDocument(path)) as document:
                for number in numbers[first : first + _PAGES_AN_OPENING]:
                    yield _page(document, number)
    else:
        with _opened(path) as image:
            for number in numbers:
                yield _frame(image, number)


def shrunk(picture: np.ndarray, side: int) -> np.ndarray:
    """With no side longer than this."""
    zoom = side / max(picture.shape)
    if zoom >= 1:
        return picture
    height, width = (max(1, round(length * zoom)) for length in picture.shape)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


def as_jpeg(picture: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 60])[1].tobytes()


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


def _check(*, pages: int = 1, size: tuple[int, int] = (1, 1)) -> None:
    if pages > MAX_FILE_PAGES:
        raise UnusableFile(FileFault.TOO_MANY_PAGES)
    if size[0] * size[1] > MAX_PICTURE_PIXELS:
        raise UnusableFile(FileFault.TOO_MANY_PIXELS)


def _count_pages(path: Path) -> int:
    with closing(pdfium.PdfDocument(path)) as document:
        _check(pages=len(document))
        return len(document)


def _page(document: pdfium.PdfDocument, number: int) -> np.ndarray | None:
    try:
        with closing(document[number]) as page:
            sizes = [image.get_px_size() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
            for size in sizes:
                _check(size=size)
            scanned = max(map(max, sizes), default=0)
            side = min(scanned, _MAX_SIDE) if len(sizes) == 1 and scanned > 1200 else _DRAWN_SIDE
            with closing(page.render(side / max(page.get_size()), grayscale=True)) as bitmap:
                return np.array(bitmap.to_pil().convert("L"))
    except (*_BROKEN, UnusableFile):
        return None


@contextmanager
def _quietly() -> Iterator[None]:
    """Pillow warns of odd metadata, and of sizes that our own limit allows."""
    with warnings.catch_warnings(action="ignore"):
        yield


def _opened(path: Path) -> Image.Image:
    with _quietly():
        return Image.open(path, formats=_FORMATS)


def _count_frames(path: Path) -> int:
    with _opened(path) as image, _quietly():
        _check(size=image.size)
        frames = 1
        # The further frames of a phone's photo are previews and depth maps.
        while image.format == "TIFF":
            try:
                image.seek(frames)
            except EOFError:
                break
            frames += 1
            _check(pages=frames, size=image.size)
        return frames


def _frame(image: Image.Image, number: int) -> np.ndarray | None:
    try:
        with _quietly():
            if number:
                image.seek(number)
            image.draft("L", (min(image.width, 2400), min(image.height, 2400)))
            ImageOps.exif_transpose(image, in_place=True)
            return shrunk(_grey(image), _MAX_SIDE)
    except _BROKEN:
        return None


def _grey(image: Image.Image) -> np.ndarray:
    if image.mode.startswith("I"):
        return np.asarray(np.asarray(image) >> 8, np.uint8)
    if image.has_transparency_data:
        image = image.convert("LA")
        paper = Image.new("L", image.size, "white")
        paper.paste(image, mask=image)
        return np.asarray(paper)
    return np.asarray(image.convert("L"))
