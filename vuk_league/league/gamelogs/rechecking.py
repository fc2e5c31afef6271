"""Checking stored logs again, after a card, a ruling or the engine has changed.

A change marks the logs concerned in its own transaction, and the job works the marks off.
"""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from vuk_league import engine
from vuk_league.engine import Card
from vuk_league.league import jobs
from vuk_league.league.chunks import chunks
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.checking import check_and_save, replay, rulings_on
from vuk_league.league.gamelogs.linking import relink
from vuk_league.league.lock import write_lock
from vuk_league.league.models import CardUse, GameLog, Job, Season

_LOGS_A_LOCK = 10


def after_rulings_changed(season: Season) -> None:
    GameLog.objects.filter(played_on__range=season.span).update(is_stale=True)
    queue_if_due()


def after_cards_changed(cards: Iterable[Card]) -> None:
    """`cards` are those concerned, both as they were and as they are."""
    for chunk in chunks(logs_naming(cards)):
        GameLog.objects.filter(pk__in=chunk).update(is_stale=True)
    queue_if_due()


def logs_naming(cards: Iterable[Card]) -> set[int]:
    keys = {str(key) for card in cards for key in (card.key, card.number) if key is not None}
    uses = (CardUse.objects.filter(key__in=chunk) for chunk in chunks(keys))
    return {log for chunk in uses for log in chunk.values_list("log", flat=True)}


def logs_due() -> QuerySet[GameLog]:
    return GameLog.objects.filter(Q(is_stale=True) | ~Q(engine_version=engine.VERSION))


def queue_if_due() -> None:
    if logs_due().exists():
        jobs.enqueue("recheck", {})


def run(job: Job) -> None:
    due = list(logs_due().order_by("pupil").values_list("pk", flat=True))
    done = 0
    for chunk in chunks(due, _LOGS_A_LOCK):
        catalogue = current_catalogue()
        ahead = {
            log.pk: replay(log.text, catalogue, rulings_on(log.played_on))
            for log in logs_due().filter(pk__in=chunk)
        }
        with write_lock():
            catalogue = current_catalogue()
            logs = list(logs_due().filter(pk__in=chunk))
            for log in logs:
                check_and_save(log, catalogue, ahead.get(log.pk))
            relink({log.pupil_id for log in logs})
        done += len(chunk)
        jobs.report_progress(job, done, len(due))
