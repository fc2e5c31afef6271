"""Adding a booklet's readings to those that its tray has, without undoing anybody's work."""

from collections.abc import Collection, Sequence

from django.utils import timezone

from vuk_league.league.booklets.check_in import receive_booklet
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.scans import expiry, files
from vuk_league.league.entry.scans.trays import Tray, line_of
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Booklet, ScannedRow, Upload

State, Look = ScannedRow.State, ScannedRow.Look


def record_rows(
    tray: Tray, booklet: Booklet, scans: Sequence[ScannedRow], *, empty: Collection[int]
) -> None:
    """`scans` are not saved yet. `empty` has the numbers of the rows that were seen to be blank."""
    assert_locked()
    if tray.at_desk:
        receive_booklet(actor=tray.actor, booklet=booklet)
    present = tray.contents(booklet).lines
    stored = tray.rows().filter(booklet=booklet)
    earlier = {scan.number: scan for scan in stored}
    taken = [
        scan
        for scan in scans
        if _takes_over(scan, earlier.get(scan.number), present.get(scan.number))
    ]
    ready = [line for scan in taken if scan.state == State.READY and (line := line_of(scan))]
    objected = {number for number, _refusal in tray.objections(booklet, present, ready)}
    erased = expiry.erased_among(seat[0] for scan in taken for seat in scan.against)
    for scan in taken:
        scan.read_at = timezone.now()
        if scan.state == State.READY and scan.number in objected:
            scan.state = State.QUEUED
        if any(code in erased for code, *_figures in scan.against):
            scan.picture = ""

    uncovered = stored.filter(number__in=empty, look=Look.HIDDEN, state=State.QUEUED)
    replaced = stored.filter(number__in=[scan.number for scan in taken]) | uncovered
    files.mark_untidy(Upload.objects.filter(pk__in=replaced.values("upload")))
    replaced.delete()
    ScannedRow.objects.bulk_create(taken)


def _takes_over(new: ScannedRow, old: ScannedRow | None, present: Line | None) -> bool:
    """Whether the new reading is kept in the old one's place. If so, it is given its state."""
    if old and new.look == Look.HIDDEN:
        return False
    if old and _says(old) == _says(new):
        # Only its strip is news, and perhaps that the reader is sure this time.
        if old.state == State.QUEUED and new.is_sure and not old.is_sure:
            new.state = _first_state(new, present)
        else:
            for name in ("public_id", "state", "is_sure", "decided_at", "decided_by_id", "before"):
                setattr(new, name, getattr(old, name))
        return True
    if old and old.state not in ScannedRow.WAITING:
        if not _is_news(new, old, present):
            return False
        new.state = State.QUEUED
    elif old and old.is_sure:
        new.state, new.is_sure = State.QUEUED, False
    else:
        new.state = _first_state(new, present)
    return True


def _says(scan: ScannedRow) -> object:
    return scan.look, scan.played_on, scan.land, scan.conceded, scan.against


def _first_state(scan: ScannedRow, present: Line | None) -> ScannedRow.State:
    if present is None:
        return State.READY if scan.is_sure else State.QUEUED
    return State.QUEUED if _contradicts(scan, present) else State.KNOWN


def _contradicts(scan: ScannedRow, present: Line) -> bool:
    """A doubtful reading is no reason to look again at what a person has typed."""
    return scan.look == Look.STRUCK_OUT or (
        scan.is_sure and scan.fingerprint != present.fingerprint
    )


def _is_news(new: ScannedRow, old: ScannedRow, present: Line | None) -> bool:
    """Whether the paper seems to have changed since a person decided about this row."""
    if present:
        return _contradicts(new, present)
    # A smudge may have become a game, but a game that somebody has removed stays away.
    return old.state == State.DISMISSED and new.look == Look.WRITTEN
