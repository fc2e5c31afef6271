from datetime import timedelta

import pytest

from tests.factories import ClubFactory
from tests.news.writing import make_draft, outcomes, send
from tests.pages import text, url
from tests.services import free_port
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.models import Delivery, Job
from vuk_league.league.news import deliveries

GOOD, BUSY, WRONG = "jo@example.com", "teli@example.com", "nincs@example.com"


@pytest.fixture
def letter(season, smtp):
    for address in (BUSY, WRONG, GOOD):
        ClubFactory(contact_email=address)
    smtp.answers = {BUSY: "452 Mailbox full", WRONG: "550 No such user"}
    return send(make_draft())


def test_each_recipient_has_what_the_mail_server_said(desk, letter, smtp, run_jobs):
    assert set(outcomes(letter).values()) == {"waiting"}
    run_jobs()

    assert outcomes(letter) == {GOOD: "taken", BUSY: "waiting", WRONG: "failed"}
    failed = text(desk.get(url("desk:letter", letter), {"show": "failed"}))
    assert (WRONG in failed, GOOD in failed) == (True, False)
    assert "not whether it arrived" in failed
    assert "2 mails of letters have not gone out" in text(desk.get("/desk/"))

    smtp.answers = {}
    run_jobs()
    assert outcomes(letter) == {GOOD: "taken", BUSY: "taken", WRONG: "failed"}
    assert smtp.to == [GOOD, BUSY]


def test_record_outlives_the_jobs_and_mail_put_off_for_days_has_failed(letter, clock, run_jobs):
    for _ in range(2):
        clock.shift(jobs.KEPT_FOR + timedelta(hours=1))
        run_jobs()
        jobs.sweep()

    assert not Job.objects.exists()
    assert outcomes(letter) == {GOOD: "taken", BUSY: "failed", WRONG: "failed"}


def test_only_failed_mail_is_tried_again_and_once(desk, letter, smtp, run_jobs):
    run_jobs()
    smtp.answers = {}
    for _twice in range(2):
        desk.post(url("desk:act_on_letter", letter), {"do": "retry"})
    run_jobs()
    assert smtp.to == [GOOD, WRONG, BUSY]


def test_restored_backup_sends_nothing_until_she_asks(letter, smtp, run_jobs):
    smtp.answers = {}
    Job.objects.all().delete()
    assert set(outcomes(letter).values()) == {"failed"}
    assert deliveries.retry_failed(actor=SHELL, letter=letter) == 3
    run_jobs()
    assert len(smtp.mails) == 3


def test_mail_at_which_a_worker_died_is_not_sent_again_unasked(desk, letter, smtp, run_jobs):
    smtp.answers = {}
    Delivery.objects.filter(mailbox__email=GOOD).update(state="sending")
    run_jobs()
    assert GOOD not in smtp.to
    assert "may have left" in desk.get(url("desk:letter", letter)).text


def test_dead_server_is_not_tried_for_every_address(letter, smtp, settings, run_jobs):
    ClubFactory(contact_email="negyedik@example.com")
    second, port = send(make_draft()), settings.EMAIL_PORT
    settings.EMAIL_PORT = free_port()
    run_jobs()
    assert second.deliveries.filter(tried_at=None).count() == 1
    assert set(outcomes(second).values()) == {"waiting"}

    smtp.answers, settings.EMAIL_PORT = {}, port
    run_jobs()
    assert set(outcomes(second).values()) == {"taken"}


@pytest.mark.thorough
def test_long_list_goes_in_turns_so_that_other_jobs_get_theirs(db, mailing, run_jobs, mailoutbox):
    for number in range(deliveries.MAX_MAILS_A_JOB + 1):
        ClubFactory(contact_email=f"iskola{number}@example.com")
    send(make_draft())
    run_jobs()
    assert len(mailoutbox) == deliveries.MAX_MAILS_A_JOB
    run_jobs()
    assert len({mail.to[0] for mail in mailoutbox}) == len(mailoutbox) == 51
    assert not Job.objects.filter(state="queued").exists()
