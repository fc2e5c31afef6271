import io
import json
import threading
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.branding.looks import brand
from tests.factories import make_individual, make_team, members, play, write
from tests.system.site import Site
from vuk_league.league.access import SHELL
from vuk_league.league.backup.writing import back_up
from vuk_league.league.models import Row, Season
from vuk_league.league.review.disqualifying import disqualify, lift
from vuk_league.league.review.inquiries import ask_club
from vuk_league.league.review.voiding import void_rows
from vuk_league.ops import backups

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pair(season, club):
    one, other = make_individual(season, "Szűcs Örsi", club=club), members(make_team(season))[0]
    for _ in range(4):
        play(one, other)
    return one, other


@pytest.fixture
def archive(pair, command, tmp_path):
    brand()  # so that the archive holds pictures
    command("backup", tmp_path / "league.zip")
    return tmp_path / "league.zip"


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
        if not model.__name__.startswith(("Job", "Session"))
    }


def rewritten(archive, name, change):
    with zipfile.ZipFile(archive) as source:
        files = {member: source.read(member) for member in source.namelist()}
    files[name] = change(files[name])
    with zipfile.ZipFile(target := io.BytesIO(), "w") as file:
        for member, content in files.items():
            file.writestr(member, content)
    return target.getvalue()


@pytest.mark.thorough
def test_restore_brings_every_table_back_and_the_league_goes_on(archive, pair, command):
    before = everything()
    write(*pair)
    with pytest.raises(CommandError, match="not empty"):
        command("restore", archive)
    command("restore", archive, "--replace")
    assert everything() == before
    assert write(*pair).pk > max(row[0] for row in before["league.Row"])


@pytest.mark.thorough
@pytest.mark.thorough
def test_sanctions_come_back_with_a_restore(pair, command, tmp_path):
    cheat = pair[0]
    void_rows(actor=SHELL, rows=cheat.pupil.rows.all(), reason="Kitalált.")
    ask_club(actor=SHELL, entry=cheat, question="Mi történt?")
    disqualify(actor=SHELL, entry=cheat, reason="Csalás.")
    before = everything()
    command("backup", tmp_path / "sanctions.zip")
    lift(actor=SHELL, entry=cheat)
    command("restore", tmp_path / "sanctions.zip", "--replace")
    assert everything() == before


@pytest.mark.thorough
def test_damaged_archive_is_refused_before_anything_changes(archive, command):
    before, whole = everything(), archive.read_bytes()
    for damaged in (
        b"",
        whole[: len(whole) // 2],
        rewritten(archive, "league_row.jsonl", lambda rows: rows.replace(b",50,", b",49,")),
        rewritten(archive, "manifest.json", lambda text: text.replace(b"league_row", b"other")),
        rewritten(archive, "manifest.json", lambda text: text.replace(b'"rows": 8', b'"rows": 9')),
    ):
        archive.write_bytes(damaged)
        with pytest.raises(CommandError, match=r"is damaged.*Nothing was changed"):
            command("restore", archive, "--replace")
    assert everything() == before


def test_backup_of_a_newer_release_is_refused(archive, command):
    def newer(text):
        manifest = json.loads(text)
        manifest["migrations"].append(["league", "9999_future"])
        return json.dumps(manifest)

    archive.write_bytes(rewritten(archive, "manifest.json", newer))
    with pytest.raises(CommandError, match="newer release"):
        command("restore", archive, "--replace")


@pytest.mark.thorough
def test_backup_of_an_earlier_schema_is_migrated_forward(pair, command, tmp_path):
    applied = set(MigrationRecorder(connection).applied_migrations())
    call_command("migrate", "mfa", "0001", verbosity=0)
    command("backup", tmp_path / "old.zip")
    command("restore", tmp_path / "old.zip", "--replace")
    assert set(MigrationRecorder(connection).applied_migrations()) == applied
    assert Row.objects.count() == 8


def test_backup_is_of_one_moment_and_holds_no_typist_up(pair):
    def type_a_row():
        write(*pair)
        connection.close()

    pieces = back_up(actor=SHELL)
    first = next(pieces)
    typist = threading.Thread(target=type_a_row)
    typist.start()
    typist.join()
    with zipfile.ZipFile(io.BytesIO(b"".join([first, *pieces]))) as file:
        tables = json.loads(file.read("manifest.json"))["tables"]
    assert (tables["league_row"]["rows"], tables["league_verdict"]["rows"]) == (8, 8)
    assert Row.objects.count() == 9


@pytest.mark.thorough
def test_organiser_alone_can_download_a_backup(pair, client, organiser, teacher, command, tmp_path):
    client.force_login(teacher)
    assert client.post("/desk/settings/backup/").status_code == 403
    client.force_login(organiser)
    (tmp_path / "download.zip").write_bytes(client.post("/desk/settings/backup/").getvalue())
    call_command("flush", interactive=False)
    command("restore", tmp_path / "download.zip")
    assert (Season.objects.get().name, Row.objects.count()) == ("2026/27", 8)


def test_daily_backups_keep_the_stated_number(season, clock, settings, tmp_path):
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path, 2
    for hours in (0, 1, 24, 24):
        clock.shift(timedelta(hours=hours))
        backups.daily(None)
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "daily-2026-12-02.zip",
        "daily-2026-12-03.zip",
    ]
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


@pytest.mark.thorough
def test_league_moves_to_an_empty_embedded_database_and_back(archive, command, tmp_path):
    """Where the suite runs on PostgreSQL, this crosses between the two kinds, both ways."""
    before, embedded = everything(), Site(tmp_path)
    for arguments in (("restore", archive), ("backup", tmp_path / "back.zip")):
        run = embedded.manage(*arguments)
        assert run.returncode == 0, run.stderr
    command("restore", tmp_path / "back.zip", "--replace")
    assert everything() == before
