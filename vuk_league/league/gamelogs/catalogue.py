"""The cards that the league knows: the rulebook's, and the organisers' on top of them."""

from functools import lru_cache

from vuk_league.engine import RULEBOOK_CARDS, Card, Catalogue, read_card, write_phrases
from vuk_league.hungarian.alphabet import sort_key
from vuk_league.hungarian.text import fold
from vuk_league.league.models import CatalogueCard
from vuk_league.league.search import terms


def current_catalogue() -> Catalogue:
    stored = CatalogueCard.objects.order_by("pk").values_list("name", "phrases", "number")
    return _catalogue_of(tuple(stored))


@lru_cache(maxsize=1)
def _catalogue_of(stored: tuple[tuple[str, str, int | None], ...]) -> Catalogue:
    """Fetching the cards is quick and reading them is not, and every tap of a game needs them."""
    return RULEBOOK_CARDS.with_cards(read_card(*card) for card in stored)


def invented_keys() -> set[str]:
    return set(CatalogueCard.objects.filter(is_invented=True).values_list("key", flat=True))


def search_cards(catalogue: Catalogue, query: str) -> list[Card]:
    """By number, or by words of the name or of the phrases in either language."""
    cards = sorted(catalogue, key=lambda card: sort_key(card.name))
    words = terms(query)
    exact = catalogue.find(query) if words else None
    named = [card for card in cards if all(word in card.key for word in words)]
    described = [card for card in cards if all(word in _description(card) for word in words)]
    return list(dict.fromkeys([*([exact] if exact else []), *named, *described]))


def _description(card: Card) -> str:
    return f"{card.key} {fold(write_phrases(card, 'hu'))} {write_phrases(card, 'en').lower()}"
