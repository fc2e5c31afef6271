"""Results from a spreadsheet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from heapq import nsmallest
from itertools import count
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.problems import Problem
from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.account_messages import SheetRefusals, refuse_open_questions
from vuk_league.league.chunks import chunks
from vuk_league.league.codes import wrong_code
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.effects import errands
from vuk_league.league.effects.previews import Errand, Intent
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line, RowChanges, check_line, line_warnings, season_of
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    ADMITTED,
    LOOSE,
    Booklet,
    Job,
    Opponent,
    Player,
    Pupil,
    Row,
    Season,
    User,
    Verdict,
)
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import arrears
from vuk_league.results.judging import Reason
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.reading import Table
from vuk_league.sheets.results import ResultLine, read_results

MAX_LINES_AT_ONCE = 500

_Problems = Sequence[tuple[Spot, Problem]]
_OUT_OF_THE_WAY = 16_000
_FROM_PAPER = (Row.Source.TYPED, Row.Source.SCANNED)


@dataclass
class ResultsImported:
    """Counts of rows, and the file's lines that deserve a second look."""

    lines: int = 0
    added: int = 0
    changed: int = 0
    removed: int = 0
    held: list[Spot] = field(default_factory=list)
    waiting: list[Spot] = field(default_factory=list)
    warnings: dict[Spot, list[str]] = field(default_factory=dict)
    """Those that the typing grid would give, and that a game is told twice."""
    read: Sequence[ResultLine] = ()

    def sample(self, size: int) -> list[ResultLine]:
        """Lines to check by eye: first those that deserve a second look, then the earliest."""
        remarked = {*self.held, *self.waiting, *self.warnings}
        return nsmallest(size, self.read, key=lambda w: (w.spot not in remarked, w.spot))

    def warn(self, spot: Spot, warning: Refusal) -> None:
        if warning.message not in self.warnings.setdefault(spot, []):
            self.warnings[spot].append(warning.message)

    def lines_by_warning(self) -> dict[str, list[Spot]]:
        lines = defaultdict(list)
        for spot, messages in sorted(self.warnings.items()):
            for message in messages:
                lines[message].append(spot)
        return dict(lines)


def import_results(
    *, actor: Actor, season: Season, table: Table, account: Account | None = None
) -> ResultsImported:
    """`season` gives a year to dates that lack one; a game goes to the season of its date.

    `account` brings the organiser's answers, and is told what was left out.
    """
    reading = _read(actor, season, table, account or Account())
    del table  # which is as large as its lines
    with arrears.caught_up():
        entry = _enter(actor, *reading)
    return entry.conclude()


def importing(
    *, actor: Actor, season: Season, table: Table, account: Account
) -> Intent[ResultsImported]:
    """To preview `import_results`, and then to apply it as it was seen. It reads the file once."""
    return _importing(actor, *_read(actor, season, table, account))


def _importing(
    actor: Actor, found: Sequence[ResultLine], problems: _Problems
) -> Intent[ResultsImported]:
    def terms(report: ResultsImported) -> object:
        lines = [(written.player, written.booklet, as_line(written)) for written in found]
        return lines, report.added, report.changed, report.removed, report.held, report.waiting

    return Intent(
        make=lambda: _enter(actor, found, problems).conclude(),
        terms=terms,
        around=lambda: set(_pupil_ids(found).values()),
        errand=Errand("import_results", {"lines": [line.as_json() for line in found]})
        if len(found) > MAX_LINES_AT_ONCE and not problems
        else None,
    )


def run(job: Job) -> None:
    def intend(actor: User, params: dict[str, Any]) -> Intent[ResultsImported]:
        access.require_organiser(actor)
        return _importing(actor, [ResultLine.from_json(line) for line in params["lines"]], ())

    errands.run(job, intend)


def _read(
    actor: Actor, season: Season, table: Table, account: Account
) -> tuple[list[ResultLine], _Problems]:
    access.require_organiser(actor)
    found, problems = read_results(table, account, within=season.span)
    refuse_open_questions(account)
    if not found and not problems:
        raise Refusal(_("The file has headings, but no games."), field="file")
    return found, problems


@write_lock()
def _enter(actor: Actor, found: Sequence[ResultLine], problems: _Problems) -> "_Import":
    entry = _Import(actor, found)
    for written in found:
        if written.is_recorded:
            entry.pass_over(written)
        elif entry.check(written):
            entry.by_pupil[entry.pupil_ids[written.player]].append(written)
    for chunk in chunks(sorted(entry.by_pupil), 200):
        entry.store({pupil_id: entry.by_pupil[pupil_id] for pupil_id in chunk})

    faults = [(spot, describe(problem)) for spot, problem in problems]
    faults += [(spot, refusal.message) for spot, refusal in entry.faults]
    if faults:
        raise SheetRefusals(faults)
    entry.changes.finish()
    return entry


