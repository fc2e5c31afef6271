"""A finding of the engine in the parts that `gamelogs/refusal.html` shows."""

from typing import NamedTuple

from vuk_league.engine import Finding
from vuk_league.web.gamelogs import board
from vuk_league.web.learn.lessons import explanation_of


class Remark(NamedTuple):
    line: int
    headline: str
    details: str
    advice: str
    page: int | None
    lesson: str
    """The address of what explains it, if anything does."""

    @classmethod
    def of(cls, finding: Finding, *, is_written: bool = True) -> "Remark":
        """Advice is about the notation, so it is of no use to a child who taps."""
        language = board.language()
        return cls(
            finding.line,
            finding.headline(language),
            finding.details(language),
            finding.advice(language) if is_written else "",
            finding.page,
            explanation_of(finding.key),
        )

    @property
    def message(self) -> str:
        return " ".join(filter(None, (self.headline, self.details, self.advice)))
