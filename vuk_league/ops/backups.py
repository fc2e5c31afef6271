"""Backups as files: on request, daily, and before an upgrade."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from vuk_league.league.access import SHELL
from vuk_league.league.backup.writing import back_up
from vuk_league.league.models import Job
from vuk_league.league.refusals import Refusal

KEPT_BEFORE_UPGRADES = 3


def write(path: Path) -> Path:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with draft.open("wb") as file, closing(back_up(actor=SHELL)) as pieces:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error
    return path


def daily(job: Job) -> None:
    if settings.BACKUP_DIR:
        _rotate("daily", f"{timezone.localdate()}", keep=settings.BACKUPS_KEPT)


def before_upgrade() -> Path:
    return _rotate("upgrade", f"{timezone.localtime():%Y-%m-%d-%H%M%S}", keep=KEPT_BEFORE_UPGRADES)


def _rotate(series: str, stamp: str, *, keep: int) -> Path:
    folder = Path(settings.BACKUP_DIR)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{series}-{stamp}.zip"
    if not path.exists():
        write(path)
    for old in sorted(folder.glob(f"{series}-*.zip"))[:-keep]:
        old.unlink(missing_ok=True)
    return path
