"""What one slow client or silent service does must not reach everybody else."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.urls import reverse

from tests.factories import make_individual
from tests.services import wait_for
from tests.system.person import Person
from tests.system.site import fetch
from vuk_league import gunicorn
from vuk_league.league import mail
from vuk_league.league.models import Job
from vuk_league.printing.orders import order_booklets

pytestmark = pytest.mark.thorough


def test_half_sent_requests_hold_no_thread_and_chunks_are_read(hosted_site):
    site = hosted_site
    site.start("web")
    start = b"POST /api/v1/log-checks/ HTTP/1.1\r\nHost: localhost\r\n"
    halves = start, start + b"Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{"
    with ExitStack() as phones:
        for half in halves * 2 * gunicorn.workers * gunicorn.threads:
            phones.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(half)
        assert fetch(f"{site.url}/robots.txt")[0] == 200

    with closing(HTTPConnection("127.0.0.1", site.port, timeout=120)) as client:
        chunks = iter([b'{"text": "Players: Ann, Ben', b'\\n1. Ann: pass"}'])
        client.request("POST", "/api/v1/log-checks/", chunks, {"Content-Type": "application/json"})
        reply = client.getresponse()
        assert (reply.status, json.load(reply)["verdict"]) == (200, "valid")


def test_pdf_is_made_while_mail_waits_on_a_silent_server(hosted_site, season, club, organiser):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hosted_site.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        make_individual(season, club=club)
        for _ in range(20):
            mail.queue_mail(to="tanar@example.com", subject="Szia", body="Szia")
        (job,) = order_booklets(actor=organiser, season=season)
        Job.objects.update(due_at=job.created_at)
        hosted_site.start("worker")
        wait_for(Job.objects.filter(pk=job.pk, state="done").exists, "the PDF")
        wait_for(Job.objects.filter(kind="mail", state="running").exists, "a try at the mail")
        assert Job.objects.filter(kind="mail", attempts=0, error="").exists()


def test_no_request_waits_for_a_frozen_redis(hosted_site, redis, season, organiser):
    site = hosted_site
    site.environment |= {"EMAIL_URL": "consolemail://", "WEB_CONCURRENCY": "1"}
    site.start("web")
    redis.freeze()
    for number in range(10):
        form = {"name": "Minta Mária", "email": f"m{number}@example.com", "language": "hu"}
        assert Person(site, organiser).post(reverse("desk:organisers"), **form) == 200
    assert Job.objects.filter(kind="mail").count() == 10
    wait_for(lambda: "The broker took no message" in site.output, "the warning")
    assert site.output.count("The broker took no message") < 5
