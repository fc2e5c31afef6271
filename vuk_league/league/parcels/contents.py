"""Reading what is in parcels, and what is still to be packed.

A club's cards travel together, whichever season earned them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby

from django.db.models import Count, QuerySet

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.league.chunks import chunks
from vuk_league.league.models import Award, Club, Parcel, PrizeCard
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.models.prize_cards import pictured

CardTotals = list[tuple[PrizeCard | str, int]]
"""By `Award.face`."""


@dataclass(frozen=True)
class Contents:
    parcel: Parcel
    """For cards that are still to be packed, an unsaved one with the club's present address."""
    awards: Sequence[Award]

    @property
    def totals(self) -> CardTotals:
        return totals_of([self])

    @property
    def ids(self) -> str:
        return " ".join(award.public_id for award in self.awards)

    @property
    def shown(self) -> str:
        """For `pack_as_shown`."""
        return " ".join(award_as_shown(award) for award in self.awards)

    @property
    def withdrawn(self) -> list[Award]:
        return [award for award in self.awards if not award.entitled]

    @property
    def on_hold(self) -> list[Award]:
        return [award for award in self.awards if award.is_on_hold]

    @property
    def groundless(self) -> list[Award]:
        return [award for award in self.awards if award.is_groundless]

    @property
    def is_held(self) -> bool:
        """Something has changed since the packing, and the packer must look at it."""
        strays = (not award.entitled or award.pupil_has_moved for award in self.awards)
        return self.parcel.address_changed or any(strays) or bool(self.on_hold)


def totals_of(parcels: Iterable[Contents]) -> CardTotals:
    return _in_order(Counter(award.face for parcel in parcels for award in parcel.awards).items())


def pick_list(awards: QuerySet[Award]) -> CardTotals:
    cards = PrizeCard.objects.pictured().in_bulk()
    totals: Counter[PrizeCard | str] = Counter()
    counted = awards.order_by().values_list("prize_card", "card").annotate(Count("pk"))
    for card_id, name, count in counted:
        totals[cards.get(card_id, name)] += count
    return _in_order(totals.items())


def _in_order(totals: Iterable[tuple[PrizeCard | str, int]]) -> CardTotals:
    return sorted(totals, key=lambda total: sort_key(str(total[0])))


def clubs_with(awards: QuerySet[Award]) -> QuerySet[Club]:
    clubs = Club.objects.filter(pk__in=awards.order_by().values("pupil__club"))
    return clubs.order_by("school__settlement_key", "school__sort_key", "pk")


def to_pack_for(clubs: Iterable[Club]) -> list[Contents]:
    owed = Award.objects.to_pack().filter(pupil__club__in=[club.pk for club in clubs])
    return by_parcel(whole(owed))


def contents_of(parcels: Iterable[Parcel]) -> list[Contents]:
    """In the order given."""
    places = {parcel.pk: place for place, parcel in enumerate(parcels)}
    awards = whole(Award.objects.filter(parcel__in=places))
    found = by_parcel(awards.prefetch_related("parcel__club__managers"))
    return sorted(found, key=lambda contents: places[contents.parcel.pk])


def by_parcel(awards: Iterable[Award]) -> list[Contents]:
    """By settlement and school; within a parcel, by pupil."""

    def parcel_order(award: Award) -> tuple[str, str, int, int]:
        club = award.destination
        return club.school.settlement_key, club.school.sort_key, club.pk, award.parcel_id or 0

    def card_order(award: Award) -> tuple[str, int, str, str]:
        return award.holder.sort_key, award.holder.pk, award.kind, sort_key(str(award.face))

    grouped = groupby(sorted(awards, key=parcel_order), key=parcel_order)
    return [
        Contents(cards[0].parcel or Parcel.for_club(cards[0].destination), cards)
        for cards in (sorted(group, key=card_order) for _order, group in grouped)
    ]


def digest_of(awards: Iterable[Award]) -> str:
    """Changes when a card's name does, or the address that packing would store for it."""
    slips = sorted(
        (award.pk, award.card, club.pk, club.recipient, club.address)
        for award in awards
        for club in [award.pupil.club]
    )
    return sha256(repr(slips).encode()).hexdigest()


def award_as_shown(award: Award) -> str:
    """Changes when it becomes another prize card."""
    return award.public_id + (award.prize_card.public_id if award.prize_card else "")


def find_awards(public_ids: Iterable[str]) -> list[Award]:
    awards = whole(Award.objects.all())
    return [
        award for chunk in chunks(set(public_ids)) for award in awards.filter(public_id__in=chunk)
    ]


def whole(awards: AwardQuerySet) -> AwardQuerySet:
    """With all that a slip or a list shows of them."""
    return (
        awards.with_holds()
        .select_related(
            "season", "pupil__club__school", "pupil__merged_into", "parcel__club__school"
        )
        .prefetch_related("season__award_rules", pictured("prize_card"))
    )
