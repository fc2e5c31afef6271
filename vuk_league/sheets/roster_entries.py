"""What a class list says before anything is checked or carried down."""

from dataclasses import dataclass, field

from vuk_league.hungarian.problems import Problem
from vuk_league.sheets.table import Cell

PUPIL, YES, NO = "pupil", "yes", "no"
"""Answers to a roster's questions."""


@dataclass(frozen=True, slots=True)
class Heading:
    """Says something of the pupils below it: their school, team or class."""

    line: int
    values: dict[str, Cell]
    is_guess: bool = False


@dataclass(frozen=True, slots=True)
class RosterEntry:
    line: int
    values: dict[str, Cell]
    """By field. A blank cell is "", and a column that the list lacks has no key."""
    problems: dict[str, Problem] = field(default_factory=dict)
    guesses: dict[str, Problem] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SkippedLine:
    line: int
    text: str
    unexplained: str = ""
    """The part of it that is not known to be a greeting, a teacher or the like."""


Entry = Heading | RosterEntry | SkippedLine
