"""The Celery tasks. The work itself is in `league.jobs`."""

from datetime import date
from typing import Any

from celery.signals import worker_ready
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from vuk_league import database_cache
from vuk_league.celery import app
from vuk_league.league import jobs
from vuk_league.league.accounts import api_tokens
from vuk_league.league.models import Job
from vuk_league.league.upkeep import alerts, health


@app.task(name="vuk_league.run_job")
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@app.task(name="vuk_league.sweep")
def sweep() -> None:
    health.note_worker_is_up()
    jobs.sweep()


@app.task(name="vuk_league.start_chores")
def start_chores() -> None:
    SessionStore.clear_expired()
    database_cache.clear_expired()
    unfinished = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])
    for kind in settings.CHORES:
        if not unfinished.filter(kind=kind).exists():
            jobs.enqueue(kind, {})


@app.task(name="vuk_league.store_token_use")
def store_token_use(digest: str, day: str) -> None:
    api_tokens.store_use(digest, date.fromisoformat(day))


@worker_ready.connect
def begin(**kwargs: Any) -> None:
    queues = app.amqp.queues.consume_from
    if "mail" in queues:
        alerts.Watch().start()
    if "celery" in queues:  # the schedule's first turn would be minutes away
        sweep.delay()
        start_chores.delay()
