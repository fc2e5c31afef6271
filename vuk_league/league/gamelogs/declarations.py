"""The cards that children have described, and who is shown them.

A card's name is a child's own text. Until an organiser has taken it in, it is shown only within
the club. Another club gets the facts alone, and only for a name that it has typed in full itself.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from django.db.models import Count, Max, QuerySet
from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Card, Catalogue, read_card, write_phrases
from vuk_league.engine.cards import card_key
from vuk_league.hungarian.names_in_text import GAP, Names
from vuk_league.hungarian.text import words
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.gamelogs import card_editing
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.checking import check_and_save
from vuk_league.league.gamelogs.linking import relink
from vuk_league.league.lock import write_lock
from vuk_league.league.models import CardUse, Club, GameLog, Pupil, RejectedCard, SavedDeck
from vuk_league.league.refusals import Refusal

AGREEING_CLUBS = 2

_NAMELESS = "Névtelen"


@dataclass(frozen=True)
class Version:
    """One way in which a card is described. Descriptions that only add to each other are one."""

    card: Card
    logs: int
    clubs: frozenset[int]
    sample: str
    """The public id of one of the logs."""

    @property
    def line(self) -> str:
        """Names it in a form."""
        return f"{self.card.name} = {write_phrases(self.card)}"


@dataclass(frozen=True)
class DeclaredCard:
    listed: Card | None
    """What the catalogue has under this name."""
    versions: list[Version]
    """That of the most clubs first."""

    @property
    def name(self) -> str:
        return (self.listed or self.versions[0].card).name

    @property
    def logs(self) -> int:
        return sum(version.logs for version in self.versions)

    @property
    def is_disputed(self) -> bool:
        contradicts = self.listed and self.listed.disagreements(self.versions[0].card)
        return len(self.versions) > 1 or bool(contradicts)

    def disputed(self, language: str) -> set[str]:
        """The phrases that not every version has, the catalogue's included."""
        cards = [*filter(None, [self.listed]), *(version.card for version in self.versions)]
        said = [set(write_phrases(card, language).split(", ")) for card in cards]
        return set.union(*said) - set.intersection(*said)


def offers() -> list[DeclaredCard]:
    """For the organiser: what the catalogue lacks or has otherwise, the most used first."""
    return _gathered(_in_logs(CardUse.objects.all()))


def of_clubmates(club: Club) -> list[Card]:
    """From the club's logs and saved decks."""
    versions = _in_logs(CardUse.objects.filter(log__pupil__club=club))
    for rows in SavedDeck.objects.filter(pupil__club=club).values_list("cards", flat=True):
        for _count, name, phrases in rows:
            with suppress(engine.Refusal):  # an erasure may have cut a name out of it
                versions.append(Version(read_card(name, phrases), 1, frozenset([club.pk]), ""))
    # One word alone is no sign: a child may well be called Farkas.
    children = Names(name for name in club.pupil_names() if len(words(name)) > 1)
    cards = filter(None, (_to_pass_on(it, it.versions[0]) for it in _gathered(versions)))
    return [card for card in cards if GAP not in card.name and not children.show_in(card.name)]


def agreed_on(name: str) -> Card | None:
    """The card of this very name as several clubs describe it, under the name as it is asked."""
    for offer in _gathered(_in_logs(CardUse.objects.filter(key=card_key(name)))):
        best, *others = offer.versions
        is_agreed = len(best.clubs) >= AGREEING_CLUBS
        if is_agreed and all(len(it.clubs) < len(best.clubs) for it in others):
            card = _to_pass_on(offer, best)
            return card and replace(card, name=name)
    return None


def chosen(*, actor: Actor, lines: Sequence[str]) -> list[Card]:
    """The versions with these `line`s, if they are still on offer as they were seen."""
    access.require_organiser(actor)
    offered = {version.line: version.card for offer in offers() for version in offer.versions}
    if not lines:
        raise Refusal(_("Tick the cards that you want to take in."))
    if gone := [line.partition(" = ")[0] for line in lines if line not in offered]:
        raise Refusal(_("These have changed since the page was opened: %s.") % ", ".join(gone))
    return [offered[line] for line in dict.fromkeys(lines)]


