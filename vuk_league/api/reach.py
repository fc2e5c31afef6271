"""What a user's token reaches, oldest first, each with all that its serializer reads."""

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from vuk_league.league import access
from vuk_league.league.models import (
    Award,
    Batch,
    Booklet,
    Club,
    GameLog,
    Membership,
    Player,
    Row,
    Team,
    User,
)


def clubs(user: User) -> QuerySet[Club]:
    return access.clubs_of(user).select_related("school").order_by("pk")


def players(user: User) -> QuerySet[Player]:
    team = Membership.objects.filter(player=OuterRef("pk"), left_on=None)
    return (
        _players(user)
        .select_related("pupil", "season", "club")
        .annotate(team=Subquery(team.values("team__public_id")))
        .order_by("pk")
    )


def teams(user: User) -> QuerySet[Team]:
    places = Membership.objects.filter(player__in=_players(user), left_on=None)
    places = places.select_related("player__pupil").order_by("player")
    return (
        Team.objects.filter(club__in=access.clubs_of(user))
        .select_related("season", "club")
        .prefetch_related(Prefetch("memberships", places, to_attr="places"))
        .order_by("pk")
    )


def booklets(user: User) -> QuerySet[Booklet]:
    return Booklet.objects.filter(player__in=_players(user)).select_related(
        "player__pupil", "player__season", "player__club"
    )


def rows(user: User) -> QuerySet[Row]:
    return Row.objects.filter(pupil__in=access.pupils_of(user))


def batches(user: User) -> QuerySet[Batch]:
    found = Batch.objects.filter(club__in=access.clubs_of(user))
    return found.select_related("season", "club").order_by("pk")


def logs(user: User) -> QuerySet[GameLog]:
    found = GameLog.objects.filter(pupil__in=access.pupils_of(user))
    return found.select_related("pupil", "row").order_by("pk")


def awards(user: User) -> QuerySet[Award]:
    """A withdrawn card is the packer's business alone."""
    found = Award.objects.all() if access.is_organiser(user) else Award.objects.granted()
    found = found.filter(pupil__club__in=access.clubs_of(user))
    return found.select_related("season", "pupil__club").order_by("pk")


def _players(user: User) -> QuerySet[Player]:
    """A pupil who has changed school is no longer the old club's to see."""
    own = access.clubs_of(user)
    return Player.objects.filter(club__in=own, pupil__club__in=own)
