"""Backups as files: on request, daily, and before an upgrade."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.backup.writing import back_up
from vuk_league.league.models import Job
from vuk_league.league.refusals import Refusal

KEPT_BEFORE_UPGRADES = 3
UPGRADES_KEPT_FOR = timedelta(days=30)
"""An erased pupil is still in them."""
_DRAFTS = ".backup-"


def write(path: Path) -> Path:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with (
            _alone_in(path.parent),
            tempfile.TemporaryDirectory(dir=path.parent, prefix=_DRAFTS) as folder,
        ):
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


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Waits for any other backup in the folder. A draft that is there then is a killed one's."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network drives cannot lock, and then drafts must stay
            fcntl.flock(handle, fcntl.LOCK_EX)
            for draft in folder.glob(f"{_DRAFTS}*/draft"):
                shutil.rmtree(draft.parent)
        yield
    finally:
        os.close(handle)


def daily(job: Job) -> None:
    if not settings.BACKUP_DIR:
        return
    try:
        _rotate("daily", f"{timezone.localdate()}", keep=settings.BACKUPS_KEPT)
    except Refusal as refusal:
        raise jobs.Breakdown(refusal.message) from refusal
    for old in Path(settings.BACKUP_DIR).glob("upgrade-*.zip"):
        if old.stat().st_mtime < (timezone.now() - UPGRADES_KEPT_FOR).timestamp():
            old.unlink()


def before_upgrade() -> Path:
    return _rotate("upgrade", f"{timezone.localtime():%Y-%m-%d-%H%M%S}", keep=KEPT_BEFORE_UPGRADES)


def _rotate(series: str, stamp: str, *, keep: int) -> Path:
    folder = Path(settings.BACKUP_DIR)
    path = folder / f"{series}-{stamp}.zip"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _alone_in(folder):
            is_due = not path.exists()
        if is_due:
            write(path)
        for old in sorted(folder.glob(f"{series}-*.zip"))[:-keep]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{folder}: {error.strerror}") from error
    return path
