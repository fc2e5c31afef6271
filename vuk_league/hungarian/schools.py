"""Telling whether two spellings name one school."""

from vuk_league.hungarian.text import words

_WRITTEN_OUT = {
    "alt": "altalanos",
    "isk": "iskola",
    "ai": "altalanos iskola",
    "altisk": "altalanos iskola",
    "gimn": "gimnazium",
    "gim": "gimnazium",
    "gimi": "gimnazium",
    "ami": "alapfoku muveszeti iskola",
    "amk": "altalanos muvelodesi kozpont",
    "alapf": "alapfoku",
    "muv": "muveszeti",
    "ref": "reformatus",
    "kat": "katolikus",
    "ev": "evangelikus",
    "evang": "evangelikus",
    "gyak": "gyakorlo",
    "koll": "kollegium",
    "kozp": "kozpont",
    "nemz": "nemzetisegi",
    "szakk": "szakkozepiskola",
    "szki": "szakkozepiskola",
    "szakgimn": "szakgimnazium",
    "techn": "technikum",
    "szc": "szakkepzesi centrum",
    "tagint": "tagintezmeny",
    "tagisk": "tagiskola",
    "ker": "keruleti",
    "bp": "budapest",
    "szt": "szent",
    "sz": "szamu",
    "u": "utcai",
    "pte": "pecsi tudomanyegyetem",
    "szte": "szegedi tudomanyegyetem",
    "eke": "eszterhazy karoly egyetem",
    "ekke": "eszterhazy karoly katolikus egyetem",
    "gyakorloiskola": "gyakorlo iskola",
    "gyakorloiskolaja": "gyakorlo iskola",
    "kettannyelvu": "ket tanitasi nyelvu",
    # "The university's school" and "university school" are one name.
    "iskolaja": "iskola",
    "gimnaziuma": "gimnazium",
    "kollegiuma": "kollegium",
    "ovodaja": "ovoda",
    "tagiskolaja": "tagiskola",
    "tagintezmenye": "tagintezmeny",
}


def school_key(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing and punctuation."""
    return "".join(words(name))


def school_words(name: str) -> list[str]:
    """The folded words of a name, with the usual abbreviations written out."""
    return [part for word in words(name) for part in _WRITTEN_OUT.get(word, word).split()]
