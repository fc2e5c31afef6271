"""Against a real mail server, with TLS and an awkward password."""

from datetime import timedelta

import pytest
from django.urls import reverse

from tests.mail_server import MAIL_PASSWORD
from tests.services import free_port
from vuk_league.league import jobs, mail
from vuk_league.league.models import Job

TO = "sender.relay@example.com"


def attempt(job=None):
    if job is None:
        mail.queue_mail(to=TO, subject="Szia", body="Őszi forduló")
        job = Job.objects.latest("pk")
    jobs.run(job.pk)
    job.refresh_from_db()
    return job


@pytest.mark.parametrize(
    ("scheme", "without"), [("smtp+tls", []), ("smtp+ssl", []), ("smtp+tls", ["PLAIN"])]
)
def test_password_may_hold_accents_and_signs(start_mail_server, scheme, without):
    smtp = start_mail_server(scheme, auth_exclude_mechanism=without)
    assert attempt().state == "done"
    assert [each.get_content().strip() for each in smtp.mails] == ["Őszi forduló"]


def test_wrong_password_keeps_the_mail_and_is_not_repeated(smtp, use_mail_url):
    use_mail_url(smtp.url.replace(MAIL_PASSWORD, "téves"))
    job = attempt()
    assert (job.state, "535" in job.error, "téves" in job.error) == ("queued", True, False)
    use_mail_url(smtp.url)
    assert attempt(job).state == "done"


def test_unknown_certificate_gets_neither_password_nor_mail(smtp, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    job = attempt()
    assert (job.state, "CERTIFICATE_VERIFY_FAILED" in job.error, smtp.mails) == (
        "queued",
        True,
        [],
    )


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        ("553 5.7.1 <liga@example.hu>: Sender address rejected: not owned by user", "queued"),
        ("554 5.7.1 <a@example.com>: Relay access denied", "queued"),
        ("554 5.7.1 <a@example.com>: Recipient address rejected: Access denied", "queued"),
        ("550 5.1.0 <liga@example.hu>: Sender address rejected: User unknown", "queued"),
        ("550 relay not permitted", "queued"),
        ("450 4.2.0 Greylisted", "queued"),
        ("550 5.1.1 <sender.relay@example.com>: User unknown in relay recipient table", "failed"),
        ("552 5.2.2 Mailbox full", "failed"),
        ("550 Unrouteable address", "failed"),
    ],
)
def test_only_a_bad_recipient_loses_the_mail(smtp, answer, state):
    smtp.answers = {TO: answer}
    job = attempt()
    assert (job.state, answer in job.error) == (state, True)
    assert ("refused the address" in job.error) == (state == "failed")
    smtp.answers = {}
    attempt(job)
    assert len(smtp.mails) == (state == "queued")


@pytest.mark.parametrize(("answer", "state"), [("554 Spam", "failed"), ("451 Later", "queued")])
def test_refused_text_is_tried_again_only_if_the_server_says_so(smtp, answer, state):
    smtp.to_text = answer
    job = attempt()
    assert (job.state, answer in job.error) == (state, True)


@pytest.mark.thorough
def test_server_that_is_slow_to_answer_and_rude_at_parting_gets_the_mail_once(smtp, settings):
    settings.EMAIL_TIMEOUT, smtp.pause, smtp.to_goodbye = 2, 2.5, "500 What?"
    assert (attempt().state, len(smtp.mails)) == ("done", 1)


def test_mail_waits_for_a_server_that_is_down_but_not_for_ever(db, use_mail_url, clock):
    use_mail_url(f"smtp://127.0.0.1:{free_port()}")
    job = attempt()
    assert (job.state, job.error[:37]) == ("queued", "The mail server did not take the mail")
    clock.shift(jobs.KEPT_FOR + timedelta(seconds=1))
    assert attempt(job).state == "failed"


def test_desk_sends_a_test_mail_and_shows_the_answer(smtp, client, organiser, run_jobs):
    client.force_login(organiser)
    page = reverse("desk:mail")
    smtp.answers[organiser.email] = "553 5.7.1 <liga@example.hu>: Sender address rejected"
    client.post(page)
    assert "Waiting for the mail server" in client.post(page, follow=True).text
    run_jobs()
    assert "553 5.7.1 &lt;liga@example.hu&gt;: Sender" in client.get(page).text

    smtp.answers = {}
    client.post(page)
    client.post(page)
    run_jobs()
    assert "250 Queued as 4F2" in client.get(page).text
    assert [each["To"] for each in smtp.mails] == [organiser.email]


def test_without_a_mail_server_no_test_mail_is_claimed(desk):
    assert "This site sends no mail yet." in desk.post(reverse("desk:mail"), follow=True).text
    assert not Job.objects.exists()
