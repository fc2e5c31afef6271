"""Keeps the prize card of each award that is not packed in step with offers and choices."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from django.db.models import Q, QuerySet

from vuk_league.league.chunks import chunks
from vuk_league.league.models import Award, PrizeCard, Pupil
from vuk_league.results.dealing import Pick, deal

Offers = dict[tuple[int, str], tuple[int, ...]]
"""The ids of the prize cards in the order of their names, by an award's season and key."""


def update(pupil_ids: Collection[int]) -> int:
    """Returns how many awards have become another card."""
    if not PrizeCard.objects.exists():
        return 0
    offered = offers()
    changed = defaultdict(list)
    for chunk in chunks(_holders(pupil_ids)):
        copies = defaultdict(list)
        for copy in second_copies(chunk).select_related("pupil"):
            copies[copy.pupil.merged_into_id].append(copy)
        for pupil_id, group in groupby(holdings(chunk), key=lambda award: award.pupil_id):
            awards = list(group)
            extras = [award for award in awards if award.is_gift] + copies[pupil_id]
            extra_cards = filter(None, (award.prize_card_id for award in extras))
            dealt = deal(picks_of(awards, offered), extra_cards)
            for award in awards:
                if not award.is_gift and award.prize_card_id != dealt.get(award.pk):
                    changed[dealt.get(award.pk)].append(award.pk)
    for card_id, award_ids in changed.items():
        for chunk in chunks(award_ids):
            Award.objects.filter(pk__in=chunk).update(prize_card=card_id)
    return sum(map(len, changed.values()))


def offers() -> Offers:
    found: dict[tuple[int, str], dict[int, None]] = defaultdict(dict)
    for season, key in (("rules__season", "rules__key"), ("prizes__event__season", "prizes__key")):
        for season_id, award_key, card_id in PrizeCard.objects.values_list(season, key, "pk"):
            if award_key:
                found[season_id, award_key][card_id] = None
    return {identity: tuple(cards) for identity, cards in found.items()}


def holdings(pupil_ids: Collection[int]) -> QuerySet[Award]:
    """What these pupils have or are to get, in an order that the order of entry has no part in."""
    return (
        Award.objects.filter(Q(entitled=True) | Q(packed_at__isnull=False), pupil__in=pupil_ids)
        .only("pupil", "season", "key", "packed_at", "prize_card", "chosen")
        .order_by("pupil", "season__starts_on", "key")
    )


def second_copies(pupil_ids: Collection[int]) -> QuerySet[Award]:
    """Prize cards that stayed with these pupils' duplicates, as both records had the award."""
    return Award.objects.filter(
        pupil__merged_into__in=pupil_ids, packed_at__isnull=False, prize_card__isnull=False
    )


def picks_of(awards: Iterable[Award], offered: Offers) -> list[Pick]:
    return [
        Pick(award.pk, award.season_id, offer, award.chosen_id)
        for award in awards
        if not award.is_gift and (offer := offer_of(award, offered))
    ]


def offer_of(award: Award, offered: Offers) -> tuple[int, ...]:
    if award.packed_at:
        return (award.prize_card_id,) if award.prize_card_id else ()
    return offered.get((award.season_id, award.key), ())


def _holders(pupil_ids: Collection[int]) -> set[int]:
    """A duplicate stands for the pupil that it was merged into."""
    holders = set(pupil_ids)
    for chunk in chunks(pupil_ids):
        merged_into = Pupil.objects.filter(pk__in=chunk).values_list("merged_into", flat=True)
        holders.update(filter(None, merged_into.order_by()))
    return holders
