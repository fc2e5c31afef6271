"""What a reader did not use, and what it could not decide. Nothing in a file is passed over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from vuk_league.hungarian.problems import Problem

Answers = Mapping[str, str]
"""By a question's `key`, or by a column's spot: one of its options, or the column's field."""


class Spot(NamedTuple):
    """A sheet, a line or a column. Lines count from 1 and columns from 0."""

    sheet: str = ""
    line: int | None = None
    column: int | None = None


class LeftOut(NamedTuple):
    """Knowingly: a title, a hidden row, a column of birth dates."""

    spot: Spot
    reason: Problem


class Question(NamedTuple):
    """A preview asks it. A command, which cannot, refuses with it."""

    key: str
    spot: Spot
    doubt: Problem
    options: tuple[str, ...]


@dataclass
class Account:
    left_out: list[LeftOut] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
