"""What an organiser does about unfair play: asks the club, makes rows void, disqualifies."""

from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from vuk_league.league.models.booklets import Row
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.pupils import Player, Team
from vuk_league.league.models.seasons import Season

MAX_REASON_LENGTH = 500
MAX_MESSAGE_LENGTH = 4000


class DisqualificationQuerySet(models.QuerySet["Disqualification"]):
    def unheld(self) -> Self:
        return self.filter(players=None, teams=None)


class Disqualification(models.Model):
    """Of the players and the team that point at it. Lifting it leaves no record."""

    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    """The one for which the reason was written. A pupil's next club does not read it."""
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    """Empty only after an erasure."""
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()

    objects: ClassVar[DisqualificationQuerySet] = DisqualificationQuerySet.as_manager()  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"disqualification {self.pk}"


class Voiding(Addressable):
    """Rows that were made void in one step. Unlike a decision, it outlasts an edit of a row."""

    rows = models.ManyToManyField(Row, related_name="voidings")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()

    def __str__(self) -> str:
        return self.public_id


class InquiryQuerySet(models.QuerySet["Inquiry"]):
    def about_own(self) -> Self:
        """Not those about a pupil who has left the club that was asked."""
        return self.filter(Q(player=None) | Q(player__pupil__club=F("club")))

    def unanswered(self) -> Self:
        return self.filter(answered_at=None, closed_at=None)

    def to_read(self) -> Self:
        return self.filter(answered_at__isnull=False, closed_at=None)


class Inquiry(Addressable):
    """An organiser's question to a club about a player, a team or itself, and the club's answer."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="inquiries")
    club = models.ForeignKey(Club, models.CASCADE, related_name="inquiries")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="inquiries")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="inquiries")
    question = models.TextField(max_length=MAX_MESSAGE_LENGTH)
    asked_at = models.DateTimeField(default=timezone.now)
    asked_by = actor_field()
    answer = models.TextField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    answered_at = models.DateTimeField(null=True)
    answered_by = actor_field()
    closed_at = models.DateTimeField(null=True)
    """When an organiser had read the answer, or no longer waited for one."""

    objects: ClassVar[InquiryQuerySet] = InquiryQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(player=None) | Q(team=None), name="inquiry_about_player_or_team"
            )
        ]

    def __str__(self) -> str:
        return f"inquiry about {self.entry or self.club}"

    @property
    def entry(self) -> Player | Team | None:
        return self.player or self.team

    @property
    def name(self) -> str:
        return self.player.pupil.private_name if self.player else str(self.team or self.club)

    @property
    def pupil_has_left(self) -> bool:
        return self.player is not None and self.player.pupil.club_id != self.club_id
