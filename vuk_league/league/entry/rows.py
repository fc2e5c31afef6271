"""Checking and writing rows. Typing, importing and recording all go through here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Value
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from simple_history.utils import bulk_update_with_history

from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.league import access, bulk, codes
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.codes import wrong_code
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import (
    Booklet,
    Opponent,
    Row,
    ScannedRow,
    Season,
    User,
    Verdict,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import mentions, repeats, steps
from vuk_league.league.standings.derivation import derive
from vuk_league.results.games import MAX_PLAYERS, Result, Seat, exceeds_start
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
        text = b"%d %d %d" % (self.played_on.toordinal(), self.land, self.conceded)
        for opponent in sorted(self.opponents):
            text += b" %d %d %d" % opponent
        return int.from_bytes(blake2b(text, digest_size=8).digest(), signed=True)

    @property
    def meeting(self) -> tuple[date, frozenset[int]]:
        return self.played_on, frozenset(opponent.code for opponent in self.opponents)

    @property
    def result(self) -> Result:
        """With 0 for the code of its owner."""
        return Result.of([Seat(0, self.land, self.conceded), *map(Seat._make, self.opponents)])

    @property
    def exceeds_start(self) -> bool:
        return exceeds_start([self.land, *[opponent.land for opponent in self.opponents]])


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
        message = _still_to_come(line.played_on, get_language())
        warnings.append(Refusal(message, field="played_on"))
    if line.exceeds_start:
        message = _("The lands add up to more than the game began with.")
        warnings.append(Refusal(message, field="land"))
    return warnings


@lru_cache(512)  # a file with the wrong year has it on every line
def _still_to_come(day: date, _language: str | None) -> str:
    return _("%s is still to come.") % date_format(day)


def season_of(day: date, calendar: Sequence[Season]) -> Season | None:
    for season in calendar:
        if season.starts_on <= day <= season.ends_on:
            return season
    return None


class _Written(NamedTuple):
    """The columns that a line fills."""

    booklet_id: int | None
    number: int
    fingerprint: int
    played_on: date
    land: int
    conceded: bool
    against: Sequence[Sequence[int]]

    @classmethod
    def of(cls, booklet: Booklet | None, line: Line) -> "_Written":
        place = booklet.pk if booklet else None, line.number, line.fingerprint
        return cls(*place, line.played_on, line.land, line.conceded, line.opponents)


class _NewRow(NamedTuple):
    written: _Written
    pupil_id: int
    former_code: int | None
    table_id: int | None


def _scanned(booklet_ids: set[int]) -> set[tuple[int | None, int, int | None]]:
    """A reading that a person has accepted as it stood was not typed, whichever way it came."""
    accepted = ScannedRow.objects.filter(state=ScannedRow.State.ACCEPTED)
    scans = accepted.filter(booklet__among=booklet_ids)
    return set(scans.values_list("booklet", "number", "fingerprint"))


def _begin_history(row_ids: list[int], user: User | None) -> None:
    history = Row.history.model
    tracked = [field.attname for field in history.tracked_fields]
    stamp = Value(timezone.now()), Value("+"), Value(user and user.pk, BigIntegerField())
    rows = Row.objects.filter(pk__among=row_ids).order_by("pk").values_list(*tracked, *stamp)
    bulk.insert_selected(history, [*tracked, "history_date", "history_type", "history_user"], rows)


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
        self._new: list[_NewRow] = []
        self._edited: list[Row] = []
        self._gone: list[Row] = []
        self._touched: dict[date, set[int]] = defaultdict(set)
        """By the season's first day."""
        self._booklet_ids: set[int] = set()
        self._is_whole_games = source == Row.Source.RECORDED
        """Every player of a changed row is touched, and nobody for any other reason."""

    def add(
        self,
        pupil_id: int,
        booklet: Booklet | None,
        line: Line,
        former_code: int | None = None,
        *,
        table_id: int | None = None,
    ) -> None:
        self._new.append(_NewRow(_Written.of(booklet, line), pupil_id, former_code, table_id))
        self.touch(pupil_id, [line.played_on])

    def put(self, row: Row, booklet: Booklet | None, line: Line) -> None:
        """Make a row say this. Only another game, not another place, lets a decision lapse."""
        before = Line.of(row)
        if before.game != line.game:
            self._require_not_frozen(row)
            self.touch(row.pupil_id, [row.played_on])
            row.version += 1
        elif (row.booklet_id, row.number) == (booklet and booklet.pk, line.number):
            return
        for name, value in _Written.of(booklet, line)._asdict().items():
            setattr(row, name, value)
        row.against = [list(opponent) for opponent in line.opponents]
        self.touch(row.pupil_id, [line.played_on])
        self._edited.append(row)

    def remove(self, row: Row) -> None:
        self._require_not_frozen(row)
        self.touch(row.pupil_id, [row.played_on])
        self._gone.append(row)

    def touch(self, pupil_id: int, days: Iterable[date]) -> None:
        """Have the pupil's games judged again, in the seasons of these days."""
        for day in days:
            if season := season_of(day, self.calendar):
                self._touched[season.starts_on].add(pupil_id)

    def write(self) -> None:
        rows: list[Row | _Written] = [*(it.written for it in self._new), *self._edited, *self._gone]
        booklet_ids = {row.booklet_id for row in rows if row.booklet_id}
        self._booklet_ids |= booklet_ids
        scanned = _scanned(booklet_ids) if self._source == Row.Source.TYPED else set()

        def source_of(row: Row | _Written) -> str:
            was_read = scanned and (row.booklet_id, row.number, row.fingerprint) in scanned
            return Row.Source.SCANNED if was_read else self._source

        for row in self._edited:
            row.source = source_of(row)
        # A decision lapses as a whole, also for the other rows that it names.
        for chunk in chunks((*self._gone, *self._edited)):
            decided = Row.objects.filter(pins__decision__pins__row__in=chunk)
            for pupil_id, day in decided.values_list("pupil", "played_on"):
                self.touch(pupil_id, [day])
                self._is_whole_games = False
        for row in self._gone:
            access.attribute(row, self._actor)
            row.delete()
        for chunk in chunks(self._edited):
            bulk_update_with_history(chunk, Row, _FIELDS, 200, default_user=self._user)
            # Left behind, a verdict would count in the old season of a row whose date has moved.
            for season in self.calendar:
                moved = Verdict.objects.filter(row__in=chunk, season=season)
                moved.exclude(row__played_on__range=season.span).delete()
        mentions.update([row.pk for row in self._edited])
        records = [(*new.written, *new[1:], source_of(new.written)) for new in self._new]
        if new_ids := bulk.insert(
            Row, [*_Written._fields, *_NewRow._fields[1:], "source"], records
        ):
            _begin_history(new_ids, self._user)
            mentions.add(zip(new_ids, (new.written.against for new in self._new), strict=True))
        self.added += len(self._new)
        self.changed += len(self._edited)
        self.removed += len(self._gone)
        self._new, self._edited, self._gone = [], [], []

    def finish(self) -> None:
        self.write()
        repeats.update(self._booklet_ids)
        for season in sorted(self.calendar, key=lambda season: season.starts_on):
            if pupil_ids := self._touched[season.starts_on]:
                is_narrow = self._is_whole_games and len(pupil_ids) <= steps.MAX_PUPILS_A_STEP
                due = steps.AFTER_A_RECORDED_GAME if is_narrow else steps.AFTER_NEW_FACTS
                derive(season, pupil_ids, due)

    def _require_not_frozen(self, row: Row) -> None:
        season = season_of(row.played_on, self.calendar)
        if season and season.is_closed and row.verdict.status != Status.WAITING:
            raise Refusal(
                _("This row is part of the final tables of %s. Reopen the season to change it.")
                % season
            )
