"""How a reader says what is wrong: a code with parameters, put into words elsewhere."""

from dataclasses import dataclass, field

from vuk_league.hungarian.text import as_text

_QUOTED_LENGTH = 60


@dataclass(frozen=True)
class Problem:
    code: str
    params: dict[str, str | int] = field(default_factory=dict)


class Unreadable(ValueError):
    """Input that its author can mend."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


def problem(code: str, **params: object) -> Problem:
    """A problem whose parameters are short enough to quote and plain enough to store."""
    return Problem(code, {name: _quoted(value) for name, value in params.items()})


def unreadable(code: str, **params: object) -> Unreadable:
    return Unreadable(problem(code, **params))


def _quoted(value: object) -> str | int:
    if type(value) is int:
        return value
    text = as_text(value)
    return text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"
