"""Text from bytes in the encodings that Hungarian computers save."""

import codecs
import re
from contextlib import suppress

from vuk_league.hungarian.problems import unreadable

_SAMPLE = 200_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's plain, MS-DOS and Macintosh kinds of CSV. Latin-2 agrees with the first on our letters.
_CODE_PAGES = ("cp1250", "cp852", "mac_latin2")
_HUNGARIAN = re.compile("[áéíóöőúüű]|(?<![a-z])[ÁÉÍÓÖŐÚÜŰ]")
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
_TWICE_ENCODED = re.compile("[ÃĂ][©¡ˇ³ł¶]|[ÅĹ][‘±]")


def decode(data: bytes) -> str:
    text = _decode(data)
    sample = text[:_SAMPLE]
    if len(_BINARY.findall(sample)) > len(sample) / 50:
        raise unreadable("file_not_a_table")
    if _TWICE_ENCODED.search(sample):
        return "".join(map(_undo_second_encoding, text.splitlines(keepends=True)))
    return text


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:1000].rstrip(b"\0")
    if head.count(0) > len(head) / 4:
        little_endian = head[1::2].count(0) > head[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode()
    # Line by line, because a file pieced together from two may be UTF-8 in part.
    lines = data.splitlines(keepends=True)
    legacy = b"".join(line for line in lines if _utf8(line) is None)[:_SAMPLE]
    code_page = max(
        _CODE_PAGES, key=lambda page: len(_HUNGARIAN.findall(legacy.decode(page, "replace")))
    )
    return "".join(_utf8(line) or line.decode(code_page, "replace") for line in lines)


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _undo_second_encoding(line: str) -> str:
    """Mend UTF-8 that was opened as a Windows code page and saved again: `SzÅ‘ke`."""
    for code_page in ("cp1250", "cp1252"):
        with suppress(UnicodeError):
            # Windows passes the bytes that its code pages leave undefined through unchanged.
            return b"".join(
                char.encode("latin-1" if "\x80" <= char <= "\x9f" else code_page) for char in line
            ).decode()
    return line
