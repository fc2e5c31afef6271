"""How much a table may hold. Each limit is checked before the work that it bounds."""

from typing import NamedTuple

from vuk_league.hungarian.problems import Unreadable, unreadable

MAX_BYTES = 5_000_000
MAX_LINES = 10_000
MAX_COLUMNS = 500
MAX_LINE_LENGTH = 50_000


class Limits(NamedTuple):
    max_bytes: int = MAX_BYTES
    max_lines: int = MAX_LINES
    """Filled and visible lines of one sheet, besides one of headings."""

    @property
    def megabytes(self) -> str:
        return f"{self.max_bytes / 1_000_000:g}"

    @property
    def max_cells(self) -> int:
        """Filled ones, in the whole file."""
        return 100_000 + 20 * self.max_lines

    @property
    def max_raw_lines(self) -> int:
        """With empty and hidden lines, and the breaks within cells."""
        return 10 * self.max_lines

    def too_large(self) -> Unreadable:
        return unreadable("file_too_large", limit=self.megabytes)

    def too_many_lines(self) -> Unreadable:
        return unreadable("file_too_long", limit=self.max_lines)

    def too_many_cells(self) -> Unreadable:
        return unreadable("too_many_cells", limit=self.max_cells)

    def too_many_columns(self) -> Unreadable:
        return unreadable("too_many_columns", limit=MAX_COLUMNS)

    def check_text(self, source: str | bytes) -> None:
        """A first look at lines that are not yet split into cells, or even decoded."""
        if isinstance(source, str):
            source, bytes_per_letter = source.encode("ascii", "replace"), 1
        else:
            bytes_per_letter = 4
        if len(source) > self.max_bytes:
            raise self.too_large()
        source = source.rstrip(b" \t\r\n;,|\0")
        if max(source.count(b"\n"), source.count(b"\r")) > self.max_raw_lines:
            raise self.too_many_lines()
        if max(map(len, source.splitlines()), default=0) > MAX_LINE_LENGTH * bytes_per_letter:
            raise unreadable("line_too_long", limit=MAX_LINE_LENGTH)
