"""Real files, through the real reader."""

import io
import json
import zipfile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.core.management import CommandError, call_command
from PIL import Image

from tests.entry.scans.ink import DESK, accept_sure, jpeg, states
from tests.factories import DAY
from tests.pages import text, url
from tests.scanning import paper
from vuk_league.league.access import SHELL
from vuk_league.league.backup.writing import back_up
from vuk_league.league.entry.scans import files, uploading
from vuk_league.league.models import Job, Row
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.scan_storage import config
from vuk_league.scanning import isolation
from vuk_league.scanning.readings import FileFault


@pytest.fixture
def stack(booklet, bence):
    code = bence.pupil.code
    games = [paper.game(1, DAY, 27, (code, 23)), paper.game(2, DAY, 9, (code, 41), struck=True)]
    return paper.as_file(paper.scanned(booklet.serial, games))


def upload(*contents):
    sent = [ContentFile(content, f"{n}.pdf") for n, content in enumerate(contents)]
    return uploading.upload_scans(tray=DESK, sent=sent, is_final=True)


def test_command_prints_the_written_rows_also_when_they_were_read_before(
    stack, booklet, bence, tmp_path
):
    (tmp_path / "stack.pdf").write_bytes(stack)
    (tmp_path / "letter.doc").write_bytes(b"Kedves Szervezok!")
    for _ in range(2):
        out, remarks = io.StringIO(), io.StringIO()
        paths = tmp_path / "stack.pdf", tmp_path / "letter.doc"
        call_command("read_scans", *paths, "--json", stdout=out, stderr=remarks)
        assert [row for row in json.loads(out.getvalue()) if row["sure"]] == [
            {
                "serial": str(booklet.serial),
                "number": 1,
                "sure": True,
                "played_on": "2026-10-05",
                "land": 27,
                "conceded": False,
                "opponents": [{"code": str(bence.pupil.code), "land": 23, "conceded": False}],
            }
        ]
        assert "letter.doc: This file is no PDF" in remarks.getvalue()
        assert "lacks these pages: 4, 5, 6, 7, 8." in remarks.getvalue()
    assert (states(booklet), Row.objects.count()) == ({1: "ready", 2: "queued"}, 0)


@pytest.mark.thorough
def test_page_of_an_unknown_booklet_is_shown(db, run_jobs):
    upload(paper.as_file(paper.scanned(10013)))
    run_jobs()
    page = DESK.pages().get()
    assert page.problem == "not_here"
    assert max(Image.open(io.BytesIO(files.picture(page.picture))).size) == 700


def test_command_names_a_file_that_is_not_there(db, command):
    with pytest.raises(CommandError, match=r"nowhere\.pdf: No such file"):
        command("read_scans", "nowhere.pdf")


def test_job_keeps_the_strips_and_no_original(stack, booklet, run_jobs, stored, committed):
    with committed():
        upload(stack, stack[:200])
        run_jobs()
    job = Job.objects.get(kind="scan")
    assert (job.state, job.done, job.total) == ("done", 1, 1)
    assert [path.suffix for path in stored()] == [".jpg", ".jpg"]
    assert [page.problem for page in DESK.pages()] == ["", "damaged"]

    archive = zipfile.ZipFile(io.BytesIO(b"".join(back_up(actor=SHELL))))
    assert len(archive.read("league_scannedrow.jsonl").splitlines()) == 2


def test_too_many_pages_are_refused_before_any_is_read(
    db, run_jobs, monkeypatch, stored, committed
):
    monkeypatch.setattr(uploading, "MAX_PAGES", 1)
    with committed():
        found = upload(jpeg(), jpeg())
        run_jobs()
    found.refresh_from_db()
    assert ("several parts" in found.error, found.pages.count(), stored()) == (True, 0, [])


def test_worker_on_another_disk_says_what_it_needs(db, run_jobs, stored):
    found = upload(jpeg())
    stored()[0].unlink()
    run_jobs()
    found.refresh_from_db()
    assert "SCANS_S3_URL" in found.error


@pytest.mark.thorough
@pytest.mark.parametrize("limit", [("MAX_SECONDS", 0.05), ("MAX_MEMORY", 1)])
def test_picture_that_exhausts_the_reader_costs_only_itself(tmp_path, monkeypatch, limit):
    huge, small = tmp_path / "huge.png", tmp_path / "small.jpg"
    Image.new("RGB", (9000, 9000)).save(huge)
    small.write_bytes(jpeg())
    with isolation.IsolatedReader() as reader:
        with monkeypatch.context() as patched:
            patched.setattr(isolation, *limit)
            assert reader.read(huge, 0) == FileFault.DAMAGED
        assert reader.count(small) == 1


@pytest.fixture
def bucket(settings, tmp_path):
    """Call it for the keys in a bucket of an S3 server on this machine."""
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    address = f"http://key:se%2Fcret@127.0.0.1:{server.get_host_and_port()[1]}/league/scans"
    settings.STORAGES = settings.STORAGES | {"scans": config(address, tmp_path)}
    bucket = storages["scans"].bucket
    bucket.create()
    yield lambda: [each.key for each in bucket.objects.all()]
    server.stop()


@pytest.mark.thorough
def test_scans_can_live_in_s3(bucket, stack, booklet, desk, run_jobs, stored, committed):
    with committed():
        upload(stack)
        run_jobs()
    accept_sure()
    strip = url("strip", booklet.scanned_rows.get(number=1))
    assert [key[:13] + key[-4:] for key in bucket()] == ["scans/upload-.jpg"] * 2
    assert desk.get(strip).content.startswith(b"\xff\xd8")

    storages["scans"].delete(booklet.scanned_rows.get(number=1).picture)
    assert "no longer kept" in text(desk.get(strip))
    with committed():
        erase_pupils(actor=SHELL, pupils=[booklet.player.pupil])
    assert (bucket(), stored()) == ([], [])

    upload(stack).delete()
    files.delete_strays()
    assert bucket() == []


@pytest.mark.parametrize("address", ["https://s3.example.com/bucket", "https://a:b@s3.example.com"])
def test_s3_address_needs_keys_and_a_bucket(address, tmp_path):
    with pytest.raises(SystemExit, match="SCANS_S3_URL must look like"):
        config(address, tmp_path)
