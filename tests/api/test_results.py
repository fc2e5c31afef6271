import pytest

from tests.api.calling import LOG, body_of, faults, rows_of, written_row
from tests.factories import make_individual, write
from vuk_league.league.access import SHELL
from vuk_league.league.entry import acceptance
from vuk_league.league.models import Batch, Row


@pytest.fixture
def anna(season, club):
    return make_individual(season, club=club)


@pytest.fixture
def rival(season):
    return make_individual(season)


def save(caller, player, *rows, **more):
    version = caller.read(rows_of(player))["version"]
    body = {"version": version, "finished": False, "rows": rows} | more
    return caller.put(rows_of(player), body)


def test_organisers_rows_count_at_once(as_organiser, anna, rival):
    save(as_organiser, rival, written_row(anna, 0, 50))
    sheet = body_of(save(as_organiser, anna, written_row(rival), finished=True))
    assert (sheet["version"], sheet["finished"]) == ("1", True)
    assert sheet["rows"][0]["verdict"] == {
        "row": anna.pupil.rows.get().public_id,
        "status": "confirmed",
        "reason": None,
        "outcome": "win",
        "points": "3.00",
        "counted_with": None,
        "counts": True,
    }
    assert as_organiser.results("booklets/", state="entered")[0]["player"] == anna.public_id


def test_what_was_read_can_be_sent_back_and_a_row_left_out_is_removed(as_organiser, anna, rival):
    write(anna, rival)
    kept = write(anna, rival, 20, 30)
    sheet = as_organiser.read(rows_of(anna))
    again = body_of(as_organiser.put(rows_of(anna), sheet | {"rows": sheet["rows"][1:]}))
    assert again["rows"] == sheet["rows"][1:]
    assert Row.objects.get() == kept


@pytest.mark.parametrize("who", ["as_organiser", "as_teacher"])
def test_second_typist_is_told_and_overwrites_nothing(request, who, anna, rival):
    caller = request.getfixturevalue(who)
    opened = caller.read(rows_of(anna))
    save(caller, anna, written_row(rival))
    for version in opened["version"], "anything":
        late = caller.put(rows_of(anna), opened | {"version": version})
        assert faults(late, 409) == [("stale_version", None)]
    assert len(caller.read(rows_of(anna))["rows"]) == 1


def test_faults_point_at_the_rows_place_in_the_request(as_organiser, anna, rival):
    rows = written_row(rival, number=7), written_row(rival.pupil.code ^ 1, number=9)
    reply = save(as_organiser, anna, *rows, written_row(rival, -3, number=2))
    assert faults(reply) == [("refused", "rows.2.land"), ("refused", "rows.1.opponents")]
    halved = save(as_organiser, anna, written_row(rival), written_row(rival, 27.5, number=2))
    assert faults(halved, 400) == [("invalid", "rows.1.land")]
    assert not Row.objects.exists()


def test_wrong_code_can_be_kept_but_a_right_one_is_checked_when_edited(as_organiser, anna, rival):
    wrong = written_row(rival.pupil.code ^ 1, number=2) | {"keep_codes": True}
    right, held = body_of(save(as_organiser, anna, written_row(rival), wrong))["rows"]
    assert (held["verdict"]["status"], held["keep_codes"]) == ("held", True)
    right["opponents"][0]["code"] ^= 1
    assert faults(save(as_organiser, anna, right, held)) == [("refused", "rows.0.opponents")]


def test_warning_can_be_passed(as_organiser, anna, rival):
    odd = written_row(rival, 40, 40)
    assert faults(save(as_organiser, anna, odd)) == [("warning", "rows.0.land")]
    assert save(as_organiser, anna, odd, pass_warnings=True).status_code == 200


def test_teachers_rows_are_provisional_until_the_batch_is_accepted(
    as_teacher, as_organiser, anna, rival
):
    sheet = body_of(save(as_teacher, anna, written_row(rival), finished=True))
    assert (sheet["finished"], sheet["rows"][0]["verdict"]) == (True, None)
    assert as_organiser.read(rows_of(anna))["rows"] == []
    assert not Row.objects.exists()

    (batch,) = as_teacher.results("batches/", state="open")
    send = f"batches/{batch['id']}/send/"
    assert body_of(as_teacher.post(send))["state"] == "sent"
    acceptance.accept_batch(actor=SHELL, batch=Batch.objects.get(), version=1)
    assert as_teacher.read(rows_of(anna))["rows"][0]["verdict"]["points"] == "3.00"

    save(as_teacher, anna)
    assert body_of(as_teacher.post(send))["state"] == "accepted"
    assert Batch.objects.latest("pk").state == "open"


def test_log_is_stored_without_names_and_linked_to_its_row(as_teacher, anna, rival):
    game = {"pupil": anna.pupil.public_id, "text": LOG, "seat": 0}
    dated = game | {"played_on": "2026-10-05", "opponents": [rival.pupil.code]}
    log = body_of(as_teacher.post("logs/", dated), 201)
    assert (log["status"], log["row"]) == ("waiting", None)
    assert "Bea" not in log["text"]
    row = write(anna, rival, 24, 26)
    assert as_teacher.results("logs/", status="checked")[0]["row"] == row.public_id
    for_row = body_of(as_teacher.post("logs/", game | {"row": row.public_id}), 201)
    assert for_row["id"] == log["id"]


def test_log_that_cannot_be_stored_says_why(as_teacher, anna):
    game = {"pupil": anna.pupil.public_id, "text": LOG, "seat": 0}
    assert faults(as_teacher.post("logs/", game)) == [("refused", "played_on")]
    unreadable = as_teacher.post("logs/", game | {"text": LOG.replace("köröl", "zzzz", 1)})
    assert faults(unreadable) == [("refused", "text")]
    assert unreadable.json()["errors"][0]["detail"].startswith("Line 2: ")
