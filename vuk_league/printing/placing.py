"""Template filters that put an element where `scanning.layout` says, and text in its room."""

from collections.abc import Sequence

from django.template import Library
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from reportlab.lib.units import mm

from vuk_league.printing import lettering
from vuk_league.scanning.layout import LINE, WIDTH, Box, RowBoxes

register = Library()

_OVERHANG = 4
_ROUNDING = 0.6


@register.filter
def placed(box: Box) -> str:
    return f"left: {box.x}mm; top: {box.y}mm; width: {box.width}mm; height: {box.height}mm"


@register.filter
def placed_level(box: Box) -> str:
    """As wide as the page, so that what is inside can be placed `across`."""
    return placed(box._replace(x=0, width=WIDTH))


@register.filter
def across(boxes: Sequence[Box]) -> str:
    """For a label that is centred on these boxes, and may be wider than they are."""
    left, right = boxes[0].x - _OVERHANG, boxes[-1].right + _OVERHANG
    return f"left: {left:.2f}mm; width: {right - left:.2f}mm"


@register.simple_tag
def fitted(*parts: object, size: float, weight: str, width: float, height: float) -> SafeString:
    """The text at `size` points, or as much smaller as it needs to be for this room in mm."""
    text, face = " · ".join(map(str, parts)), lettering.font(weight)
    size, lines = lettering.fit(text, face, size=size, width=width * mm, height=height * mm)
    spans = format_html_join("", "<span>{}</span>", ([line.strip(" ·")] for line in lines))
    return format_html('<span class="fitted" style="font-size: {}pt">{}</span>', f"{size:g}", spans)


@register.filter
def outlines(rows: Sequence[RowBoxes]) -> str:
    """One SVG path of all their boxes. As elements they would double the work of laying out."""
    return "".join(_outline(box) for row in rows for box in row.digits + row.ticks)


def _outline(box: Box) -> str:
    r = _ROUNDING
    wide, high = (round(side - LINE - 2 * r, 2) for side in (box.width, box.height))
    return (
        f"M{box.x + LINE / 2 + r:.3f} {box.y + LINE / 2:.3f}h{wide}q{r} 0 {r} {r}v{high}"
        f"q0 {r} -{r} {r}h-{wide}q-{r} 0 -{r} -{r}v-{high}q0 -{r} {r} -{r}z"
    )
