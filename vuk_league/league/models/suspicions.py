"""Who wants an organiser's look before their cards go out. Only organisers ever see these."""

from typing import ClassVar, Self

from django.db import models
from django.db.models import Q

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.pupils import Player
from vuk_league.league.models.seasons import Season


class SuspicionQuerySet(models.QuerySet["Suspicion"]):
    def open(self) -> Self:
        return self.filter(is_cleared=False)


class Suspicion(models.Model):
    """The games of a player or of a club show some signs. It is derived, and goes when they do."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="suspicions")
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="suspicion")
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="suspicions", db_index=False
    )
    extent = models.JSONField(editable=False)
    is_cleared = models.BooleanField(default=False)
    """An organiser has cleared it, and it has not outgrown what they saw."""

    objects: ClassVar[SuspicionQuerySet] = SuspicionQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.UniqueConstraint("club", "season", name="one_suspicion_a_club_and_season"),
            models.CheckConstraint(
                condition=Q(player=None) ^ Q(club=None), name="suspicion_of_player_or_club"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player or self.club}: {', '.join(self.extent)}"


class UnscreenedSeason(models.Model):
    """Left by an upgrade, until all of the season's games have been searched for signs."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.season)
