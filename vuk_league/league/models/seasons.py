from datetime import date
from decimal import Decimal
from typing import ClassVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models.fields import points_field
from vuk_league.league.models.prize_cards import PrizeCard, pictured
from vuk_league.league.models.scopes import group_name, scope_name
from vuk_league.results.entitlements import Basis, Rule
from vuk_league.results.scopes import AgeGroup, Scope
from vuk_league.results.scoring import Scoring

LAST_TEAM_GRADE = 6
"""From the rulebook, page 11."""
MAX_GAMES_IN_A_LIMIT = 1000

_GAMES = [MinValueValidator(1), MaxValueValidator(MAX_GAMES_IN_A_LIMIT)]
_POINTS = [MinValueValidator(Decimal(0)), MaxValueValidator(Decimal(1000))]


class SeasonQuerySet(models.QuerySet["Season"]):
    def covering(self, day: date) -> "Season | None":
        return self.filter(starts_on__lte=day, ends_on__gte=day).first()

    def current(self) -> "Season | None":
        """The latest season that has begun; before the first one begins, that one."""
        return self.filter(starts_on__lte=timezone.localdate()).first() or self.last()


class Season(models.Model):
    slug = models.SlugField(max_length=7, unique=True, editable=False)
    starts_on = models.DateField(_("first day"))
    ends_on = models.DateField(_("last day"))
    registration_opens_on = models.DateField(_("registration opens"))
    registration_closes_on = models.DateField(_("last day of registration"))
    closed_at = models.DateTimeField(null=True, editable=False)

    win_points = points_field(verbose_name=_("points for a win"), default=3, validators=_POINTS)
    draw_points = points_field(
        verbose_name=_("points for a shared top"), default=2, validators=_POINTS
    )
    loss_points = points_field(
        verbose_name=_("points for any other game"), default=1, validators=_POINTS
    )
    points_per_km2 = points_field(verbose_name=_("points per km²"), default=0, validators=_POINTS)
    opponent_limit = models.PositiveSmallIntegerField(
        _("games that count against one opponent"), default=10, validators=_GAMES
    )
    daily_limit = models.PositiveSmallIntegerField(
        _("games that count in a day"), null=True, blank=True, validators=_GAMES
    )
    best_games = models.PositiveSmallIntegerField(
        _("best games that count towards the rank"), null=True, blank=True, validators=_GAMES
    )
    age_groups = models.JSONField(default=list, blank=True)
    """Their keys, the youngest first. A division has none, or several that cover its grades."""
    needs_witness = models.BooleanField(_("treat a game with no witness as doubted"), default=False)
    games_count_at_once = models.BooleanField(default=False)
    """Whether what clubs record at their events counts without the organiser accepting it."""
    posts_booklets = models.BooleanField(default=False)
    """Whether clubs can ask for printed booklets."""
    rulings = models.JSONField(default=dict, blank=True)
    """The choices that differ from the engine's defaults, by the ruling's name."""
    has_former_default = models.BooleanField(default=False)
    """Whether its `weaker_attacker` dates from when `dies` was the default, and was not chosen."""

    objects: ClassVar[SeasonQuerySet] = SeasonQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-starts_on"]
        constraints = [
            models.CheckConstraint(
                condition=Q(starts_on__lt=F("ends_on")), name="season_starts_before_it_ends"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.slug.replace("-", "/")

    @property
    def first_year(self) -> int:
        """That of the school year, even if the season's first day is in the next."""
        return int(self.slug[:4])

    def years_since(self, other: "Season") -> int:
        """How many classes a pupil moves up between the two."""
        return self.first_year - other.first_year

    @property
    def span(self) -> tuple[date, date]:
        return self.starts_on, self.ends_on

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    @property
    def is_running(self) -> bool:
        """Whether a game of today would count in it."""
        return not self.is_closed and self.starts_on <= timezone.localdate() <= self.ends_on

    @property
    def registration_is_open(self) -> bool:
        today = timezone.localdate()
        return (
            not self.is_closed
            and self.registration_opens_on <= today <= self.registration_closes_on
        )

    def rules_with_cards(self) -> "models.QuerySet[AwardRule]":
        return self.award_rules.prefetch_related(pictured("prize_cards"))

    @property
    def scoring(self) -> Scoring:
        figures = self.win_points, self.draw_points, self.loss_points, self.points_per_km2
        return Scoring(*map(Decimal, figures))

    def groups_of(self, division: str) -> dict[str, str]:
        """The names of a table's age groups, by their keys."""
        return {
            key: group_name(key)
            for key in self.age_groups
            if division == ("teams" if AgeGroup.of(key).last <= LAST_TEAM_GRADE else "individuals")
        }


class ReturnDeadline(models.Model):
    """A day by which booklets should be back with the organiser."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="deadlines")
    due_on = models.DateField(_("return deadline"))
    reminded_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["due_on"]
        constraints = [models.UniqueConstraint("season", "due_on", name="one_deadline_a_day")]

    def __str__(self) -> str:
        return self.due_on.isoformat()


class CardKind(models.TextChoices):
    LEVEL = "level", _("level card")
    MASTER = "master", _("master card")

    @classmethod
    def of(cls, rule: Rule) -> "CardKind":
        return cls.LEVEL if rule.for_life else cls.MASTER


class AwardRule(models.Model):
    BASES = {
        Basis.CAREER_POINTS.value: _("career points"),
        Basis.SEASON_GAMES.value: _("counted games in the season"),
        Basis.INDIVIDUAL_PLACE.value: _("final place among individuals"),
        Basis.TEAM_PLACE.value: _("final place of the team"),
    }

    season = models.ForeignKey(Season, models.CASCADE, related_name="award_rules")
    key = models.SlugField(max_length=40, editable=False)
    basis = models.CharField(_("earned by"), max_length=20, choices=BASES)
    threshold = models.PositiveIntegerField(_("threshold"), validators=[MinValueValidator(1)])
    county = models.CharField(max_length=30, blank=True)
    age_group = models.CharField(max_length=5, blank=True)
    """For a placing, the two name its table. Either may be `EACH`."""
    card = models.CharField(_("card"), max_length=80)
    prize_cards = models.ManyToManyField(PrizeCard, related_name="rules")
    """Whoever meets the rule gets one of them. Without any, `card` is all that is known."""

    class Meta:
        ordering = ["basis", "threshold", "key"]
        constraints = [models.UniqueConstraint("season", "key", name="one_rule_of_a_key")]

    def __str__(self) -> str:
        return self.card

    @property
    def rule(self) -> Rule:
        return Rule(self.key, Basis(self.basis), self.threshold, self.card, self.scope)

    @property
    def scope(self) -> Scope:
        return Scope(self.county, self.age_group)

    @property
    def scope_name(self) -> str:
        return scope_name(self.scope)

    @property
    def kind(self) -> CardKind:
        return CardKind.of(self.rule)
