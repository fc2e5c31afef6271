from functools import reduce
from operator import or_
from typing import ClassVar, Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.holds import under_suspicion
from vuk_league.league.models.parcels import MAX_TRACKING_LENGTH, Parcel
from vuk_league.league.models.prize_cards import MAX_REMARK_LENGTH, PrizeCard
from vuk_league.league.models.pupils import Pupil
from vuk_league.league.models.seasons import AwardRule, CardKind, Season
from vuk_league.results.entitlements import PLACINGS

PRIZE_KEY = "prize-"
"""Begins the key of a card that is won at a tournament, and that no season's rule gives."""
GIFT_KEY = "gift-"
"""Begins the key of a card that is given by hand."""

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

    def by_rules(self) -> Self:
        return self.exclude(key__startswith=PRIZE_KEY).exclude(key__startswith=GIFT_KEY)

    def granted(self) -> Self:
        return self.in_state("earned", "packed", "posted")

    def owed(self) -> Self:
        return self.in_state("earned", "packed")

    def to_pack(self) -> Self:
        return self.in_state("earned").exclude(under_suspicion())

    def to_post(self) -> Self:
        return self.in_state("packed").exclude(under_suspicion())

    def on_hold(self) -> Self:
        """Neither to be packed nor posted until an organiser has looked. Their state hides that."""
        return self.owed().filter(under_suspicion())

    def with_holds(self) -> Self:
        """Fills in `is_on_hold`."""
        is_owed = Q(entitled=True, posted_at=None)
        return self.annotate(is_on_hold=is_owed & under_suspicion())

    def posted(self) -> Self:
        return self.in_state("posted")

    def in_parcels(self) -> Self:
        """Packed and not yet posted, whether still earned or not."""
        return self.filter(packed_at__isnull=False, posted_at=None)

    def to_unpack(self) -> Self:
        return self.in_parcels().filter(entitled=False)

    def to_repack(self) -> Self:
        """Packed for a club that the pupil has since left."""
        return self.to_post().exclude(parcel__club=F("pupil__club"))

    def posted_without_ground(self) -> Self:
        """Not those of which it is too early to say: see `awaits_close`."""
        undecided = AwardRule.objects.filter(
            season=OuterRef("season"),
            key=OuterRef("key"),
            basis__in=PLACINGS,
            season__closed_at=None,
        )
        return self.posted().filter(~Exists(undecided), entitled=False)

    def to_note(self) -> Self:
        return self.posted_without_ground().filter(noted_at=None)


class Award(Addressable):
    """A physical card owed to a pupil.

    Packing and posting are facts, `entitled` is derived, and the state follows from the three.
    A card repeats its parcel's `posted_at` and `tracking`, so that its history tells its whole way.
    """

    class State(models.TextChoices):
        EARNED = "earned", _("earned")
        PACKED = "packed", _("packed")
        POSTED = "posted", _("posted")
        WITHDRAWN = "withdrawn", pgettext_lazy("card", "withdrawn")

    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="awards")
    season = models.ForeignKey(Season, models.PROTECT, related_name="awards")
    key = models.SlugField(max_length=40, db_index=False)
    """Which physical card it is: the same as its rule's, or its prize's."""
    kind = models.CharField(max_length=6, choices=CardKind)
    card = models.CharField(max_length=80)
    """The rule's name for it, until it is packed."""
    prize_card = models.ForeignKey(PrizeCard, models.PROTECT, null=True, related_name="awards")
    """Which of the cards on offer it is. Derived until it is packed, and from then on a fact."""
    chosen = models.ForeignKey(PrizeCard, models.SET_NULL, null=True, related_name="+")
    """The one that the pupil has asked for."""
    entitled = models.BooleanField(default=True)
    earned_at = models.DateTimeField(default=timezone.now)
    parcel = models.ForeignKey(Parcel, models.PROTECT, null=True, related_name="awards")
    packed_at = models.DateTimeField(null=True)
    posted_at = models.DateTimeField(null=True)
    tracking = models.CharField(_("tracking number"), max_length=MAX_TRACKING_LENGTH, blank=True)
    noted_at = models.DateTimeField(null=True)
    """When an organiser took note that the card had been posted without ground."""

    is_on_hold: bool

    objects: ClassVar[AwardQuerySet] = AwardQuerySet.as_manager()  # type: ignore[assignment]
    history = HistoricalRecords(
        excluded_fields=["public_id", "entitled", "parcel", "prize_card", "chosen"]
    )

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
            models.CheckConstraint(
                condition=Q(packed_at=None, parcel=None)
                | Q(packed_at__isnull=False, parcel__isnull=False),
                name="packed_in_a_parcel",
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

    @property
    def face(self) -> PrizeCard | str:
        """What goes into the envelope: the prize card, or else a card known only by its name."""
        return self.prize_card or self.card

    @property
    def is_as_chosen(self) -> bool:
        return self.chosen_id is not None and self.chosen_id == self.prize_card_id

    @property
    def is_gift(self) -> bool:
        return self.key.startswith(GIFT_KEY)

    @property
    def holder(self) -> Pupil:
        """After a merge, the second copy of a card stays with the nameless duplicate."""
        return self.pupil.merged_into or self.pupil

    @property
    def destination(self) -> Club:
        return self.parcel.club if self.parcel else self.pupil.club

    @property
    def pupil_has_moved(self) -> bool:
        return self.parcel is not None and self.parcel.club_id != self.pupil.club_id

    @property
    def awaits_close(self) -> bool:
        """A card for a placing in a season that has been reopened."""
        if self.entitled or self.kind == CardKind.LEVEL or self.season.is_closed:
            return False
        return any(r.key == self.key and r.basis in PLACINGS for r in self.season.award_rules.all())

    @property
    def is_groundless(self) -> bool:
        return bool(self.posted_at) and not self.entitled and not self.awaits_close


class Gift(models.Model):
    """Why an organiser gave a card by hand. Only the organisers read it."""

    award = models.OneToOneField(Award, models.CASCADE, related_name="gift")
    reason = models.CharField(max_length=MAX_REMARK_LENGTH, blank=True)
    """Empty once the pupil is erased."""
    given_by = actor_field()
    taken_back_at = models.DateTimeField(null=True)
    taken_back_by = actor_field()

    def __str__(self) -> str:
        return str(self.award)


class LostCard(models.Model):
    """An award as it lay in a parcel that never arrived. The award itself is owed again."""

    parcel = models.ForeignKey(Parcel, models.CASCADE, related_name="lost_cards")
    award = models.ForeignKey(Award, models.SET_NULL, null=True, related_name="losses")
    """Empty if a merge has shown it to be a second copy."""
    prize_card = models.ForeignKey(PrizeCard, models.PROTECT, null=True, related_name="losses")
    packed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.award} in {self.parcel}"
