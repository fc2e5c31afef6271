"""The real cards that awards stand for, and how many of them are on the shelf."""

from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Prefetch
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from vuk_league.league.models.fields import Addressable, Named, actor_field
from vuk_league.league.models.pictures import StoredPicture

MAX_CARD_NAME_LENGTH = 80
MAX_REMARK_LENGTH = 200


class PrizeCardQuerySet(models.QuerySet["PrizeCard"]):
    def pictured(self) -> Self:
        """With their pictures' addresses and sizes, but not their pixels."""
        return self.select_related("picture").defer("picture__content")


class PrizeCard(Named):
    """A printed card that any season's rules and any tournament's prizes can offer."""

    name = models.CharField(max_length=MAX_CARD_NAME_LENGTH)
    picture = models.ForeignKey(StoredPicture, models.PROTECT, null=True, related_name="+")
    catalogue_key = models.TextField(blank=True, editable=False)
    """No foreign key: the rulebook's cards have no row, and an edit replaces the others'."""

    objects: ClassVar[PrizeCardQuerySet] = PrizeCardQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["sort_key", "pk"]
        constraints = [models.UniqueConstraint("folded", name="one_prize_card_of_a_name")]

    def __str__(self) -> str:
        return self.name


def pictured(lookup: str) -> "Prefetch[Any]":
    """For `prefetch_related`, along a relation that ends in prize cards."""
    return Prefetch(lookup, PrizeCard.objects.pictured())


class StockEntry(Addressable):
    """A line of the ledger. It is never changed, and a card's lines add up to what is in stock."""

    class Cause(models.TextChoices):
        DELIVERED = "delivered", pgettext_lazy("stock", "delivery")
        COUNTED = "counted", pgettext_lazy("stock", "stocktaking")
        PACKED = "packed", pgettext_lazy("stock", "packing")
        UNPACKED = "unpacked", pgettext_lazy("stock", "taken out of a parcel")

    card = models.ForeignKey(PrizeCard, models.CASCADE, related_name="ledger")
    cause = models.CharField(max_length=10, choices=Cause)
    change = models.IntegerField()
    remark = models.CharField(max_length=MAX_REMARK_LENGTH, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.change:+} {self.card}"
