"""What goes into the reader and what comes out, as plain data that any process may import.

`pictures.of_file` gives a file's pictures, and `pages.read` a `PageReading` or an `UnreadPage` for
each page in one. `decoding.decode` turns a booklet's ink into `RowReading`s with what the league
knows, and `decoding.decode_together` lets several booklets be each other's witnesses. `decoding`
needs no OpenCV either.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from vuk_league.results.games import Result

MAX_FILE_BYTES = 500_000_000
MAX_FILE_PAGES = 2000
MAX_PICTURE_PIXELS = 110_000_000
"""Above a 108-megapixel phone's, and an A4 sheet's at 600 dpi."""

Ink = dict[str, list[list[int]]]
"""The odds of every box of a row, by field. Each box is a list that `odds` packs.

The fields are `month`, `day`, `land` and `conceded`, and for each opponent from 0 `code0`, `land0`
and `conceded0`. A box is named by its field and its place from the left: `code0.3`, `conceded.0`.
"""


class FileFault(StrEnum):
    UNKNOWN_FORMAT = "unknown_format"
    DAMAGED = "damaged"
    LOCKED = "locked"
    TOO_MANY_BYTES = "too_many_bytes"
    TOO_MANY_PAGES = "too_many_pages"
    TOO_MANY_PIXELS = "too_many_pixels"


class UnusableFile(Exception):
    def __init__(self, fault: FileFault) -> None:
        super().__init__(fault)
        self.fault = fault


class PageFault(StrEnum):
    BLURRED = "blurred"
    """Or too small, or too pale, to tell the writing."""
    CUT_OFF = "cut_off"
    """A page with rows, of which too much is hidden or outside the picture."""
    FIRST_LAYOUT = "first_layout"
    NO_ROWS = "no_rows"
    """A booklet's page that has nothing to read, such as its cover."""
    BLANK = "blank"
    FOREIGN = "foreign"
    DAMAGED = "damaged"
    """The file is broken at this page."""


class RowState(StrEnum):
    EMPTY = "empty"
    WRITTEN = "written"
    STRUCK_OUT = "struck_out"
    HIDDEN = "hidden"
    """Covered, faded or outside the picture, wholly or in part, so it may hold a game."""


@dataclass(frozen=True)
class InkedRow:
    number: int
    state: RowState
    ink: Ink
    strip: bytes = b""
    """The straightened row as a grey JPEG. An empty row has none."""
    boxes: Mapping[str, tuple[float, float, float, float]] | None = None
    """Each box's left, top, width and height, as fractions of the strip."""


@dataclass(frozen=True)
class PageReading:
    serial: int
    page: int
    layout: int
    rows: tuple[InkedRow, ...]
    """Every printed row of the page."""
    preview: bytes = b""
    """As an unread page's, should the league not know the booklet. `isolation` adds it."""


@dataclass(frozen=True)
class UnreadPage:
    fault: PageFault
    preview: bytes
    """A small grey JPEG, unless the page is damaged."""
    serial: int | None = None
    page: int | None = None
    token: str = ""
    """The end of the booklet's printed address, if a cover's QR code gave it."""


class Witness(NamedTuple):
    """Another player's row that names the booklet's owner. Players are given by their codes."""

    teller: int
    played_on: date
    result: Result


@dataclass(frozen=True)
class Knowledge:
    """What the league knows about one booklet."""

    first_day: date
    last_day: date
    """The season's end. A later date is never sure."""
    owner: int
    registered: Collection[int]
    """The codes of the season's players. One set can serve every booklet."""
    clubmates: Collection[int] = ()
    witnesses: Sequence[Witness] = ()
    today: date | None = None
    """Later dates are less likely."""


class OpponentReading(NamedTuple):
    code: int | None
    land: int | None
    conceded: bool


@dataclass(frozen=True)
class RowReading:
    """A figure is None if its boxes are empty or make no sense. A sure row has all its figures."""

    number: int
    played_on: date | None
    land: int | None
    conceded: bool
    opponents: tuple[OpponentReading, ...]
    sure: bool
    doubtful: frozenset[str] = frozenset()
    """The names of the boxes to look at."""
