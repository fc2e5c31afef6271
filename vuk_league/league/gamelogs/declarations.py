"""The cards that logs have described, and that the catalogue lacks or has otherwise."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Count, Max

from vuk_league.engine import Card, read_card, write_phrases
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.models import CardUse


@dataclass(frozen=True)
class Version:
    """One way in which logs describe a card."""

    card: Card
    logs: int
    sample: str
    """The public id of one of them."""


@dataclass(frozen=True)
class DeclaredCard:
    listed: Card | None
    """What the catalogue has under this name."""
    versions: list[Version]
    """The commonest first."""

    @property
    def name(self) -> str:
        return (self.listed or self.versions[0].card).name

    @property
    def logs(self) -> int:
        return sum(version.logs for version in self.versions)

    def disputed(self, language: str) -> set[str]:
        """The phrases that not every version has, the catalogue's included."""
        cards = [*filter(None, [self.listed]), *(version.card for version in self.versions)]
        said = [set(write_phrases(card, language).split(", ")) for card in cards]
        return set.union(*said) - set.intersection(*said)


def offers() -> list[DeclaredCard]:
    """The most used first."""
    catalogue = current_catalogue()
    declared = CardUse.objects.exclude(phrases="").values_list("key", "phrases")
    found = declared.annotate(count=Count("*"), spelt=Max("name"), sample=Max("log__public_id"))
    versions = defaultdict(list)
    for key, phrases, count, name, sample in found.order_by("-count", "key", "phrases"):
        card, listed = read_card(name, phrases), catalogue.find(name)
        if listed is None:
            versions[key].append(Version(card, count, sample))
        elif (merged := _corrected(listed, card)) != listed:
            versions[listed.key].append(Version(merged, count, sample))
    offered = (DeclaredCard(catalogue.find(it[0].card.name), it) for it in versions.values())
    return sorted(offered, key=lambda offer: -offer.logs)


def _corrected(listed: Card, declared: Card) -> Card:
    """The catalogue's card with the facts as declared. Its abilities stand, as in a replay."""
    facts = {fact: getattr(declared, fact) for fact in listed.disagreements(declared)}
    return replace(listed.completed_by(declared), **facts)
