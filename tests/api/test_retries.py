from datetime import timedelta

import pytest
from django.db import IntegrityError, connection

from tests.api.calling import Caller, body_of, faults, rows_of, written_row
from tests.at_once import at_once
from tests.factories import make_individual
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import managers
from vuk_league.league.models import Booklet, Job, Player, Pupil, Receipt
from vuk_league.league.privacy.erasure import erase_pupils

KEY = "3f1c0c52-6f0e-4a53-9d3c-0b1f5c1f7a11"


@pytest.fixture
def namesake(season, club):
    """A registration that would make another pupil each time it was carried out."""
    pupil = {"name": "Egyszeri Emőke", "class_label": "8.a", "role": "individual", "is_new": True}
    return pupil | {"season": season.slug, "club": club.public_id}


def test_retry_gets_the_same_reply_and_does_nothing(as_teacher, namesake):
    first, again = (as_teacher.post("players/", namesake, key=KEY) for _ in range(2))
    assert body_of(again, 201) == body_of(first, 201)
    assert Player.objects.count() == 1


def test_another_key_or_none_is_another_write(as_teacher, namesake):
    for key in KEY, "other", None, None:
        as_teacher.post("players/", namesake, key=key)
    assert Player.objects.count() == 4


def test_retried_save_is_not_taken_for_a_second_typist(as_organiser, season):
    anna, rival = make_individual(season), make_individual(season)
    sheet = {"version": "0", "finished": True, "rows": [written_row(rival)]}
    first, again = (as_organiser.put(rows_of(anna), sheet, key=KEY) for _ in range(2))
    assert body_of(again) == body_of(first)
    assert anna.booklets.get().version == 1


def test_retried_order_prints_once(as_organiser, season):
    make_individual(season)
    order = {"season": season.slug}
    first, again = (as_organiser.post("print-jobs/", order, key=KEY) for _ in range(2))
    assert body_of(again, 202) == body_of(first, 202)
    assert Job.objects.count() == 1


def test_key_cannot_serve_another_request(as_teacher, namesake):
    as_teacher.post("players/", namesake, key=KEY)
    for path, body in ("players/", namesake | {"name": "Más Máté"}), ("teams/", namesake):
        assert faults(as_teacher.post(path, body, key=KEY)) == [("key_reused", "Idempotency-Key")]
    assert Player.objects.count() == 1


def test_keys_are_each_users_own(as_teacher, as_organiser, namesake):
    for caller in as_teacher, as_organiser:
        caller.post("players/", namesake, key=KEY)
    assert Player.objects.count() == 2


def test_refused_write_leaves_its_key_free(as_teacher, namesake):
    assert (
        as_teacher.post("players/", namesake | {"class_label": "2.a"}, key=KEY).status_code == 422
    )
    assert as_teacher.post("players/", namesake, key=KEY).status_code == 201


@pytest.mark.parametrize("key", ["", "two words", "é", "k" * 256])
def test_malformed_key_is_refused_rather_than_ignored(as_teacher, namesake, key):
    reply = as_teacher.post("players/", namesake, key=key)
    assert faults(reply, 400) == [("invalid", "Idempotency-Key")]


def test_write_is_undone_if_its_receipt_cannot_be_kept(as_teacher, namesake):
    def full_disk(execute, sql, *rest):
        if sql.startswith('INSERT INTO "league_receipt"'):
            raise IntegrityError
        return execute(sql, *rest)

    as_teacher.client.raise_request_exception = False
    with connection.execute_wrapper(full_disk):
        reply = as_teacher.post("players/", namesake, key=KEY)
    assert body_of(reply, 500)["type"] == "server_error"
    assert not Pupil.objects.exists()


def test_receipt_holds_no_name_and_a_retry_shows_none_after_erasure(as_teacher, namesake):
    as_teacher.post("players/", namesake, key=KEY)
    assert Receipt.objects.get().written == Player.objects.get().pk
    assert KEY not in str(Receipt.objects.values().get())
    erase_pupils(actor=SHELL, pupils=list(Pupil.objects.all()))
    assert "Emőke" not in as_teacher.post("players/", namesake, key=KEY).text
    assert not Pupil.objects.filter(name="Egyszeri Emőke").exists()


def test_retry_tells_a_removed_teacher_nothing(as_teacher, teacher, season, club, namesake):
    order = {"season": "2026-27", "club": club.public_id}
    make_individual(season, club=club)
    requests = ("players/", namesake), ("print-jobs/", order)
    for path, body in requests:
        assert as_teacher.post(path, body, key=path).status_code < 300
    managers.remove_manager(actor=SHELL, club=club, manager=teacher)
    for path, body in requests:
        assert as_teacher.post(path, body, key=path).status_code == 404


def test_receipt_expires_after_a_day(as_teacher, namesake, clock):
    as_teacher.post("players/", namesake, key="old")
    as_teacher.post("players/", namesake, key=KEY)
    clock.shift(timedelta(hours=23, minutes=59))
    as_teacher.post("players/", namesake, key=KEY)
    assert Player.objects.count() == 2
    clock.shift(timedelta(minutes=2))
    as_teacher.post("players/", namesake, key=KEY)
    assert (Player.objects.count(), Receipt.objects.count()) == (3, 1)


def test_retries_that_race_write_once(transactional_db, season, organiser):
    order = {"player": make_individual(season).public_id}

    def issue(caller):
        return body_of(caller.post("booklets/", order, key=KEY), 201)["serial"]

    serials = set(at_once(issue, [Caller(organiser) for _ in range(4)]))
    assert (len(serials), Booklet.objects.count()) == (1, 2)
