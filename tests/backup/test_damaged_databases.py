"""Restoring is needed when things are broken, so it must say what is wrong in a sentence."""

import resource
import subprocess
import sys

import pytest

from tests.services import free_port
from tests.system.site import CHECKOUT, Site

pytestmark = [pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def archive(anna, command, tmp_path):
    command("backup", tmp_path / "league.zip")
    return tmp_path / "league.zip"


def complaint(run):
    assert (run.returncode, "Traceback" in run.stderr) == (1, False), run.stderr
    return run.stderr


def restore_without_room(site, archive):
    command = [sys.executable, CHECKOUT / "manage.py", "restore", archive, "--replace"]
    return subprocess.run(
        command,
        env=site.environment | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),
        capture_output=True,
        text=True,
    )


def test_damaged_file_is_set_aside_and_the_backup_takes_its_place(archive, tmp_path, anna):
    site, database = Site(tmp_path), tmp_path / "data/league.sqlite3"
    standings = "standings", "--season", "2026/27", "--division", "individuals"
    database.parent.mkdir()
    database.write_bytes(b"no database" * 1000)
    assert "The database cannot be used" in complaint(site.manage(*standings))
    assert "The database is damaged" in complaint(site.manage("restore", archive))
    assert "Nothing was changed" in complaint(restore_without_room(site, archive))
    assert database.read_bytes() == b"no database" * 1000
    assert "is kept as" in site.manage("restore", archive, "--replace").stdout
    (aside,) = database.parent.glob("*.damaged-*[0-9]")
    assert aside.read_bytes() == b"no database" * 1000

    aside.unlink()
    assert "could not be written" in complaint(restore_without_room(site, archive))
    assert str(anna.pupil.code) in site.manage(*standings).stdout
    with database.open("r+b") as file:
        file.seek(database.stat().st_size // 2)
        file.write(b"\xff" * 50_000)
    assert "is kept as" in site.manage("restore", archive, "--replace").stdout
    assert str(anna.pupil.code) in site.manage(*standings).stdout


def test_unreachable_postgresql_is_named_without_its_password(archive, tmp_path):
    address = f"postgres://vuk:ti/tok@127.0.0.1:{free_port()}/vuk"
    said = complaint(Site(tmp_path).manage("restore", archive, "--replace", DATABASE_URL=address))
    assert ("Connection refused" in said, "ti/tok" in said) == (True, False)
