import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tests.entry.scans.ink import DESK, accept_sure, decide, scan, smudged, states
from tests.factories import ClubFactory, UserFactory, duel, make_individual, retype, transfer
from vuk_league.league.access import SHELL
from vuk_league.league.entry import acceptance
from vuk_league.league.entry.saving import saved_lines
from vuk_league.league.entry.scans import checking, coverage, strips, uploading
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Batch, Row
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.closing import close_season


def state(booklet):
    booklet.refresh_from_db()
    return booklet.state


def test_booklet_is_finished_with_its_last_row_and_not_after_that_is_taken_back(booklet, bence):
    scan(booklet, duel(1, bence, 27), smudged(duel(2, bence, 31)))
    accept_sure()
    assert (list(saved_lines(booklet)), state(booklet)) == ([1], "received")
    row = decide(booklet, 2, duel(2, bence, 31))
    assert (list(saved_lines(booklet)), state(booklet)) == ([1, 2], "entered")

    for _ in range(2):
        checking.reopen_row(tray=DESK, scan=row)
    assert (list(saved_lines(booklet)), state(booklet)) == ([1], "received")
    assert states(booklet) == {1: "accepted", 2: "queued"}


def test_missing_pages_keep_a_booklet_open_until_a_person_vouches(booklet, bence):
    scan(booklet, numbers=[4], final=False)
    scan(booklet, duel(1, bence, 27), numbers=[3, 5, 6, 8])
    assert checking.finish_booklets(tray=DESK, serials=[booklet.serial]) == 0
    accept_sure()
    left_open = coverage.with_missing_pages(DESK, coverage.left_open(DESK), final=True)
    assert left_open == [(booklet, [4, 7], [], False)]
    assert checking.finish_booklets(tray=DESK, serials=[booklet.serial]) == 1
    assert state(booklet) == "entered"


def test_rows_that_a_copier_may_have_dropped_keep_a_booklet_open(booklet, bence):
    scan(booklet)
    (covered,) = coverage.with_missing_pages(DESK, [booklet], final=True)
    assert (covered.is_blank, covered.is_whole) == (True, False)

    scan(booklet, duel(1, bence, 27), duel(4, bence, 31))
    accept_sure()
    left_open = coverage.with_missing_pages(DESK, coverage.left_open(DESK), final=True)
    assert left_open == [(booklet, [], [2, 3], False)]


def test_row_is_scanned_unless_a_person_has_changed_it(booklet, bence):
    scan(booklet, duel(1, bence, 27), smudged(duel(2, bence, 31)))
    accept_sure()
    decide(booklet, 2, duel(2, bence, 5))
    assert [row.source for row in booklet.rows.order_by("number")] == ["scanned", "typed"]

    retype(booklet, [duel(1, bence, 28)])
    assert [record.source for record in booklet.rows.get().history.all()] == ["typed", "scanned"]


def test_decision_that_comes_twice_is_one_and_a_stale_one_is_refused(booklet, bence):
    scan(booklet, smudged(duel(1, bence, 27)), smudged(duel(2, bence, 27)))
    first, second = checking.queue(DESK)
    for _ in range(2):
        checking.decide_row(tray=DESK, scan=first, line=duel(1, bence, 27), seen="")
    with pytest.raises(Refusal, match="checked this row already"):
        checking.decide_row(tray=DESK, scan=first, line=None, seen="")

    typed = [duel(1, bence, 5), duel(2, bence, 6)]
    retype(booklet, typed)
    with pytest.raises(Refusal, match="changed this row"):
        checking.decide_row(tray=DESK, scan=second, line=duel(2, bence, 27), seen="")
    with pytest.raises(Refusal, match="changed since"):
        checking.reopen_row(tray=DESK, scan=first)
    assert list(saved_lines(booklet).values()) == typed


