"""Processes killed and servers stopped for real. Nothing acknowledged may be lost or doubled."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from aiosmtpd.controller import Controller
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from tests.factories import UserFactory, make_individual
from tests.services import free_port, wait_for
from tests.system.person import Person
from tests.system.site import YEAR, fetch, health
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Award, Job, JobFile, Opponent, Player, Row, Standing, Verdict
from vuk_league.league.standings.derivation import rebuild
from vuk_league.printing.orders import order_booklets

pytestmark = pytest.mark.thorough


def round_robin(players):
    """Each booklet's lines, by serial. The earlier player wins."""
    return {
        player.booklets.get().serial: [
            Line(number, date(YEAR, 10, 5), land, (Opponent(rival.pupil.code, 50 - land),))
            for number, rival in enumerate((p for p in players if p != player), 1)
            for land in [30 if player.pk < rival.pk else 20]
        ]
        for player in players
    }


def let_the_sweep_act_now():
    """Spares the test the wait until a job is overdue."""
    Job.objects.filter(state__in=["queued", "running"]).update(due_at=timezone.now())


def derived():
    return (
        set(Verdict.objects.values_list("row", "status", "points")),
        set(Standing.objects.values_list("player", "merit")),
        set(Award.objects.values_list("pupil", "key", "entitled")),
    )


def test_eight_typists_and_a_web_process_killed_among_their_saves(hosted_site, season, club):
    site = hosted_site
    players = [make_individual(season, club=club) for _ in range(24)]
    booklets = round_robin(players)
    typists = [Person(site, UserFactory(is_organiser=True)) for _ in range(8)]
    site.start("web")

    def save(serial):
        """On a slow machine a typist may be told that the site is busy, and saves again."""
        for _try in range(20):
            if (status := typists[serial // 10 % 8].save(serial, booklets[serial])) != 503:
                break
        return status

    with ThreadPoolExecutor(8) as pool:
        attempts = {serial: pool.submit(save, serial) for serial in booklets}
        wait_for(lambda: sum(attempt.done() for attempt in attempts.values()) >= 4, "some saves")
        site.kill("web")
    statuses = {serial: attempt.result() for serial, attempt in attempts.items()}
    assert set(statuses.values()) == {200, 0}
    for serial, status in statuses.items():
        assert Row.objects.filter(booklet__serial=serial).count() in ({23} if status else {0, 23})
    assert sum(Standing.objects.values_list("games", flat=True)) == Row.objects.count()

    site.start("web")
    with ThreadPoolExecutor(8) as pool:
        # Everything twice more, as from two tabs at once: one is saved and the other is told.
        again = list(pool.map(save, [serial for serial in booklets for _tab in range(2)]))
    assert set(again) == {200, 409}
    points = Standing.objects.order_by("player").values_list("points", flat=True)
    assert list(points) == [3 * (23 - place) + place for place in range(24)]
    assert set(Verdict.objects.values_list("status", flat=True)) == {"confirmed"}
    assert Award.objects.filter(key="games").count() == 24
    before = derived()
    rebuild(season)
    assert derived() == before


def test_job_of_a_killed_worker_is_finished_by_the_next(hosted_site, season, club, organiser):
    site = hosted_site
    make_individual(season, club=club)
    (job,) = order_booklets(actor=organiser, season=season)
    this_job = Job.objects.filter(pk=job.pk)
    let_the_sweep_act_now()
    site.start("worker")
    wait_for(this_job.filter(state="running").exists, "the job to start")
    site.kill("worker")
    assert this_job.get().state == "running"

    let_the_sweep_act_now()
    site.start("worker")
    wait_for(this_job.filter(state="done").exists, "the job to finish")
    assert this_job.get().attempts == 2
    assert bytes(JobFile.objects.get().content).startswith(b"%PDF")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(envelope.rcpt_tos)
        return "250 OK"


def test_site_works_without_redis_and_mail_goes_out_after_recovery(
    hosted_site, redis, season, club, teacher, organiser
):
    site, inbox = hosted_site, Inbox()
    mail_server = Controller(inbox, hostname="127.0.0.1", port=free_port(), server_hostname="test")
    site.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{mail_server.port}"
    with transaction.atomic():
        pair = [make_individual(season, club=club) for _ in range(2)]
    site.start("worker", "web")
    wait_for(lambda: all(health(site).values()), "a healthy site")

    redis.stop()
    assert health(site) == dict.fromkeys(["database", "worker", "disk", "backup"], True) | {
        "broker": False
    }
    path = reverse("club:register_individual", args=[club.public_id])
    assert Person(site, teacher).post(path, name="Szűcs Örsi", class_label="8.a") == 200
    pending = Player.objects.get(admission="pending")
    desk = Person(site, organiser)
    path = reverse("desk:approvals", args=[season.slug])
    assert desk.post(path, player=pending.public_id, approve="") == 200
    assert [desk.save(*booklet) for booklet in round_robin(pair).items()] == [200, 200]
    status, table = fetch(site.url + reverse("public:table", args=[season.slug, "individuals"]))
    assert (status, pair[0].pupil.alias in table.decode()) == (200, True)

    mail = Job.objects.filter(kind="mail")
    assert mail.get().attempts == 0
    let_the_sweep_act_now()
    redis.start()
    wait_for(mail.filter(state="queued").exclude(error="").exists, "a try at the mail server")
    mail_server.start()
    try:
        let_the_sweep_act_now()
        wait_for(mail.filter(state="done").exists, "the mail")
    finally:
        mail_server.stop()
    assert inbox == [[teacher.email]]
    assert all(health(site).values())
