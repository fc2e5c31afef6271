"""Compiles the translations with Babel, so that no machine needs GNU gettext to run the site."""

import os
from pathlib import Path

LOCALE_DIR = Path(__file__).parent / "locale"


def compile_stale() -> None:
    """Write each language's `django.mo` if it is missing or older than its source."""
    for source in LOCALE_DIR.glob("*/LC_MESSAGES/django.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            _compile(source, target)


def _compile(source: Path, target: Path) -> None:
    from babel.messages import mofile, pofile

    with source.open("rb") as file:
        catalogue = pofile.read_po(file)
    # Web and worker may start at the same moment; neither may see half a file.
    draft = target.with_suffix(f".{os.getpid()}.mo")
    with draft.open("wb") as file:
        mofile.write_mo(file, catalogue, use_fuzzy=False)
    draft.replace(target)
