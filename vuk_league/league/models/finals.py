"""What takes a tournament beyond its host: guest clubs, invitations by rank, and prizes."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.derived import Division
from vuk_league.league.models.events import Event
from vuk_league.league.models.fields import Addressable, actor_field
from vuk_league.league.models.invitations import Offer
from vuk_league.league.models.prize_cards import PrizeCard
from vuk_league.league.models.pupils import Pupil, Team
from vuk_league.league.models.scopes import group_name


class GuestLink(Offer):
    """Lets any number of clubs become guests of one tournament."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="guest_links")

    def __str__(self) -> str:
        return f"invitation to {self.event}"


class Guest(models.Model):
    """A club that enters its own pupils in another's tournament."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="guests", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    joined_by = actor_field()

    class Meta:
        constraints = [models.UniqueConstraint("event", "club", name="a_club_is_a_guest_once")]

    def __str__(self) -> str:
        return f"{self.club} at {self.event}"


class Shortlist(Addressable):
    """The top of one table, as it stood when the invitations to a final went out."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="shortlists")
    division = models.CharField(max_length=12, choices=Division)
    county = models.CharField(max_length=30, choices=COUNTIES, blank=True)
    grade = models.PositiveSmallIntegerField(null=True)
    age_group = models.CharField(max_length=5, blank=True)
    places = models.PositiveSmallIntegerField()
    answer_by = models.DateField(null=True)
    """What the teachers are asked. Nothing happens by itself on that day."""
    sent_at = models.DateTimeField(default=timezone.now)
    sent_by = actor_field()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        grade = self.grade and _("Grade %(grade)s") % {"grade": self.grade}
        group = self.age_group and group_name(self.age_group)
        parts = self.get_division_display(), self.get_county_display(), group, grade
        return ", ".join(str(part) for part in parts if part)


class Qualifier(Addressable):
    """An individual or a team on a shortlist."""

    class State(models.TextChoices):
        IN_LINE = "in_line", _("in line for a place")
        INVITED = "invited", _("no answer yet")
        COMING = "coming", pgettext_lazy("answer to an invitation", "coming")
        DECLINED = "declined", pgettext_lazy("answer to an invitation", "not coming")

    HOLDING = (State.INVITED, State.COMING)
    """Those who have one of the places."""

    shortlist = models.ForeignKey(Shortlist, models.CASCADE, related_name="qualifiers")
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="qualifiers")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="qualifiers")
    rank = models.PositiveIntegerField()
    """Within the shortlist's county and grade."""
    state = models.CharField(max_length=10, choices=State, default=State.IN_LINE)
    state_to_restore = models.CharField(max_length=10, choices=State, blank=True)
    """The state in which a disqualification found it, and to which it returns if that is lifted."""
    has_moved_up = models.BooleanField(default=False)
    invited_at = models.DateTimeField(null=True)
    """Until it is set, the club does not know of this line."""
    mailed = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    """The club to which the invitation went by mail, if mail could reach it."""
    answered_at = models.DateTimeField(null=True)
    answered_by = actor_field()

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(pupil=None) ^ Q(team=None), name="qualifier_is_pupil_or_team"
            )
        ]

    def __str__(self) -> str:
        return f"{self.rank}. {self.pupil or self.team}"

    @property
    def club(self) -> Club:
        """Whose teachers answer. An individual's invitation goes with them to a new club."""
        invitee = self.pupil or self.team
        assert invitee
        return invitee.club

    @property
    def name(self) -> str:
        return self.pupil.private_name if self.pupil else str(self.team)


class Prize(Addressable):
    """A card for some places of an organiser's tournament."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="prizes")
    for_teams = models.BooleanField(default=False)
    first_place = models.PositiveSmallIntegerField()
    last_place = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=80)
    key = models.SlugField(max_length=40, db_index=False)
    """That of its awards. An event's prizes of one name share it, so nobody gets a card twice."""
    prize_cards = models.ManyToManyField(PrizeCard, related_name="prizes")
    """As a rule's. Prizes of one key have the same."""
    is_given = models.BooleanField(default=False)
    """The same for all of an event's prizes."""

    class Meta:
        ordering = ["for_teams", "first_place", "last_place", "pk"]

    def __str__(self) -> str:
        return self.card

    @property
    def places(self) -> str:
        first, last = self.first_place, self.last_place
        return str(first) if first == last else f"{first}–{last}"
