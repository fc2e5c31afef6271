"""What the QR codes in a snapshot say, such as that of a player card held up to a phone.

`isolation` runs this as a program: the picture's bytes in, a JSON list out.
"""

import json
import sys
from io import BytesIO
from typing import IO

import zxingcpp
from PIL import Image

from vuk_league.sheets.workbook_process import limit_memory

MAX_SNAPSHOT_PIXELS = 16_000_000
"""As decoded. A JPEG of any phone's size is decoded at a fraction of it."""
_ENOUGH = 1200, 1200


def _texts_in(snapshot: IO[bytes]) -> list[str]:
    """None are found in what is not a JPEG or a PNG, or is damaged or too large."""
    try:
        with Image.open(snapshot, formats=["JPEG", "PNG"]) as picture:
            picture.draft("L", _ENOUGH)
            if picture.width * picture.height > MAX_SNAPSHOT_PIXELS:
                return []
            grey = picture.convert("L")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return []
    formats = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    return [code.text for code in zxingcpp.read_barcodes(grey, formats)]


if __name__ == "__main__":
    limit_memory(int(sys.argv[1]))
    json.dump(_texts_in(BytesIO(sys.stdin.buffer.read())), sys.stdout)
