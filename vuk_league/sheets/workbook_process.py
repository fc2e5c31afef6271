"""Opens one workbook in a process of its own: bytes in, pickled sheets out.

calamine lays a sheet out in full, so a tiny file with a cell in each far corner asks for hundreds
of gigabytes, and a failed allocation in Rust aborts the process. Here that costs nothing.
"""

import io
import pickle
import sys
from contextlib import suppress

import python_calamine as calamine

TOO_LARGE, PROTECTED = 3, 4


def _limit(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS may refuse; the time limit still holds
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _sheets(data: bytes, max_cells: int) -> list[object]:
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: list[object] = []
    for about in book.sheets_metadata:
        if (about.typ, about.visible) != (
            calamine.SheetTypeEnum.WorkSheet,
            calamine.SheetVisibleEnum.Visible,
        ):
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        max_cells -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if max_cells < 0:
            raise MemoryError
        rows = enumerate(sheet.to_python(skip_empty_area=False), start=1)
        filled = [(line, cells) for line, cells in rows if cells.count("") < len(cells)]
        sheets.append((about.name, filled, sheet.merged_cell_ranges or []))
    return sheets


if __name__ == "__main__":
    _limit(int(sys.argv[1]))
    try:
        pickle.dump(_sheets(sys.stdin.buffer.read(), int(sys.argv[2])), sys.stdout.buffer)
    except MemoryError:
        sys.exit(TOO_LARGE)
    except calamine.PasswordError:
        sys.exit(PROTECTED)
