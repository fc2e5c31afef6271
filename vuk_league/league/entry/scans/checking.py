"""A person decides about the rows that were read: one by one, or the sure ones together."""

from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import tidy
from vuk_league.league import access, jobs
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.scans import coverage, expiry, files
from vuk_league.league.entry.scans.trays import Filling, Tray, line_of
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Booklet, Club, Job, ScannedRow
from vuk_league.league.refusals import Refusal

State = ScannedRow.State

MAX_BOOKLETS_AT_ONCE = 30
"""Accepting more is left to the worker."""


def queue(tray: Tray) -> QuerySet[ScannedRow]:
    """Booklet by booklet, so that the eye can get used to one child's hand."""
    return tray.rows().filter(state=State.QUEUED).order_by("booklet__serial", "number")


def sure_rows(tray: Tray) -> QuerySet[ScannedRow]:
    return tray.rows().filter(state=State.READY)


def last_decided(tray: Tray) -> ScannedRow | None:
    """This person's latest decision in the queue."""
    own = tray.rows().filter(decided_by=access.user_of(tray.actor), before__isnull=False)
    return own.select_related("booklet").order_by("decided_at", "pk").last()


def stamp(line: Line | None) -> str:
    """Stands for what a booklet has in a row, so that nobody overwrites what they have not seen."""
    return str(line.fingerprint) if line else ""


@write_lock()
def decide_row(*, tray: Tray, scan: ScannedRow, line: Line | None, seen: str) -> None:
    """Make the booklet's row say `line`; None means that the paper has no game there.

    `seen` is the `stamp` of what the booklet had there. The caller has shown the objections.
    """
    scan, booklet = _fetch(tray, scan)
    contents = tray.contents(booklet)
    present = contents.lines.get(scan.number)
    if scan.state not in ScannedRow.WAITING:
        if stamp(present) == stamp(line):
            return
        raise Refusal(_("Somebody has checked this row already. Correct it in the booklet."))
    if seen != stamp(present):
        raise Refusal(_("Somebody else has changed this row since you opened it."))
    named = [seat.code for seat in line.opponents] if line else []
    scan.before = {
        "line": present and present.as_json(),
        "finished": contents.is_finished,
        "became": stamp(line),
        "named": named,
    }
    scan.state = State.ACCEPTED if line else State.DISMISSED
    scan.decided_at, scan.decided_by = timezone.now(), access.user_of(tray.actor)
    scan.save()
    if expiry.erased_among(named):
        files.let_go(tray.rows().filter(pk=scan.pk))
    _save(tray, booklet, contents, _with(contents, scan.number, line))


@write_lock()
def reopen_row(*, tray: Tray, scan: ScannedRow) -> None:
    """Take a decision back: the booklet is as it was, and the row is in the queue again."""
    scan, booklet = _fetch(tray, scan)
    if scan.state in ScannedRow.WAITING:
        return
    contents, before = tray.contents(booklet), scan.before
    if not before or before["became"] != stamp(contents.lines.get(scan.number)):
        raise Refusal(_("This row has been changed since. Correct it in the booklet."))
    lines = _with(contents, scan.number, before["line"] and Line.from_json(before["line"]))
    restored = Filling(lines, contents.is_finished and before["finished"])
    if restored != contents:
        tray.save(booklet, restored)
    scan.state, scan.before, scan.decided_at, scan.decided_by = State.QUEUED, None, None, None
    scan.save()


def accept_sure_rows(*, tray: Tray, read_by: datetime) -> Job | None:
    """Those that had been read when the person looked. Returns the job that does the rest."""
    for done, _total in _accept(tray, read_by):
        if done == MAX_BOOKLETS_AT_ONCE and _booklets(tray, read_by):
            params = {"club": tray.club and tray.club.pk, "read_by": read_by.isoformat()}
            return jobs.enqueue("accept_scans", params, owner=access.user_of(tray.actor))
    return None


