"""What a class list says before anything is checked or carried down."""

import re
from dataclasses import dataclass, field

from vuk_league.hungarian.problems import Problem
from vuk_league.sheets.table import Cell

RESERVE = "tartalék"
INDIVIDUAL = "egyéni"

SCHOOL_WORD = re.compile(
    r"iskol|\bisk\b|gimn|technikum|koll[eé]gium|l[ií]ceum|school|\bÁMK\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Heading:
    """Says something of the pupils below it: their school, team or class."""

    line: int
    values: dict[str, Cell]


@dataclass(frozen=True, slots=True)
class RosterEntry:
    line: int
    values: dict[str, Cell]
    """By field. A blank cell is "", and a column that the list lacks has no key."""
    problems: dict[str, Problem] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SkippedLine:
    """Text that was not taken for a pupil, to be shown in case it was one."""

    line: int
    text: str


Entry = Heading | RosterEntry | SkippedLine
