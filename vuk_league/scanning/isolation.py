"""The reader in a process of its own, with limits on memory and time.

The decoders of PDFs and pictures are C code that strangers' files reach. A crash, a bomb or an
endless loop there costs one page, and the next gets a new process.
"""

import faulthandler
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from vuk_league.scanning.readings import FileFault, PageReading, UnreadPage, UnusableFile
from vuk_league.sheets.workbook_process import limit_memory

MAX_MEMORY = 2_500_000_000
"""Of address space, which has to hold the largest picture in colour twice over."""
MAX_SECONDS = 60
"""For one picture."""
MAX_CRASHES = 5
MAX_SNAPSHOT_MEMORY = 800_000_000
MAX_SNAPSHOT_SECONDS = 15

_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR")
"""The rest of the environment holds the site's secrets."""


class TooManyCrashes(Exception):
    pass


class IsolatedReader:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._crashes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()

    def count(self, path: Path) -> int | FileFault:
        """How many pictures a file holds."""
        answer: int | FileFault = self._ask(path, None)
        return answer

    def read(self, path: Path, index: int) -> list[PageReading | UnreadPage] | FileFault:
        """The pages in one picture of a file. It is fastest in the file's order."""
        answer: list[PageReading | UnreadPage] | FileFault = self._ask(path, index)
        return answer

    def _ask(self, path: Path, index: int | None) -> Any:
        child = self._child = self._child or _start()
        assert child.stdin
        assert child.stdout
        try:
            pickle.dump((path, index), child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._stop()
            self._crashes += 1
            if self._crashes > MAX_CRASHES:
                raise TooManyCrashes from error
            return FileFault.DAMAGED

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(BrokenPipeError), child:
                child.kill()


def qr_codes_in(snapshot: bytes) -> list[str]:
    """What the QR codes in a JPEG or a PNG say. One that breaks the decoder has none."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.qr_codes", str(MAX_SNAPSHOT_MEMORY)],
            input=snapshot,
            stdout=subprocess.PIPE,
            env=_environment(),
            timeout=MAX_SNAPSHOT_SECONDS,
            check=True,
        )
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return []
    texts: list[str] = json.loads(done.stdout)
    return texts


def _environment() -> dict[str, str]:
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    # Every thread reserves address space, and the worker reads several uploads side by side.
    environment |= {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])
    return environment


def _start() -> subprocess.Popen[bytes]:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(MAX_MEMORY), str(MAX_SECONDS)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=_environment(),
    )
    assert child.stdout
    # Otherwise a library that is missing would pass for a damaged file.
    if not child.stdout.read(1):
        child.communicate()
        raise ChildProcessError("The reader did not start.")
    return child


def _serve(memory: int, seconds: float) -> None:
    # A library that prints must not garble the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    from vuk_league.scanning import pages, pictures, unread

    def read(picture: Any) -> list[PageReading | UnreadPage]:
        return [
            page if isinstance(page, UnreadPage) else replace(page, preview=unread.preview(picture))
            for page in pages.read(picture)
        ]

    limit_memory(memory)
    answers.write(b"!")
    answers.flush()
    following: tuple[Path, int] | None = None
    rest: Iterator[Any] = iter(())
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        path, index = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer: object
        try:
            if index is None:
                answer = pictures.count(path)
            else:
                if following != (path, index):
                    rest = pictures.of_file(path, index)
                answer, following = read(next(rest)), (path, index + 1)
        except UnusableFile as error:
            answer, following = error.fault, None
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]), float(sys.argv[2]))
