"""One message in both languages."""

from typing import NamedTuple


class Text(NamedTuple):
    hu: str
    en: str
    page: int | None = None  # of the rulebook

    def text(self, language: str) -> str:
        return self.hu if language == "hu" else self.en
