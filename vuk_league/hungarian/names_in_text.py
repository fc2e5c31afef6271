"""Finding a name in free text, however it was typed."""

import re
from collections.abc import Iterable
from typing import Any

from vuk_league.hungarian.text import clean, fold, words

GAP = "…"

# Before -val and -vel, a last letter of two characters doubles its first: Balázzsal.
_LAST_DIGRAPH = re.compile(r"(?:cs|gy|ly|ny|sz|ty|zs)$")
_RUN_TOGETHER = re.compile(r"(?<=[a-záéíóöőúüű])(?=[A-ZÁÉÍÓÖŐÚÜŰ])|(?<=\d)(?=[^\W\d])")


class Names:
    """Matches in any case, with or without accents, in either order, and with a suffix.

    A middle name may be left out. A name of one word matches only as that whole word.
    """

    def __init__(self, names: Iterable[str]) -> None:
        forms = {form for name in names for form in _forms(words(name))}
        longest_first = "|".join(sorted(forms, key=len, reverse=True))
        self._pattern = re.compile(rf"(?<![^\W_])(?:{longest_first})") if forms else None

    def __bool__(self) -> bool:
        return self._pattern is not None

    def remove(self, value: Any) -> Any:
        """Text with a gap for each name. JSON has its strings treated so; the rest stays."""
        if isinstance(value, dict):
            return {key: self.remove(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.remove(item) for item in value]
        if not isinstance(value, str) or not self._pattern or not self._pattern.search(fold(value)):
            return value
        letters = [" " if character.isspace() else fold(character) for character in value]
        origins = [index for index, letter in enumerate(letters) for _ in letter]
        for match in reversed(list(self._pattern.finditer("".join(letters)))):
            value = value[: origins[match.start()]] + GAP + value[origins[match.end() - 1] + 1 :]
        return value


def holds_a_name(title: str, names: Iterable[str]) -> bool:
    """Whether a few words give one of the names away.

    Stricter than `Names`: the name may also follow a word with no space, or have others within it.
    """
    folded, spaced = fold(title), _RUN_TOGETHER.sub(" ", clean(title))
    # Every form has the first word, and a pattern is slow to compile.
    likely = [name for name in names if (parts := words(name)) and _stem(parts[0]) in folded]
    present = set(words(spaced))
    return any(present.issuperset(words(name)) for name in likely) or any(
        Names(likely).remove(text) != text for text in (title, spaced)
    )


def _stem(word: str) -> str:
    return word[:-1] if _LAST_DIGRAPH.search(word) else word


def _forms(parts: list[str]) -> set[str]:
    if len(parts) < 2:
        return {rf"{re.escape(part)}(?![^\W_])" for part in parts}
    family, *given = parts
    orders = [parts, [*given, family], [parts[-1], *parts[:-1]]]
    orders += [pair for name in given for pair in ([family, name], [name, family])]
    return {r"[\W_]*".join([*map(re.escape, start), _suffixed(last)]) for *start, last in orders}


def _suffixed(word: str) -> str:
    # An initial takes no suffix: "Kiss A." is not "Kiss Anna".
    if len(word) <= 2:
        return rf"{re.escape(word)}\b"
    return _LAST_DIGRAPH.sub(lambda end: f"{end[0][0]}?{end[0]}", re.escape(word)) + r"[^\W_]*"
