"""Finding a name in free text, however it was typed."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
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
        self._names = [parts for parts in map(words, names) if parts]

    def __bool__(self) -> bool:
        return bool(self._names)

    @cached_property
    def _pattern(self) -> re.Pattern[str] | None:
        forms = {form for parts in self._names for form in _forms(parts)}
        longest_first = "|".join(sorted(forms, key=len, reverse=True))
        return re.compile(rf"(?<![^\W_])(?:{longest_first})") if forms else None

    def show_in(self, title: str) -> bool:
        """Whether a few words give one of the names away.

        Stricter than `remove`: it may also follow a word with no space, or have others within it.
        """
        folded, spaced = fold(title), _RUN_TOGETHER.sub(" ", clean(title))
        # Every form has the first word, and a pattern is slow to compile.
        likely = [parts for parts in self._names if parts[0][:-1] in folded]
        if any(set(parts) <= set(words(spaced)) for parts in likely):
            return True
        names = Names(map(" ".join, likely))
        return any(names.remove(text) != text for text in (title, spaced))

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


def full_names_in(text: str, names: Iterable[str]) -> set[str]:
    """Which of thousands of names a long text holds, as `Names.remove` would find them.

    A name of one word is passed over: among so many, one is sure to be a common word.
    """
    folded = fold(f"{text} 0 {_RUN_TOGETHER.sub(' ', clean(text))}")

    @cache
    def occurs(word: str) -> bool:
        return (word[:-1] if _LAST_DIGRAPH.search(word) else word) in folded

    found = set()
    for name in names:
        parts = words(name)
        # Every form has the first word and another, and a pattern is slow to compile.
        if len(parts) > 1 and occurs(parts[0]) and any(map(occurs, parts[1:])):
            pattern = Names([name])._pattern
            if pattern and pattern.search(folded):
                found.add(name)
    return found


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
