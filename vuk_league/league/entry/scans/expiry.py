"""When pictures go: with time, and with an erasure."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league.chunks import chunks
from vuk_league.league.entry.scans import files, uploading
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Job, Mention, Pupil, ScannedPage, ScannedRow, Upload

MAX_AGE = timedelta(days=365)
GRACE = timedelta(days=30)
"""How long an unread page's picture is kept, and a strip after its season's close."""
MAX_WAIT = timedelta(days=1)
"""For an upload to be read."""


def run(job: Job) -> None:
    _expire()
    files.tidy()
    files.delete_strays()


@write_lock()
def _expire() -> None:
    now = timezone.now()
    Upload.objects.filter(made_at__lt=now - MAX_AGE).delete()
    files.let_go(ScannedPage.objects.filter(upload__made_at__lt=now - GRACE))
    files.let_go(ScannedRow.objects.filter(booklet__player__season__closed_at__lt=now - GRACE))
    for upload in Upload.objects.filter(ended_at=None):
        failed = uploading.reading_jobs().filter(params__upload=upload.public_id, state="failed")
        if upload.made_at < now - MAX_WAIT or failed.exists():
            uploading.end(upload, _("The reading was interrupted. Upload the files again."))


def forget(pupils: Collection[Pupil]) -> None:
    """Their scans go, and every picture that may show one of their names.

    An opponent writes the child's first name in the row, and an unread page may be anybody's.
    """
    assert_locked()
    codes = {pupil.code for pupil in pupils}
    own = ScannedRow.objects.filter(booklet__player__pupil__in=pupils)
    naming = Mention.objects.filter(
        code__in=codes, row__booklet=OuterRef("booklet"), row__number=OuterRef("number")
    )
    files.let_go(ScannedRow.objects.filter(Q(pk__in=own) | Exists(naming)))
    files.let_go(ScannedPage.objects.all())
    readings = ScannedRow.objects.exclude(picture="").values_list("pk", "against", "before")
    named = [
        pk
        for pk, against, before in readings.iterator()
        if codes & {*(seat[0] for seat in against), *(before["named"] if before else ())}
    ]
    for chunk in chunks(named):
        files.let_go(ScannedRow.objects.filter(pk__in=chunk))
    own.delete()
    ScannedPage.objects.filter(booklet__player__pupil__in=pupils).delete()


def erased_among(codes: Iterable[int | None]) -> set[int]:
    erased = Pupil.objects.filter(code__in=set(filter(None, codes)), erased_at__isnull=False)
    return set(erased.values_list("code", flat=True))
