"""The folder that holds the embedded database, the queue and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def default_location(checkout: Path | None) -> Path:
    if checkout:
        return checkout / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "vuk-league"


def prepare(folder: Path) -> Path:
    """Create the folder, readable by its owner alone: it holds children's names."""
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "queue").mkdir(exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Set VUK_DATA_DIR to a folder that you may write."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file is atomic, so two processes starting at once get one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
