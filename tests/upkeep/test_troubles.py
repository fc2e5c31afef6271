"""Each failure reaches the log, Today, `/health/` and the organisers' inboxes."""

import os
import shutil
import time
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.utils import timezone

from tests.factories import UserFactory
from vuk_league.league import jobs
from vuk_league.league.refusals import Refusal
from vuk_league.league.upkeep import health
from vuk_league.league.upkeep.alerts import Watch


@pytest.fixture(autouse=True)
def backups(settings, tmp_path, client, organiser):
    settings.MAIL_IS_SET_UP, settings.BACKUP_DIR = True, tmp_path / "backups"
    organiser.language = "en"
    organiser.save()
    client.force_login(organiser)
    health.note_worker_is_up()
    return settings.BACKUP_DIR


@pytest.fixture
def do(run_jobs):
    def do(kind):
        jobs.enqueue(kind, {})
        run_jobs()

    return do


def unwell(client):
    reply = client.get("/health/")
    failing = {part for part, is_well in reply.json().items() if not is_well}
    assert reply.status_code == (503 if failing else 200)
    return failing


def age(file, days):
    os.utime(file, (time.time() - days * 86400,) * 2)


def test_backup_that_cannot_be_written_is_told_everywhere_until_it_works(
    client, backups, do, caplog
):
    backups.write_text("A file is in the way.")
    do("backup")
    assert "File exists" in caplog.text
    assert unwell(client) == {"backup"}
    assert "The daily backup is failing" in client.get("/desk/").text
    Watch().look()
    assert "File exists" in mail.outbox[0].body

    backups.unlink()
    do("backup")
    today = client.get("/desk/").text
    assert ("is failing" in today, "newest backup is 0\xa0minutes old" in today) == (False, True)
    assert unwell(client) == set()


def test_web_host_learns_of_an_old_backup_from_the_worker(client, backups, settings):
    backups.mkdir()
    (backups / "daily-2026-01-01.zip").touch()
    age(backups / "daily-2026-01-01.zip", 3)
    health.note_worker_is_up()
    settings.BACKUP_DIR = ""
    assert unwell(client) == {"backup"}
    assert "newest backup is 3\xa0days old" in client.get("/desk/").text
    jobs.enqueue("backup", {})
    assert unwell(client) == set()


def test_failed_copy_off_the_server_is_told(client, backups):
    backups.mkdir()
    (backups / "offsite-problem.txt").write_text("Failed to copy: token expired\n")
    assert unwell(client) == {"backup"}
    assert "token expired" in client.get("/desk/").text


def test_killed_backups_draft_and_a_month_old_upgrade_backup_go(backups, do):
    do("backup")
    (backups / ".backup-killed").mkdir()
    (backups / ".backup-killed/draft").write_text("Minta Anna")
    for name, days in (("upgrade-1.zip", 31), ("upgrade-2.zip", 29)):
        (backups / name).touch()
        age(backups / name, days)
    do("backup")
    left = {file.name for file in backups.iterdir()}
    assert left == {f"daily-{timezone.localdate()}.zip", "upgrade-2.zip"}


def test_low_disk_is_mailed_to_each_organiser_once_a_day(client, monkeypatch, organiser, teacher):
    colleague, watch = UserFactory(is_organiser=True, language="hu"), Watch()
    watch.look()
    assert mail.outbox == []
    monkeypatch.setattr(health, "LOW_DISK_BYTES", shutil.disk_usage("/").total * 1000)
    assert unwell(client) == {"disk"}
    watch.look()
    watch.look()
    Watch().look()
    told = {each.to[0]: each.body for each in mail.outbox}
    assert (len(mail.outbox), set(told)) == (2, {organiser.email, colleague.email})
    assert "nearly full" in told[organiser.email]
    assert "nearly full" not in told[colleague.email]
    with time_machine.travel(timezone.now() + timedelta(days=1, minutes=1)):
        watch.look()
    assert len(mail.outbox) == 4


def test_dead_worker_is_mailed(client):
    watch = Watch()
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        assert unwell(client) == {"worker"}
        watch.look()
    assert ["are not being picked up" in each.body for each in mail.outbox] == [True]


def test_only_the_sites_own_faults_count_as_failed_jobs(client, settings, do):
    settings.JOB_HANDLERS = {"print": f"{__name__}.refuses", "scan": f"{__name__}.breaks"}
    do("print")
    assert "has failed" not in client.get("/desk/").text
    do("scan")
    today = client.get("/desk/").text
    assert "1 job has failed" in today
    assert "scan: A fault in the site stopped it (KeyError)." in today


def refuses(job):
    raise Refusal("There is nothing to print.")


def breaks(job):
    raise KeyError("Minta Anna")