def test_bulk_leaves_what_was_typed_or_read_since_the_person_looked(booklet, bence, clock):
    scan(booklet, duel(1, bence, 27), duel(2, bence, 28), duel(3, bence, 29), numbers=[3])
    looked = timezone.now()
    clock.shift(5)
    retype(booklet, [duel(1, bence, 27), duel(2, bence, 10)])
    scan(booklet, duel(11, bence, 30), numbers=[4])
    checking.accept_sure_rows(tray=DESK, read_by=looked)
    assert states(booklet) == {1: "known", 2: "queued", 3: "accepted", 11: "ready"}
    assert [line.land for line in saved_lines(booklet).values()] == [27, 10, 29]


def test_worker_accepts_the_rest_of_a_long_stack(booklet, anna, bence, monkeypatch, run_jobs):
    monkeypatch.setattr(checking, "MAX_BOOKLETS_AT_ONCE", 1)
    scan(booklet, duel(1, bence, 27))
    scan(bence.booklets.get(), duel(1, anna, 23))
    assert accept_sure() == checking.accepting(DESK) is not None
    assert Row.objects.count() == 1
    run_jobs()
    assert [row.verdict.status for row in Row.objects.all()] == ["confirmed"] * 2


def test_clubs_rows_count_only_through_its_batch(booklet, bence, club_tray):
    scan(booklet, duel(1, bence, 27), smudged(duel(2, bence, 31)), tray=club_tray)
    accept_sure(club_tray)
    decide(booklet, 2, duel(2, bence, 31), club_tray)
    assert not Row.objects.exists()
    assert strips.corrections(club_tray) == {"decided": 0, "corrected": 0}

    batch = Batch.objects.get()
    acceptance.accept_batch(actor=SHELL, batch=batch, version=batch.version)
    assert (list(saved_lines(booklet)), state(booklet)) == ([1, 2], "entered")
    assert booklet.rows.get(number=1).source == "scanned"
    scan(booklet, duel(1, bence, 27), duel(2, bence, 31))
    assert states(booklet) == {1: "known", 2: "known"}


def test_closed_season_sends_a_clubs_sure_rows_to_the_queue(booklet, bence, club_tray, season):
    scan(booklet, duel(1, bence, 27), tray=club_tray)
    close_season(actor=SHELL, season=season)
    accept_sure(club_tray)
    assert states(booklet, club_tray) == {1: "queued"}
    with pytest.raises(Refusal, match="closed"):
        decide(booklet, 1, duel(1, bence, 27), club_tray)


def test_waiting_rows_follow_a_transfer(booklet, bence, club_tray):
    upload = scan(booklet, duel(1, bence, 27), tray=club_tray)
    row = club_tray.rows().get()
    new = Tray(teacher := UserFactory(), ClubFactory(manager=teacher))
    transfer(booklet.player.pupil, new.club)
    assert not club_tray.pages().exists()
    with pytest.raises(Refusal):
        checking.decide_row(tray=club_tray, scan=row, line=None, seen="")
    assert uploading.discard_upload(tray=club_tray, upload=upload) == 0
    accept_sure(new)
    assert Batch.objects.get().club == new.club


def test_waiting_rows_follow_a_merge(booklet, anna, bence, season):
    other = make_individual(season)
    scan(booklet, duel(1, other, 27))
    merge_pupils(actor=SHELL, keep=bence.pupil, duplicate=anna.pupil)
    accept_sure()
    assert Row.objects.get().pupil == bence.pupil


def test_teacher_has_neither_the_desks_tray_nor_another_clubs(teacher):
    for club in (None, ClubFactory()):
        with pytest.raises(PermissionDenied):
            Tray(teacher, club)


def test_corrections_of_sure_rows_are_counted_wherever_they_were_made(booklet, bence):
    scan(booklet, *(duel(n, bence, 20 + n) for n in range(1, 5)), smudged(duel(5, bence, 9)))
    decide(booklet, 1, duel(1, bence, 40))
    decide(booklet, 5, duel(5, bence, 40))
    accept_sure()
    assert strips.corrections(DESK) == {"decided": 4, "corrected": 1}
    retype(booklet, [duel(1, bence, 40), duel(2, bence, 22), duel(3, bence, 41)])
    assert strips.corrections(DESK) == {"decided": 4, "corrected": 3}
