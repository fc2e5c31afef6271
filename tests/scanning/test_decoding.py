"""What the league's knowledge may settle, and what it may not."""

import json
from dataclasses import asdict, replace
from datetime import date

import pytest

from vuk_league.results.games import Result, Seat
from vuk_league.scanning import odds
from vuk_league.scanning.decoding import decode, decode_together
from vuk_league.scanning.readings import InkedRow, Knowledge, RowState, Witness

ANNA, BENCE, CILI = 100009, 656212, 312426
DAY = date(2026, 10, 14)
KNOWN = Knowledge(date(2026, 9, 1), date(2027, 6, 15), ANNA, {ANNA, BENCE, CILI}, {BENCE})
GLYPHS = {" ": odds.BLANK, "x": odds.CROSS, "#": odds.BLOT} | {str(n): n for n in range(10)}


def box(letters, struck=0):
    """Two letters make ink that is a little more like the first."""
    shares = dict(zip(letters, (0.6, 0.4) if len(letters) > 1 else (1,), strict=True))
    chances = {GLYPHS[letter]: share for letter, share in shares.items()}
    return odds.packed([*(chances.get(glyph, 0) for glyph in range(odds.GLYPHS)), struck])


def row(number=1, state=RowState.WRITTEN, **fields):
    usual = {"month": "10", "day": "14", "land": "32", "conceded": " "}
    usual |= {"code0": str(BENCE), "land0": "18", "conceded0": " "}
    ink = {name: list(map(box, boxes)) for name, boxes in (usual | fields).items()}
    return InkedRow(number, state, json.loads(json.dumps(ink)))


def bence_says(annas_land, day=DAY):
    result = Result.of([Seat(ANNA, annas_land), Seat(BENCE, 50 - annas_land)])
    return replace(KNOWN, witnesses=[Witness(BENCE, day, result)])


def read(knowledge=KNOWN, **fields):
    (reading,) = decode([row(**fields)], knowledge)
    return reading


def test_clear_row_is_sure():
    assert asdict(read(conceded0="x")) == {
        "number": 1,
        "played_on": DAY,
        "land": 32,
        "conceded": False,
        "opponents": ((BENCE, 18, True),),
        "sure": True,
        "doubtful": frozenset(),
    }


@pytest.mark.parametrize("three", [" 3", "3 ", "03"])
def test_short_figure_may_stand_in_either_box(three):
    reading = read(month=three, day=three, land=three, land0="47")
    assert (reading.played_on, reading.land, reading.sure) == (date(2027, 3, 3), 3, True)


def test_registered_code_settles_a_doubtful_digit():
    reading = read(code0=["6", "5", "6", "2", "71", "2"])
    assert (reading.opponents[0].code, reading.sure) == (BENCE, True)


@pytest.mark.parametrize("code", [656272, ANNA])
def test_clear_code_that_cannot_be_right_is_shown_as_written(code):
    reading = read(code0=str(code))
    assert (reading.opponents[0].code, reading.sure) == (code, False)
    assert "code0.4" in reading.doubtful


def test_sum_of_the_lands_chooses_between_two_digits():
    assert read(land0=["71", "8"]).opponents[0].land == 18


def test_doubtful_box_is_named_until_a_witness_settles_it():
    alone, witnessed = read(day=["1", "94"]), read(bence_says(32), day=["1", "94"])
    assert (alone.sure, alone.doubtful) == (False, {"day.1"})
    assert (witnessed.played_on, witnessed.sure) == (DAY, True)


def test_witness_does_not_overrule_clear_ink():
    reading = read(bence_says(37, date(2026, 10, 15)))
    assert (reading.played_on, reading.land, reading.opponents[0].land) == (DAY, 32, 18)


def test_clear_lands_need_not_add_up():
    reading = read(land="37")
    assert (reading.land, reading.sure) == (37, True)


def test_witness_of_one_row_does_not_settle_another():
    rows = [row(1), row(2, land=["3", "27"], land0=["1", "83"])]
    assert [reading.sure for reading in decode(rows, bence_says(32))] == [True, False]


def test_dates_run_forwards():
    rows = [row(1, month="12", day="02"), row(2, month=["1", "02"]), row(3, month="12", day="20")]
    assert decode(rows, KNOWN)[1].played_on == date(2026, 12, 14)


@pytest.mark.parametrize(
    ("fields", "day"),
    [
        ({"month": "02", "day": "31"}, None),
        ({"month": "  ", "day": "  "}, None),
        ({"month": "07"}, date(2027, 7, 14)),
    ],
)
def test_date_that_is_missing_or_outside_the_season_is_unsure(fields, day):
    reading = read(**fields)
    assert (reading.played_on, reading.sure) == (day, False)
    assert "month.1" in reading.doubtful


def test_empty_land_is_not_filled_in_from_a_witness():
    reading = read(bence_says(32), land="  ")
    assert (reading.land, reading.sure, reading.doubtful) == (None, False, {"land.0", "land.1"})


@pytest.mark.parametrize("field", [{"land": "3#"}, {"conceded": "#"}])
def test_blot_is_shown_to_a_person(field):
    assert not read(**field).sure


@pytest.mark.parametrize("state", [RowState.HIDDEN, RowState.STRUCK_OUT])
def test_hidden_or_struck_out_row_is_never_sure(state):
    assert not read(state=state).sure


def test_line_through_part_of_a_row_makes_it_unsure():
    inked = row()
    inked.ink["land"] = [box("3", struck=1), box("2", struck=1)]
    assert not decode([inked], KNOWN)[0].sure


def test_unused_line_of_a_group_is_no_opponent():
    skipped = {"code1": " " * 6, "land1": "   ", "conceded1": " "}
    third = {"code2": str(CILI), "land2": " 40", "conceded2": " "}
    reading = read(land=" 32", land0="18 ", **skipped, **third)
    assert (reading.opponents, reading.sure) == (((BENCE, 18, False), (CILI, 40, False)), True)


def test_booklets_of_one_upload_witness_each_other():
    annas = [row(day=["1", "94"])]
    bences = [row(land="18", code0=str(ANNA), land0="32")]
    known_of_bence = replace(KNOWN, owner=BENCE, clubmates={ANNA})
    (reading,) = decode_together({1: (annas, KNOWN), 2: (bences, known_of_bence)})[1]
    assert (reading.played_on, reading.sure) == (DAY, True)


def test_two_doubtful_rows_do_not_make_each_other_sure():
    annas = [row(day=["1", "94"])]
    bences = [row(day=["1", "94"], land="18", code0=str(ANNA), land0="32")]
    known_of_bence = replace(KNOWN, owner=BENCE, clubmates={ANNA})
    readings = decode_together({1: (annas, KNOWN), 2: (bences, known_of_bence)})
    assert [rows[0].sure for rows in readings.values()] == [False, False]
