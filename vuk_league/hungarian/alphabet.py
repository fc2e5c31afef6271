"""Alphabetical order by the Hungarian spelling rules (AkH, 12th edition, points 14 and 15)."""

import re
import unicodedata

from vuk_league.hungarian.text import clean, fold

MAX_KEY_LENGTH = 1000

_ALPHABET = "a b c cs d dz dzs e f g gy h i j k l ly m n ny o ö p q r s sz t ty u ü v w x y z zs"
_RANKS = {letter: str(rank) for rank, letter in enumerate(_ALPHABET.split(), start=30)}
_END, _NUMBER, _OTHER_SCRIPT = "00", "20", "90"
_SHORT_VOWELS = dict(zip("áéíóőúű", "aeioöuü", strict=True))
_PLAIN, _LONG, _FOREIGN = "1", "2", "3"

# A doubled digraph is written short: ssz is sz + sz.
_TOKEN = re.compile(
    r"(?P<number>[0-9]{1,9})"
    r"|(?P<doubled>ddzs|ccs|ddz|ggy|lly|nny|ssz|tty|zzs)"
    r"|dzs|cs|dz|gy|ly|ny|sz|ty|zs|[^\W_]",
    re.IGNORECASE,
)


def sort_key(text: str) -> str:
    """A string of digits that orders as the text should, under any collation.

    Letters decide first, then the length of vowels, then case. Spaces and punctuation do not
    count, and numbers go by their value, before letters.
    """
    ranks, accents, cases = [], [], []
    for token in _TOKEN.finditer(clean(text)[:MAX_KEY_LENGTH]):
        written = token[0]
        letter = written.lower()
        if token.lastgroup == "number":
            digits = str(int(written))
            ranks.append(f"{_NUMBER}{len(digits)}{digits}")
            continue
        rank, accent = _weigh(letter[1:] if token.lastgroup == "doubled" else letter)
        times = 2 if token.lastgroup == "doubled" else 1
        ranks.append(rank * times)
        accents.append(accent * times)
        cases.append(("1" if written == letter else "2") * times)
    return "".join([*ranks, _END, *accents, *cases])[:MAX_KEY_LENGTH]


def _weigh(letter: str) -> tuple[str, str]:
    if letter in _RANKS:
        return _RANKS[letter], _PLAIN
    if letter in _SHORT_VOWELS:
        return _RANKS[_SHORT_VOWELS[letter]], _LONG
    bases = fold(unicodedata.normalize("NFKC", letter))
    return "".join(_RANKS.get(b) or f"{_OTHER_SCRIPT}{ord(b):07}" for b in bases), _FOREIGN
