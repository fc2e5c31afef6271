"""What tells a person's name from other words, and how one is spelt."""

import re
from pathlib import Path

from vuk_league.hungarian.text import fold, words

PARTICLES = frozenset({"de", "da", "di", "van", "von", "der", "al", "el", "bin", "ifj", "id", "dr"})

# The common ones only. A name that is not here is no less a name: it is only less certain.
_GIVEN_NAMES = frozenset(words(Path(__file__).with_name("given_names.txt").read_text("utf-8")))
_CASE_ENDING = re.compile(r"(?:[aeo]?t|n[ae]k|.[ae]l|[rt]ol|h[eo]z|ek|ert)$")


def has_given_name(text: str, *, inflected: bool = False) -> bool:
    """`Kovács Benedek` has one, and `Fürge Rókák` has none. `Kiss Annát` has an `inflected` one."""
    found = words(text)
    if inflected:
        found += [_CASE_ENDING.sub("", word) for word in found]
        found += [word.removesuffix("t") for word in found]
    return not _GIVEN_NAMES.isdisjoint(found)


def is_married_name(text: str) -> bool:
    """`Kovácsné` and `Kovács Péterné` are grown-ups."""
    return bool(re.search(r"\w{3}né\b", text))


def may_be_two_names(text: str) -> bool:
    """`Kiss Anna Nagy Béla`, as when a cell's line break is lost."""
    if text.count(" ") < 3:
        return False
    shape = "".join("G" if has_given_name(word) else "f" for word in text.split())
    return bool(re.search("fG+f+G", shape))


def split_names(text: str) -> list[str]:
    """Three or more names of two words each, if it is plainly those. Otherwise the whole text."""
    parts = text.split()
    if len(parts) < 6 or len(parts) % 2 or not all(map(has_given_name, parts[1::2])):
        return [text]
    return [" ".join(parts[start : start + 2]) for start in range(0, len(parts), 2)]


def capitalised(name: str) -> str:
    """`nagy béla` and `TÓTH CILI` as they are printed. `McDonald` and `van Dijk` stay."""

    def spell(word: re.Match[str]) -> str:
        is_careless = word[0].isupper() or (word[0].islower() and fold(word[0]) not in PARTICLES)
        return word[0].capitalize() if is_careless else word[0]

    return re.sub(r"[^\W\d_]+", spell, name)
