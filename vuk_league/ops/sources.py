"""The files that a running process reads once, so that a change to them needs a restart."""

from contextlib import suppress
from itertools import chain
from pathlib import Path

from django.conf import settings


def modification_times() -> dict[Path, int]:
    package, static = Path(settings.PACKAGE_DIR), Path(settings.ASSET_DIR) / "static"
    # Blank PDFs are cached by their HTML, which a changed style sheet leaves as it was.
    paths = chain(package.rglob("*.py"), package.rglob("*.po"), static.glob("print/*"))
    times = {}
    with suppress(FileNotFoundError):  # git may remove a folder while it is being walked
        for path in paths:
            with suppress(FileNotFoundError):  # an editor's lock is a link to nowhere
                times[path] = path.stat().st_mtime_ns
    return times
