from datetime import date

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import fold
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, DerivedText, Named, actor_field, new_token
from vuk_league.league.models.seasons import LAST_TEAM_GRADE, Season

TEAM_SIZE = 4
"""From the rulebook, page 11."""


class Pupil(Named):
    """One child, across seasons. The name is empty once they are erased or merged."""

    name = models.CharField(_("name"), max_length=120)
    club = models.ForeignKey(Club, models.PROTECT, related_name="pupils")
    code = models.PositiveIntegerField(unique=True, editable=False)
    alias = models.CharField(max_length=40, unique=True, editable=False)
    alias_folded = DerivedText("alias", fold, max_length=40)
    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    """Opens the child's own page; a new one revokes the printed one."""
    consented_at = models.DateTimeField(null=True, editable=False)
    consent_recorded_by = actor_field()
    erased_at = models.DateTimeField(null=True, editable=False)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="duplicates"
    )
    """A merged duplicate stays, so that its printed code and token go on working."""

    class Meta:
        ordering = ["sort_key", "code"]
        # Told only that nearly every pupil has the same value, SQLite would walk the table.
        indexes = [
            models.Index(
                fields=["merged_into"], condition=Q(merged_into__isnull=False), name="duplicates"
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(erased_at=None) | Q(name="", consented_at=None),
                name="erased_pupil_has_no_name",
            )
        ]

    def __str__(self) -> str:
        """Never the name: this ends up in logs and tracebacks."""
        return str(self.code)

    @property
    def private_name(self) -> str:
        """For the pupil's club and the organisers. Public pages ask `visibility` instead."""
        return self.name or self.alias


class Admission(models.TextChoices):
    PENDING = "pending", _("awaiting approval")
    APPROVED = "approved", _("approved")
    REFUSED = "refused", _("refused")
    WITHDRAWN = "withdrawn", _("withdrawn")


ADMITTED = (Admission.APPROVED, Admission.WITHDRAWN)
"""A withdrawal takes no game or card away."""


def competes(admission: str, disqualification_id: int | None) -> bool:
    return admission == Admission.APPROVED and disqualification_id is None


class Registration(models.Model):
    season = models.ForeignKey(Season, models.PROTECT, related_name="%(class)ss")
    club = models.ForeignKey(Club, models.PROTECT, related_name="%(class)ss")
    admission = models.CharField(max_length=10, choices=Admission, default=Admission.PENDING)
    refusal_reason = models.CharField(max_length=500, blank=True)
    registered_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True)
    decided_by = actor_field()
    withdrawn_by_organiser = models.BooleanField(default=False)
    """Then only an organiser can undo the withdrawal."""
    disqualification = models.ForeignKey(
        "league.Disqualification", models.PROTECT, null=True, related_name="%(class)ss"
    )

    class Meta:
        abstract = True

    @property
    def is_disqualified(self) -> bool:
        return self.disqualification_id is not None

    @property
    def is_competing(self) -> bool:
        return competes(self.admission, self.disqualification_id)


class Role(models.TextChoices):
    INDIVIDUAL = "individual", _("individual")
    MEMBER = "member", _("team member")
    RESERVE = "reserve", _("reserve")


class Player(Addressable, Registration):
    """A pupil in a season."""

    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="players")
    class_label = models.CharField(_("class"), max_length=20)
    grade = models.PositiveSmallIntegerField(_("grade"))
    role = models.CharField(max_length=10, choices=Role)
    stays_behind = models.BooleanField(default=False)
    """The teacher said, when moving the club up, that the pupil does not come next season."""

    class Meta:
        indexes = [models.Index(fields=["season", "admission"])]
        constraints = [
            models.UniqueConstraint("pupil", "season", name="one_player_a_pupil_and_season"),
            models.CheckConstraint(
                condition=Q(role=Role.INDIVIDUAL, grade__gt=LAST_TEAM_GRADE)
                | (~Q(role=Role.INDIVIDUAL) & Q(grade__lte=LAST_TEAM_GRADE)),
                name="role_fits_grade",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.pupil} in {self.season}"


class Team(Named, Registration):
    name = models.CharField(_("team's name"), max_length=60)
    neutral_name = models.CharField(max_length=60, blank=True, editable=False)
    """Set while `name` holds a pupil's."""

    class Meta:
        ordering = ["sort_key", "id"]
        constraints = [
            models.UniqueConstraint(
                "season",
                "club",
                "folded",
                condition=~Q(admission=Admission.REFUSED),
                name="one_team_of_a_name_in_a_club",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def public_name(self) -> str:
        return self.neutral_name or self.name

    def rename(self, name: str) -> None:
        """To a name that is known to hold no pupil's."""
        self.name, self.neutral_name = name, ""
        self.save(update_fields=["name", "folded", "sort_key", "neutral_name"])


class Membership(models.Model):
    """A player's time in a team: from `joined_on` up to, but not on, `left_on`."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_on = models.DateField(null=True)
    """Empty for a founder, who is a member from the season's start."""
    left_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("player", condition=Q(left_on=None), name="one_team_at_a_time"),
            models.CheckConstraint(
                condition=Q(joined_on__lte=F("left_on")), name="joins_before_leaving"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.team}"

    @staticmethod
    def on(day: date) -> Q:
        """Those that cover the day."""
        has_joined = Q(joined_on=None) | Q(joined_on__lte=day)
        return has_joined & (Q(left_on=None) | Q(left_on__gt=day))

    def covers(self, day: date) -> bool:
        return (self.joined_on or date.min) <= day < (self.left_on or date.max)

    def overlaps(self, other: "Membership") -> bool:
        first = max(self.joined_on or date.min, other.joined_on or date.min)
        return self.covers(first) and other.covers(first)
