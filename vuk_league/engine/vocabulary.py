"""The words of card phrases. A word's English form is also its name in the code."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import StrEnum

from vuk_league.hungarian.text import fold


class Kind(StrEnum):
    ANIMAL = "animal"
    PLANT = "plant"
    FUNGUS = "fungus"
    DISEASE = "disease"
    TRAP = "trap"
    TRICK = "trick"
    LOCATION = "location"
    BUILDING = "building"
    ACCESSORY = "accessory"


# The rules compare kinds at every step, and a plain name is several times quicker to look up.
ANIMAL, PLANT, FUNGUS, DISEASE, TRAP, TRICK, LOCATION, BUILDING, ACCESSORY = Kind

KINDS = {
    "animal": "állat",
    "plant": "növény",
    "fungus": "gomba",
    "disease": "betegség",
    "trap": "csapda",
    "trick": "trükk",
    "location": "helyszín",
    "building": "építmény",
    "accessory": "kiegészítő",
}
GROUPS = {
    "mammal": "emlős",
    "bird": "madár",
    "reptile": "hüllő",
    "fish": "hal",
    "amphibian": "kétéltű",
    "arthropod": "ízeltlábú",
    "mollusc": "puhatestű",
    "worm": "féreg",
    "sponge": "szivacs",
    "cnidarian": "csalánozó",
    "prehistoric": "őshüllő",
    "echinoderm": "tüskésbőrű",
}
DIETS = {
    "herbivore": "növényevő",
    "carnivore": "ragadozó",
    "omnivore": "mindenevő",
    "insectivore": "rovarevő",
    "scavenger": "dögevő",
    "plankton": "planktonevő",
}
TRAITS = {
    "flies": "repül",
    "pack": "csapatos",
    "extinct": "kihalt",
    "venom": "méreg",
    "builds": "épít",
    "protected": "védett",
    "climbs": "mászik",
    "hearing": "hallás",
    "sight": "látás",
    "smell": "szaglás",
}
LIMITS = {"only": "csak", "except": "kivéve", "removable-by": "leveheti"}
MODIFIERS = {"strength": "erő", "attack": "támadás", "defence": "védekezés"}
EFFECTS = {
    "grants": "ad",
    "poisons": "mérgez",
    "cures": "gyógyít",
    "destroys": "elpusztít",
    "stops": "megállít",
    "income": "bevétel",
    "land": "terület",
    "allows-extinct": "kihaltak",
    "other": "egyéb",
}
_SMALL_WORDS = {"if": "ha", "or": "vagy", "towers": "bástya"}

HUNGARIAN = KINDS | GROUPS | DIETS | TRAITS | LIMITS | MODIFIERS | EFFECTS | _SMALL_WORDS
SPELLINGS = {fold(form): form for pair in HUNGARIAN.items() for form in pair}
MEANINGS = {fold(form): word for word, other in HUNGARIAN.items() for form in (word, other)}


def translate(word: str, language: str) -> str:
    return HUNGARIAN.get(word, word) if language == "hu" else word


def nearest(typed: str, spellings: Mapping[str, str], cutoff: float = 0.6) -> list[str]:
    """Up to three of `spellings` (folded form: proper form) that look like `typed`."""
    return [spellings[key] for key in get_close_matches(fold(typed[:80]), spellings, 3, cutoff)]


def spellings_of(words: Iterable[str]) -> dict[str, str]:
    return {fold(word): word for word in words}
