"""The Celery tasks. The work itself is in `league.jobs`."""

from django.conf import settings

from vuk_league.celery import app
from vuk_league.league import jobs


@app.task(name="vuk_league.run_job")
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@app.task(name="vuk_league.sweep")
def sweep() -> None:
    jobs.sweep()


@app.task(name="vuk_league.start_chores")
def start_chores() -> None:
    for kind in settings.CHORES:
        jobs.enqueue(kind, {})
