"""What a club has typed for itself. None of it counts until an organiser accepts it."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.league.models.booklets import Booklet
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.seasons import Season


class Batch(Addressable):
    """A club's provisional rows of a season, accepted or returned as one."""

    class State(models.TextChoices):
        OPEN = "open", _("being typed")
        SENT = "sent", _("waiting for the organiser")
        RETURNED = "returned", pgettext_lazy("batch", "returned")
        ACCEPTED = "accepted", pgettext_lazy("batch", "accepted")

    club = models.ForeignKey(Club, models.CASCADE, related_name="batches")
    season = models.ForeignKey(Season, models.CASCADE, related_name="batches")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=0)
    """Rises with every change, so that an organiser accepts only what they have seen."""
    sent_at = models.DateTimeField(null=True)
    sent_by = actor_field()
    decided_at = models.DateTimeField(null=True)
    decided_by = actor_field()
    note = models.CharField(max_length=500, blank=True)
    """Why it was returned."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "club", "season", condition=~Q(state="accepted"), name="one_batch_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.club} in {self.season}"


class Proposal(models.Model):
    """One booklet's part of a batch that has not been accepted yet."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="proposals")
    booklet = models.OneToOneField(Booklet, models.CASCADE, related_name="proposal")
    changes = models.JSONField()
    """`[[before, after], ...]`: each changed row as it was and as it should be, or null."""
    unchanged = models.JSONField(default=list)
    """The booklet's other rows at that time, which tell what the desk has typed since."""
    finished = models.BooleanField()
    version = models.PositiveIntegerField()
    """The batch's version when this was saved."""

    def __str__(self) -> str:
        return str(self.booklet)
