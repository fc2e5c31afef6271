from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from vuk_league.league.models.booklets import Booklet
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import actor_field
from vuk_league.league.models.parcels import Consignment
from vuk_league.league.models.seasons import Season

MAX_REASON_LENGTH = 300


class BookletParcelQuerySet(models.QuerySet["BookletParcel"]):
    def asked(self) -> Self:
        return self.filter(state=BookletParcel.State.ASKED)

    def packed(self) -> Self:
        return self.filter(state=BookletParcel.State.PACKED)

    def posted(self) -> Self:
        return self.filter(state=BookletParcel.State.POSTED)

    def waiting(self) -> Self:
        return self.filter(state__in=BookletParcel.WAITING)


class BookletParcel(Consignment):
    """Printed booklets that a club has asked for. It has no address until it is packed."""

    class State(models.TextChoices):
        ASKED = "asked", pgettext_lazy("booklets by post", "asked for")
        PACKED = "packed", pgettext_lazy("booklets by post", "being packed")
        POSTED = "posted", pgettext_lazy("booklets by post", "posted")
        DECLINED = "declined", pgettext_lazy("booklets by post", "declined")

    WAITING = (State.ASKED, State.PACKED)

    club = models.ForeignKey(Club, models.CASCADE, related_name="booklet_parcels")
    season = models.ForeignKey(Season, models.CASCADE, related_name="booklet_parcels")
    booklets = models.ManyToManyField(Booklet, related_name="parcels")
    language = models.CharField(max_length=2, choices=settings.LANGUAGES)
    plain_from_grade_7 = models.BooleanField()
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    asked_at = models.DateTimeField(default=timezone.now)
    asked_by = actor_field()
    packed_at = models.DateTimeField(null=True)
    declined_at = models.DateTimeField(null=True)
    refusal_reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    objects: ClassVar[BookletParcelQuerySet] = BookletParcelQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(state="posted", posted_at__isnull=False, packed_at__isnull=False)
                | ~Q(state="posted") & Q(posted_at=None),
                name="booklets_packed_before_posted",
            )
        ]
