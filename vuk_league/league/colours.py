"""The shades that follow from the league's main colour, each dark enough for its work.

Contrast is as WCAG 2.2 defines it, and text needs 4.5.
"""

import colorsys
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

WHITE = "#ffffff"
MAX_LUMINANCE = 0.14
"""Up to this, a colour can be read on all our pale grounds, and white can be read on it."""
_GOLD = "#f2b632"
_READABLE = 4.5
_CODE = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")


@dataclass(frozen=True)
class Palette:
    """By default the site's own, which `static/css/base.css` also holds, under the same names."""

    band: str = "#17452f"
    """The main colour itself, darkened if it has to be."""
    band_accent: str = _GOLD
    pine: str = "#17452f"
    pine_deep: str = "#0f3122"
    moss: str = "#256b43"
    moss_tint: str = "#e4f0dc"
    mist: str = "#c9dccd"
    paper_tint: str = "#edf5e7"


def read_colour(text: str) -> str | None:
    """`#17452f` from `17452F`, or `#cc0000` from `#c00`. None if it is no such code."""
    if not (code := _CODE.fullmatch(text.strip().lower())):
        return None
    return "#" + "".join(digit * (6 // len(code[1])) for digit in code[1])


@lru_cache(maxsize=16)
def palette_of(colour: str) -> Palette:
    band = _no_lighter(colour, MAX_LUMINANCE)
    if band == Palette.band:
        return Palette()
    return Palette(
        band=band,
        band_accent=_GOLD if contrast(band, _GOLD) >= _READABLE else WHITE,
        pine=_no_lighter(band, 0.05),
        pine_deep=_no_lighter(band, 0.025),
        moss=band if luminance(band) >= 0.08 else _shade(band, 0.115),
        moss_tint=_tint(band, 0.84),
        mist=_tint(band, 0.68),
        paper_tint=_tint(band, 0.89),
    )


def contrast(one: str, other: str) -> float:
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def luminance(colour: str) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)
        for level in _levels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _no_lighter(colour: str, limit: float) -> str:
    return colour if luminance(colour) <= limit else _shade(colour, limit)


def _shade(colour: str, limit: float) -> str:
    """Of the same hue and saturation."""
    hue, _lightness, saturation = colorsys.rgb_to_hls(*_levels(colour))
    return _lightest(lambda lightness: colorsys.hls_to_rgb(hue, lightness, saturation), limit)


def _tint(colour: str, limit: float) -> str:
    """Mixed with white."""
    levels = _levels(colour)
    return _lightest(lambda white: tuple(level + (1 - level) * white for level in levels), limit)


def _lightest(scale: Callable[[float], tuple[float, ...]], limit: float) -> str:
    """The last colour whose luminance is within the limit, on a scale that lightens from 0 to 1."""
    colours = (_code(scale(step / 255)) for step in range(255, -1, -1))
    return next(colour for colour in colours if luminance(colour) <= limit)


def _levels(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def _code(levels: tuple[float, ...]) -> str:
    return "#" + bytes(round(level * 255) for level in levels).hex()
