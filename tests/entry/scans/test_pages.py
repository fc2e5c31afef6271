import re
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.entry.scans import ink
from tests.entry.scans.ink import DESK, accept_sure, scan, smudged, states
from tests.factories import DAY, ClubFactory, UserFactory, duel, make_individual, write
from tests.pages import at, text, url
from vuk_league.league.entry.saving import saved_lines
from vuk_league.league.entry.scans import uploading
from vuk_league.league.models import Batch, Job, Upload
from vuk_league.scanning.readings import PageFault, UnreadPage


def photo():
    return {"files": SimpleUploadedFile("a.jpg", ink.jpeg())}


def answer(client, page, **typed):
    """Send a row's form as it stands, with these changes."""
    form = page.context["form"]
    fields = {field.name: field.value() for field in form if field.value() not in (None, False)}
    fields |= {name: page.context[name] for name in ("seen", "warned")}
    return client.post(page.request["PATH_INFO"], fields | typed, follow=True)


@pytest.fixture
def at_club(client, teacher, clock):
    client.force_login(teacher)
    return client


def test_upload_waits_for_the_worker(desk, season, stored):
    page = desk.post(url("desk:send_scans"), photo(), follow=True)
    assert "Waiting for its turn" in text(page)
    assert (Job.objects.filter(kind="scan").count(), len(stored())) == (1, 1)


def test_upload_that_is_too_large_is_refused_before_its_body_is_read(desk, season):
    class Unreadable:
        def read(self, *_size):
            raise AssertionError

        readline = read

    length = str(uploading.MAX_BYTES * 2)
    body = {"CONTENT_LENGTH": length, "wsgi.input": Unreadable()}
    refused = desk.post(url("desk:send_scans"), photo(), **body)
    assert "200 files, 2000 pages and 500 MB. Send it" in text(desk.get(refused.url))
    assert not Upload.objects.exists()


def test_too_many_files_are_refused_with_the_limits(desk, season):
    files = [photo()["files"] for _ in range(uploading.MAX_FILES + 1)]
    assert "Send it in" in text(desk.post(url("desk:send_scans"), {"files": files}, follow=True))
    assert not Upload.objects.exists()


def test_grid_says_that_scanned_rows_wait(desk, booklet, bence):
    scan(booklet, duel(1, bence, 27))
    assert "need not type" in text(desk.get(url("desk:booklet", booklet.serial)))
    accept_sure()
    assert "need not type" not in text(desk.get(url("desk:booklet", booklet.serial)))


def test_upload_needs_the_csrf_token(organiser):
    client = Client(enforce_csrf_checks=True)
    client.force_login(organiser)
    assert client.post(url("desk:send_scans"), photo()).status_code == 403


def test_club_cannot_queue_uploads_without_end(at_club, club, booklet):
    for _ in range(uploading.MAX_UNREAD_OF_CLUB + 1):
        page = at_club.post(url("club:send_scans", club), photo(), follow=True)
    assert "still being read" in text(page)
    assert Upload.objects.count() == uploading.MAX_UNREAD_OF_CLUB


def test_upload_names_missing_and_unread_pages(desk, booklet, bence):
    blurred = UnreadPage(PageFault.BLURRED, ink.jpeg(9))
    upload = ink.take_in([blurred, *ink.pages(booklet, duel(1, bence, 27), numbers=[3, 4, 6, 7])])
    page = desk.get(url("desk:upload", upload))
    assert "stack.pdf, page 1 It is too blurred" in text(page)
    assert "Minta Anna 5, 8" in text(page)
    assert desk.get(re.search(r'src="(/scans/pages/\w+/)"', page.text)[1]).content == ink.jpeg(9)

    today = text(desk.get(url("desk:home")))
    assert "1 sure scanned row to accept" in today
    assert "1 scanned page could not be read" in today
    assert "booklet to type in" not in today
    desk.post(url("desk:put_aside"), {"unread": upload.pages.first().public_id})
    assert "could not be read" not in text(desk.get(url("desk:scans")))


