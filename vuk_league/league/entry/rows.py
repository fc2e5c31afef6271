"""Checking and writing rows. Typing, importing and recording all go through here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from hashlib import blake2b
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from simple_history.utils import bulk_create_with_history, bulk_update_with_history

from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.codes import wrong_code
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Booklet, EventTable, Opponent, Row, ScannedRow, Season, Verdict
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import mentions, repeats
from vuk_league.league.standings.derivation import derive
from vuk_league.results.games import MAX_PLAYERS, Result, Seat
from vuk_league.results.judging import Status

MAX_ROW_NUMBER = 999
MAX_WRITTEN_CODE = 999_999_999
_FIELDS = [
    *("booklet", "number", "source", "version"),
    *("played_on", "land", "conceded", "against", "fingerprint"),
]


@dataclass(frozen=True, slots=True)
class Line:
    """A row as it is written."""

    number: int
    played_on: date
    land: int
    opponents: tuple[Opponent, ...]
    conceded: bool = False
    keep_codes: bool = field(default=False, compare=False)
    """The typist vouches that the child wrote a code with a wrong check digit."""

    @classmethod
    def of(cls, row: Row) -> "Line":
        return cls(row.number, row.played_on, row.land, row.opponents, row.conceded, True)

    @classmethod
    def from_json(cls, data: Any) -> "Line":
        """The reverse of `as_json`. Anything else is a `ValueError`."""
        match data:
            case {
                "number": int(number),
                "played_on": str(day),
                "land": int(land),
                "conceded": bool(conceded),
                "opponents": list(seats),
                "keep_codes": bool(keep_codes),
            }:
                opponents = tuple(map(_opponent, seats))
                return cls(number, date.fromisoformat(day), land, opponents, conceded, keep_codes)
        raise ValueError("This is not a row.")

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "played_on": self.played_on.isoformat(),
            "land": self.land,
            "conceded": self.conceded,
            "opponents": [list(opponent) for opponent in self.opponents],
            "keep_codes": self.keep_codes,
        }

    @property
    def game(self) -> tuple[date, int, bool, tuple[Opponent, ...]]:
        """What it says, wherever it stands and in whatever order it names the opponents."""
        return self.played_on, self.land, self.conceded, tuple(sorted(self.opponents))

    @property
    def fingerprint(self) -> int:
        seats = (figure for opponent in sorted(self.opponents) for figure in opponent)
        figures = self.played_on.toordinal(), self.land, self.conceded, *seats
        digest = blake2b(" ".join(f"{figure:d}" for figure in figures).encode(), digest_size=8)
        return int.from_bytes(digest.digest(), signed=True)

    @property
    def meeting(self) -> tuple[date, frozenset[int]]:
        return self.played_on, frozenset(opponent.code for opponent in self.opponents)

    @property
    def result(self) -> Result:
        """With 0 for the code of its owner."""
        return Result.of([Seat(0, self.land, self.conceded), *(Seat(*o) for o in self.opponents)])

    @property
    def exceeds_start(self) -> bool:
        return self.result.exceeds_start


def _opponent(seat: Any) -> Opponent:
    match seat:
        case [int(code), int(land), bool(conceded)]:
            return Opponent(code, land, conceded)
    raise ValueError("This is not an opponent.")


def check_line(line: Line, *, own_code: int, calendar: Sequence[Season]) -> None:
    if not 1 <= line.number <= MAX_ROW_NUMBER:
        raise Refusal(_("A row's number runs from 1 to %s.") % MAX_ROW_NUMBER, field="number")
    if season_of(line.played_on, calendar) is None:
        raise Refusal(
            _("%s falls in no season. Check the year.") % line.played_on.isoformat(),
            field="played_on",
        )
    if not 1 <= len(line.opponents) < MAX_PLAYERS:
        raise Refusal(_("A game has one to five opponents."), field="opponents")
    check_lands([line.land, *(opponent.land for opponent in line.opponents)])
    seen = set()
    for code in (opponent.code for opponent in line.opponents):
        kept = line.keep_codes and 0 <= code <= MAX_WRITTEN_CODE
        if not kept and not codes.is_player_code(code):
            raise Refusal(wrong_code(code), field="opponents")
        if code == own_code:
            raise Refusal(_("%s is the player's own code.") % code, field="opponents")
        if code in seen:
            raise Refusal(_("%s stands twice in this game.") % code, field="opponents")
        seen.add(code)


def check_lands(lands: Iterable[int]) -> None:
    if not all(0 <= land <= MAX_LAND for land in lands):
        raise Refusal(_("Land runs from 0 to %s km².") % MAX_LAND, field="land")


def line_warnings(line: Line, *, today: date) -> list[Refusal]:
    """What is odd but possible in a line by itself, be it typed or imported."""
    warnings = []
    if line.played_on > today:
        message = _("%s is still to come.") % date_format(line.played_on)
        warnings.append(Refusal(message, field="played_on"))
    if line.exceeds_start:
        message = _("The lands add up to more than the game began with.")
        warnings.append(Refusal(message, field="land"))
    return warnings


def season_of(day: date, calendar: Sequence[Season]) -> Season | None:
    return next((season for season in calendar if season.starts_on <= day <= season.ends_on), None)


def _credit_scans(rows: Sequence[Row]) -> None:
    """A reading that a person has accepted as it stood was not typed, whichever way it came."""
    accepted = ScannedRow.objects.filter(state=ScannedRow.State.ACCEPTED)
    for chunk in chunks([row for row in rows if row.booklet_id]):
        scans = accepted.filter(booklet__in={row.booklet_id for row in chunk})
        read = set(scans.values_list("booklet", "number", "fingerprint"))
        for row in chunk:
            if (row.booklet_id, row.number, row.fingerprint) in read:
                row.source = Row.Source.SCANNED


class RowChanges:
    """Collects changes to rows, and writes them with their history and all that follows.

    Many changes may be written in several steps with `write`, before one `finish`.
    """

    def __init__(self, actor: Actor, source: Row.Source) -> None:
        assert_locked()
        self.calendar = list(Season.objects.all())
        self.added = self.changed = self.removed = 0
        self._actor, self._user = actor, access.user_of(actor)
        self._source = source
        self._new: list[Row] = []
        self._edited: list[Row] = []
        self._gone: list[Row] = []
        self._touched: dict[Season, set[int]] = defaultdict(set)
        self._booklet_ids: set[int] = set()

    def add(
        self,
        pupil_id: int,
        booklet: Booklet | None,
        line: Line,
        former_code: int | None = None,
        *,
        table: EventTable | None = None,
    ) -> None:
        row = Row(pupil_id=pupil_id, former_code=former_code, table=table)
        self._fill(row, booklet, line)
        self._new.append(row)

    def put(self, row: Row, booklet: Booklet | None, line: Line) -> None:
        """Make a row say this. Only another game, not another place, lets a decision lapse."""
        before = Line.of(row)
        if before.game != line.game:
            self._require_not_frozen(row)
            self.touch(row.pupil_id, [row.played_on])
            row.version += 1
        elif (row.booklet_id, row.number) == (booklet and booklet.pk, line.number):
            return
        self._fill(row, booklet, line)
        self._edited.append(row)

    def remove(self, row: Row) -> None:
        self._require_not_frozen(row)
        self.touch(row.pupil_id, [row.played_on])
        self._gone.append(row)

    def touch(self, pupil_id: int, days: Iterable[date]) -> None:
        """Have the pupil's games judged again, in the seasons of these days."""
        for day in days:
            if season := season_of(day, self.calendar):
                self._touched[season].add(pupil_id)

    def write(self) -> None:
        rows = (*self._new, *self._edited, *self._gone)
        self._booklet_ids.update(row.booklet_id for row in rows if row.booklet_id)
        if self._source == Row.Source.TYPED:
            _credit_scans((*self._new, *self._edited))
        # A decision lapses as a whole, also for the other rows that it names.
        for chunk in chunks((*self._gone, *self._edited)):
            decided = Row.objects.filter(pins__decision__pins__row__in=chunk)
            for pupil_id, day in decided.values_list("pupil", "played_on"):
                self.touch(pupil_id, [day])
        for row in self._gone:
            access.attribute(row, self._actor)
            row.delete()
        bulk_update_with_history(self._edited, Row, _FIELDS, 200, default_user=self._user)
        for chunk in chunks(self._edited):
            # Left behind, a verdict would count in the old season of a row whose date has moved.
            for season in self.calendar:
                moved = Verdict.objects.filter(row__in=chunk, season=season)
                moved.exclude(row__played_on__range=season.span).delete()
        new = bulk_create_with_history(self._new, Row, 1000, default_user=self._user)
        mentions.update((*new, *self._edited))
        self.added += len(self._new)
        self.changed += len(self._edited)
        self.removed += len(self._gone)
        self._new, self._edited, self._gone = [], [], []

    def finish(self) -> None:
        self.write()
        repeats.update(self._booklet_ids)
        for season in sorted(self._touched, key=lambda season: season.starts_on):
            derive(season, self._touched[season])

    def _fill(self, row: Row, booklet: Booklet | None, line: Line) -> None:
        row.booklet, row.number, row.source = booklet, line.number, self._source
        row.played_on, row.land, row.conceded = line.played_on, line.land, line.conceded
        row.against = [list(opponent) for opponent in line.opponents]
        row.fingerprint = line.fingerprint
        self.touch(row.pupil_id, [line.played_on])

    def _require_not_frozen(self, row: Row) -> None:
        season = season_of(row.played_on, self.calendar)
        if season and season.is_closed and row.verdict.status != Status.WAITING:
            raise Refusal(
                _("This row is part of the final tables of %s. Reopen the season to change it.")
                % season
            )
