"""What the engine has to say: a message key with parameters, put into words on demand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from string import Formatter
from typing import Any

from vuk_league.engine.messages import ADVICE, EVENTS, MESSAGES, WORDS
from vuk_league.engine.vocabulary import translate
from vuk_league.hungarian.text import fold


class Severity(StrEnum):
    UNREADABLE = "unreadable"
    DOUBT = "doubt"
    ERROR = "error"
    NOTE = "note"


_SEVERITIES = {
    **dict.fromkeys(("syntax", "unknown_player", "player_count", "too_long"), Severity.UNREADABLE),
    **dict.fromkeys(
        ("unknown_card", "missing_fact", "manual_effect", "ambiguous_target"), Severity.DOUBT
    ),
    **dict.fromkeys(
        (
            "declared_card",
            "declared_card.known",
            "card_mismatch.no_bearing",
            "title",
            "unknown_trait",
            "trap_evaded",
            "diet_unchecked",
            "deck_too_small.two_players",
            "depends_on_ruling",
        ),
        Severity.NOTE,
    ),
}
_MAX_QUOTE_LENGTH = 60
_SENTENCE_END = re.compile(r"(?<=[^0-9][.?]) (?![a-z])")


def severity_of(key: str) -> Severity:
    return _SEVERITIES.get(key) or _SEVERITIES.get(key.partition(".")[0], Severity.ERROR)


@dataclass(frozen=True, slots=True)
class Finding:
    """`key` is the code, then a dot and the reason if the code has several. All is JSON-safe."""

    key: str
    params: Mapping[str, Any]
    line: int = 0
    column: int = 1

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    @property
    def severity(self) -> Severity:
        return severity_of(self.key)

    @property
    def page(self) -> int | None:
        """The rulebook's page, unless the finding is about our notation."""
        return MESSAGES[self.key].page

    def reason(self, language: str = "hu") -> str:
        """What is the matter, without the advice on how to write the log."""
        return _Wording(language).fill(MESSAGES[self.key].text(language), self.params)

    def message(self, language: str = "hu") -> str:
        """The reason, and then the advice."""
        return f"{self.reason(language)} {self.advice(language)}".rstrip()

    def headline(self, language: str = "hu") -> str:
        """The reason's first sentence, which is short and holds no sum."""
        return self._sentences(language)[0]

    def details(self, language: str = "hu") -> str:
        """The rest of the reason, if there is more."""
        return "".join(self._sentences(language)[1:])

    def advice(self, language: str = "hu") -> str:
        """How to mend a written log, if there is something to say."""
        parts = [ADVICE.get(self.key), WORDS[":nearest"] if self.params.get("nearest") else None]
        template = " ".join(part.text(language) for part in parts if part)
        return _Wording(language).fill(template, self.params)

    def _sentences(self, language: str) -> list[str]:
        templates = _SENTENCE_END.split(MESSAGES[self.key].text(language), maxsplit=1)
        return [_Wording(language).fill(template, self.params) for template in templates]

    def as_json(self, language: str = "hu") -> dict[str, Any]:
        return {
            "severity": str(self.severity),
            "code": self.code,
            "line": self.line,
            "column": self.column,
            "page": self.page,
            "message": self.message(language),
            "key": self.key,
            "params": dict(self.params),
        }


@dataclass(slots=True)
class Event:
    """Something that followed from an action unwritten: a fight's outcome, a death."""

    key: str
    params: Mapping[str, Any]

    def message(self, language: str = "hu") -> str:
        return _Wording(language).fill((EVENTS | MESSAGES)[self.key].text(language), self.params)


class Refusal(Exception):
    """The text cannot be read, or the action is illegal or cannot be judged."""

    def __init__(self, key: str, /, **params: Any) -> None:
        self.key = key
        self.params = params

    def __str__(self) -> str:
        return self.finding().message("en")

    def finding(self, line: int = 0, column: int = 1) -> Finding:
        params = self.params
        if len(params.get("text", "")) > _MAX_QUOTE_LENGTH:
            params = {**params, "text": params["text"][:_MAX_QUOTE_LENGTH] + "…"}
        return Finding(self.key, params, line, column)


class _Wording(Formatter):
    """Fills in a message. A field's format says what it holds: `{attack:sum}`, `{fact:word}`."""

    def __init__(self, language: str) -> None:
        self.language = language

    def fill(self, template: str, params: Mapping[str, Any]) -> str:
        return self.vformat(template, (), params)

    def word(self, word: str) -> str:
        if word in WORDS:
            return WORDS[word].text(self.language)
        return translate(word, self.language)

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "word":
                return self.word(value)
            case "words":
                return " ".join(map(self.word, value.split()))
            case "list":
                return ", ".join(value)
            case "filter":
                terms = (self.word(word) + (f" {level}" if level else "") for word, level in value)
                return f" {self.word('or')} ".join(terms)
            case "sum":
                return self._sum(value)
            case "total":
                return str(sum(amount for amount, _ in value))
            case "A":  # the Hungarian article, which a sentence needs before a card's name
                return f"{'Az' if fold(value)[:1] in 'aeiou' else 'A'} {value}"
        return str(value)

    def _sum(self, terms: Sequence[tuple[int, str]]) -> str:
        """`1 erő + 1 határ + 1 Gemenci erdő = 3`. A label is a card's name or a `:word`."""
        text = " ".join(
            f"{'−' if amount < 0 else '+'} {abs(amount)} "
            + (self.word(label) if label in WORDS else label)
            for amount, label in terms
        )
        text = text.removeprefix("+ ")
        return text if len(terms) == 1 else f"{text} = {sum(amount for amount, _ in terms)}"
