"""What `league.standings` works out from the facts, and can work out again."""

from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.booklets import Booklet, Row
from vuk_league.league.models.clubs import School
from vuk_league.league.models.fields import points_field
from vuk_league.league.models.pupils import Player, Pupil, Team
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.models.seasons import Season
from vuk_league.results.games import Outcome
from vuk_league.results.judging import SCORING_STATUSES, Reason, Status
from vuk_league.results.scopes import Scope
from vuk_league.results.scoring import Totals

if TYPE_CHECKING:
    OrdinalText = models.CharField
else:

    class OrdinalText(models.CharField):
        """Compared byte by byte, as SQLite does. A locale's rules would slow a walk of an index."""

        def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
            ordinal = {"collation": "C"} if connection.vendor == "postgresql" else {}
            return super().db_parameters(connection) | ordinal


class PendingPiece(models.Model):
    """One step of the derivation that some pupils still wait for, after a large change."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="arrears")
    step = models.PositiveSmallIntegerField()
    pupil_ids = models.JSONField()

    class Meta:
        ordering = ["step", "id"]

    def __str__(self) -> str:
        return f"{self.season}: {self.step}"


class Mention(models.Model):
    """An index of `Row.against`: the rows that name a code."""

    row = models.ForeignKey(Row, models.CASCADE, related_name="mentions")
    code = models.PositiveIntegerField(db_index=True)

    def __str__(self) -> str:
        return str(self.code)


class Repeat(models.Model):
    """Two booklets whose rows suggest that one of them was typed twice."""

    first = models.ForeignKey(Booklet, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Booklet, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("first", "second", name="one_repeat_a_pair")]

    def __str__(self) -> str:
        return f"{self.first} = {self.second}"


class Verdict(models.Model):
    """What a row is worth."""

    STATUSES = {
        Status.CONFIRMED.value: _("confirmed"),
        Status.UNWITNESSED.value: _("unwitnessed"),
        Status.DOUBTED.value: _("doubted"),
        Status.HELD.value: _("held"),
        Status.VOID.value: _("void"),
        Status.WAITING.value: _("waiting"),
        Status.RETOLD.value: _("counted with another"),
    }
    REASONS = {
        Reason.DECIDED.value: _("An organiser has decided on it."),
        Reason.CONTRADICTED.value: _("An opponent's booklet gives another outcome."),
        Reason.MISSING.value: _("The opponents' booklets are in, and lack this game."),
        Reason.NO_WITNESS.value: _("No opponent's booklet has this game yet."),
        Reason.UNKNOWN_CODE.value: _("An opponent's code belongs to nobody."),
        Reason.OPPONENT_NOT_REGISTERED.value: _("An opponent is not registered for this season."),
        Reason.SAME_PLAYER_TWICE.value: _("Two of its codes belong to the same pupil."),
        Reason.NOT_REGISTERED.value: _("The player is not registered for the season of this date."),
        Reason.SEASON_CLOSED.value: _("It was typed in after the season had closed."),
        Reason.TOLD_TWICE.value: _("Another row tells of the same game, which counts once."),
        Reason.TOLD_OTHERWISE.value: _(
            "Another row of this player gives this game another outcome, and that row counts."
        ),
    }
    OUTCOMES = {
        Outcome.WIN.value: _("win"),
        Outcome.DRAW.value: _("shared top"),
        Outcome.LOSS.value: _("loss"),
    }

    row = models.OneToOneField(Row, models.CASCADE, primary_key=True, related_name="verdict")
    season = models.ForeignKey(Season, models.CASCADE, related_name="verdicts", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="verdicts", db_index=False)
    status = models.CharField(max_length=12, choices=STATUSES)
    reason = models.CharField(max_length=24, choices=REASONS, blank=True)
    outcome = models.CharField(max_length=4, choices=OUTCOMES, blank=True)
    land = models.PositiveSmallIntegerField(default=0)
    points = points_field(default=0)
    opponents = models.JSONField(default=list)
    """The opponents' own codes, where the row may have a merged duplicate's."""
    game = models.BigIntegerField(null=True, db_index=True)
    """Shared by a row and its witnesses."""
    counted_with = models.ForeignKey(
        Row, models.SET_NULL, null=True, related_name="retellings", db_index=False
    )
    """The same player's row that counts in place of this one."""
    odd_sum = models.BooleanField(default=False)
    over_limit = models.BooleanField(default=False)
    """Its opponents had been met too often, or its day was full: it enters no figure."""
    day_was_full = models.BooleanField(default=False)
    outside_best = models.BooleanField(default=False)
    """It counts towards cards, but is not among its owner's best games."""

    class Meta:
        indexes = [
            models.Index(fields=["pupil", "season"]),
            models.Index(fields=["season", "status"]),
            models.Index(fields=["season"], condition=Q(odd_sum=True), name="odd_sums"),
            models.Index(
                fields=["counted_with"], condition=Q(counted_with__isnull=False), name="retold"
            ),
        ]

    def __str__(self) -> str:
        return self.status

    @property
    def counts(self) -> bool:
        return self.status in SCORING_STATUSES and not self.over_limit


