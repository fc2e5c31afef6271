"""The organisers' changes to the catalogue: one card, or a spreadsheet of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import RULEBOOK_CARDS, Card, Catalogue, Finding
from vuk_league.hungarian.text import as_text
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.account_messages import refuse_open_questions
from vuk_league.league.chunks import chunks
from vuk_league.league.gamelogs.card_sheets import read_card_tables
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.impact import LogImpact, impact_of
from vuk_league.league.gamelogs.rechecking import after_cards_changed
from vuk_league.league.lock import write_lock
from vuk_league.league.models import CatalogueCard, PrizeCard
from vuk_league.league.refusals import Refusal
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.table import SheetRow, Table

MAX_CARDS = 3000
MAX_NUMBER = 999_999_999


class CellRemark(NamedTuple):
    spot: Spot
    cell: str
    message: str


class CardChange(NamedTuple):
    before: Card | None
    after: Card


@dataclass(frozen=True)
class ImportPreview:
    changes: list[CardChange]
    unchanged: int
    problems: list[CellRemark]
    notes: list[CellRemark]

    @property
    def impact(self) -> LogImpact:
        replaced = [before for before, _after in self.changes if before]
        return impact_of(saved=[after for _before, after in self.changes], removed=replaced)


@write_lock()
def save_card(
    *, actor: Actor, name: str, phrases: str, number: int | None = None, old: Card | None = None
) -> Card:
    """Add a card or, given the `old` one, mend or rename it."""
    access.require_organiser(actor)
    card = _read(name, phrases, number)
    _check_name(card, old)
    if old and old.key != card.key:
        CatalogueCard.objects.filter(key=old.key).delete()
        PrizeCard.objects.filter(catalogue_key=old.key).update(catalogue_key=card.key)
    _store([CardChange(old, card)])
    return card


@write_lock()
def save_cards(*, actor: Actor, cards: Sequence[Card]) -> None:
    """Each takes the place of the card of its name, if there is one."""
    access.require_organiser(actor)
    known = {card.key: card for card in current_catalogue()}
    _store([_change(known.get(card.key), card) for card in cards])


def preview_card(
    *, actor: Actor, name: str, phrases: str, number: int | None = None, old: Card | None = None
) -> LogImpact:
    """What `save_card` would do to the stored logs."""
    access.require_organiser(actor)
    card = _read(name, phrases, number)
    _check_name(card, old)
    return LogImpact() if card == old else impact_of(saved=[card], removed=[old] if old else [])


def _check_name(card: Card, old: Card | None) -> None:
    catalogue = current_catalogue()
    is_renamed = old is not None and old.key != card.key
    if (old is None or is_renamed) and any(it.key == card.key for it in catalogue):
        raise Refusal(_("The catalogue has a card of this name already."), field="name")
    if old and is_renamed and RULEBOOK_CARDS.find(old.name):
        raise Refusal(_("A card of the rulebook keeps its name."), field="name")


@write_lock()
def remove_card(*, actor: Actor, card: Card) -> None:
    """A card of the rulebook stays, as the rulebook has it."""
    access.require_organiser(actor)
    CatalogueCard.objects.filter(key=card.key).delete()
    after_cards_changed([card])


def preview_import(
    *, actor: Actor, workbook: Table, account: Account | None = None
) -> ImportPreview:
    """A card is known by its name. Those that the workbook lacks stay as they are.

    `account` brings the organiser's answers, and is told what was left out.
    """
    access.require_organiser(actor)
    if sum(len(table.rows) for table in (workbook, *workbook.other_sheets)) > 2 * MAX_CARDS:
        raise _too_many()
    account = account or Account()
    sheets = read_card_tables(workbook, account)
    refuse_open_questions(account)
    rows = {(table.name, row.line): row for table, _read in sheets for row in table.rows}

    def remark(table: Table, line: int, column: int, message: str) -> CellRemark:
        row = rows.get((table.name, line), SheetRow(line, ()))
        spot = Spot(table.name if len(sheets) > 1 else "", line, column - 1)
        return CellRemark(spot, as_text(row.cell(column - 1)), message)

    def worded(table: Table, found: Finding) -> CellRemark:
        return remark(table, found.line, found.column, found.message(_language()))

    known = {card.key: card for card in current_catalogue()}
    cards = [card for _table, read in sheets for card in read.cards]
    if len(known.keys() | {card.key for card in cards}) > MAX_CARDS:
        raise _too_many()
    changes = [_change(known.get(card.key), card) for card in cards]
    places = [(table, *place) for table, read in sheets for place in read.places]
    problems = [worded(table, found) for table, read in sheets for found in read.problems]
    for index, message in _clashes(changes, Catalogue(known.values())).items():
        problems.append(remark(*places[index], message))
    different = [change for change in changes if change.before != change.after]
    notes = [worded(table, found) for table, read in sheets for found in read.notes]
    return ImportPreview(different, len(changes) - len(different), sorted(problems), notes)


@write_lock()
def import_cards(*, actor: Actor, workbook: Table, invented: bool = False) -> ImportPreview:
    """All or nothing. `invented` labels the cards as samples."""
    preview = preview_import(actor=actor, workbook=workbook)
    if preview.problems:
        raise Refusal(preview.problems[0].message)
    _store(preview.changes, invented=invented)
    return preview


def _change(before: Card | None, card: Card) -> CardChange:
    """A sheet without numbers takes none away."""
    if before and card.number is None:
        card = replace(card, number=before.number)
    return CardChange(before, card)


def _clashes(changes: Sequence[CardChange], catalogue: Catalogue) -> dict[int, str]:
    """By the place of a change, why it cannot be stored."""
    changing = {card.key for change in changes for card in change if card}
    holders = {card.number: card for card in catalogue if card.key not in changing}
    clashes = {}
    first_places: dict[str, int] = {}
    for index, (_before, card) in enumerate(changes):
        if first_places.setdefault(card.key, index) != index:
            clashes[index] = _("“%s” is on an earlier sheet too.") % card.name
        if card.number is not None and (holder := holders.setdefault(card.number, card)) != card:
            message = _("The number %(number)s belongs to “%(card)s”.")
            clashes[index] = message % {"number": card.number, "card": holder.name}
        try:
            # The cells of one row may add up to more phrases than a card can have.
            engine.read_card(card.name, engine.write_phrases(card))
        except engine.Refusal as refusal:
            clashes[index] = refusal.finding().message(_language())
    return clashes


def _store(changes: Sequence[CardChange], *, invented: bool = False) -> None:
    catalogue = current_catalogue()
    if clashes := _clashes(changes, catalogue):
        raise Refusal(next(iter(clashes.values())), field="number")
    cards = [change.after for change in changes]
    if len(catalogue.with_cards(cards)) > MAX_CARDS:
        raise _too_many()
    for chunk in chunks(cards):
        CatalogueCard.objects.filter(key__in=[card.key for card in chunk]).delete()
    stored = (
        CatalogueCard(
            name=it.name, number=it.number, phrases=engine.write_phrases(it), is_invented=invented
        )
        for it in cards
    )
    CatalogueCard.objects.bulk_create(stored, batch_size=150)
    after_cards_changed(card for change in changes for card in change if card)


def _read(name: str, phrases: str, number: int | None) -> Card:
    if number is not None and not 0 <= number <= MAX_NUMBER:
        raise Refusal(_("A card’s number has nine digits at most."), field="number")
    try:
        return engine.read_card(name, phrases, number)
    except engine.Refusal as refusal:
        field = "name" if refusal.key == "syntax.card_name" else "phrases"
        raise Refusal(refusal.finding().message(_language()), field=field) from refusal


def _too_many() -> Refusal:
    return Refusal(_("The catalogue holds %s cards at most.") % MAX_CARDS)


def _language() -> str:
    return (get_language() or "hu")[:2]
