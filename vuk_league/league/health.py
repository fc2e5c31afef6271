"""Whether the parts that the site needs are up."""

from django.core.cache import cache
from django.db import DatabaseError
from django.utils import timezone

from vuk_league.celery import app
from vuk_league.league.jobs import OVERDUE_AFTER
from vuk_league.league.models import Job, League

_WORKER_SEEN = "worker-seen"


def note_worker_is_up() -> None:
    cache.set(_WORKER_SEEN, True, 2 * OVERDUE_AFTER.total_seconds())


def worker_is_up() -> bool:
    """It has swept lately, or is too busy to, with a job whose heart beats."""
    busy = Job.objects.filter(state=Job.State.RUNNING, due_at__gt=timezone.now())
    return bool(cache.get(_WORKER_SEEN)) or busy.exists()


def broker_is_up() -> bool:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception:  # each broker has its own errors
        return False
    return True


def report() -> dict[str, bool]:
    try:
        League.objects.exists()
        database, worker = True, worker_is_up()
    except DatabaseError:
        database = worker = False
    return {"database": database, "broker": broker_is_up(), "worker": worker}
