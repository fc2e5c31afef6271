"""One spelling for text that looks the same, and a looser one for searching."""

import re
import unicodedata
from datetime import datetime, time

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
)
# Latin-1 has no ő or ű, and shows the bytes of Latin-2's as these. Other languages use them too.
_MISREAD = re.compile("[õÕûÛ]")
_MENDED = str.maketrans("õÕûÛ", "őŐűŰ")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*")
_FOREIGN = re.compile(r"[^a-záéíóöőúüűõû -]|ões\b|\bvõ\b|[aeo]û", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Letters with a stroke, and ligatures, which Unicode does not take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_UNSPLIT = re.compile(f"[{''.join(_PLAIN)}]")


def tidy(text: str) -> str:
    """The text on one line, with composed accents, single spaces and nothing invisible."""
    if not text.isprintable() or "\u034f" in text:
        text = _INVISIBLE.sub("", text)
    text = " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def clean(text: str) -> str:
    """Tidied, and with the ő and ű that Latin-1 has lost: `Szõke` is mended, `Simões` is not."""
    text = tidy(text)
    return _PHRASE.sub(_mend, text) if _MISREAD.search(text) else text


def _mend(phrase: re.Match[str]) -> str:
    return phrase[0] if _FOREIGN.search(phrase[0]) else phrase[0].translate(_MENDED)


def fold(text: str) -> str:
    """Tidied, in lower case and without accents: `Szűcs Örsi` is `szucs orsi`."""
    text = tidy(text).casefold()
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
