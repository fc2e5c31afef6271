"""A row in words, for `entry/line.html`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.access import Actor
from vuk_league.league.entry.opponents import CodeHolder, identify
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent, Season


@dataclass(frozen=True)
class NamedLine:
    line: Line
    opponents: list[tuple[Opponent, CodeHolder]]

    @property
    def score(self) -> str:
        """The owner's land first."""
        sides: list[Line | Opponent] = [self.line, *self.line.opponents]
        gave_up = _("gave up")
        return " : ".join(f"{s.land} ({gave_up})" if s.conceded else str(s.land) for s in sides)


def named(line: Line | None, people: Mapping[int, CodeHolder]) -> NamedLine | None:
    return NamedLine(line, [(seat, people[seat.code]) for seat in line.opponents]) if line else None


def in_words(actor: Actor, season: Season, rows: Sequence[Any]) -> list[NamedLine | None]:
    """Rows, or their records in the history."""
    lines = [
        Line(r.number, r.played_on, r.land, tuple(Opponent(*s) for s in r.against), r.conceded)
        for r in rows
    ]
    people = identify(actor, season, (seat.code for line in lines for seat in line.opponents))
    return [named(line, people) for line in lines]
