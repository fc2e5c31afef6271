from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable

MAX_TRACKING_LENGTH = 60


class ParcelQuerySet(models.QuerySet["Parcel"]):
    def to_post(self) -> Self:
        return self.filter(posted_at=None)

    def posted(self) -> Self:
        return self.exclude(posted_at=None)

    def to_readdress(self) -> Self:
        """Those whose `address_changed`."""
        return self.to_post().exclude(Q(recipient=F("club__recipient"), address=F("club__address")))


class Consignment(Addressable):
    """What goes to a club by post. Its address is a copy of the club's, made at the packing."""

    club: models.ForeignKey[Club, Club]
    school = models.CharField(max_length=300)
    settlement = models.CharField(max_length=100)
    recipient = models.CharField(max_length=120, blank=True)
    address = models.TextField(max_length=300, blank=True)
    posted_at = models.DateTimeField(null=True, db_index=True)
    tracking = models.CharField(_("tracking number"), max_length=MAX_TRACKING_LENGTH, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.school}, {self.settlement}"

    def copy_address(self) -> None:
        self.school, self.settlement = self.club.school.name, self.club.school.settlement
        self.recipient, self.address = self.club.recipient, self.club.address

    @property
    def address_changed(self) -> bool:
        """The club has given another addressee or address, and the parcel has not gone yet."""
        now = self.club.recipient, self.club.address
        return not self.posted_at and now != (self.recipient, self.address)


class Parcel(Consignment):
    """An envelope with cards in it."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="parcels")
    lost_at = models.DateTimeField(null=True)
    """When an organiser gave it up for lost. Since then it has `lost_cards`, and no awards."""

    objects: ClassVar[ParcelQuerySet] = ParcelQuerySet.as_manager()  # type: ignore[assignment]

    @classmethod
    def for_club(cls, club: Club) -> Self:
        """Not yet saved."""
        parcel = cls(club=club)
        parcel.copy_address()
        return parcel
