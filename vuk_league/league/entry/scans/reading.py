"""Reading an upload: from its files to rows that wait for a person. Only workers import this."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.booklets.check_in import receive_booklet
from vuk_league.league.entry.scans import files, recording, uploading
from vuk_league.league.entry.scans.knowledge import knowledge_of
from vuk_league.league.entry.scans.trays import Tray, line_of
from vuk_league.league.jobs import TryLater, report_progress
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Booklet, Job, Pupil, ScannedPage, ScannedRow, Upload
from vuk_league.league.refusals import Refusal
from vuk_league.scanning import decoding
from vuk_league.scanning.isolation import IsolatedReader, TooManyCrashes
from vuk_league.scanning.layout import LAYOUT
from vuk_league.scanning.readings import (
    FileFault,
    InkedRow,
    PageFault,
    PageReading,
    RowReading,
    RowState,
    UnreadPage,
)

logger = logging.getLogger(__name__)

Problem = ScannedPage.Problem
Progress = Callable[[int, int], None]
Found = PageReading | UnreadPage | FileFault

_PROBLEMS: dict[PageFault | FileFault, str] = {
    PageFault.NO_ROWS: "",
    PageFault.BLANK: "",
    FileFault.TOO_MANY_BYTES: Problem.TOO_LARGE,
    FileFault.TOO_MANY_PIXELS: Problem.TOO_LARGE,
}
"""Every other fault has a problem of its own name."""
_PRECEDENCE = [RowState.HIDDEN, RowState.EMPTY, RowState.WRITTEN, RowState.STRUCK_OUT]
"""Of two pictures of one row, the better or the later one. A child does not unwrite a row."""


class _Discarded(Exception):
    """Somebody has discarded the upload, or another run of its job has finished it."""


@dataclass
class _Gathered:
    """What an upload has of one booklet."""

    pages: list[ScannedPage] = field(default_factory=list)
    rows: dict[int, InkedRow] = field(default_factory=dict)
    pictures: dict[int, str] = field(default_factory=dict)

    @property
    def inked(self) -> list[InkedRow]:
        return [row for _n, row in sorted(self.rows.items()) if row.state != RowState.EMPTY]


def run(job: Job) -> None:
    upload = Upload.objects.filter(public_id=job.params["upload"], ended_at=None).first()
    if upload is None:
        return
    if upload.at_desk and job.owner and not access.may_type(job.owner):
        uploading.end(
            upload, _("Whoever uploaded these files is no longer a typist. Upload them again.")
        )
        return
    with TemporaryDirectory(prefix="vuk-scans-") as folder:
        try:
            paths = files.originals(upload, spare=Path(folder))
        except FileNotFoundError:
            message = _(
                "The worker cannot find the files. If it shares no disk with the site, both need "
                "SCANS_S3_URL."
            )
            uploading.end(upload, message)
            return
        except Exception as error:  # each storage has its own errors
            raise TryLater(type(error).__name__) from error
        read_upload(upload, paths, lambda done, total: report_progress(job, done, total))


def read_upload(
    upload: Upload, paths: Sequence[Path], progress: Progress = lambda done, total: None
) -> list[ScannedRow]:
    """Returns what these files say, whatever was known of their rows before."""
    try:
        with IsolatedReader() as reader:
            return take_in(upload, _pages(reader, paths, progress))
    except Refusal as refusal:
        uploading.end(upload, refusal.message)
        raise
    except TooManyCrashes as error:
        logger.warning("The reader broke down on upload %s", upload)
        message = _("The reader broke down on these files time after time. Scan the pages again.")
        uploading.end(upload, message)
        raise Refusal(message) from error
    except Exception as error:
        uploading.end(upload, _("A fault in the site stopped it (%s).") % type(error).__name__)
        raise


def _pages(
    reader: IsolatedReader, paths: Sequence[Path], progress: Progress
) -> Iterator[tuple[int, int, Found]]:
    counts = [reader.count(path) for path in paths]
    done, total = 0, sum(count for count in counts if isinstance(count, int))
    if total > uploading.MAX_PAGES or FileFault.TOO_MANY_PAGES in counts:
        raise Refusal(uploading.too_much())
    for file, (path, count) in enumerate(zip(paths, counts, strict=True)):
        if isinstance(count, FileFault):
            yield file, 0, count
            continue
        for index in range(count):
            progress(done, total)
            read = reader.read(path, index)
            found: Sequence[Found] = [read] if isinstance(read, FileFault) else read
            yield from ((file, index + 1, each) for each in found)
            done += 1
    progress(done, total)


def take_in(upload: Upload, pages: Iterable[tuple[int, int, Found]]) -> list[ScannedRow]:
    """Each of the `pages` comes with its file's and its own place."""
    tray = Tray.of(upload)
    try:
        gathered, others = _gather(tray, upload, pages)
        knowledge = knowledge_of(tray, gathered)
        decoded = decoding.decode_together(
            {booklet.serial: (each.inked, knowledge[booklet]) for booklet, each in gathered.items()}
        )
        _record_others(tray, upload, others)
        scans = []
        for booklet, each in gathered.items():
            by_number = {reading.number: reading for reading in decoded[booklet.serial]}
            found = [_scan(upload, booklet, each, r, by_number.get(r.number)) for r in each.inked]
            _record_booklet(tray, upload, booklet, each, [copy(scan) for scan in found])
            scans += found
    except _Discarded:
        scans = []
    uploading.end(upload)
    return scans


