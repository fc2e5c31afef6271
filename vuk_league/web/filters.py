"""Template filters that every template has."""

from collections.abc import Mapping
from decimal import Decimal

from django import template
from django.utils import formats
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from vuk_league.engine import Catalogue
from vuk_league.league import markup
from vuk_league.league.entry.opponents import CodeHolder
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import PrizeCard, Row
from vuk_league.web.entry.lines import NamedLine, named
from vuk_league.web.events.addresses import event_url
from vuk_league.web.gamelogs.board import face

register = template.Library()
register.filter(event_url)


@register.filter
def points(figure: Decimal | int) -> str:
    """3, 2.5 or 0.25, with the reader's decimal mark."""
    return formats.number_format(f"{Decimal(figure).normalize():f}")


@register.filter
def points_unit(figure: Decimal | int) -> str:
    """Plural forms go by whole numbers, and in English a fraction takes the plural."""
    return ngettext("pt", "pts", 1 if figure == 1 else 2)


@register.filter
def with_names(row: Row, people: Mapping[int, CodeHolder]) -> NamedLine | None:
    """For `entry/line.html`."""
    return named(Line.of(row), people)


@register.filter
def markdown(source: str, top_heading: int = 2) -> SafeString:
    return markup.render(source, top_heading=top_heading)


@register.filter
def effects_in(card: PrizeCard, catalogue: Catalogue) -> str:
    """What a prize card does in a game, if it comes from the catalogue."""
    listed = catalogue.find(card.catalogue_key) if card.catalogue_key else None
    return face(listed).known.replace(" km2", "\N{NO-BREAK SPACE}km²") if listed else ""
