"""Scanned pages, and the rows read from them. None of it counts until a person accepts it.

The pictures lie in the storage `scans`, in a folder for each upload.
"""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.booklets import Booklet
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field


class Upload(Addressable):
    """Files that were sent in together, at the desk or by a club."""

    at_desk = models.BooleanField()
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="uploads")
    made_by = actor_field()
    made_at = models.DateTimeField(default=timezone.now)
    is_final = models.BooleanField()
    """No more games will be written in its booklets."""
    file_names = models.JSONField()
    ended_at = models.DateTimeField(null=True)
    """When the reading was over, well or badly."""
    error = models.TextField(blank=True)
    untidy_since = models.DateTimeField(null=True)
    """Its folder may hold files that no record names any more."""

    def __str__(self) -> str:
        return self.public_id


class ScannedPage(Addressable):
    """A page that an upload held, whether it could be read or not."""

    class Problem(models.TextChoices):
        BLURRED = "blurred", _("It is too blurred, small or pale to read. Scan it again.")
        CUT_OFF = "cut_off", _("Too much of it is covered or outside the picture. Scan it again.")
        FIRST_LAYOUT = (
            "first_layout",
            _("This booklet is of the first design, which cannot be scanned. Type it in."),
        )
        FOREIGN = "foreign", _("No page of a booklet was found in it.")
        NOT_HERE = "not_here", _("It is not a page of any booklet that you look after.")
        SEASON_CLOSED = "season_closed", _("This booklet's season is closed.")
        ERASED = "erased", _("This booklet's owner has been erased.")
        UNKNOWN_FORMAT = "unknown_format", _("This file is no PDF, JPEG, PNG, TIFF or HEIC.")
        DAMAGED = "damaged", _("The file is damaged here. Scan it again.")
        LOCKED = "locked", _("This PDF needs a password. Save it without one.")
        TOO_LARGE = "too_large", _("This picture is too large. Scan it at 200 or 300 dpi.")

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="pages")
    file = models.PositiveSmallIntegerField()
    """Its file's place among the upload's, from 0."""
    place = models.PositiveSmallIntegerField()
    """Its picture's place in that file, from 1; 0 if the whole file is at fault."""
    booklet = models.ForeignKey(Booklet, models.CASCADE, null=True, related_name="scanned_pages")
    number = models.PositiveSmallIntegerField(null=True)
    """In the booklet. A cover or a blank page has none."""
    problem = models.CharField(max_length=20, choices=Problem, blank=True)
    picture = models.CharField(max_length=40, blank=True, editable=False)
    """Only a page with a problem has one."""
    is_dealt_with = models.BooleanField(default=False)

    class Meta:
        ordering = ["upload", "file", "place", "pk"]

    def __str__(self) -> str:
        name = self.upload.file_names[self.file]
        return (
            _("%(file)s, page %(place)s") % {"file": name, "place": self.place}
            if self.place
            else str(name)
        )


class ScannedRow(Addressable):
    """What the reader made of one row. The desk and the club each have at most one for a row."""

    class State(models.TextChoices):
        READY = "ready"
        """Waits to be accepted with the other sure ones."""
        QUEUED = "queued"
        """Waits for a person's look."""
        ACCEPTED = "accepted"
        DISMISSED = "dismissed"
        KNOWN = "known"
        """The booklet had it already."""

    class Look(models.TextChoices):
        WRITTEN = "written"
        STRUCK_OUT = "struck_out"
        HIDDEN = "hidden"

    WAITING = (State.READY, State.QUEUED)

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="rows")
    booklet = models.ForeignKey(
        Booklet, models.CASCADE, related_name="scanned_rows", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    at_desk = models.BooleanField()
    state = models.CharField(max_length=10, choices=State, db_index=True)
    look = models.CharField(max_length=10, choices=Look)
    is_sure = models.BooleanField()
    played_on = models.DateField(null=True)
    land = models.PositiveSmallIntegerField(null=True)
    conceded = models.BooleanField()
    against = models.JSONField(editable=False)
    """As a row's, but a figure that could not be read is null."""
    fingerprint = models.BigIntegerField(null=True)
    """That of a row which says what was read, if every figure was."""
    picture = models.CharField(max_length=40, blank=True, editable=False)
    """The strip of the page that holds the row."""
    marks = models.JSONField(editable=False)
    """By a doubtful box's name, its left, top, width and height as fractions of the strip."""
    read_at = models.DateTimeField()
    decided_at = models.DateTimeField(null=True)
    decided_by = actor_field()
    before = models.JSONField(null=True, editable=False)
    """If it was decided in the queue: what taking that back needs."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["booklet", "number", "at_desk"], name="one_reading_of_a_row"
            )
        ]

    def __str__(self) -> str:
        return f"{self.booklet}/{self.number}"
