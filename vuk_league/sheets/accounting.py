"""What a reader did not use, and what it could not decide. Nothing in a file is passed over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from vuk_league.hungarian.problems import Problem

Answers = Mapping[str, str]
"""By a question's `key`, one of its options. By a column's `Spot.key`, its field or `LEAVE`."""

READ, LEAVE = "read", "leave"


class Spot(NamedTuple):
    """A sheet, a line or a column. Lines count from 1 and columns from 0.

    The line of a whole column is that of its heading.
    """

    sheet: str = ""
    line: int | None = None
    column: int | None = None

    @property
    def key(self) -> str:
        """Fit for a form field's name, whatever the sheet is called."""
        sheet = sha256(self.sheet.encode()).hexdigest()[:6] if self.sheet else ""
        return f"{sheet}-{self.line or ''}-{'' if self.column is None else self.column}"

    @property
    def letter(self) -> str:
        """The column as a spreadsheet shows it: A to Z, then AA."""
        letters, rest = "", 0 if self.column is None else self.column + 1
        while rest:
            rest, last = divmod(rest - 1, 26)
            letters = chr(ord("A") + last) + letters
        return letters


class LeftOut(NamedTuple):
    """Knowingly: a title, a hidden row, a column of birth dates."""

    spot: Spot
    reason: Problem


class Guess(NamedTuple):
    """Used on an assumption that is safe enough not to ask about."""

    spot: Spot
    reason: Problem


class Question(NamedTuple):
    """A preview asks it. A command, which cannot, refuses with it."""

    key: str
    spot: Spot
    doubt: Problem
    options: tuple[str, ...]


class SheetColumn(NamedTuple):
    """A filled column, what it was read as ("" for nothing), and what it could be."""

    spot: Spot
    heading: str
    sample: str
    field: str
    options: tuple[str, ...]


@dataclass
class Account:
    """A reader is given one with the user's answers, and fills in the rest."""

    answers: Answers = field(default_factory=dict)
    left_out: list[LeftOut] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    """The open ones."""
    settled: list[Question] = field(default_factory=list)
    """Those that have an answer, given or assumed, which the user may still change."""
    columns: list[SheetColumn] = field(default_factory=list)

    def add(self, part: "Account") -> None:
        """What was noted apart, while it was not known whether its sheet would be read."""
        self.left_out += part.left_out
        self.guesses += part.guesses
        self.questions += part.questions
        self.settled += part.settled
        self.columns += part.columns

    def leave_out(self, spot: Spot, reason: Problem) -> None:
        self.left_out.append(LeftOut(spot, reason))

    def guess(self, spot: Spot, reason: Problem) -> None:
        self.guesses.append(Guess(spot, reason))

    def ask(
        self, spot: Spot, doubt: Problem, options: tuple[str, ...], *, key: str = ""
    ) -> str | None:
        """The user's answer, or None while the question is open."""
        question = Question(key or spot.key, spot, doubt, options)
        answer = self.answers.get(question.key)
        if answer not in options:
            self.questions.append(question)
            return None
        self.settled.append(question)
        return answer

    def offer(self, spot: Spot, reason: Problem, option: str = READ, *, key: str = "") -> bool:
        """Whether the user has chosen `option` for something. If not, it is left out."""
        question = Question(key or spot.key, spot, reason, (LEAVE, option))
        self.settled.append(question)
        if self.answers.get(question.key) == option:
            return True
        self.leave_out(spot, reason)
        return False
