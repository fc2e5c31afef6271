"""Sets people's text in the bundled font, as large as its place allows and never cut off."""

import unicodedata
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from vuk_league.printing.layout import static_folder

LINE_HEIGHT = 1.18
SHRINK = 0.95
# Below this size a word is broken rather than made smaller still.
SMALLEST_WHOLE_WORD = 7


@cache
def font(weight: str) -> TTFont:
    name = f"SourceSans3-{weight}"
    loaded = TTFont(name, static_folder() / "fonts" / f"{name}.ttf")
    pdfmetrics.registerFont(loaded)
    return loaded


def printable(text: str) -> str:
    """Leave a gap to fill in by hand for each letter that the font lacks, and drop such symbols.

    The font has the Latin, Greek and Cyrillic scripts. Falling back on the host's fonts would
    make the same booklet come out differently, or as empty boxes, from one server to the next.
    """
    glyphs = font("Regular").face.charToGlyph
    kept = []
    for character in unicodedata.normalize("NFC", text):
        if character.isspace():
            kept.append("\n" if character == "\n" else " ")
        elif character.isprintable() and ord(character) in glyphs:
            kept.append(character)
        elif character.isalnum():
            kept.append("__")
    return "".join(kept).strip()


def fit(
    text: str, face: TTFont, *, size: float, width: float, height: float
) -> tuple[float, list[str]]:
    """The largest size, up to `size`, at which the text fits the box, and its lines."""
    paragraphs = [paragraph.split() for paragraph in printable(text).split("\n")]
    widest = max((face.stringWidth(word, 1) for words in paragraphs for word in words), default=0)
    if widest * size > width:
        size = min(size, max(width / widest * SHRINK, SMALLEST_WHOLE_WORD))
    while True:
        lines = [line for words in paragraphs for line in _wrap(words, face, width / size)]
        if len(lines) * size * LINE_HEIGHT <= height:
            return size, lines
        size *= SHRINK


def _wrap(words: list[str], face: TTFont, ems: float) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and face.stringWidth(f"{lines[-1]} {word}", 1) <= ems:
            lines[-1] += f" {word}"
        elif face.stringWidth(word, 1) <= ems:
            lines.append(word)
        else:
            lines.append("")
            for character in word:
                if face.stringWidth(lines[-1] + character, 1) > ems:
                    lines.append("")
                lines[-1] += character
    return lines
