"""Whether the parts that the site needs are up, and whether they will stay so."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from vuk_league.league import broker
from vuk_league.league.jobs import MAIL_KINDS, OVERDUE_AFTER
from vuk_league.league.models import Job, League

LOW_DISK_BYTES = 500 * 2**20
"""One upload of scans. Room for two more backups is asked for on top."""
BACKUP_OVERDUE_AFTER = timedelta(hours=36)


class Vitals(NamedTuple):
    """What a host can tell of its disks. Web and worker may be on different ones."""

    seen_at: datetime
    free_bytes: int
    makes_backups: bool
    newest_backup: datetime | None
    backup_bytes: int
    offsite_problem: str
    """What `deploy/offsite` has left word of."""


def _own_vitals() -> Vitals:
    folders, backups, problem = [settings.DATA_DIR], [], ""
    if settings.BACKUP_DIR and Path(settings.BACKUP_DIR).is_dir():
        folders.append(Path(settings.BACKUP_DIR))
        for file in folders[-1].glob("*.zip"):
            with suppress(FileNotFoundError):  # an old one has just been deleted
                backups.append((file.stat().st_mtime, file.stat().st_size))
        with suppress(OSError):
            problem = (folders[-1] / "offsite-problem.txt").read_text("utf-8", "replace") or "?"
    made_at, size = max(backups, default=(0, 0))
    return Vitals(
        seen_at=timezone.now(),
        free_bytes=min(shutil.disk_usage(folder).free for folder in folders),
        makes_backups=bool(settings.BACKUP_DIR),
        newest_backup=datetime.fromtimestamp(made_at, UTC) if backups else None,
        backup_bytes=size,
        offsite_problem=problem.strip()[:300],
    )


def note_worker_is_up() -> None:
    # It never expires, since whoever reads an expired entry deletes it.
    cache.set("worker's vitals", tuple(_own_vitals()), None)


def _workers_vitals() -> Vitals | None:
    noted = cache.get("worker's vitals")
    return Vitals(*noted) if noted else None


def vitals() -> Vitals:
    """The backups as their host sees them, and the fuller of this host's disks and the worker's."""
    own, workers = _own_vitals(), _workers_vitals()
    if workers is None:
        return own
    free_bytes = min(own.free_bytes, workers.free_bytes) if _is_fresh(workers) else own.free_bytes
    sees_backups = own.newest_backup or own.offsite_problem
    return (own if sees_backups else workers)._replace(free_bytes=free_bytes)


def _is_fresh(noted: Vitals | None) -> bool:
    return noted is not None and timezone.now() - noted.seen_at < 2 * OVERDUE_AFTER


def worker_is_up() -> bool:
    """It has swept lately, or is too busy to, with a job whose heart beats."""
    busy = Job.objects.filter(state=Job.State.RUNNING, due_at__gt=timezone.now())
    return _is_fresh(_workers_vitals()) or busy.exclude(kind__in=MAIL_KINDS).exists()


def disk_is_low(seen: Vitals) -> bool:
    return seen.free_bytes < LOW_DISK_BYTES + 2 * seen.backup_bytes


def backup_is_failing(seen: Vitals) -> bool:
    """The last try failed, or none is being made though the newest is too old."""
    is_old = seen.newest_backup and timezone.now() - seen.newest_backup > BACKUP_OVERDUE_AFTER
    under_way = Job.objects.filter(
        kind="backup", state__in=[Job.State.QUEUED, Job.State.RUNNING], error=""
    )
    is_overdue = seen.makes_backups and is_old and not under_way.exists()
    return bool(is_overdue) or failed_jobs().filter(kind="backup").exists()


def failed_jobs() -> QuerySet[Job]:
    """The site's own faults, newest first. A chore that has worked since does not count."""
    later = Job.objects.filter(kind=OuterRef("kind"), pk__gt=OuterRef("pk"), state=Job.State.DONE)
    made_up = Exists(later.filter(kind__in=settings.CHORES))
    return Job.objects.filter(~made_up, state=Job.State.FAILED, is_fault=True).order_by("-pk")


def report() -> dict[str, bool]:
    try:
        League.objects.exists()
        seen = vitals()
        database, worker = True, worker_is_up()
        backup = not backup_is_failing(seen) and not seen.offsite_problem
    except DatabaseError:
        seen = _own_vitals()
        database = worker = backup = False
    return {
        "database": database,
        "broker": broker.is_up(),
        "worker": worker,
        "disk": not disk_is_low(seen),
        "backup": backup,
    }
