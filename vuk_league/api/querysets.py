"""What `access` lets a user see, oldest first, each with all that its serializer reads."""

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from vuk_league.league import access
from vuk_league.league.models import (
    Award,
    Batch,
    Booklet,
    Club,
    Event,
    GameLog,
    Membership,
    Participant,
    Player,
    Team,
    User,
)


def clubs(user: User) -> QuerySet[Club]:
    return access.clubs_of(user).select_related("school").order_by("pk")


def players(user: User) -> QuerySet[Player]:
    team = Membership.objects.filter(player=OuterRef("pk"), left_on=None)
    return (
        access.players_of(user)
        .select_related("pupil", "season", "club")
        .annotate(team=Subquery(team.values("team__public_id")))
        .order_by("pk")
    )


def teams(user: User) -> QuerySet[Team]:
    places = Membership.objects.filter(player__in=access.players_of(user), left_on=None)
    places = places.select_related("player__pupil").order_by("player")
    return (
        access.teams_of(user)
        .select_related("season", "club")
        .prefetch_related(Prefetch("memberships", places, to_attr="places"))
        .order_by("pk")
    )


def booklets(user: User) -> QuerySet[Booklet]:
    return access.booklets_of(access.for_typing(user)).select_related(
        "player__pupil", "player__season", "player__club"
    )


def batches(user: User) -> QuerySet[Batch]:
    return access.batches_of(user).select_related("season", "club").order_by("pk")


def logs(user: User) -> QuerySet[GameLog]:
    return access.logs_of(user).select_related("pupil", "row").order_by("pk")


def awards(user: User) -> QuerySet[Award]:
    return (
        access.awards_of(access.for_packing(user))
        .with_holds()
        .select_related("season", "pupil__club", "parcel__club", "prize_card")
        .order_by("pk")
    )


def tournaments(user: User) -> QuerySet[Event]:
    return access.events_of(user).tournaments().select_related("season", "club").order_by("pk")


def tournaments_with_players(user: User) -> QuerySet[Event]:
    entered = Participant.objects.select_related("pupil").order_by("pk")
    return tournaments(user).prefetch_related(Prefetch("participants", entered))
