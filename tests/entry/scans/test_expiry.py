import os
from datetime import timedelta

from django.core.files.base import ContentFile

from tests.entry.scans import ink
from tests.entry.scans.ink import DESK, accept_sure, decide, scan, smudged
from tests.factories import duel, make_individual, retype
from vuk_league.league.access import SHELL
from vuk_league.league.entry.scans import expiry, uploading
from vuk_league.league.models import Job, Row, ScannedPage, ScannedRow, Upload
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.seasons.closing import close_season
from vuk_league.scanning.readings import PageFault, UnreadPage

BLURRED = UnreadPage(PageFault.BLURRED, ink.jpeg())


def pictured():
    return list(ScannedRow.objects.exclude(picture="").values_list("number", flat=True))


def test_erasure_takes_every_picture_that_may_name_the_child(
    booklet, anna, bence, season, stored, committed
):
    other, his = make_individual(season), bence.booklets.get()
    scan(booklet, duel(1, bence, 27))
    scan(his, *(duel(n, other, 20 + n) for n in (2, 3)), smudged(duel(4, anna, 9)))
    accept_sure()
    retype(his, [duel(2, other, 22), duel(3, anna, 23)])
    ink.take_in([BLURRED])
    assert len(stored()) == 5
    with committed():
        erase_pupils(actor=SHELL, pupils=[anna.pupil])
    assert (pictured(), len(stored())) == ([2], 1)
    assert not booklet.scanned_rows.exists()
    assert booklet.rows.count() == 1


def test_later_scan_keeps_no_picture_of_an_erased_child(
    booklet, anna, bence, season, stored, committed
):
    other, his = make_individual(season), bence.booklets.get()
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    with committed():
        upload = scan(booklet, duel(1, bence, 27), numbers=[3])
        scan(his, duel(1, anna, 23), smudged(duel(2, other, 9)))
        decide(his, 2, duel(2, anna, 9))
    assert (upload.pages.get().problem, stored()) == ("erased", [])


def test_pictures_expire_and_rows_stay(booklet, bence, season, clock, stored, committed):
    def after(days):
        clock.shift(timedelta(days=days))
        with committed():
            expiry.run(Job())
        return len(stored())

    ink.take_in([BLURRED, *ink.pages(booklet, duel(1, bence, 27))])
    accept_sure()
    assert [after(29), after(2)] == [2, 1]
    close_season(actor=SHELL, season=season)
    assert [after(29), after(2), after(365)] == [1, 0, 0]
    assert (Upload.objects.count(), ScannedPage.objects.count(), Row.objects.count()) == (0, 0, 1)


def test_upload_that_is_never_read_loses_its_originals(db, clock, stored):
    upload = uploading.upload_scans(tray=DESK, sent=[ContentFile(b"x", "a.pdf")], is_final=True)
    expiry.run(Job())
    (original,) = stored()
    assert original.stat().st_mode & 0o077 == 0
    clock.shift(timedelta(days=2))
    expiry.run(Job())
    upload.refresh_from_db()
    assert ("interrupted" in upload.error, stored()) == (True, [])


def test_files_that_the_database_does_not_know_go_but_nobody_elses(booklet, bence, stored):
    scan(booklet, duel(1, bence, 27))
    (strip,) = stored()
    theirs = strip.parents[1] / "holiday" / "photo.jpg"
    theirs.parent.mkdir()
    os.link(strip, theirs)
    Upload.objects.all().delete()
    expiry.run(Job())
    assert stored() == [theirs]


def test_guardian_gets_what_was_read(booklet, anna, bence):
    scan(booklet, duel(1, bence, 27))
    (row,) = pupil_data(actor=SHELL, pupil=anna.pupil)["scanned_rows"]
    assert (row["land"], row["state"], row["has_picture"]) == (27, "ready", True)
