from functools import reduce
from operator import or_
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from vuk_league.league.models.fields import Addressable
from vuk_league.league.models.pupils import Pupil
from vuk_league.league.models.seasons import CardKind, Season

_STATES = {
    "earned": Q(entitled=True, packed_at=None),
    "packed": Q(entitled=True, packed_at__isnull=False, posted_at=None),
    "posted": Q(posted_at__isnull=False),
    "withdrawn": Q(entitled=False, posted_at=None),
}


class AwardQuerySet(models.QuerySet["Award"]):
    def in_state(self, *states: str) -> Self:
        """Those whose `state` is one of these."""
        return self.filter(reduce(or_, (_STATES[state] for state in states)))

    def granted(self) -> Self:
        return self.in_state("earned", "packed", "posted")

    def owed(self) -> Self:
        return self.in_state("earned", "packed")

    def to_pack(self) -> Self:
        return self.in_state("earned")

    def to_post(self) -> Self:
        return self.in_state("packed")

    def posted(self) -> Self:
        return self.in_state("posted")

    def in_parcels(self) -> Self:
        """Packed and not yet posted, whether still earned or not."""
        return self.filter(packed_at__isnull=False, posted_at=None)

    def to_unpack(self) -> Self:
        return self.in_parcels().filter(entitled=False)

    def posted_without_ground(self) -> Self:
        return self.posted().filter(entitled=False)

    def to_note(self) -> Self:
        return self.posted_without_ground().filter(noted_at=None)


class Award(Addressable):
    """A physical card owed to a pupil.

    Packing and posting are facts, `entitled` is derived, and the state follows from the three.
    """

    class State(models.TextChoices):
        EARNED = "earned", _("earned")
        PACKED = "packed", _("packed")
        POSTED = "posted", _("posted")
        WITHDRAWN = "withdrawn", pgettext_lazy("card", "withdrawn")

    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="awards")
    season = models.ForeignKey(Season, models.PROTECT, related_name="awards")
    key = models.SlugField(max_length=40, db_index=False)
    kind = models.CharField(max_length=6, choices=CardKind)
    card = models.CharField(max_length=80)
    entitled = models.BooleanField(default=True)
    earned_at = models.DateTimeField(default=timezone.now)
    packed_at = models.DateTimeField(null=True)
    posted_at = models.DateTimeField(null=True)
    tracking = models.CharField(_("tracking number"), max_length=60, blank=True)
    noted_at = models.DateTimeField(null=True)
    """When an organiser took note that the card had been posted without ground."""

    objects: ClassVar[AwardQuerySet] = AwardQuerySet.as_manager()  # type: ignore[assignment]
    history = HistoricalRecords(excluded_fields=["public_id", "entitled"])

    class Meta:
        ordering = ["kind", "key"]
        indexes = [models.Index(fields=["posted_at", "entitled", "packed_at"])]
        constraints = [
            models.UniqueConstraint("pupil", "season", "key", name="one_award_a_rule_and_season"),
            models.UniqueConstraint(
                "pupil", "key", condition=Q(kind=CardKind.LEVEL), name="one_level_card_in_a_life"
            ),
            models.CheckConstraint(
                condition=Q(posted_at=None) | Q(packed_at__isnull=False),
                name="packed_before_posted",
            ),
        ]

    def __str__(self) -> str:
        return self.card

    @property
    def state(self) -> "Award.State":
        if self.posted_at:
            return self.State.POSTED
        if not self.entitled:
            return self.State.WITHDRAWN
        return self.State.PACKED if self.packed_at else self.State.EARNED