def _pupil_ids(found: Sequence[ResultLine]) -> dict[int, int]:
    return codes.pupil_ids_by_code(
        code for line in found for code in (line.player, *(s.code for s in line.opponents))
    )


def as_line(written: ResultLine, number: int = 1) -> Line:
    """`number` is for a line that names no booklet."""
    gave_up = written.conceded
    opponents = tuple([Opponent(code, land, code in gave_up) for code, land in written.opponents])
    game = written.played_on, written.land, opponents, written.player in gave_up
    return Line(number if written.number is None else written.number, *game, written.as_written)


class _Import:
    def __init__(self, actor: Actor, found: Sequence[ResultLine]) -> None:
        self.actor = actor
        self.changes = RowChanges(actor, Row.Source.IMPORTED)
        self.report = ResultsImported(lines=len(found), read=found)
        self.faults: list[tuple[Spot, Refusal]] = []
        self.by_pupil: dict[int, list[ResultLine]] = defaultdict(list)
        self.today = timezone.localdate()
        self.pupil_ids = _pupil_ids(found)
        players = Player.objects.filter(
            pupil__among=self.pupil_ids.values(), admission__in=ADMITTED
        )
        self.admitted: set[tuple[int | None, int]] = set(players.values_list("pupil", "season"))

    def check(self, written: ResultLine) -> bool:
        line = as_line(written)
        try:
            if not codes.is_player_code(written.player):
                raise Refusal(wrong_code(written.player))
            if written.player not in self.pupil_ids:
                raise Refusal(_("The player's code, %s, belongs to nobody.") % written.player)
            check_line(line, own_code=written.player, calendar=self.changes.calendar)
            season = season_of(line.played_on, self.changes.calendar)
            assert season
            if (self.pupil_ids[written.player], season.id) not in self.admitted:
                raise Refusal(
                    _("%(date)s is in %(season)s, and %(code)s is not an approved player of it.")
                    % {"date": line.played_on, "season": season, "code": written.player}
                )
        except Refusal as refusal:
            if self._is_stored(written.player, line):
                return True
            self.faults.append((written.spot, refusal))
            return False
        if season.is_closed:
            self.report.waiting.append(written.spot)
        opponents = {(self.pupil_ids.get(seat.code), season.id) for seat in line.opponents}
        if not opponents <= self.admitted:
            self.report.held.append(written.spot)
        for warning in line_warnings(line, today=self.today):
            self.report.warn(written.spot, warning)
        return True

    def pass_over(self, written: ResultLine) -> None:
        """A copy of a recorded game would go on counting after that had been removed."""
        if not self._is_stored(written.player, as_line(written)):
            message = _(
                "This line is marked as recorded at an event, so it is left out, though the site "
                "does not have this game. Correct it at its event, or clear the mark."
            )
            self.report.warn(written.spot, Refusal(message))

    def _is_stored(self, code: int, line: Line) -> bool:
        """What the site holds already needs no checking, so an export always comes back."""
        if code not in self.pupil_ids:
            return False
        rows = Row.objects.filter(pupil=self.pupil_ids[code], played_on=line.played_on)
        return any(Line.of(row).game == line.game for row in rows)

    def store(self, by_pupil: dict[int, list[ResultLine]]) -> None:
        in_booklets: dict[tuple[int, int], list[ResultLine]] = defaultdict(list)
        loose: dict[tuple[int, date], list[ResultLine]] = defaultdict(list)
        for pupil_id, lines in by_pupil.items():
            for written in lines:
                if written.booklet is None:
                    loose[pupil_id, written.played_on].append(written)
                else:
                    in_booklets[pupil_id, written.booklet].append(written)

        booklets = Booklet.objects.select_related("player").in_bulk(
            [serial for _pupil, serial in in_booklets], field_name="serial"
        )
        for (pupil_id, serial), lines in in_booklets.items():
            self._store_booklet(pupil_id, booklets.get(serial), lines)
            self.changes.write()
        if not loose:
            return

        stored = defaultdict(list)
        of_those_days = [
            pk for pk, pupil_id, day in _loose_rows(by_pupil) if (pupil_id, day) in loose
        ]
        for row in Row.objects.filter(pk__among=of_those_days).order_by("number"):
            stored[row.pupil_id, row.played_on].append(row)
        duplicates = Pupil.objects.filter(merged_into__among=by_pupil)
        former_codes = set(duplicates.values_list("code", flat=True))
        for (pupil_id, day), lines in loose.items():
            if (pupil_id, day) not in stored:
                for number, written in enumerate(lines, start=1):
                    former_code = written.player if written.player in former_codes else None
                    self.changes.add(pupil_id, None, as_line(written, number), former_code)
                continue
            try:
                self._replace_day(pupil_id, lines, stored[pupil_id, day], former_codes)
            except Refusal as refusal:
                self.faults += [(written.spot, refusal) for written in lines]
        self.changes.write()

    def conclude(self) -> ResultsImported:
        for chunk in chunks(self.by_pupil, 2000):
            self._note_retold(chunk)
        changes = self.changes
        return replace(
            self.report, added=changes.added, changed=changes.changed, removed=changes.removed
        )

    def _note_retold(self, pupil_ids: list[int]) -> None:
        """Remark on the lines whose game the player has from another source too."""
        retold = Verdict.objects.filter(pupil__among=pupil_ids, counted_with__isnull=False)
        reasons = defaultdict(list)
        for verdict in retold.select_related("row__booklet", "counted_with__booklet"):
            for row in (r for r in (verdict.row, verdict.counted_with) if r and not r.table_id):
                serial = row.booklet.serial if row.booklet else None
                reasons[row.pupil_id, serial, row.fingerprint].append(verdict.reason)
        for pupil_id in {pupil_id for pupil_id, *_row in reasons}:
            for written in self.by_pupil[pupil_id]:
                if found := reasons[pupil_id, written.booklet, as_line(written).fingerprint]:
                    message = (
                        _("The player has this game already, with another outcome. See Review.")
                        if found.pop() == Reason.TOLD_OTHERWISE
                        else _("The player has this game already, and it counts once.")
                    )
                    self.report.warn(written.spot, Refusal(message))

    def _store_booklet(
        self, pupil_id: int, booklet: Booklet | None, lines: list[ResultLine]
    ) -> None:
        if booklet is None or booklet.player.pupil_id != pupil_id:
            message = _("%(code)s has no booklet with the serial %(serial)s.")
            refusal = Refusal(message % {"code": lines[0].player, "serial": lines[0].booklet})
            self.faults += [(written.spot, refusal) for written in lines]
            return
        rows = {row.number: row for row in booklet.rows.all()}
        news = {}
        for written in lines:
            line = as_line(written)
            row = rows.get(line.number)
            if row and Line.of(row).game == line.game:
                continue
            if row and row.source in _FROM_PAPER:
                self.faults.append((written.spot, _typed_by_hand(row)))
            else:
                news[line.number] = written
        if news:
            new_lines = [as_line(written) for written in news.values()]
            for number, warning in saving.warnings_for(self.actor, booklet, new_lines, passed=()):
                self.report.warn(news[number].spot, warning)
            faults = saving.fill_booklet(self.changes, booklet, new_lines, whole=False)
            self.faults += [(news[number].spot, refusal) for number, refusal in faults]
            saving.mark_typed(self.actor, self.changes, booklet, finished=True)

    def _replace_day(
        self, pupil_id: int, lines: list[ResultLine], rows: list[Row], former_codes: set[int]
    ) -> None:
        """Rows that already say what the file says stay, and keep their decisions.

        `rows` are the day's that have no booklet. They are numbered in the file's order, whatever
        was imported before.
        """
        typed = [row for row in rows if row.source in _FROM_PAPER]
        wanted: list[tuple[Line, int | None, Row | None]] = []
        for written in lines:
            line = as_line(written)
            former_code = written.player if written.player in former_codes else None
            # An export gives every row under the pupil's present code.
            alike = [
                row
                for row in rows
                if Line.of(row).game == line.game and former_code in (None, row.former_code)
            ]
            same = min(alike, key=lambda row: row.former_code != former_code, default=None)
            if same:
                rows.remove(same)
            if same not in typed:
                wanted.append((line, former_code, same))
        left_by_hand = [row for row in rows if row in typed]
        if left_by_hand and not all(row for *_told, row in wanted):
            raise _typed_by_hand(left_by_hand[0])

        spare = [row for row in rows if row not in typed]
        taken = {row.number for row in typed}
        numbers = (number for number in count(1) if number not in taken)
        for (line, former_code, same), number in zip(wanted, numbers, strict=False):
            row = same or next((row for row in spare if row.former_code == former_code), None)
            if row is None:
                self.changes.add(pupil_id, None, replace(line, number=number), former_code)
                continue
            if row in spare:
                spare.remove(row)
            if row.number != number:  # out of the way: no two may share a number even briefly
                Row.objects.filter(pk=row.pk).update(number=row.number + _OUT_OF_THE_WAY)
            self.changes.put(row, None, replace(line, number=number))
        for row in spare:
            self.changes.remove(row)


@compiled
def _loose_rows(pupil_ids: Ids) -> QuerySet[Row, Any]:
    return Row.objects.filter(LOOSE, pupil__among=pupil_ids).values_list("pk", "pupil", "played_on")


def _typed_by_hand(row: Row) -> Refusal:
    return Refusal(
        _(
            "The file would overwrite this player's game of %(date)s, which was typed or "
            "corrected by hand (row %(row)s). Change it on the site, or leave it out of the file."
        )
        % {"date": row.played_on, "row": row}
    )
