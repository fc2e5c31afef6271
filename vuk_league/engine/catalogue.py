"""The cards that a log may name, and how they are read from a spreadsheet's rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vuk_league.engine.card_columns import (
    COSTS,
    as_phrases,
    is_header,
    is_number,
    role_of,
    whole_number,
)
from vuk_league.engine.cards import MAX_NAME_LENGTH, Card, Cost, card_key
from vuk_league.engine.findings import Finding, Refusal
from vuk_league.engine.phrases import add_phrases, blank_card, read_card
from vuk_league.engine.vocabulary import SPELLINGS, Kind, nearest
from vuk_league.hungarian.text import clean

_LETTERS_COMPARED = 30  # the time grows with the square of this


class Catalogue:
    """Cards by name and number. Of two cards with one name, the later one stands."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._by_name = {card.key: card for card in cards}
        self.as_printed = {card.name: card for card in self}
        self._by_number = {card.number: card for card in self if card.number is not None}

    def __iter__(self) -> Iterator[Card]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def find(self, name: str) -> Card | None:
        """The card of this name, however it is typed, or of this number."""
        if name in self.as_printed:
            return self.as_printed[name]
        if len(name) > MAX_NAME_LENGTH:
            return None
        key = card_key(name)
        card = self._by_name.get(key)
        if card is None and key.isdecimal():
            return self._by_number.get(int(key))
        return card

    def nearest(self, name: str) -> list[str]:
        beginnings = {card.key[:_LETTERS_COMPARED]: card.name for card in self}
        return nearest(name[:_LETTERS_COMPARED], beginnings)

    def with_cards(self, cards: Iterable[Card]) -> "Catalogue":
        return Catalogue([*self, *cards])


RULEBOOK_CARDS = Catalogue(
    read_card(name, phrases)
    for name, phrases in {
        "Fazekas-fémlepke": "állat, 2 Ap, erő 1, ízeltlábú, repül, védett, nem kihalt, ?",
        "Harcias termesz": "állat, 4 Ap, erő 2, ízeltlábú, nem repül, nem kihalt, nem védett, ?",
        "Gemenci erdő": "helyszín, 3 Ap, védekezés +1 ha védett",
        "Pávián": "állat, erő 11, emlős, ?",
        "Tobzosfarkú gyík": "állat, erő 5, hüllő, ?",
        "Koala": "állat, erő 8, emlős, ?",
        "Tarajos zápfog": "kiegészítő, csak emlős",
        "Lepkeszárny": "kiegészítő, csak ízeltlábú",
    }.items()
)


class CardSheet(NamedTuple):
    """The rows that were read, and a finding for each bad cell: its line is the row."""

    cards: list[Card]
    problems: list[Finding]
    notes: list[Finding]
    places: list[tuple[int, int]]  # of each card: the row, and the column of its number or name


def read_cards(rows: Iterable[tuple[int, Sequence[str]]]) -> CardSheet:
    """Reads (row number, cells) pairs. Rows above the headings, and empty ones, are skipped."""
    sheet = CardSheet([], [], [], [])
    headings: list[str] | None = None
    roles: list[str | None] = []
    first_rows: dict[str | int, int] = {}
    for line, raw in rows:
        cells = [clean(cell) for cell in raw]
        if is_header(cells, after=headings):
            headings, roles = cells, list(map(role_of, cells))
        elif roles and any(cells) and (card := _read_row(line, cells, roles, sheet)):
            marks = [mark for mark in (card.key, card.number) if mark is not None]
            if earlier := [first_rows[mark] for mark in marks if mark in first_rows]:
                twice = Refusal("syntax.card_twice", card=card.name, row=earlier[0])
                role = "name" if card.key in first_rows else "number"
                sheet.problems.append(twice.finding(line, roles.index(role) + 1))
            else:
                first_rows.update(dict.fromkeys(marks, line))
                sheet.cards.append(card)
                role = "name" if card.number is None else "number"
                sheet.places.append((line, roles.index(role) + 1))
    if not roles:
        sheet.problems.append(Finding("syntax.no_headings", {}, 1))
    return sheet


def _read_row(
    line: int, cells: list[str], roles: list[str | None], sheet: CardSheet
) -> Card | None:
    problems_before = len(sheet.problems)
    card = Card("")
    bare_cost = False
    for column in range(max(len(cells), len(roles))):
        cell = cells[column] if column < len(cells) else ""
        role = roles[column] if column < len(roles) else None
        try:
            known = card.unknown_traits
            card = _add_cell(card, cell, role)
        except Refusal as refusal:
            sheet.problems.append(refusal.finding(line, column + 1))
            continue
        bare_cost |= role == "cost" and is_number(cell)
        for word in card.unknown_traits:
            if word not in known:
                params = {"text": word, "nearest": nearest_word(word)}
                sheet.notes.append(Finding("unknown_trait", params, line, column + 1))
    if card.cost and card.kind is Kind.BUILDING and bare_cost:
        card = replace(card, cost=Cost(card.cost.amount, "towers"))
    if card.cost and card.kind and (card.cost.unit == "towers") != (card.kind is Kind.BUILDING):
        column = roles.index("cost") + 1 if "cost" in roles else 1
        sheet.problems.append(Finding("syntax.towers", {}, line, column))
    return card if len(sheet.problems) == problems_before else None


def _add_cell(card: Card, cell: str, role: str | None) -> Card:
    if role == "name":
        if not cell:
            raise Refusal("syntax.no_card_name")
        return replace(card, name=blank_card(cell).name)
    if role == "remark" or cell in ("", "-", "–"):
        return card
    if role == "number":
        if not is_number(cell):
            raise Refusal("syntax.card_number", text=cell)
        return replace(card, number=whole_number(cell))
    card = add_phrases(card, as_phrases(cell, role))
    # Or "about 3" would pass for a trait.
    if (role in COSTS and card.cost is None) or (role == "strength" and card.strength is None):
        raise Refusal("syntax.card_figure", text=cell)
    return card


def nearest_word(word: str) -> list[str]:
    """The one word of the card phrases that is most like this one."""
    return nearest(word, SPELLINGS, cutoff=0)[:1]
