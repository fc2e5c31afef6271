"""Compiles the translations with Babel, so that no machine needs GNU gettext to run the site."""

import os
from pathlib import Path

LOCALE_DIR = Path(__file__).parent / "locale"


def compile_stale() -> None:
    """Write each language's `django.mo` if it is missing or older than its sources."""
    for folder in LOCALE_DIR.glob("*/LC_MESSAGES"):
        sources = sorted(folder.glob("*.po"))
        target = folder / "django.mo"
        newest = max((source.stat().st_mtime for source in sources), default=0)
        if not target.exists() or target.stat().st_mtime < newest:
            _compile(sources, target)


def _compile(sources: list[Path], target: Path) -> None:
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=target.parent.parent.name)
    for source in sources:
        with source.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id:
                    merged[message.id] = message
    # Web and worker may start at the same moment; neither may see half a file.
    draft = target.with_suffix(f".{os.getpid()}.mo")
    with draft.open("wb") as file:
        mofile.write_mo(file, merged, use_fuzzy=False)
    draft.replace(target)
