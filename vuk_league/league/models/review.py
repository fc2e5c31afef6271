"""What organisers have decided about rows."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.booklets import Row
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.derived import Repeat
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.pupils import Player
from vuk_league.league.models.seasons import Season


class Decision(Addressable):
    """An organiser's decision on some rows. It holds while each is at its pinned version."""

    class Kind(models.TextChoices):
        VERSION = "version", _("this version stands")
        SEPARATE = "separate", _("separate games")
        VOID = "void", _("void")
        APART = "apart", _("counted separately")

    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=300, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()
    undone_at = models.DateTimeField(null=True)
    undone_by = actor_field()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(kind="void", reason=""), name="void_decision_has_a_reason"
            )
        ]

    def __str__(self) -> str:
        return self.kind


class Pin(models.Model):
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="pins")
    row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="pins")
    row_version = models.PositiveIntegerField()
    stands = models.BooleanField(default=False)
    """In a decision for one version, marks the row that gives it."""

    class Meta:
        constraints = [
            models.UniqueConstraint("decision", "row", name="one_pin_a_decision_and_row"),
            models.UniqueConstraint(
                "decision", condition=Q(stands=True), name="one_version_stands"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.row} at version {self.row_version}"


class Resolution(Addressable):
    """What an organiser did about a case in the review queue, with all it takes to undo that."""

    class Kind(models.TextChoices):
        DECIDED = "ruled", _("decision made")
        DROPPED = "dropped", _("decision dropped")
        MENDED = "mended", _("code mended")
        PASSED = "passed", _("left as it is")
        CLEARED = "cleared", _("suspicion cleared")

    season = models.ForeignKey(Season, models.CASCADE, related_name="resolutions")
    kind = models.CharField(max_length=10, choices=Kind)
    row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="resolutions")
    repeat = models.ForeignKey(Repeat, models.CASCADE, null=True, related_name="resolutions")
    decision = models.ForeignKey(Decision, models.CASCADE, null=True, related_name="+")
    log = models.ForeignKey("league.GameLog", models.CASCADE, null=True, related_name="+")
    replaced = models.ManyToManyField(Decision, related_name="+")
    old_code = models.PositiveIntegerField(null=True)
    new_code = models.PositiveIntegerField(null=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    extent = models.JSONField(null=True, editable=False)
    """Of the suspicion on `player` or `club`, as the organiser saw it when clearing it."""
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.kind

    @property
    def action(self) -> str:
        """What was done, in words."""
        done = (self.decision or self).get_kind_display()
        return f"{done} ({self.old_code} → {self.new_code})" if self.new_code else done

    @property
    def summary(self) -> str:
        """What was done, and to whose game."""
        if cleared := self.player.pupil.private_name if self.player else self.club:
            return f"{cleared}: {self.action}"
        if self.row is None:
            return self.action
        return f"{self.row.pupil.private_name}, {date_format(self.row.played_on)}: {self.action}"
