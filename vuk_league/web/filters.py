"""Template filters that every template has."""

from decimal import Decimal

from django import template
from django.utils import formats

register = template.Library()


@register.filter
def points(figure: Decimal | int) -> str:
    """3, 2.5 or 0.25, with the reader's decimal mark."""
    return formats.number_format(f"{Decimal(figure).normalize():f}")
