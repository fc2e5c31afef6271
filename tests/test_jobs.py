from datetime import timedelta

import pytest
from django.core import mail as outbox

from tests.broker import messages_delivered
from vuk_league.league import jobs, mail
from vuk_league.league.models import Job, JobFile
from vuk_league.league.refusals import Refusal

pytestmark = pytest.mark.usefixtures("db", "clock")


def refuses(job):
    raise Refusal("There is nothing to print.")


def breaks(job):
    raise KeyError("Minta Anna")


def makes_a_file(job):
    jobs.attach_file(job, name="a.pdf", content=b"%PDF", pupil_ids=[])


def must_wait(job):
    raise jobs.TryLater("The mail server is down.")


def is_killed(job):
    raise SystemExit


@pytest.fixture
def job(settings):
    def job(handler):
        settings.JOB_HANDLERS = {"test": f"{__name__}.{handler.__name__}"}
        return jobs.enqueue("test", {})

    return job


def after_running(job):
    jobs.run(job.pk)
    job.refresh_from_db()
    return job.state, job.error


def test_waiting_for_another_service_does_not_count_as_killing_the_worker(job, clock):
    waiting = job(must_wait)
    for _ in range(jobs.MAX_LOST_RUNS):
        jobs.run(waiting.pk)
    job(is_killed)
    with pytest.raises(SystemExit):
        jobs.run(waiting.pk)
    clock.shift(jobs.OVERDUE_AFTER)
    jobs.sweep()
    waiting.refresh_from_db()
    assert waiting.state == "queued"


def test_failed_job_says_why(job):
    assert after_running(job(refuses)) == ("failed", "There is nothing to print.")
    assert after_running(job(breaks)) == ("failed", "A fault in the site stopped it (KeyError).")


def test_job_that_kills_its_worker_is_tried_three_times(job, clock):
    deadly = job(is_killed)
    states = []
    for _ in range(jobs.MAX_LOST_RUNS):
        with pytest.raises(SystemExit):
            jobs.run(deadly.pk)
        jobs.sweep()
        assert Job.objects.get().state == "running"
        clock.shift(jobs.OVERDUE_AFTER)
        jobs.sweep()
        states.append(Job.objects.get().state)
    assert states == ["queued", "queued", "failed"]


def test_old_files_are_cleared_away(job, clock):
    assert after_running(job(makes_a_file)) == ("done", "")
    clock.shift(jobs.KEPT_FOR - timedelta(hours=1))
    jobs.sweep()
    assert JobFile.objects.exists()
    clock.shift(timedelta(hours=1))
    jobs.sweep()
    assert not JobFile.objects.exists()


def test_mail_goes_once_and_is_not_kept():
    mail.queue_mail(to="tanar@example.com", subject="Sasok\nBcc: x@example.com", body="<b>")
    job = Job.objects.get()
    after_running(job)
    after_running(job)
    assert [(m.subject, m.body) for m in outbox.outbox] == [("Sasok Bcc: x@example.com", "<b>")]
    assert job.params == {}


def test_embedded_queue_passes_over_what_a_full_disk_has_left(settings):
    stump = settings.DATA_DIR / "queue/0_unwritten.celery.msg"
    with messages_delivered():
        stump.touch()
    assert not stump.exists()
