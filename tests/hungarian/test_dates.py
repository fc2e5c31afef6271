from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vuk_league.hungarian.dates import infer_day_first, read_date
from vuk_league.hungarian.problems import Unreadable

SEASON = (date(2026, 9, 1), date(2027, 8, 31))
DAY = date(2026, 10, 5)


@pytest.mark.parametrize(
    "value",
    [
        *["2026. október 5.", "2026. okt. 5.", "2026. X. 5.", "2026. 10. 05.", "2026.10.05"],
        *["2026-10-05", "2026/10/5", "2026. október 5-én", "2026.10.05., hétfő", "20261005"],
        *["2026-10-05T14:30:00Z", "2026. 10. 05. 0:00", "5 October 2026", "Mon, Oct 5th, 2026"],
        *["2026/10/05 2:03:11 du. CET", "2026/10/05 11:03:11 PM GMT+2", "2026. 10. 05. du. 2:03"],
        *["2026-10-04T22:30:00.000Z", "2026/10/04 6:30:00 PM GMT-4", "2026-10-06 00:30+03:00"],
        *["05.10.2026", DAY, datetime(2026, 10, 5, 9, tzinfo=UTC), 46300.0],
    ],
)
def test_a_full_date_needs_no_season(value):
    assert read_date(value) == DAY


@pytest.mark.parametrize(
    "value",
    [
        "10.05",
        "10. 05.",
        10.05,
        "okt. 5.",
        "X. 5.",
        "05.okt",
        "26.10.05",
        "5-Oct-26",
        "05/10/2026",
        "10/5/26",
    ],
)
def test_the_season_completes_or_settles_a_date(value):
    assert read_date(value, within=SEASON) == DAY


def test_a_spring_date_falls_in_the_seasons_second_year():
    assert read_date("márc. 15.", within=SEASON) == date(2027, 3, 15)


def test_a_full_date_outside_the_season_is_still_read():
    assert read_date("2020.01.02", within=SEASON) == date(2020, 1, 2)


def test_the_files_other_dates_settle_the_order():
    assert read_date("05/10/2026", day_first=infer_day_first(["25/10/2026", "2026.10.05"])) == DAY
    assert read_date("10/05/2026", day_first=infer_day_first(["10/25/2026"])) == DAY
    assert infer_day_first(["25/10/2026", "10/25/2026"]) is None
    assert infer_day_first(["10.25", "05/10/2026"]) is None


@pytest.mark.parametrize(
    ("value", "within", "code"),
    [
        ("05/10/2026", None, "date_ambiguous"),
        ("10/11/2026", SEASON, "date_ambiguous"),
        (10.1, SEASON, "date_ambiguous"),
        ("okt. 5.", None, "date_without_year"),
        ("febr. 29.", SEASON, "date_without_year"),
        ("2026.02.30", None, "date_impossible"),
        ("0226.10.05", None, "date_impossible"),
        ("2026. október", SEASON, "date_unreadable"),
        ("tegnap", SEASON, "date_unreadable"),
        ("", SEASON, "date_missing"),
    ],
)
def test_a_doubtful_date_is_never_guessed(value, within, code):
    with pytest.raises(Unreadable, match=code):
        read_date(value, within=within)


@given(st.dates(*SEASON), st.sampled_from(["%Y.%m.%d.", "%m.%d", "%d %b %Y", "%B %d", "%d.%m.%Y"]))
def test_every_day_of_the_season_reads_back(day, spelling):
    assert read_date(day.strftime(spelling), within=SEASON) == day


@given(st.text() | st.text("0123456789./- X", max_size=12) | st.floats())
def test_anything_is_a_date_or_unreadable(value):
    with suppress(Unreadable):
        assert isinstance(read_date(value, within=SEASON), date)
