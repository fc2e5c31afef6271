"""Club days and tournaments: who came, who sat where, and how each game ended."""

from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.invitations import Offer
from vuk_league.league.models.pupils import Pupil
from vuk_league.league.models.seasons import Season


class EventQuerySet(models.QuerySet["Event"]):
    def club_days(self) -> Self:
        return self.filter(name="")

    def tournaments(self) -> Self:
        return self.exclude(name="")

    def ahead(self) -> Self:
        """Those of which `Event.is_ahead` holds."""
        due = self.filter(played_on__gte=timezone.localdate(), season__closed_at=None)
        return due.exclude(rounds__shown_at__isnull=False)


class Event(Addressable):
    """Games of one day under one host."""

    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("round robin")
        FREE = "free", _("free play")

    USUAL_MINUTES = 30

    season = models.ForeignKey(Season, models.PROTECT, related_name="events")
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="events")
    """The host; empty for the organiser's own."""
    name = models.CharField(_("event's name"), max_length=120, blank=True)
    """Empty for a club day, which goes by its date."""
    played_on = models.DateField(_("day"))
    format = models.CharField(max_length=12, choices=Format)
    table_size = models.PositiveSmallIntegerField(default=2)
    planned_rounds = models.PositiveSmallIntegerField(null=True)
    """Of a Swiss tournament; empty for as many as suit its size. The host may play more."""
    round_minutes = models.PositiveSmallIntegerField(default=USUAL_MINUTES)
    created_at = models.DateTimeField(default=timezone.now)
    created_by = actor_field()

    objects: ClassVar[EventQuerySet] = EventQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-played_on", "-id"]
        constraints = [
            models.UniqueConstraint(
                "club", "played_on", condition=Q(name=""), name="one_club_day_a_day"
            )
        ]

    def __str__(self) -> str:
        return self.public_id

    @property
    def is_club_day(self) -> bool:
        return not self.name

    @property
    def title(self) -> str:
        return self.name or str(_("Club day"))

    @property
    def is_past(self) -> bool:
        return self.played_on < timezone.localdate()

    @property
    def is_future(self) -> bool:
        return self.played_on > timezone.localdate()

    @property
    def has_begun(self) -> bool:
        return self.rounds.exclude(shown_at=None).exists()

    @property
    def is_ahead(self) -> bool:
        return not (self.is_past or self.has_begun or self.season.is_closed)


class Participant(models.Model):
    """A pupil at an event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="participants", db_index=False)
    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="participations")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    """For which they play in a tournament, even if they move afterwards."""
    has_left = models.BooleanField(default=False)
    sits_out = models.PositiveSmallIntegerField(null=True)
    """The number of a round that they do not play."""

    class Meta:
        constraints = [models.UniqueConstraint("event", "pupil", name="one_place_at_an_event")]

    def __str__(self) -> str:
        return f"{self.pupil} at {self.event}"


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    shown_at = models.DateTimeField(null=True)
    """Empty while it is a draft."""
    is_final = models.BooleanField(default=False)
    """Of the knock-out, or the final table."""
    ends_at = models.DateTimeField(null=True)
    """Empty until its clock is started."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("event", "number", name="one_round_of_a_number")]

    def __str__(self) -> str:
        return f"{self.event}/{self.number}"

    @property
    def title(self) -> str:
        name = _("Round %(number)s: final") if self.is_final else _("Round %(number)s")
        return name % {"number": self.number}


class EventTable(Addressable):
    """One game of an event. While it is `COUNTED`, each of its seats has a `Row`."""

    class State(models.TextChoices):
        OPEN = "open", _("no result yet")
        CLAIMED = "claimed", _("waiting for the teacher")
        WAITING = "waiting", _("waiting for the organiser")
        COUNTED = "counted", pgettext_lazy("recorded game", "counts")
        REFUSED = "refused", pgettext_lazy("recorded game", "not accepted")
        REMOVED = "removed", pgettext_lazy("recorded game", "removed")

    PLAYED = (State.WAITING, State.COUNTED, State.REFUSED)
    """The host vouches for the result, whether or not the league counts it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    round = models.ForeignKey(
        Round, models.CASCADE, null=True, related_name="tables", db_index=False
    )
    """Empty on a club day."""
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=0)
    """Rises with every change of the result, so that two phones cannot overwrite each other."""
    key = models.UUIDField(null=True, unique=True)
    """Chosen by the phone that sent the game, so that sending it again adds nothing."""
    entered_at = models.DateTimeField(null=True)
    entered_by = actor_field()
    decided_at = models.DateTimeField(null=True)
    decided_by = actor_field()
    """The organiser who accepted or refused it."""
    note = models.CharField(max_length=300, blank=True)
    """Why it was refused."""

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["state"])]
        constraints = [
            models.UniqueConstraint("round", "number", name="one_table_of_a_number_in_a_round"),
            models.UniqueConstraint(
                "event", "number", condition=Q(round=None), name="one_free_table_of_a_number"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.round or self.event}/{self.number}"


class TableSeat(models.Model):
    table = models.ForeignKey(EventTable, models.CASCADE, related_name="seats", db_index=False)
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    """From 1, which goes first."""
    land = models.PositiveSmallIntegerField(null=True)
    """Empty until the game has been played."""
    conceded = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("table", "participant", name="one_seat_at_a_table")]

    def __str__(self) -> str:
        return f"{self.table}: {self.position}"


class Bye(models.Model):
    """A round without an opponent. It is worth a win in the event, and nothing in the league."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="byes")

    def __str__(self) -> str:
        return f"{self.round}: bye"


class HelperLink(Offer):
    """Lets its holder enter one tournament's results, in the name of whoever made it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="helper_links")

    def __str__(self) -> str:
        return f"helper of {self.event}"