def accepting(tray: Tray) -> Job | None:
    """The job that is accepting the tray's sure rows now."""
    alive = Job.objects.filter(kind="accept_scans", state__in=["queued", "running"])
    club_id = tray.club and tray.club.pk
    return next((job for job in alive if job.params["club"] == club_id), None)


def run_accepting(job: Job) -> None:
    club = Club.objects.get(pk=job.params["club"]) if job.params["club"] else None
    tray = Tray(job.owner or access.SHELL, club)
    for done, total in _accept(tray, datetime.fromisoformat(job.params["read_by"])):
        jobs.report_progress(job, done, total)
        if job.owner:  # so that the next booklet is saved only if they still may
            job.owner.refresh_from_db()


def _booklets(tray: Tray, read_by: datetime) -> list[int]:
    rows = sure_rows(tray).filter(read_at__lte=read_by).order_by("booklet")
    return list(rows.values_list("booklet", flat=True).distinct())


def _accept(tray: Tray, read_by: datetime) -> Iterator[tuple[int, int]]:
    """The lock is taken for one booklet at a time, so that typists get their turn."""
    booklet_ids = _booklets(tray, read_by)
    for done, booklet_id in enumerate(booklet_ids, start=1):
        ready = sure_rows(tray).filter(booklet=booklet_id, read_at__lte=read_by)
        try:
            _accept_booklet(tray, booklet_id, ready)
        except Refusal:  # the queue shows the reason, at the row
            ready.update(state=State.QUEUED)
        yield done, len(booklet_ids)


@write_lock()
def _accept_booklet(tray: Tray, booklet_id: int, ready: QuerySet[ScannedRow]) -> None:
    read = {scan.number: line for scan in ready.all() if (line := line_of(scan))}
    if not read:
        return
    booklet = tray.booklets().get(pk=booklet_id)
    contents = tray.contents(booklet)
    typed = read.keys() & contents.lines.keys()
    known = {number for number in typed if read[number].game == contents.lines[number].game}
    new = [line for number, line in read.items() if number not in typed]
    objected = {number for number, _refusal in tray.objections(booklet, contents.lines, new)}
    ready.filter(number__in=known).update(state=State.KNOWN)
    ready.filter(number__in=typed | objected).update(state=State.QUEUED)
    ready.update(
        state=State.ACCEPTED, decided_at=timezone.now(), decided_by=access.user_of(tray.actor)
    )
    accepted = {line.number: line for line in new if line.number not in objected}
    _save(tray, booklet, contents, contents.lines | accepted)


@write_lock()
def finish_booklets(*, tray: Tray, serials: Collection[int]) -> int:
    """A person vouches that their missing pages are empty. Returns how many were still open."""
    booklets = list(coverage.left_open(tray).filter(serial__in=serials))
    for booklet in booklets:
        tray.save(booklet, tray.contents(booklet)._replace(is_finished=True))
    return len(booklets)


@write_lock()
def put_pages_aside(*, tray: Tray, public_ids: Collection[str]) -> None:
    """These unread pages have been scanned again or typed, or are of no interest."""
    pages = tray.pages().filter(public_id__in=[tidy(text) for text in public_ids])
    files.let_go(pages)
    pages.update(is_dealt_with=True)


def gone() -> str:
    return _("That row has been scanned again or discarded since you opened it.")


def _fetch(tray: Tray, scan: ScannedRow) -> tuple[ScannedRow, Booklet]:
    if not (current := tray.rows().filter(public_id=scan.public_id).first()):
        raise Refusal(gone())
    return current, tray.booklets().get(pk=current.booklet_id)


def _with(contents: Filling, number: int, line: Line | None) -> dict[int, Line]:
    others = {n: other for n, other in contents.lines.items() if n != number}
    return others | {number: line} if line else others


def _save(tray: Tray, booklet: Booklet, old: Filling, lines: dict[int, Line]) -> None:
    new = Filling(lines, old.is_finished or coverage.is_complete(tray, booklet))
    if new != old:
        tray.save(booklet, new)
