from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.pupils import Pupil


class Job(Addressable):
    """Work for the worker. This row is the truth; the broker's message only wakes the worker."""

    class State(models.TextChoices):
        QUEUED = "queued", _("queued")
        RUNNING = "running", _("running")
        DONE = "done", _("done")
        FAILED = "failed", _("failed")

    kind = models.CharField(max_length=30)
    params = models.JSONField(default=dict)
    owner = actor_field()
    language = models.CharField(max_length=2)
    """What a failure is explained in."""
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    is_fault = models.BooleanField(default=False)
    """It failed by the site's own fault, and not for a reason that its owner can mend."""
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField()
    """When the sweep next acts on it: sends it again or, once it has ended, clears it away."""

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.public_id}"

    @property
    def has_ended(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)


class JobFile(models.Model):
    """A job's product. It lies in the database because web and worker share no disk."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="file")
    name = models.CharField(max_length=120)
    content = models.BinaryField()
    pupils = models.ManyToManyField(Pupil, related_name="files")
    """Everybody whom it names, so that an erasure can find it."""
    imprint = models.CharField(max_length=32, blank=True, editable=False)
    """Stands for what it says of them, so that a later correction shows it to be out of date."""

    def __str__(self) -> str:
        return self.name
