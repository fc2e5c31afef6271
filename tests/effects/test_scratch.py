"""A scratch copy beside real connections."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection, transaction

from tests.factories import play, record, write
from vuk_league.league import jobs, planner
from vuk_league.league.access import SHELL
from vuk_league.league.effects.previews import Intent, preview
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Job, Pupil, Row, Standing
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.scratch import NOTHING, scratch_copy
from vuk_league.league.standings import steps

PATIENCE = 30
"""Seconds until a blocked connection fails the test, instead of hanging it."""


@pytest.fixture
def elsewhere(transactional_db):
    """Runs a function to its end on a second connection."""

    def closing(work):
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        yield lambda work: pool.submit(closing, work).result(PATIENCE)


def points(player):
    return Standing.objects.get(player=player).points


def test_typist_saves_the_same_booklet_in_the_middle_of_a_preview(
    elsewhere, anna, bence, monkeypatch
):
    monkeypatch.setattr(steps, "MAX_PUPILS_A_STEP", 1)
    monkeypatch.setattr(planner, "_FEW_ROWS", 0)  # so that the statistics are refreshed too

    def change():
        record(anna, bence, wins=4)
        elsewhere(lambda: record(anna, bence, losses=1))

    (shift,) = preview(Intent(change, terms=repr)).effect.shifts
    assert (shift.before.points, shift.after.points) == (0, 12)
    assert (points(anna), Row.objects.count()) == (1, 1)


def test_preview_runs_while_another_holds_the_lock(elsewhere, anna, bence):
    intent = Intent(lambda: record(anna, bence, wins=4), terms=repr)
    with write_lock():
        record(anna, bence, losses=1)
        (shift,) = elsewhere(lambda: preview(intent)).effect.shifts
    assert (shift.before.points, shift.after.points) == (0, 12)


def test_nothing_outlives_a_scratch_copy(transactional_db, anna, bence):
    committed, queued = [], Job.objects.count()
    with scratch_copy():
        jobs.enqueue("mail", {})
        transaction.on_commit(lambda: committed.append(True))
        merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=bence.pupil)
        assert Pupil.objects.filter(merged_into=None).count() == 1
    assert (committed, Job.objects.count()) == ([], queued)
    assert Pupil.objects.filter(merged_into=None).count() == 2
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT * FROM pragma_temp_store")
            assert cursor.fetchone() == (2,), "temporary tables stay in memory"
            cursor.execute("SELECT name FROM sqlite_temp_master")
        else:
            cursor.execute("SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()")
        assert cursor.fetchall() == []


def test_copy_that_a_savepoint_took_away_is_made_again(elsewhere, anna, bence):
    with scratch_copy():
        with suppress(ZeroDivisionError), transaction.atomic():
            write(anna, bence)
            raise ZeroDivisionError
        write(anna, bence)
        elsewhere(lambda: write(bence, anna))
        assert Row.objects.get().pupil == anna.pupil
    assert Row.objects.get().pupil == bence.pupil


def test_new_rows_take_no_id_of_those_left_out(anna, bence):
    *_, last = play(anna, bence)
    with scratch_copy() as parts:
        parts[Row] = NOTHING
        new = Row.objects.create(
            pupil=anna.pupil, number=1, played_on=last.played_on, land=0, against=[]
        )
        assert Row.objects.get().pk == new.pk > last.pk


def test_statement_that_might_reach_the_real_tables_is_refused(db):
    with pytest.raises(NotImplementedError, match="DROP"), scratch_copy():
        connection.cursor().execute("DROP TABLE league_mention")
