"""The parts of a table that have ranks of their own: age groups, counties, and the two crossed."""

from collections.abc import Iterable
from typing import NamedTuple, Self
from urllib.parse import urlencode

EACH = "each"
"""In an award rule, in place of a county or an age group: every one of them, separately."""


class AgeGroup(NamedTuple):
    """From one grade to another. Its key, such as `3-4`, means the same in every season."""

    first: int
    last: int

    @classmethod
    def of(cls, key: str) -> Self:
        return cls(*map(int, key.split("-")))

    @property
    def key(self) -> str:
        return f"{self.first}-{self.last}"

    @property
    def grades(self) -> range:
        return range(self.first, self.last + 1)


def group_of(grade: int, keys: Iterable[str]) -> str:
    return next((key for key in keys if grade in AgeGroup.of(key).grades), "")


class Scope(NamedTuple):
    """What is left empty does not narrow the table."""

    county: str = ""
    age_group: str = ""

    @property
    def lookups(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}

    @property
    def query(self) -> str:
        """As a table's address asks for it."""
        return urlencode(self.lookups)

    def around(self) -> list["Scope"]:
        """Every table that an entry of this county and age group is in, the whole one first."""
        counties, groups = dict.fromkeys(["", self.county]), dict.fromkeys(["", self.age_group])
        return [Scope(county, group) for county in counties for group in groups]

    def names(self, table: "Scope") -> bool:
        """Whether a rule of this scope gives cards in that table."""
        return all(
            bool(part) if wanted == EACH else wanted == part
            for wanted, part in zip(self, table, strict=True)
        )


NATIONAL = Scope()
