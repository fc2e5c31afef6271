"""Typing a booklet in."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, booklets
from vuk_league.league.access import Actor
from vuk_league.league.ledger import ledger
from vuk_league.league.models import Booklet, Row, Season
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.league.rows import Line, RowChanges, check_line


class StaleBooklet(Refusal):
    """Somebody else has saved the booklet since this typist opened it."""


class Warnings(LineRefusals):
    """Odd but possible. The typist may pass them."""


@ledger()
def save_booklet(
    *,
    actor: Actor,
    booklet: Booklet,
    version: int,
    lines: Sequence[Line],
    finished: bool,
    pass_warnings: bool = False,
) -> None:
    """Make the booklet's rows say `lines`. `finished` says that all of it has been typed."""
    access.require_organiser(actor)
    booklet.refresh_from_db()
    if version != booklet.version:
        raise StaleBooklet(_("Somebody else has saved this booklet since you opened it."))
    check_lines(booklet, lines)
    if not pass_warnings and (warnings := warnings_for(booklet, lines)):
        raise Warnings(warnings)
    changes = RowChanges(actor, Row.Source.TYPED)
    if faults := fill_booklet(changes, booklet, lines, whole=True):
        raise LineRefusals(faults)
    mark_typed(actor, changes, booklet, finished=finished)
    changes.finish()


def check_lines(booklet: Booklet, lines: Sequence[Line]) -> None:
    calendar = list(Season.objects.all())
    numbers = Counter(line.number for line in lines)
    faults = []
    for line in lines:
        try:
            if numbers[line.number] > 1:
                raise Refusal(_("Two rows have this number."), field="number")
            check_line(line, own_code=booklet.player.pupil.code, calendar=calendar)
        except Refusal as refusal:
            faults.append((line.number, refusal))
    if faults:
        raise LineRefusals(faults)


def warnings_for(booklet: Booklet, lines: Sequence[Line]) -> list[tuple[int, Refusal]]:
    """On the lines that are new or changed; the others were passed when they were saved."""
    saved = {Line.of(row) for row in booklet.rows.all()}
    others = Row.objects.filter(pupil=booklet.player.pupil_id, booklet__isnull=False)
    elsewhere = {
        Line.of(row).game: row for row in others.exclude(booklet=booklet).select_related("booklet")
    }
    warnings = []
    for line in lines:
        if line in saved:
            continue
        if line.exceeds_start:
            message = _("The lands add up to more than the game began with.")
            warnings.append((line.number, Refusal(message, field="land")))
        if twin := elsewhere.get(line.game):
            message = _("The same game is row %(number)s of this player's booklet %(serial)s.")
            message %= {"number": twin.number, "serial": twin.booklet}
            warnings.append((line.number, Refusal(message)))
    return warnings


def fill_booklet(
    changes: RowChanges, booklet: Booklet, lines: Sequence[Line], *, whole: bool
) -> list[tuple[int, Refusal]]:
    """Put the lines in their rows; if they are the `whole` booklet, remove its other rows.

    A game that was imported without a booklet moves in, so that it does not count twice.
    Returns the faults, by row number.
    """
    pupil_id = booklet.player.pupil_id
    rows = {row.number: row for row in booklet.rows.all()}
    loose = list(Row.objects.filter(pupil=pupil_id, booklet=None).order_by("-number"))
    faults = []
    for line in lines:
        row = rows.pop(line.number, None)
        if row is None and (row := next((r for r in loose if Line.of(r).game == line.game), None)):
            loose.remove(row)
        try:
            if row:
                changes.put(row, booklet, line)
            else:
                changes.add(pupil_id, booklet, line)
        except Refusal as refusal:
            faults.append((line.number, refusal))
    for row in rows.values() if whole else ():
        try:
            changes.remove(row)
        except Refusal as refusal:
            faults.append((row.number, refusal))
    return faults


def mark_typed(actor: Actor, changes: RowChanges, booklet: Booklet, *, finished: bool) -> None:
    now = timezone.now()
    booklet.state = Booklet.State.ENTERED if finished else Booklet.State.RECEIVED
    booklet.received_at = booklet.received_at or now
    booklet.entered_at = (booklet.entered_at or now) if finished else None
    booklet.version += 1
    booklets.save_with_history(actor, booklet)
    # An entered booklet also testifies by what it lacks, in every season that it touches.
    changes.touch(booklet.player.pupil_id, booklet.rows.values_list("played_on", flat=True))
