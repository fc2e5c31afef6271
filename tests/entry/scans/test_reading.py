from dataclasses import replace
from datetime import date

import pytest

from tests.entry.scans import ink
from tests.entry.scans.ink import DESK, accept_sure, decide, inked, scan, smudged, states
from tests.factories import DAY, duel, make_individual, retype, write
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.saving import saved_lines
from vuk_league.league.entry.scans import coverage, reading, uploading
from vuk_league.league.entry.scans.knowledge import knowledge_of
from vuk_league.league.entry.scans.trays import line_of
from vuk_league.league.models import Booklet, Opponent, Row, ScannedPage, ScannedRow
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.scanning.readings import FileFault, PageFault, RowState, UnreadPage


def test_scanning_checks_a_booklet_in_and_counts_nothing(booklet, bence, season):
    others = (Opponent(bence.pupil.code, 30, True), Opponent(make_individual(season).pupil.code, 0))
    group = Line(41, DAY, 60, others)
    scan(booklet, duel(1, bence, 27), smudged(duel(2, bence, 31)), group)

    booklet.refresh_from_db()
    assert booklet.state == "received"
    assert states(booklet) == {1: "ready", 2: "queued", 41: "ready"}
    assert line_of(booklet.scanned_rows.get(number=41)) == group
    assert set(booklet.scanned_rows.get(number=2).marks) == {"land.1", "land0.1"}
    assert not Row.objects.exists()


def test_clubs_photo_leaves_the_booklet_with_the_child(booklet, bence, club_tray):
    scan(booklet, duel(1, bence, 27), tray=club_tray, final=False)
    booklet.refresh_from_db()
    assert (booklet.state, states(booklet), states(booklet, club_tray)) == (
        "issued",
        {},
        {1: "ready"},
    )


def test_page_that_comes_twice_counts_once(booklet, bence, stored, committed):
    with committed():
        ink.take_in(ink.pages(booklet, duel(1, bence, 27)) * 2)
        scan(booklet, duel(1, bence, 27))
        accept_sure()
        scan(booklet, duel(1, bence, 27))
    assert (states(booklet), Row.objects.count(), len(stored())) == ({1: "accepted"}, 1, 1)


def test_later_photo_adds_new_rows_and_undoes_no_correction(booklet, bence):
    paper = [duel(1, bence, 27), duel(2, bence, 28), duel(3, bence, 29)]
    scan(booklet, *paper, smudged(duel(4, bence, 30)))
    accept_sure()
    decide(booklet, 4, duel(4, bence, 35))
    corrected = [paper[0], duel(2, bence, 40), duel(4, bence, 35)]
    retype(booklet, corrected)

    scan(booklet, *paper, smudged(duel(4, bence, 30)), duel(5, bence, 31))
    accept_sure()
    assert list(saved_lines(booklet).values()) == [*corrected, duel(5, bence, 31)]
    assert not coverage.waiting_rows(DESK).exists()


def test_only_clear_ink_reopens_a_typed_row(booklet, bence):
    retype(booklet, [duel(n, bence, 27) for n in range(1, 5)])
    struck = inked(duel(4, bence, 27), RowState.STRUCK_OUT)
    scan(booklet, duel(1, bence, 27), duel(2, bence, 12), smudged(duel(3, bence, 12)), struck)
    assert states(booklet) == {1: "known", 2: "queued", 3: "known", 4: "queued"}
    assert {line.land for line in saved_lines(booklet).values()} == {27}


def test_better_photo_settles_a_row_and_two_sure_readings_that_differ_do_not(booklet, bence):
    hidden = inked(duel(3, bence, 1), RowState.HIDDEN)
    scan(booklet, smudged(duel(1, bence, 27)), duel(2, bence, 27), hidden, duel(4, bence, 9))
    assert states(booklet) == {1: "queued", 2: "ready", 3: "queued", 4: "ready"}
    scan(booklet, duel(1, bence, 27), duel(2, bence, 21), replace(hidden, number=4))
    assert states(booklet) == {1: "ready", 2: "queued", 4: "ready"}


def test_dismissed_smudge_may_become_a_game(booklet, bence):
    scan(booklet, smudged(duel(1, bence, 10)))
    decide(booklet, 1, None)
    scan(booklet, smudged(duel(1, bence, 10)))
    assert states(booklet) == {1: "dismissed"}
    scan(booklet, duel(1, bence, 40))
    assert states(booklet) == {1: "queued"}