def test_row_is_saved_only_once_its_warnings_have_been_shown(desk, booklet, bence):
    scan(booklet, smudged(duel(1, bence, 27)))
    page = desk.get(url("desk:scanned_rows"), follow=True)
    assert "Minta Bence" in text(page)
    page = answer(desk, page, land=40, land0=40)
    assert "add up to more" in text(page)
    assert not saved_lines(booklet)
    page = answer(desk, page)
    assert (saved_lines(booklet)[1].land, saved_lines(booklet)[1].played_on) == (40, DAY)
    assert "Take back row 1" in text(page)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"month": 2, "day": 30}, "Day:"),
        ({"land": "x"}, "Own land:"),
        ({"land0": ""}, "Type the land"),
        ({"code0": "", "land0": ""}, "Type the opponent"),
        ({"code0": "1\0"}, "code:"),
        ({"code0": "123456"}, "fails its check digit"),
    ],
)
def test_slip_in_a_row_is_named(desk, booklet, bence, typed, message):
    scan(booklet, smudged(duel(1, bence, 27)))
    page = answer(desk, desk.get(url("desk:scanned_rows"), follow=True), **typed)
    assert message in text(page)
    assert states(booklet) == {1: "queued"}


def test_skipped_row_comes_round_at_the_end(desk, booklet, bence):
    scan(booklet, smudged(duel(1, bence, 27)), smudged(duel(2, bence, 31)))
    first = booklet.scanned_rows.get(number=1)
    page = desk.get(url("desk:scanned_row", first) + "?skip", follow=True)
    assert answer(desk, page, dismiss="").context["scan"] == first
    assert states(booklet) == {1: "queued", 2: "dismissed"}


def test_strip_shows_with_the_row_in_the_grid_and_in_review(desk, booklet, anna, bence):
    scan(booklet, duel(1, bence, 40))
    accept_sure()
    write(bence, anna, 40, 10)
    strip = url("strip", booklet.scanned_rows.get())
    for page in (
        url("desk:row", booklet.rows.get()),
        url("desk:booklet", booklet.serial),
        at("review"),
    ):
        assert strip in desk.get(page).text
    assert desk.get(strip).content == ink.jpeg()


def test_batch_shows_the_strips_of_a_clubs_photos(desk, booklet, bence, club_tray):
    scan(booklet, duel(1, bence, 40), tray=club_tray)
    accept_sure(club_tray)
    page = desk.get(at("batch", Batch.objects.get().public_id))
    assert url("strip", booklet.scanned_rows.get()) in page.text


def test_strip_is_its_clubs_alone_and_never_cached(at_club, booklet, bence):
    scan(booklet, duel(1, bence, 40))
    strip = url("strip", booklet.scanned_rows.get())
    assert "no-store" in at_club.get(strip)["Cache-Control"]
    at_club.force_login(ClubFactory(manager=UserFactory()).managers.get())
    assert at_club.get(strip).status_code == 404


def test_strip_that_a_restored_league_lacks_says_so(desk, booklet, bence, stored):
    scan(booklet, smudged(duel(1, bence, 27)))
    stored()[0].unlink()
    assert "no longer kept" in desk.get(url("strip", booklet.scanned_rows.get())).text
    answer(desk, desk.get(url("desk:scanned_rows"), follow=True))
    assert states(booklet) == {1: "accepted"}


@pytest.mark.parametrize("page", ["scans", "sure_rows"])
def test_queries_do_not_grow_with_the_booklets(desk, season, bence, page):
    def queries(more):
        for _ in range(more):
            booklet, empty = (make_individual(season).booklets.get() for _ in range(2))
            blurred = UnreadPage(PageFault.BLURRED, ink.jpeg(), empty.serial, 4)
            ink.take_in([blurred, *ink.pages(booklet, duel(1, bence, 27)), *ink.pages(empty)[:1]])
        with CaptureQueriesContext(connection) as asked:
            desk.get(url(f"desk:{page}"))
        return len(asked)

    assert queries(1) == queries(2)
    assert DESK.uploads().count() == 3


def test_web_process_imports_neither_the_reader_nor_numpy():
    program = (
        "import sys, vuk_league.wsgi, vuk_league.urls;"
        "reader = {'cv2', 'numpy', 'pi_heif', 'pypdfium2', 'zxingcpp',"
        " 'vuk_league.scanning.decoding'};"
        "print(sorted(reader & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout.strip() == b"[]"
