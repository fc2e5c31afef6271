"""Which cards an open suspicion keeps out of the post."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from vuk_league.league.models.events import Event, Participant
from vuk_league.league.models.finals import Prize
from vuk_league.league.models.pupils import Membership, Player
from vuk_league.league.models.seasons import AwardRule
from vuk_league.league.models.suspicions import Suspicion
from vuk_league.results.entitlements import Basis


def under_suspicion() -> Q:
    """Picks awards. A suspect's are of any season, since points carry over to level cards.

    Of a teammate's, it picks only those that the team has won.
    """
    suspects = _suspects()
    places = Membership.objects.filter(player__in=Suspicion.objects.open().values("player"))
    teammates = Membership.objects.filter(team__in=places.values("team"))
    then = teammates.filter(player__pupil=OuterRef("pupil"), player__season=OuterRef("season"))
    key = OuterRef("key")
    rules = AwardRule.objects.filter(season=OuterRef("season"), key=key, basis=Basis.TEAM_PLACE)
    prizes = Prize.objects.filter(key=key, for_teams=True)
    # The first condition follows from the second. It spares nearly every award the subqueries.
    return Q(pupil__in=teammates.values("player__pupil").union(*suspects, all=True)) & (
        Q(pupil__in=suspects[0].union(*suspects[1:], all=True))
        | Q(Exists(rules) | Exists(prizes), Exists(then))
    )


def _suspects() -> list[QuerySet]:
    """Pupils: suspects, a suspect club's players, and those who have left it since its events."""
    players = Suspicion.objects.open().filter(player__isnull=False)
    no_guests = Participant.objects.filter(
        Q(event__name="") | Q(club=F("event__club")), event__in=_of_suspect_clubs(Event)
    )
    return [
        players.values("player__pupil"),
        _of_suspect_clubs(Player).values("pupil"),
        no_guests.values("pupil"),
    ]


def _of_suspect_clubs(model: type[Event | Player]) -> QuerySet:
    """Subqueries make the planner start from the few suspicions. A join lets it walk the model."""
    suspicions = Suspicion.objects.open()
    in_that_season = suspicions.filter(club=OuterRef("club"), season=OuterRef("season"))
    return model.objects.filter(Exists(in_that_season), club__in=suspicions.values("club"))
