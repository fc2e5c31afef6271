"""One spelling for text that looks the same, and a looser one for searching."""

import re
import unicodedata
from datetime import datetime, time

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Letters with a stroke, and ligatures, which Unicode does not take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_UNSPLIT = re.compile(f"[{''.join(_PLAIN)}]")


def clean(text: str) -> str:
    """The text on one line, with composed accents, single spaces and nothing invisible."""
    if not text.isprintable() or "\u034f" in text:
        text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", " ".join(text.split()))
        # Latin-1 has no ő or ű, and shows the bytes of Latin-2's as these.
        return text.replace("õ", "ő").replace("Õ", "Ő").replace("û", "ű").replace("Û", "Ű")
    return " ".join(text.split())


def fold(text: str) -> str:
    """Cleaned, in lower case and without accents: `Szűcs Örsi` is `szucs orsi`."""
    text = clean(text).casefold()
    if text.isascii():
        return text
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    if not text.isascii():
        text = _UNSPLIT.sub(lambda letter: _PLAIN[letter[0]], text)
    return " ".join(text.split())


def words(text: str) -> list[str]:
    """The folded runs of letters and digits."""
    return _WORD.findall(fold(text))


def as_text(value: object) -> str:
    """A spreadsheet cell as cleaned text. The number 5.0 is `5`, as the sheet shows it."""
    if isinstance(value, str):
        return clean(value)
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return clean(str(value))