class Division(models.TextChoices):
    TEAMS = "teams", _("Teams")
    INDIVIDUALS = "individuals", _("Individuals")


class Standing(models.Model):
    """The totals of an admitted player or team. Ranks follow from `merit` when a table is read."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="standing")
    team = models.OneToOneField(Team, models.CASCADE, null=True, related_name="standing")
    division = OrdinalText(max_length=12, choices=Division, blank=True)
    """Empty for those with no rank of their own: members, reserves, withdrawn, disqualified."""
    grade = models.PositiveSmallIntegerField()
    age_group = OrdinalText(max_length=5, blank=True)
    county = OrdinalText(max_length=30, blank=True)
    """Whose table it is ranked in: its school's, until the season closes."""
    points = points_field()
    wins = models.PositiveIntegerField()
    land_gained = models.IntegerField()
    opponents = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    confirmed_points = points_field()
    all_points = points_field(default=0)
    """Of every counted game, and not only the best. Level cards go by these."""
    merit = OrdinalText(max_length=40)
    final_place = models.PositiveIntegerField(null=True)
    """In a closed season: an individual's rank, or that of the best team a member scored for."""

    class Meta:
        indexes = [
            models.Index(fields=["season", "division", "-merit", "id"]),
            models.Index(fields=["season", "division", "age_group", "-merit"]),
            models.Index(fields=["season", "division", "county", "-merit", "age_group"]),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(player=None) ^ Q(team=None), name="standing_of_player_or_team"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player or self.team}: {self.points}"

    @property
    def totals(self) -> Totals:
        return Totals(*(getattr(self, name) for name in Totals._fields))

    @property
    def scope(self) -> Scope:
        return Scope(self.county, self.age_group)


class FinalPlace(models.Model):
    """In a closed season, a player's top place in the table of a county, an age group or both."""

    standing = models.ForeignKey(Standing, models.CASCADE, related_name="final_places")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="+")
    """The team that won it, if the player is no individual."""
    county = models.CharField(max_length=30, blank=True)
    age_group = models.CharField(max_length=5, blank=True)
    place = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.place}. {scope_name(self.scope)}"

    @property
    def scope(self) -> Scope:
        return Scope(self.county, self.age_group)


class PublicTable(models.TextChoices):
    TEAMS = Division.TEAMS.value, _("Teams")
    INDIVIDUALS = Division.INDIVIDUALS.value, _("Individuals")
    SCHOOLS = "schools", _("Schools")


class PublicLine(models.Model):
    """A line of a public table, holding only what `visibility` lets out.

    Filters and searches run on this table's own indexes, so they are fast and cannot see more.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="lines", db_index=False)
    division = OrdinalText(max_length=12, choices=PublicTable)
    standing = models.OneToOneField(Standing, models.CASCADE, null=True, related_name="line")
    """Empty in a school's line."""
    named = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="+")
    """The pupil whose own name this shows."""
    key = models.CharField(max_length=40)
    """Stands for the line in addresses."""
    name = models.CharField(max_length=300)
    words = OrdinalText(max_length=500)
    """What a search sees. It also orders full ties, as an id would tell who registered together."""
    county = OrdinalText(max_length=30, blank=True)
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="lines")
    grade = models.PositiveSmallIntegerField(null=True)
    age_group = OrdinalText(max_length=5, blank=True)
    """An alias has one only where `standings.public_groups` allows."""
    points = points_field()
    wins = models.PositiveIntegerField()
    land_gained = models.IntegerField()
    opponents = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    merit = OrdinalText(max_length=40)

    class Meta:
        indexes = [
            # The narrow one is for counting, the others for ordering, filtering and searching.
            models.Index(fields=["season", "division", "-merit"], name="public_ranks"),
            models.Index(fields=["season", "division", "-merit", "words", "id"]),
            models.Index(fields=["season", "division", "county", "-merit", "words", "id"]),
            models.Index(fields=["season", "division", "grade", "-merit", "words", "id"]),
            models.Index(fields=["season", "division", "age_group", "-merit", "words", "id"]),
            models.Index(
                fields=["season", "division", "county", "age_group", "-merit", "words", "id"]
            ),
            models.Index(fields=["season", "division", "key"]),
        ]

    def __str__(self) -> str:
        return f"{self.division}: {self.points}"
