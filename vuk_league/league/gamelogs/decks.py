"""A child's deck: on a phone, in a QR code, or saved on her own page."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Card, Catalogue
from vuk_league.engine.replay import SMALLEST_DECK
from vuk_league.hungarian.names_in_text import GAP
from vuk_league.hungarian.text import clean, fold
from vuk_league.league import access
from vuk_league.league.access import Actor, Child
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Pupil, SavedDeck
from vuk_league.league.models.gamelogs import MAX_DECK_NAME_LENGTH
from vuk_league.league.refusals import Refusal

MAX_DECK_SIZE = 200
MAX_SAVED_DECKS = 20
MAX_DECK_BYTES = 100_000


class DeckNameTaken(Refusal):
    pass


@dataclass(frozen=True)
class Deck:
    name: str
    entries: tuple[tuple[Card, int], ...] = ()
    """Each card once, with how many of it there are."""

    @classmethod
    def read(cls, name: Any, rows: Any, catalogue: Catalogue) -> "Deck":
        """From `rows` as they may come from anywhere. What the catalogue knows of a card stands."""
        try:
            deck = cls(clean(name)[:MAX_DECK_NAME_LENGTH] or _("My deck"))
            for count, title, phrases in rows:
                card, listed = engine.read_card(title, phrases), catalogue.find(title)
                deck = deck.changed(listed.completed_by(card) if listed else card, int(count))
        except (TypeError, ValueError, AttributeError, OverflowError, engine.Refusal) as error:
            raise _unreadable() from error
        return deck

    @classmethod
    def from_json(cls, text: str | bytes, catalogue: Catalogue) -> "Deck":
        try:
            name, rows = json.loads(text[:MAX_DECK_BYTES])
        except (TypeError, ValueError, RecursionError) as error:
            raise _unreadable() from error
        return cls.read(name, rows, catalogue)

    @classmethod
    def from_code(cls, code: str, catalogue: Catalogue) -> "Deck":
        try:
            text = zlib.decompressobj().decompress(urlsafe_b64decode(f"{code}=="), MAX_DECK_BYTES)
        except (ValueError, zlib.error) as error:
            raise _unreadable() from error
        return cls.from_json(text, catalogue)

    @property
    def rows(self) -> list[tuple[int, str, str]]:
        return [(count, card.name, engine.write_phrases(card)) for card, count in self.entries]

    @property
    def code(self) -> str:
        """The whole deck in a few hundred letters, so that passing it on stores nothing."""
        text = json.dumps([self.name, self.rows], ensure_ascii=False, separators=(",", ":"))
        return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")

    @property
    def size(self) -> int:
        return sum(count for _card, count in self.entries)

    @property
    def lacking(self) -> int:
        return max(SMALLEST_DECK - self.size, 0)

    def find(self, name: str) -> Card | None:
        return Catalogue(card for card, _count in self.entries).find(name)

    def changed(self, card: Card, by: int) -> "Deck":
        """With more or fewer of this card. One that is there keeps its place and description."""
        entries = {it.key: (it, count) for it, count in self.entries}
        card, count = entries.get(card.key, (card, 0))
        entries[card.key] = card, count + by
        deck = replace(self, entries=tuple(it for it in entries.values() if it[1] > 0))
        if deck.size > MAX_DECK_SIZE:
            raise Refusal(_("A deck holds %s cards at most.") % MAX_DECK_SIZE)
        return deck

    def mended(self, old: Card, new: Card) -> "Deck":
        deck = Deck(self.name)
        for card, count in self.entries:
            deck = deck.changed(new if card.key == old.key else card, count)
        return deck


def opened(saved: SavedDeck, catalogue: Catalogue) -> Deck:
    """Without a card that an erasure has left with no name."""
    rows = [row for row in saved.cards if GAP not in row[1] + row[2]]
    return Deck.read(saved.name, rows, catalogue)


@write_lock()
def save_deck(*, actor: Actor | Child, pupil: Pupil, deck: Deck, over: bool = False) -> SavedDeck:
    """Another deck of the same name gives way to it only if it is to be saved `over` that."""
    access.require_pupil(actor, pupil)
    if not deck.entries:
        raise Refusal(_("This deck has no cards yet."))
    earlier = list(pupil.decks.all())
    saved = next((it for it in earlier if fold(it.name) == fold(deck.name)), None)
    if saved and not over and list(map(tuple, saved.cards)) != deck.rows:
        raise DeckNameTaken(_("Your page has another deck called “%s”.") % saved.name)
    if saved is None and len(earlier) >= MAX_SAVED_DECKS:
        raise Refusal(_("Your page holds %s decks at most. Delete one first.") % MAX_SAVED_DECKS)
    saved = saved or SavedDeck(pupil=pupil)
    saved.name, saved.cards, saved.saved_at = deck.name, deck.rows, timezone.now()
    saved.save()
    return saved


@write_lock()
def delete_deck(*, actor: Actor | Child, pupil: Pupil, public_id: str) -> None:
    access.require_pupil(actor, pupil)
    pupil.decks.filter(public_id=public_id).delete()


def _unreadable() -> Refusal:
    return Refusal(_("I cannot read this deck. If it came by a QR code, scan that again."))