def test_sure_row_that_would_meet_a_warning_waits_for_a_look(booklet, bence):
    scan(booklet, Line(1, DAY, 40, (Opponent(bence.pupil.code, 40),)))
    assert states(booklet) == {1: "queued"}


def test_other_booklet_of_the_upload_is_a_witness(booklet, anna, bence):
    own = ink.pages(booklet, smudged(duel(1, bence, 27)))
    ink.take_in(own + ink.pages(bence.booklets.get(), duel(1, anna, 23)))
    assert line_of(booklet.scanned_rows.get()) == duel(1, bence, 27)


def test_club_gets_no_witness_from_another_club(booklet, anna, bence, season, club_tray):
    stranger = make_individual(season)
    write(stranger, anna)
    scan(bence.booklets.get(), duel(1, anna, 23, date(2026, 10, 6)), tray=club_tray)

    def tellers(tray):
        return [witness.teller for witness in knowledge_of(tray, [booklet])[booklet].witnesses]

    assert (tellers(DESK), tellers(club_tray)) == ([stranger.pupil.code], [bence.pupil.code])


def test_foreign_booklet_is_to_a_club_as_one_that_does_not_exist(booklet, bence, season, club_tray):
    foreign = make_individual(season).booklets.get()
    pages = ink.pages(foreign, duel(1, bence, 27), numbers=[3])
    blurred = UnreadPage(PageFault.BLURRED, ink.jpeg(), foreign.serial, 4)
    upload = ink.take_in([*pages, replace(pages[0], serial=99999), blurred], tray=club_tray)
    found = [(page.problem, page.booklet) for page in upload.pages.all()]
    assert found == [("not_here", None), ("not_here", None), ("blurred", None)]
    assert not ScannedRow.objects.exists()


@pytest.mark.parametrize(
    "found",
    [
        *(fault for fault in FileFault if fault != FileFault.TOO_MANY_PAGES),
        *(UnreadPage(f, b"") for f in PageFault if f not in (PageFault.NO_ROWS, PageFault.BLANK)),
    ],
)
def test_every_fault_is_listed_with_a_reason(db, found):
    ink.take_in([found])
    assert coverage.unread_pages(DESK).get().problem in ScannedPage.Problem.values


def test_unread_page_leaves_the_list_once_it_is_read(booklet):
    ink.take_in([UnreadPage(PageFault.BLURRED, ink.jpeg(), booklet.serial, 4)])
    scan(booklet, numbers=[3])
    assert str(coverage.unread_pages(DESK).get()) == "stack.pdf, page 1"
    scan(booklet, numbers=[4])
    assert not coverage.unread_pages(DESK).exists()


def test_cover_of_the_first_layout_is_told_so_and_checks_the_booklet_in(booklet, bence):
    Booklet.objects.filter(pk=booklet.pk).update(layout=1)
    covers = [
        UnreadPage(PageFault.NO_ROWS, ink.jpeg(), token=b.token)
        for b in (booklet, bence.booklets.get())
    ]
    old, new = ink.take_in(covers).pages.all()
    assert (old.problem, old.booklet.state) == ("first_layout", "received")
    assert (new.problem, new.picture) == ("", "")


def test_run_that_starts_again_gives_the_same(booklet, bence, stored, committed):
    found = [(0, 1, page) for page in ink.pages(booklet, duel(1, bence, 27))]
    upload = uploading.open_upload(tray=DESK, sizes=[("a.pdf", 1)], is_final=True)
    with committed():
        for _ in range(2):
            DESK.uploads().update(ended_at=None)
            reading.take_in(upload, found)
    assert (upload.pages.count(), states(booklet), len(stored())) == (6, {1: "ready"}, 1)


@pytest.mark.parametrize("meanwhile", ["erased", "discarded"])
def test_nothing_is_kept_of_a_reading_that_is_overtaken(
    booklet, bence, stored, committed, meanwhile
):
    upload = uploading.open_upload(tray=DESK, sizes=[("a.pdf", 1)], is_final=True)

    def pages():
        yield 0, 1, UnreadPage(PageFault.BLURRED, ink.jpeg(), booklet.serial, 4)
        yield 0, 2, ink.pages(booklet, duel(1, bence, 27))[0]
        if meanwhile == "erased":
            erase_pupils(actor=SHELL, pupils=[booklet.player.pupil])
        else:
            uploading.discard_upload(tray=DESK, upload=upload)

    with committed():
        reading.take_in(upload, pages())
    assert (states(booklet), stored()) == ({}, [])