@write_lock()
def take_in(*, actor: Actor, lines: Sequence[str]) -> list[Card]:
    cards = chosen(actor=actor, lines=lines)
    card_editing.save_cards(actor=actor, cards=cards)
    return cards


@write_lock()
def reject(*, actor: Actor, name: str) -> None:
    """An unlisted card is offered to nobody again. Of a listed one, only today's versions go."""
    access.require_organiser(actor)
    for offer in offers():
        if card_key(offer.name) == card_key(name):
            rejected = [write_phrases(it.card) for it in offer.versions] if offer.listed else [""]
            RejectedCard.objects.bulk_create(
                RejectedCard(name=offer.name, phrases=phrases) for phrases in rejected
            )


@write_lock()
def restore(*, actor: Actor, name: str) -> None:
    access.require_organiser(actor)
    RejectedCard.objects.filter(name=name).delete()


def rejected_names() -> list[str]:
    return list(dict.fromkeys(RejectedCard.objects.order_by("-pk").values_list("name", flat=True)))


def rename_cards_called(pupils: Collection[Pupil]) -> None:
    """For an erasure, while the pupils have names: a card in their clubs' logs may bear one."""
    names = Names(pupil.name for pupil in pupils if len(words(pupil.name)) > 1)
    uses = CardUse.objects.filter(log__pupil__club__in={pupil.club_id for pupil in pupils})
    described = uses.exclude(name="").values_list("log", "name")
    logs = list(
        GameLog.objects.filter(pk__in={pk for pk, it in described if names.remove(it) != it})
    )
    for log in logs:
        log.text = names.remove(log.text).replace(GAP, _NAMELESS)
        check_and_save(log, current_catalogue())
    if logs:
        relink({log.pupil_id for log in logs})


def _in_logs(uses: QuerySet[CardUse]) -> list[Version]:
    declared = uses.exclude(phrases="").values_list("key", "phrases", "log__pupil__club")
    found = declared.annotate(count=Count("*"), spelt=Max("name"), sample=Max("log__public_id"))
    read = cache(read_card)  # most clubs say the same
    return [
        Version(read(name, phrases), count, frozenset([club]), sample)
        for _key, phrases, club, count, name, sample in found.order_by("-count", "key", "phrases")
    ]


def _gathered(described: Iterable[Version]) -> list[DeclaredCard]:
    catalogue, rejected = current_catalogue(), defaultdict(list)
    for name, phrases in RejectedCard.objects.values_list("name", "phrases"):
        rejected[card_key(name)].append(phrases)
    by_key: dict[str, list[Version]] = defaultdict(list)
    for version in described:
        listed = catalogue.find(version.card.name)
        card = listed.corrected_by(version.card) if listed else version.card
        if card != listed and not _is_rejected(card, listed, rejected[card.key]):
            _add(by_key[card.key], replace(version, card=card))
    offered = (_offer(catalogue, versions) for versions in by_key.values())
    return sorted(offered, key=lambda offer: -offer.logs)


def _is_rejected(card: Card, listed: Card | None, rejections: list[str]) -> bool:
    if "" in rejections and not listed:
        return True
    versions = (read_card(card.name, phrases, card.number) for phrases in rejections if phrases)
    return any(_united(version, card) == version for version in versions)


def _offer(catalogue: Catalogue, versions: list[Version]) -> DeclaredCard:
    versions = sorted(versions, key=lambda it: (-len(it.clubs), -it.logs))
    return DeclaredCard(catalogue.find(versions[0].card.name), versions)


def _add(versions: list[Version], new: Version) -> None:
    for place, old in enumerate(versions):
        if card := _united(old.card, new.card):
            versions[place] = Version(card, old.logs + new.logs, old.clubs | new.clubs, old.sample)
            return
    versions.append(new)


def _united(one: Card, other: Card) -> Card | None:
    """What both say, unless they contradict each other."""
    card = one.completed_by(other)
    return card if card == replace(other.completed_by(one), name=one.name) else None


def _to_pass_on(offer: DeclaredCard, version: Version) -> Card | None:
    """Only words of the notation go with a card, and none that contradict the catalogue."""
    card = version.card
    if card.unknown_traits or not card.is_playable:
        return None
    if offer.listed and offer.listed.disagreements(card):
        return None
    return replace(card, effects=tuple(replace(it, text=it.text and "?") for it in card.effects))
