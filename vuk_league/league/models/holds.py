"""Which cards an open suspicion keeps out of the post."""

from django.db.models import Exists, F, OuterRef, Q

from vuk_league.league.models.events import Participant
from vuk_league.league.models.finals import Prize
from vuk_league.league.models.pupils import Membership, Player
from vuk_league.league.models.seasons import AwardRule
from vuk_league.league.models.suspicions import Suspicion
from vuk_league.results.entitlements import Basis


def under_suspicion() -> Q:
    """Picks awards. A suspect's are of any season, since points carry over to level cards."""
    return _of_suspects() | _of_suspect_clubs() | _won_with_a_suspect()


def _of_suspects() -> Q:
    suspects = Suspicion.objects.open().filter(player__isnull=False)
    return Q(pupil__in=suspects.values("player__pupil"))


def _of_suspect_clubs() -> Q:
    """Its players, and those who have left it since its club days. Not its guests."""
    players = Player.objects.filter(
        club__suspicions__season=F("season"), club__suspicions__is_cleared=False
    )
    came = Participant.objects.filter(
        Q(event__name="") | Q(club=F("event__club")),
        event__club__suspicions__season=F("event__season"),
        event__club__suspicions__is_cleared=False,
    )
    return Q(pupil__in=players.values("pupil")) | Q(pupil__in=came.values("pupil"))


def _won_with_a_suspect() -> Q:
    """What teammates have earned by their own games goes out as usual."""
    teammates = Membership.objects.filter(team__memberships__player__suspicion__is_cleared=False)
    then = teammates.filter(player__pupil=OuterRef("pupil"), player__season=OuterRef("season"))
    key = OuterRef("key")
    rules = AwardRule.objects.filter(season=OuterRef("season"), key=key, basis=Basis.TEAM_PLACE)
    prizes = Prize.objects.filter(key=key, for_teams=True)
    return Q(Exists(rules) | Exists(prizes), Exists(then))
