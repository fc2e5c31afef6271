"""How many of each prize card are on the shelf, against how many are owed.

Packing takes a card off the shelf, and unpacking puts it back. One that is lost in the post never
returns, so sending it again takes a second one. Stock never holds packing up.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet, Sum, Window
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Award, LostCard, PrizeCard, StockEntry
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.models.prize_cards import MAX_REMARK_LENGTH
from vuk_league.league.parcels.prize_cards import current_card
from vuk_league.league.refusals import Refusal, required_text

MAX_PIECES = 1_000_000
Cause = StockEntry.Cause


@dataclass(frozen=True)
class StockLine:
    card: PrizeCard
    in_stock: int | None
    """Unknown until somebody has entered a delivery or a count."""
    to_pack: int
    """With those on hold, which may be needed any day."""
    packed: int
    posted: int
    lost: int

    @property
    def short(self) -> int:
        return 0 if self.in_stock is None else max(self.to_pack - self.in_stock, 0)


def stock_of(cards: Iterable[PrizeCard]) -> list[StockLine]:
    entries = StockEntry.objects.order_by()
    totals = dict(entries.values_list("card").annotate(Sum("change")))
    entered = entries.filter(cause__in=[Cause.DELIVERED, Cause.COUNTED])
    known = {pk: totals[pk] for pk in entered.values_list("card", flat=True).distinct()}
    awards = Award.objects.all()
    counts = [
        _by_card(each)
        for each in (
            awards.in_state("earned"),
            awards.in_parcels(),
            awards.posted(),
            LostCard.objects.all(),
        )
    ]
    return [StockLine(card, known.get(card.pk), *(n[card.pk] for n in counts)) for card in cards]


def with_balances(entries: QuerySet[StockEntry]) -> QuerySet[StockEntry]:
    """Of one card, each with the `balance` that it left."""
    return entries.annotate(balance=Window(Sum("change"), order_by="pk"))


def shortages() -> list[StockLine]:
    owed = PrizeCard.objects.filter(pk__in=Award.objects.in_state("earned").values("prize_card"))
    return [line for line in stock_of(owed) if line.short] if owed else []


@write_lock()
def enter_stock(
    *, actor: Actor, card: PrizeCard, cause: str, pieces: int, remark: str = "", once: str = ""
) -> StockEntry | None:
    """`pieces` were delivered, or were counted on the shelf. A count also mends any slip.

    Of several requests with the same `once`, a public id, only the first enters anything.
    """
    access.require_packer(actor)
    card = current_card(card)
    if StockEntry.objects.filter(public_id=once).exists():
        return None
    least = {Cause.DELIVERED: 1, Cause.COUNTED: 0}[Cause(cause)]
    if not least <= pieces <= MAX_PIECES:
        limits = _("Give a number from %(least)s to %(most)s.")
        raise Refusal(limits % {"least": least, "most": MAX_PIECES}, field="pieces")
    if remark := clean(remark):
        required_text(remark, field="remark", limit=MAX_REMARK_LENGTH, missing="")
    if cause == Cause.COUNTED:
        pieces -= card.ledger.aggregate(total=Sum("change", default=0))["total"]
    return card.ledger.create(
        public_id=once or new_public_id(),
        cause=cause,
        change=pieces,
        remark=remark,
        made_by=access.user_of(actor),
    )


def book(actor: Actor, awards: Iterable[Award], cause: Cause) -> None:
    """These awards have just been packed, or unpacked."""
    assert_locked()
    sign = {Cause.PACKED: -1, Cause.UNPACKED: 1}[cause]
    pieces = Counter(award.prize_card_id for award in awards if award.prize_card_id)
    StockEntry.objects.bulk_create(
        StockEntry(card_id=card_id, cause=cause, change=sign * count, made_by=access.user_of(actor))
        for card_id, count in pieces.items()
    )


def _by_card(records: QuerySet[Any]) -> Counter[int]:
    counted = records.exclude(prize_card=None).order_by().values_list("prize_card")
    return Counter(dict(counted.annotate(Count("pk"))))
