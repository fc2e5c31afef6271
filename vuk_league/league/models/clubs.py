from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import fold
from vuk_league.league.models.fields import Addressable, DerivedText, Named


class School(Named):
    name = models.CharField(_("school's name"), max_length=300)
    settlement = models.CharField(_("settlement"), max_length=100)
    county = models.CharField(_("county"), max_length=30, choices=COUNTIES, blank=True)
    om_code = models.CharField(_("OM code"), max_length=6, blank=True)
    """Not unique: the sites of one institution share it."""
    key = DerivedText("name", school_key, max_length=400)
    settlement_key = DerivedText("settlement", fold, max_length=120)

    class Meta:
        ordering = ["sort_key", "settlement_key"]
        constraints = [
            models.UniqueConstraint("settlement_key", "key", name="one_school_of_a_name_in_a_town")
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.settlement}"


class Club(Addressable):
    """Some pupils of one school, and the adults who look after them. Access goes by club."""

    school = models.ForeignKey(School, models.PROTECT, related_name="clubs")
    managers = models.ManyToManyField("league.User", related_name="clubs", blank=True)
    recipient = models.CharField(_("addressee of the cards"), max_length=120, blank=True)
    address = models.TextField(_("postal address"), max_length=300, blank=True)
    contact_email = models.EmailField(_("contact e-mail address"), blank=True)
    """Where mail goes while the club has no manager."""
    language = models.CharField(max_length=2, choices=settings.LANGUAGES, default="hu")
    is_imported = models.BooleanField(default=False)
    """Made by a roster import, which puts the school's next new pupils here too."""
    games_count_at_once = models.BooleanField(null=True)
    """Overrides the season's setting, unless it is empty."""
    is_household = models.BooleanField(default=False)
    """It stands behind those who enter alone. Nothing that they read calls it a club."""
    is_listed = models.BooleanField(default=False)
    """Anybody can find it by its town, and ask to join or visit."""
    listing_note = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.school)

    def pupil_names(self) -> set[str]:
        """Also of those who have played for the club and left it."""
        present = self.pupils.order_by().values_list("name", flat=True)
        players = self.players.values_list("pupil__name")
        members = self.teams.order_by().values_list("memberships__player__pupil__name")
        return set(filter(None, present.union(players, members)))


class FormerName(models.Model):
    """What a renamed or merged school was called, so that an old list does not bring it back."""

    school = models.ForeignKey(School, models.CASCADE, related_name="former_names")
    key = models.CharField(max_length=400)
    settlement_key = models.CharField(max_length=120)

    class Meta:
        constraints = [
            models.UniqueConstraint("settlement_key", "key", name="one_bearer_of_a_former_name")
        ]

    def __str__(self) -> str:
        return self.key


class FormerId(models.Model):
    """A merged school's public id, so that links to it lead to the school that stayed."""

    school = models.ForeignKey(School, models.CASCADE, related_name="former_ids")
    public_id = models.CharField(max_length=12, unique=True)

    def __str__(self) -> str:
        return self.public_id


class DistinctPair(models.Model):
    """Two schools or pupils that look like duplicates, but which an organiser says are not."""

    public_ids = models.CharField(max_length=25, unique=True)

    def __str__(self) -> str:
        return self.public_ids
