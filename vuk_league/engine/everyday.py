"""A child's own wording: `a Farkas megtámadja a Medvét` for `támad Farkas -> Medve`."""

import re
from collections.abc import Iterator

from vuk_league.engine.actions import Verb
from vuk_league.engine.cards import Card, card_key
from vuk_league.engine.catalogue import Catalogue

_OTHER_VERBS = {
    Verb.PASS: "körölt körölök passz passzol passzolt passes",
    Verb.PLAY: (
        "megvesz megveszi megvette vesz vett vásárol vásárolt megvásárol megvásárolja "
        "megvásárolta kijátssza kijátsza kijátszotta kijátszott kitesz kiteszi kitette "
        "letesz leteszi letette kirak kirakja lerak lerakja plays buy buys"
    ),
    Verb.BORDER: "területhatárra kitol kitolja kitolta",
    Verb.USE: "használja felhasznál felhasználja uses",
    Verb.FEED: "megetet megeteti feeds",
    Verb.BUILD: "építi builds",
    Verb.ATTACK: "megtámad megtámadja megtámadta támadja támadott attacks",
    Verb.CAPTURE: "foglalt elfoglal captures",
    Verb.HIDE: "elrejt hides",
    Verb.REVEAL: "felfedi reveals",
    Verb.RETREAT: "visszavonult retreats",
    Verb.CONCEDE: "felad feladta feladom concedes",
    Verb.LAND: "területek föld",
}
OTHER_VERBS = {form: verb for verb, forms in _OTHER_VERBS.items() for form in forms.split()}

AND = re.compile(r" (?:és|es|and|&) ", re.IGNORECASE)
UNIT = re.compile(r"(?<=[0-9]) ?(?:km\^?[2²]|km|ap|lapos|lap|cards|föld)\b", re.IGNORECASE)

_ARTICLE = re.compile(r"(?:az?|egy|the|an) ")
# Without accents, "Medvét" and "nyulat" lose their changed vowels too.
_ENDING = re.compile(r"t|[aeo]t|j[ae]t|v[ae]t|r[ae]|v[ae]l|j[ae]v[ae]l|[ae]v[ae]l|tol")
_DOUBLED = re.compile(r"(.+?)([b-df-hj-np-tv-z])\2([syz]?)[ae]l")  # "Farkassal", "termesszel"
_LAST_CONSONANT = re.compile(r"(.+[^aeiou])(ly|ny|[^aeiouy])")
_MAX_ENDING_LENGTH = 5


def stems(name: str) -> Iterator[str]:
    """The keys that a name may stand for, once its article and its suffix are off."""
    key = card_key(name)
    article = _ARTICLE.match(key)
    for word in (key, key[article.end() :]) if article else (key,):
        yield word
        if doubled := _DOUBLED.fullmatch(word):
            yield "".join(doubled.groups())
        for cut in range(len(word) - 1, max(1, len(word) - _MAX_ENDING_LENGTH - 1), -1):
            if _ENDING.fullmatch(word, cut):
                yield word[:cut]
                if parts := _LAST_CONSONANT.fullmatch(word[:cut]):  # "vermet", "baglyot"
                    yield from (vowel.join(parts.groups()) for vowel in "eo")


def card_meant(catalogue: Catalogue, name: str) -> Card | None:
    """The card of this name or, failing that, the one of which it is a form."""
    return catalogue.find(name) or next(filter(None, map(catalogue.find, stems(name))), None)


def is_instrument(name: str) -> bool:
    """Whether it says "with": `a Farkassal`."""
    key = card_key(name)
    return key.endswith(("val", "vel")) or bool(_DOUBLED.fullmatch(key))
