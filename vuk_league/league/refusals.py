"""Errors that the user can mend, as opposed to bugs. Their messages are fit to show."""

import copyreg
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import clean, tidy
from vuk_league.league.problem_messages import describe


class Refusal(Exception):
    """`field` names the argument at fault, where there is one."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.field = message, field

    def __reduce__(self) -> tuple[Any, ...]:
        """A long preview's is kept for its page. Python would call `__init__` with the message."""
        return copyreg.__newobj__, (type(self), self.message), vars(self)  # type: ignore[attr-defined]


class LineRefusals(Refusal):
    """Everything that is wrong with a list, by the number of its line."""

    def __init__(self, faults: Iterable[tuple[int, Refusal]]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault[0])
        super().__init__(
            "\n".join(
                _("Line %(line)s: %(message)s") % {"line": line, "message": refusal.message}
                for line, refusal in self.faults
            )
        )


@contextmanager
def refusing_unreadable(*, field: str | None = None, about: object = "") -> Iterator[None]:
    """Puts what a reader of `hungarian` or `sheets` cannot read into words, as a `Refusal`."""
    try:
        yield
    except Unreadable as error:
        message = describe(error.problem)
        raise Refusal(f"{about}: {message}" if about else message, field=field) from error


@contextmanager
def refusing_invalid(*, field: str | None = None) -> Iterator[None]:
    """Turns what Django's validators find into a `Refusal`: of a model, its first faulty field."""
    try:
        yield
    except ValidationError as error:
        faults = error.message_dict if hasattr(error, "error_dict") else {}
        at, messages = next(iter(faults.items()), (field, error.messages))
        raise Refusal(" ".join(messages), field=at) from error


def required_text(
    text: str, *, field: str, limit: int, missing: str, verbatim: bool = False
) -> str:
    """One cleaned line of text, neither empty nor too long for its column.

    Unless it is `verbatim`, a misread ő or ű is mended.
    """
    text = tidy(text) if verbatim else clean(text)
    if not text:
        raise Refusal(missing, field=field)
    if len(text) > limit:
        raise Refusal(
            _("“%(start)s…” has %(length)s characters, and at most %(limit)s fit.")
            % {"start": text[:20], "length": len(text), "limit": limit},
            field=field,
        )
    return text
