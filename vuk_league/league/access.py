"""Who may do what. Use cases check here, so pages and commands cannot disagree."""

from typing import Final

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet

from vuk_league.league.models import Club, Pupil, User


class Shell:
    """Whoever runs a command. They hold the database anyway, so they act as an organiser."""

    is_active = True
    is_organiser = True


SHELL: Final = Shell()
Actor = User | Shell


def user_of(actor: Actor) -> User | None:
    return actor if isinstance(actor, User) else None


def attribute(record: Model, actor: Actor) -> None:
    """Have the history name the actor when this record is next saved or deleted."""
    record._history_user = user_of(actor)  # type: ignore[attr-defined]


def is_organiser(actor: Actor) -> bool:
    return actor.is_active and actor.is_organiser


def require_organiser(actor: Actor) -> None:
    if not is_organiser(actor):
        raise PermissionDenied


def clubs_of(actor: Actor) -> QuerySet[Club]:
    """The clubs whose pupils the actor may see and look after."""
    if is_organiser(actor):
        return Club.objects.all()
    if isinstance(actor, User) and actor.is_active:
        return Club.objects.filter(managers=actor)
    return Club.objects.none()


def require_club(actor: Actor, club: Club) -> None:
    if not is_organiser(actor) and not clubs_of(actor).filter(pk=club.pk).exists():
        raise PermissionDenied


def pupils_of(actor: Actor) -> QuerySet[Pupil]:
    return Pupil.objects.filter(club__in=clubs_of(actor), merged_into=None)
