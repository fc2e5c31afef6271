"""What those who enter alone ask of others: a club's welcome, and a guardian's consent."""

from datetime import date
from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.events import Event
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.invitations import Offer
from vuk_league.league.models.pupils import Pupil
from vuk_league.league.models.users import User

_STILL_THE_ASKERS = Q(pupil__club__is_household=True, pupil__club__managers=F("asker"))


class ClubRequestQuerySet(models.QuerySet["ClubRequest"]):
    def waiting(self) -> Self:
        """One lapses if its player has left the asker's household."""
        own = ClubRequest.objects.filter(_STILL_THE_ASKERS)
        return self.filter(Q(pupil=None) | Q(pk__in=own), state=ClubRequest.State.WAITING)

    def welcome_visits(self) -> Self:
        accepted = self.filter(wish=ClubRequest.Wish.VISIT, state=ClubRequest.State.ACCEPTED)
        return accepted.filter(_STILL_THE_ASKERS)


class ClubRequest(Addressable):
    """Asks a listed club to let a player join or visit."""

    class Wish(models.TextChoices):
        JOIN = "join", pgettext_lazy("request to a club", "Joining")
        VISIT = "visit", pgettext_lazy("request to a club", "A visit")

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("request to a club", "no answer yet")
        ACCEPTED = "accepted", pgettext_lazy("request to a club", "accepted")
        DECLINED = "declined", pgettext_lazy("request to a club", "declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("request to a club", "taken back")

    club = models.ForeignKey(Club, models.CASCADE, related_name="requests")
    asker = models.ForeignKey(User, models.CASCADE, related_name="club_requests")
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="club_requests")
    """Empty for a child who has not been entered. The club registers them itself."""
    grade = models.PositiveSmallIntegerField()
    wish = models.CharField(max_length=5, choices=Wish)
    message = models.CharField(max_length=500, blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    reply = models.CharField(max_length=500, blank=True)
    answered_at = models.DateTimeField(null=True)
    answered_by = actor_field()
    day = models.DateField(null=True)
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")
    """An accepted visit is to the club day of `day`, or to this tournament."""

    objects: ClassVar[ClubRequestQuerySet] = ClubRequestQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-asked_at", "-id"]

    def __str__(self) -> str:
        return self.public_id

    @property
    def visit_day(self) -> date | None:
        """None also if the tournament has been deleted."""
        return self.event.played_on if self.event else self.day

    @property
    def is_visit_ahead(self) -> bool:
        day = self.visit_day
        return self.state == self.State.ACCEPTED and day is not None and day >= timezone.localdate()


class GuardianLink(Offer):
    """Lets its holder consent for one pupil, and withdraw that later. It is only ever mailed."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="guardian_links")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    """A consent names the school, so the link ends when the pupil leaves this household."""
    email = models.EmailField()
    guardian = models.CharField(max_length=120, blank=True)
    """The name that they gave when they consented."""

    def __str__(self) -> str:
        return f"guardian's link for {self.pupil}"
