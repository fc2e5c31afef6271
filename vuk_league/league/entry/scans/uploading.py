"""Taking files in, to be read by the worker."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from pathlib import PurePath

from django.conf import settings
from django.core.files import File
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import tidy
from vuk_league.league import access, jobs
from vuk_league.league.entry.scans import files
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Job, ScannedRow, Upload
from vuk_league.league.refusals import Refusal
from vuk_league.scanning.readings import MAX_FILE_BYTES, MAX_FILE_PAGES

logger = logging.getLogger(__name__)

MAX_BYTES, MAX_PAGES = MAX_FILE_BYTES, MAX_FILE_PAGES
"""One upload may hold as much as the largest file."""
MAX_FILES = settings.DATA_UPLOAD_MAX_NUMBER_FILES
MAX_UNREAD_OF_CLUB = 5
MAX_DAILY_OF_CLUB = 100
_MAX_NAME = 100


def upload_scans(*, tray: Tray, sent: Sequence[File], is_final: bool) -> Upload:
    """With `is_final`, a booklet counts as finished once all its pages are read and checked."""
    upload = open_upload(tray=tray, sizes=[(f.name or "", f.size) for f in sent], is_final=is_final)
    try:
        for index, file in enumerate(sent):
            files.keep_original(upload, index, file)
    except Exception as error:  # each storage has its own errors
        logger.exception("Upload %s could not be stored", upload)
        message = _("The files could not be stored: the storage is full or out of reach.")
        end(upload, message)
        raise Refusal(message) from error
    jobs.enqueue("scan", {"upload": upload.public_id}, owner=access.user_of(tray.actor))
    return upload


@write_lock()
def open_upload(*, tray: Tray, sizes: Sequence[tuple[str, int]], is_final: bool) -> Upload:
    """The record, for files of these names and sizes."""
    if not sizes:
        raise Refusal(_("Choose a PDF or some photos."))
    if sum(size for _name, size in sizes) > MAX_BYTES:
        raise Refusal(too_much())
    if not tray.at_desk:
        _require_room(tray)
    return Upload.objects.create(
        at_desk=tray.at_desk,
        club=tray.club,
        made_by=access.user_of(tray.actor),
        is_final=is_final,
        file_names=[tidy(PurePath(name).name)[-_MAX_NAME:] for name, _size in sizes],
    )


def too_much() -> str:
    return _(
        "One upload can hold %(files)s files, %(pages)s pages and %(megabytes)s MB. Send it in "
        "several parts."
    ) % {"files": MAX_FILES, "pages": MAX_PAGES, "megabytes": MAX_BYTES // 10**6}


def _require_room(tray: Tray) -> None:
    """Anybody can found a club, so a club cannot keep the worker or the storage to itself."""
    if not tray.booklets().exists():
        raise Refusal(
            _("Each pupil gets a booklet when the organiser approves their registration.")
        )
    if tray.uploads().filter(ended_at=None).count() >= MAX_UNREAD_OF_CLUB:
        raise Refusal(_("Your earlier uploads are still being read. Send more in a few minutes."))
    today = tray.uploads().filter(made_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MAX_DAILY_OF_CLUB:
        raise Refusal(_("A club can upload %s times a day.") % MAX_DAILY_OF_CLUB)


def reading_jobs() -> QuerySet[Job]:
    """A backup holds no jobs, so no key leads from an upload to its own."""
    return Job.objects.filter(kind="scan")


def end(upload: Upload, error: str = "") -> None:
    """The reading is over, and the originals can go."""
    same = Upload.objects.filter(pk=upload.pk)
    same.filter(ended_at=None).update(ended_at=timezone.now(), error=error)
    files.mark_untidy(same)


@write_lock()
def discard_upload(*, tray: Tray, upload: Upload) -> int:
    """Stop reading it, and drop its pages and the rows that still wait. Returns how many did."""
    upload = tray.uploads().get(pk=upload.pk)
    upload.pages.all().delete()
    count, _kinds = tray.rows().filter(upload=upload, state__in=ScannedRow.WAITING).delete()
    tray.uploads().filter(pk=upload.pk).update(ended_at=timezone.now(), error=_("Discarded."))
    end(upload)
    return count
