"""Logs that ask for an organiser's eye. None of them costs a point unless the organiser rules."""

from django.db.models import QuerySet
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import GameLog, Season


def logs_to_review(season: Season) -> QuerySet[GameLog]:
    """The invalid and the contradicting. An invalid one may still be waiting for its row."""
    return GameLog.objects.filter(
        status__in=[GameLog.Status.INVALID, GameLog.Status.CONTRADICTING],
        played_on__range=season.span,
        dismissed_at=None,
    )


@write_lock()
def dismiss_log(*, actor: Actor, log: GameLog) -> None:
    """It stays out of the queue for as long as its status stays the same."""
    access.require_organiser(actor)
    log.dismissed_at, log.dismissed_by = timezone.now(), access.user_of(actor)
    _save_dismissal(log)


@write_lock()
def undo_dismissal(*, actor: Actor, log: GameLog) -> None:
    access.require_organiser(actor)
    log.dismissed_at = log.dismissed_by = None
    _save_dismissal(log)


def _save_dismissal(log: GameLog) -> None:
    """Not `save()`, which fails if the child has taken the log back meanwhile."""
    GameLog.objects.filter(pk=log.pk).update(
        dismissed_at=log.dismissed_at, dismissed_by=log.dismissed_by
    )
