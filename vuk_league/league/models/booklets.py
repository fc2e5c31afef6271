"""The facts that results come from: booklets and their rows."""

from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from vuk_league.league.models.events import EventTable
from vuk_league.league.models.fields import Addressable, new_token
from vuk_league.league.models.pupils import Player, Pupil


class Booklet(models.Model):
    class State(models.TextChoices):
        ISSUED = "issued", _("issued")
        RECEIVED = "received", _("received")
        ENTERED = "entered", _("entered")
        LOST = "lost", _("lost")

    player = models.ForeignKey(Player, models.PROTECT, related_name="booklets")
    serial = models.PositiveIntegerField(unique=True, editable=False)
    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.ISSUED)
    version = models.PositiveIntegerField(default=0)
    """Rises with every change to the rows, so that two typists cannot overwrite each other."""
    issued_at = models.DateTimeField(default=timezone.now)
    printed_at = models.DateTimeField(null=True)
    printed_as = models.CharField(max_length=32, blank=True, editable=False)
    """The imprint of its player when it was printed."""
    layout = models.PositiveSmallIntegerField(null=True, editable=False)
    """The version of the paper that it was last printed on. The first cannot be scanned."""
    received_at = models.DateTimeField(null=True)
    entered_at = models.DateTimeField(null=True)
    former_code = models.PositiveIntegerField(null=True, editable=False)
    """Of the merged duplicate that it was issued to. It may repeat the pupil's other booklets."""

    history = HistoricalRecords(
        excluded_fields=["token", "printed_at", "printed_as", "layout", "former_code"]
    )

    class Meta:
        ordering = ["serial"]

    def __str__(self) -> str:
        return str(self.serial)


class Opponent(NamedTuple):
    code: int
    land: int
    conceded: bool = False


LOOSE = Q(booklet=None, table=None)
"""Picks the rows that were imported without a booklet."""


class Row(Addressable):
    """One game as one pupil tells it. It belongs to the season of its date."""

    class Source(models.TextChoices):
        TYPED = "typed", _("typed")
        SCANNED = "scanned", _("scanned")
        IMPORTED = "imported", _("imported")
        RECORDED = "recorded", _("recorded")

    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="rows", db_index=False)
    booklet = models.ForeignKey(
        Booklet, models.PROTECT, null=True, related_name="rows", db_index=False
    )
    table = models.ForeignKey(
        EventTable, models.PROTECT, null=True, related_name="rows", db_index=False
    )
    """Where it was recorded. A row with neither a booklet nor a table is *loose*."""
    number = models.PositiveSmallIntegerField()
    """Its number in the booklet, its round or table, or its place among the day's loose rows."""
    played_on = models.DateField()
    land = models.PositiveSmallIntegerField()
    conceded = models.BooleanField(default=False)
    against = models.JSONField()
    """`[[code, land, conceded], ...]`, with the codes as the child wrote them."""
    source = models.CharField(max_length=10, choices=Source)
    version = models.PositiveIntegerField(default=1)
    fingerprint = models.BigIntegerField(null=True, db_index=True)
    """Equal in rows that say the same, whoever owns them."""
    former_code = models.PositiveIntegerField(null=True, editable=False)
    """Of a loose row: of the merged duplicate that it was imported under."""

    history = HistoricalRecords(excluded_fields=["public_id", "fingerprint", "former_code"])

    class Meta:
        indexes = [
            models.Index(fields=["pupil", "played_on"]),
            # Where most rows have no booklet, SQLite takes the constraint's index for useless.
            models.Index(fields=["booklet"], condition=Q(booklet__isnull=False), name="on_paper"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["booklet", "number"], name="one_row_of_a_number"),
            models.UniqueConstraint(
                fields=["pupil", "played_on", "number"],
                condition=LOOSE,
                name="one_loose_row_of_a_number",
            ),
            models.UniqueConstraint(
                fields=["table", "pupil"], condition=Q(table__isnull=False), name="one_row_a_seat"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.booklet or self.played_on}/{self.number}"

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        return tuple(Opponent(*seat) for seat in self.against)
