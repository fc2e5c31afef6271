"""Opening the files that people bring."""

import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from PIL import Image

from tests.scanning.paper import as_file
from vuk_league.scanning import pictures
from vuk_league.scanning.readings import MAX_FILE_BYTES, MAX_FILE_PAGES, FileFault, UnusableFile


@pytest.fixture
def path(tmp_path):
    """Without an ending, since only the contents may tell the format."""
    return tmp_path / "upload"


def sheet(grey):
    return np.full((60, 40), grey, np.uint8)


def greys(path, start=0):
    return [round(picture.mean(), -1) for picture in pictures.of_file(path, start)]


def fault_of(path):
    with pytest.raises(UnusableFile) as refused:
        pictures.count(path)
    return refused.value.fault


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_file_of_several_pages_gives_them_in_order(path, kind):
    path.write_bytes(as_file(sheet(50), sheet(100), sheet(200), kind=kind))
    assert (pictures.count(path), greys(path), greys(path, 2)) == (3, [50, 100, 200], [200])


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_picture_is_one_page(path, kind):
    path.write_bytes(as_file(sheet(100), kind=kind))
    assert greys(path) == [100]


def test_iphone_photo_is_opened(path):
    shutil.copy(Path(__file__).with_name("grey.heic"), path)
    assert greys(path) == [100]


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 260), ("I;16", 25_600, 100), ("1", 1, 260)]
)
def test_transparency_is_paper_and_any_depth_is_grey(path, mode, colour, grey):
    Image.new(mode, (40, 60), colour).save(path, "PNG")
    assert greys(path) == [grey]


@pytest.mark.parametrize("content", [b"", b"name;class\n", as_file(sheet(0), kind="GIF")])
def test_other_file_is_refused(path, content):
    path.write_bytes(content)
    assert fault_of(path) == FileFault.UNKNOWN_FORMAT


def test_broken_pdf_and_locked_pdf_are_told_apart(path):
    path.write_bytes(as_file(sheet(0))[:200])
    assert fault_of(path) == FileFault.DAMAGED
    with pikepdf.new() as document:
        document.add_blank_page()
        document.save(path, encryption=pikepdf.Encryption(user="secret", owner="secret"))
    assert fault_of(path) == FileFault.LOCKED


def test_picture_that_ends_early_is_reported(path, monkeypatch):
    # WeasyPrint sets this when it is imported, which it never is in the reader's process.
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", False)
    noise = np.random.default_rng(1).integers(256, size=(200, 200), dtype=np.uint8)
    path.write_bytes(as_file(noise, kind="JPEG")[:5000])
    assert list(pictures.of_file(path)) == [None]


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(path, side):
    small = as_file(sheet(0), kind="PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    path.write_bytes(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    assert fault_of(path) == FileFault.TOO_MANY_PIXELS


def test_too_many_bytes_are_refused(path):
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert fault_of(path) == FileFault.TOO_MANY_BYTES


def test_too_many_pages_are_refused(path):
    with pikepdf.new() as document:
        for _ in range(MAX_FILE_PAGES + 1):
            document.add_blank_page()
        document.save(path)
    assert fault_of(path) == FileFault.TOO_MANY_PAGES
