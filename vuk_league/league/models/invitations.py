"""Links that give an adult a club, or a club a pupil. Each works once, and for a while."""

from datetime import datetime, timedelta
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.utils import timezone

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field, new_token
from vuk_league.league.models.pupils import Pupil

VALID_FOR = timedelta(days=14)
_Offer = TypeVar("_Offer", bound="Offer")


def new_expiry() -> datetime:
    return timezone.now() + VALID_FOR


class OfferQuerySet(models.QuerySet[_Offer]):
    def open(self) -> Self:
        return self.filter(closed_at=None, expires_at__gt=timezone.now())

    def close(self) -> int:
        return self.open().update(closed_at=timezone.now())


class Offer(Addressable):
    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()
    expires_at = models.DateTimeField(default=new_expiry)
    closed_at = models.DateTimeField(null=True)
    """When it was accepted or revoked."""

    objects: ClassVar[OfferQuerySet[Self]] = OfferQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        abstract = True


class Invitation(Offer):
    """Makes its holder a manager of the club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    email = models.EmailField(blank=True)
    """Where it was sent. The account that accepts it may have another address."""

    def __str__(self) -> str:
        return f"invitation to {self.club}"


class Transfer(Offer):
    """Lets its holder take the pupil into a club of their own."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="transfers")

    def __str__(self) -> str:
        return f"transfer of {self.pupil}"