def _gather(
    tray: Tray, upload: Upload, pages: Iterable[tuple[int, int, Found]]
) -> tuple[dict[Booklet, _Gathered], list[ScannedPage]]:
    """Pictures go to the storage at once, so that a long file needs little memory."""
    gathered: dict[Booklet, _Gathered] = {}
    others = []
    for file, place, found in pages:
        _require_wanted(upload)
        booklet = _booklet_of(tray, found)
        problem = _problem(tray, found, booklet)
        page = ScannedPage(upload=upload, file=file, place=place, problem=problem)
        if booklet and problem != Problem.ERASED:
            page.booklet = booklet
        if not isinstance(found, FileFault) and (problem or isinstance(found, PageReading)):
            page.number = found.page
            if problem and problem != Problem.ERASED:
                page.picture = files.keep_picture(upload, found.preview)
        if problem or not booklet or not isinstance(found, PageReading):
            others.append(page)
            continue
        each = gathered.setdefault(booklet, _Gathered())
        each.pages.append(page)
        for row in found.rows:
            other = each.rows.get(row.number, row)
            if _PRECEDENCE.index(row.state) >= _PRECEDENCE.index(other.state):
                each.pictures[row.number] = files.keep_picture(upload, row.strip)
                each.rows[row.number] = replace(row, strip=b"")
    return gathered, others


def _booklet_of(tray: Tray, found: Found) -> Booklet | None:
    if isinstance(found, UnreadPage) and found.token:
        return tray.booklets().filter(token=found.token).first()
    if not isinstance(found, FileFault) and found.serial:
        return tray.booklets().filter(serial=found.serial).first()
    return None


def _problem(tray: Tray, found: Found, booklet: Booklet | None) -> str:
    """Another club's booklet is no booklet here, so its page tells nothing about it."""
    if booklet and booklet.player.pupil.erased_at:
        return Problem.ERASED
    if isinstance(found, PageReading):
        if booklet is None:
            return Problem.NOT_HERE
        return Problem.SEASON_CLOSED if tray.club and booklet.player.season.is_closed else ""
    fault = found if isinstance(found, FileFault) else found.fault
    if fault == PageFault.NO_ROWS and booklet and (booklet.layout or LAYOUT) < LAYOUT:
        return Problem.FIRST_LAYOUT
    return _PROBLEMS.get(fault, fault.value)


def _scan(
    upload: Upload, booklet: Booklet, gathered: _Gathered, row: InkedRow, read: RowReading | None
) -> ScannedRow:
    read = read or RowReading(row.number, None, None, False, (), sure=False)
    boxes = row.boxes or {}
    scan = ScannedRow(
        upload=upload,
        booklet=booklet,
        number=row.number,
        at_desk=upload.at_desk,
        look=row.state.value,
        played_on=read.played_on,
        land=read.land,
        conceded=read.conceded,
        against=[list(opponent) for opponent in read.opponents],
        picture=gathered.pictures[row.number],
        marks={
            name: [round(f, 4) for f in boxes[name]]
            for name in sorted(read.doubtful & boxes.keys())
        },
    )
    line = line_of(scan)
    scan.fingerprint = line.fingerprint if line else None
    scan.is_sure = read.sure and line is not None and row.state == RowState.WRITTEN
    return scan


@write_lock()
def _record_others(tray: Tray, upload: Upload, pages: list[ScannedPage]) -> None:
    _require_wanted(upload)
    upload.pages.all().delete()  # of a run that was lost
    if Pupil.objects.filter(erased_at__gte=upload.made_at).exists():
        for page in pages:
            page.picture = ""
    ScannedPage.objects.bulk_create(pages)
    for booklet in {page.booklet for page in pages if page.booklet and tray.at_desk}:
        receive_booklet(actor=tray.actor, booklet=booklet)


@write_lock()
def _record_booklet(
    tray: Tray, upload: Upload, booklet: Booklet, gathered: _Gathered, scans: list[ScannedRow]
) -> None:
    _require_wanted(upload)
    current = tray.booklets().filter(pk=booklet.pk).first()
    if current and not current.player.pupil.erased_at:
        empty = [n for n, row in gathered.rows.items() if row.state == RowState.EMPTY]
        recording.record_rows(tray, current, scans, empty=empty)
    else:
        for page in gathered.pages:
            page.booklet, page.problem = None, Problem.ERASED if current else Problem.NOT_HERE
    ScannedPage.objects.bulk_create(gathered.pages)


def _require_wanted(upload: Upload) -> None:
    if not Upload.objects.filter(pk=upload.pk, ended_at=None).exists():
        raise _Discarded
