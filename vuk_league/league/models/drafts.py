from django.db import models

from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable
from vuk_league.league.models.seasons import Season
from vuk_league.league.models.users import User


class ListDraft(Addressable):
    """A class list that has not been sent yet. Only its owner sees it, and no backup holds it."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    content = models.JSONField()
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.public_id
