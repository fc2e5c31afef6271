"""A row in words, for `entry/line.html`."""

from collections.abc import Mapping
from dataclasses import dataclass

from vuk_league.league.entry.opponents import Identity
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent


@dataclass(frozen=True)
class NamedLine:
    line: Line
    opponents: list[tuple[Opponent, Identity]]


def named(line: Line | None, people: Mapping[int, Identity]) -> NamedLine | None:
    return NamedLine(line, [(seat, people[seat.code]) for seat in line.opponents]) if line else None
