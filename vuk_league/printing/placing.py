"""Template filters that put an element where `scanning.layout` says that it stands."""

from collections.abc import Sequence

from django.template import Library

from vuk_league.scanning.layout import WIDTH, Box

register = Library()

_OVERHANG = 4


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
