"""What organisers have decided about rows."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.booklets import Repeat, Row
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.seasons import Season


class Ruling(Addressable):
    """An organiser's decision on some rows. It holds while each is at its pinned version."""

    class Kind(models.TextChoices):
        VERSION = "version", _("this version stands")
        SEPARATE = "separate", _("separate games")
        VOID = "void", _("void")

    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=300, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()
    undone_at = models.DateTimeField(null=True)
    undone_by = actor_field()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(kind="void", reason=""), name="void_ruling_has_a_reason"
            )
        ]

    def __str__(self) -> str:
        return self.kind


class Pin(models.Model):
    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="pins")
    row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="pins")
    row_version = models.PositiveIntegerField()
    stands = models.BooleanField(default=False)
    """In a ruling for one version, marks the row that gives it."""

    class Meta:
        constraints = [
            models.UniqueConstraint("ruling", "row", name="one_pin_a_ruling_and_row"),
            models.UniqueConstraint("ruling", condition=Q(stands=True), name="one_version_stands"),
        ]

    def __str__(self) -> str:
        return f"{self.row} at version {self.row_version}"


class Settlement(Addressable):
    """What an organiser did about a case in the review queue, with all it takes to undo that."""

    class Kind(models.TextChoices):
        RULED = "ruled", _("ruling made")
        DROPPED = "dropped", _("ruling dropped")
        MENDED = "mended", _("code mended")
        PASSED = "passed", _("left as it is")

    season = models.ForeignKey(Season, models.CASCADE, related_name="settlements")
    kind = models.CharField(max_length=10, choices=Kind)
    row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="settlements")
    repeat = models.ForeignKey(Repeat, models.CASCADE, null=True, related_name="settlements")
    ruling = models.ForeignKey(Ruling, models.CASCADE, null=True, related_name="+")
    log = models.ForeignKey("league.GameLog", models.CASCADE, null=True, related_name="+")
    replaced = models.ManyToManyField(Ruling, related_name="+")
    old_code = models.PositiveIntegerField(null=True)
    new_code = models.PositiveIntegerField(null=True)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = actor_field()
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.kind
