"""Background work that survives a dead broker or a killed worker.

A use case writes a `Job` in its own transaction. The broker is told after the commit, and the
sweep tells it again about any job that is overdue. A job's kind names its handler in
`settings.JOB_HANDLERS`; a handler takes the job, and must be safe to run twice.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from vuk_league.league import broker
from vuk_league.league.chunks import chunks
from vuk_league.league.models import Job, JobFile, Pupil, User
from vuk_league.league.outages import outage_behind
from vuk_league.league.refusals import Refusal

logger = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=10)
OVERDUE_AFTER = timedelta(seconds=45)
KEPT_FOR = timedelta(days=3)
MAX_LOST_RUNS = 3
"""A job that keeps killing its worker must not do so for ever."""
MAX_RETRY_PAUSE = timedelta(minutes=30)
MAIL_KINDS = ("letter", "mail")
"""They have their own queue, so that a silent mail server holds nothing else up."""


class TryLater(Exception):
    """Raised by a handler when another service is down. It is retried for `KEPT_FOR`."""


class Breakdown(Exception):
    """Raised by a handler for a fault that the site's host must mend. Its text names no pupil."""


def enqueue(kind: str, params: dict[str, Any], *, owner: User | None = None) -> Job:
    job = Job.objects.create(
        kind=kind,
        params=params,
        owner=owner,
        language=(translation.get_language() or settings.LANGUAGE_CODE)[:2],
        due_at=timezone.now() + OVERDUE_AFTER,
    )
    transaction.on_commit(lambda: _wake_worker(job.pk, kind))
    return job


def _wake_worker(job_id: int, kind: str) -> None:
    broker.tell_worker("run_job", job_id, queue="mail" if kind in MAIL_KINDS else None)


def report_progress(job: Job, done: int, total: int) -> None:
    _this_run(job).update(done=done, total=total)


@transaction.atomic
def attach_file(
    job: Job, *, name: str, content: bytes, pupil_ids: list[int], imprint: str = ""
) -> None:
    """Keep a job's product for `KEPT_FOR`. `pupil_ids` are all the pupils whom it names."""
    file, _created = JobFile.objects.update_or_create(
        job=job, defaults={"name": name, "content": content, "imprint": imprint}
    )
    for chunk in chunks(pupil_ids):
        file.pupils.add(*chunk)
    if Pupil.objects.filter(files=file, erased_at__gte=job.created_at).exists():
        raise Refusal(_("A pupil was erased while this file was being made. Please ask again."))


def run(job_id: int) -> None:
    """Do a job, unless another worker has taken it."""
    claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING, attempts=F("attempts") + 1, due_at=timezone.now() + OVERDUE_AFTER
    )
    if not claimed:
        return
    job = Job.objects.get(pk=job_id)
    with translation.override(job.language):
        try:
            with _heartbeat(job):
                import_string(settings.JOB_HANDLERS[job.kind])(job)
        except TryLater as error:
            _postpone(job, str(error))
        except Refusal as refusal:
            _end(job, refusal.message)
        except PermissionDenied:
            _end(job, _("It was stopped, as whoever started it has lost their access since."))
        except Breakdown as error:
            logger.error("Job %s failed: %s", job, error)
            _end(job, str(error), is_fault=True)
        except Exception as error:
            logger.exception("Job %s failed", job)
            if outage_behind(error):
                _postpone(job, _("The database was busy, or had no room."))
            else:
                message = _("A fault in the site stopped it (%s).") % type(error).__name__
                _end(job, message, is_fault=True)
        else:
            _end(job)


def sweep() -> None:
    """Send overdue jobs again, and clear away those that ended long ago, with their files."""
    now = timezone.now()
    overdue = Job.objects.filter(due_at__lte=now)
    overdue.filter(state__in=[Job.State.DONE, Job.State.FAILED]).delete()
    lost = overdue.filter(state=Job.State.RUNNING)
    for job in lost.filter(attempts__gte=MAX_LOST_RUNS):
        with translation.override(job.language):
            _end(job, _("The worker stopped in the middle of it, time after time."), is_fault=True)
    lost.update(state=Job.State.QUEUED)
    for job_id, kind in list(overdue.filter(state=Job.State.QUEUED).values_list("pk", "kind")):
        Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(due_at=now + OVERDUE_AFTER)
        _wake_worker(job_id, kind)


def _this_run(job: Job) -> QuerySet[Job]:
    """Empty once the sweep has given the job to another worker."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


def _end(job: Job, error: str = "", *, is_fault: bool = False) -> None:
    state = Job.State.FAILED if error else Job.State.DONE
    _this_run(job).update(
        state=state, error=error, is_fault=is_fault, due_at=timezone.now() + KEPT_FOR
    )


def _postpone(job: Job, error: str) -> None:
    now = timezone.now()
    age = now - job.created_at
    if age > KEPT_FOR:
        _end(job, error, is_fault=True)
    else:
        # Waiting as long again doubles the pause. No run was lost, so their count starts afresh.
        due_at = now + min(max(age, HEARTBEAT), MAX_RETRY_PAUSE)
        _this_run(job).update(state=Job.State.QUEUED, error=error, due_at=due_at, attempts=0)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Keep the sweep off a job for as long as its worker lives."""
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):
                _this_run(job).update(due_at=timezone.now() + OVERDUE_AFTER)
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
