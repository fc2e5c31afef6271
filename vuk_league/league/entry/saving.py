"""Typing a booklet in."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor, Viewer
from vuk_league.league.entry.rows import Line, RowChanges, check_line, line_warnings, season_of
from vuk_league.league.lock import write_lock
from vuk_league.league.models import ADMITTED, LOOSE, Booklet, Player, Row, Season
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.league.standings import repeats
from vuk_league.scanning.layout import DUEL_ROWS, GROUP_ROWS


class StaleBooklet(Refusal):
    """Somebody else has saved the booklet since this typist opened it."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("Somebody else has saved this booklet since you opened it."))


class AlreadySaved(StaleBooklet):
    """The same save has come again, most often because the reply to the first was lost."""

    def __init__(self) -> None:
        super().__init__(_("This booklet is saved already, with exactly these rows."))


class Warnings(LineRefusals):
    """Odd but possible. The typist may pass them."""


@write_lock()
def save_booklet(
    *,
    actor: Actor,
    booklet: Booklet,
    version: int,
    lines: Sequence[Line],
    finished: bool,
    pass_warnings: bool = False,
    as_printed: bool = False,
) -> None:
    """Make the booklet's rows say `lines`. `finished` says that all of it has been typed.

    With `as_printed`, the numbers are the paper's, where a row is for two players or for more.
    """
    access.require_typist(actor)
    booklet.refresh_from_db()
    saved = saved_lines(booklet).values()
    if version != booklet.version:
        is_same = set(lines) == set(saved) and finished == (booklet.state == Booklet.State.ENTERED)
        raise AlreadySaved if is_same else StaleBooklet
    check_lines(booklet, lines)
    if not pass_warnings and (
        warnings := warnings_for(actor, booklet, lines, passed=saved, as_printed=as_printed)
    ):
        raise Warnings(warnings)
    changes = RowChanges(actor, Row.Source.TYPED)
    if faults := fill_booklet(changes, booklet, lines, whole=True):
        raise LineRefusals(faults)
    mark_typed(actor, changes, booklet, finished=finished)
    changes.finish()


@write_lock()
def correct_row(*, actor: Actor, row: Row, version: int, line: Line) -> None:
    """Change one row, with a booklet or without. It keeps its place, whatever `line.number` is."""
    access.require_organiser(actor)
    current = Row.objects.filter(pk=row.pk).first()
    if current and Line.of(current).game == line.game:
        return
    if not current or current.version != version:
        raise Refusal(_("Somebody else has changed this row since you opened it."))
    if current.table_id:
        raise Refusal(_("This game was recorded for all its players. Correct it at its event."))
    row.refresh_from_db()
    changes = RowChanges(actor, Row.Source.TYPED)
    number = row.number
    if booklet := row.booklet:
        booklet.refresh_from_db()
        booklet.version += 1
        access.save_as(actor, booklet)
    elif line.played_on != row.played_on:
        that_day = Row.objects.filter(LOOSE, pupil=row.pupil_id, played_on=line.played_on)
        number = max(that_day.values_list("number", flat=True), default=0) + 1
    line = replace(line, number=number)
    check_line(line, own_code=row.pupil.code, calendar=changes.calendar)
    changes.put(row, booklet, line)
    changes.finish()


def saved_lines(booklet: Booklet) -> dict[int, Line]:
    rows = sorted(booklet.rows.all(), key=lambda row: row.number)  # which may be prefetched
    return {row.number: Line.of(row) for row in rows}


def check_lines(booklet: Booklet, lines: Sequence[Line], calendar: Sequence[Season] = ()) -> None:
    calendar = calendar or list(Season.objects.all())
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


def warnings_for(
    viewer: Viewer,
    booklet: Booklet,
    lines: Sequence[Line],
    *,
    passed: Collection[Line],
    as_printed: bool = False,
) -> list[tuple[int, Refusal]]:
    """On the lines that are not among those `passed` when the booklet was last saved."""
    twins = _twins(viewer, booklet, lines)
    players = Player.objects.filter(pupil=booklet.player.pupil_id, admission__in=ADMITTED)
    # A row of a closed season waits too, but the typist of that season's booklet knows it.
    counting = [
        player.season
        for player in players.select_related("season")
        if player == booklet.player or not player.season.is_closed
    ]
    today = timezone.localdate()
    warnings = []
    for line in lines:
        if line in passed:
            continue
        if line.played_on <= today and season_of(line.played_on, counting) is None:
            message = _("%s is in another season, where the row would not count. Check the year.")
            day = date_format(line.played_on)
            warnings.append((line.number, Refusal(message % day, field="played_on")))
        warnings += [(line.number, warning) for warning in line_warnings(line, today=today)]
        if as_printed and (message := _misplaced(line)):
            warnings.append((line.number, Refusal(message, field="opponents")))
        if twin := twins.get(line.number):
            message = (
                _("The same game is row %(number)s of this player's booklet %(serial)s.")
                if twin.pupil_id == booklet.player.pupil_id
                else _("Booklet %(serial)s has the same row %(number)s. Is this the right booklet?")
            ) % {"number": twin.number, "serial": twin.booklet}
            warnings.append((line.number, Refusal(message)))
    return warnings


def _misplaced(line: Line) -> str:
    is_duel = len(line.opponents) == 1
    if is_duel and DUEL_ROWS < line.number <= DUEL_ROWS + GROUP_ROWS:
        return _("This row is for three to six players, but has only one opponent.")
    if not is_duel and line.number <= DUEL_ROWS:
        return _("This row is for two players, but has several opponents.")
    return ""


def _twins(viewer: Viewer, booklet: Booklet, lines: Sequence[Line]) -> dict[int, Row]:
    """By the number of a line, a row of another booklet that it seems to repeat."""
    alike = (
        access.rows_of(access.for_typing(viewer))
        .filter(fingerprint__in={line.fingerprint for line in lines}, booklet__isnull=False)
        .exclude(booklet=booklet)
        .select_related("booklet")
    )
    by_booklet = defaultdict(list)
    for row in alike:
        by_booklet[row.booklet].append(row)
    ours = {line.number: line.fingerprint for line in lines}
    twins: dict[int, Row] = {}
    for other, rows in by_booklet.items():
        assert other
        theirs = {row.number: row for row in rows}
        pairs = repeats.repeated_rows(
            ours,
            {row.number: row.fingerprint for row in rows},
            repeats.Holder(booklet.player.pupil_id, booklet.former_code),
            repeats.Holder(rows[0].pupil_id, other.former_code),
        )
        twins |= {number: theirs[twin] for number, twin in pairs.items()}
    return twins


def fill_booklet(
    changes: RowChanges, booklet: Booklet, lines: Sequence[Line], *, whole: bool
) -> list[tuple[int, Refusal]]:
    """Put the lines in their rows; if they are the `whole` booklet, remove its other rows.

    Returns the faults, by row number.
    """
    pupil_id = booklet.player.pupil_id
    rows = {row.number: row for row in booklet.rows.all()}
    faults = []
    for line in lines:
        try:
            if row := rows.pop(line.number, None):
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
    access.save_as(actor, booklet)
    # An entered booklet also testifies by what it lacks, in every season that it touches.
    days = booklet.rows.values_list("played_on", flat=True)
    changes.touch(booklet.player.pupil_id, [booklet.player.season.starts_on, *days])
