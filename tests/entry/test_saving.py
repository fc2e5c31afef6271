from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.factories import DAY, make_individual, retype, write
from vuk_league.league.booklets import issuing
from vuk_league.league.entry import opponents, saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import opening


@pytest.fixture
def anna(season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def booklet(anna):
    return anna.booklets.get()


def test_likely_codes_are_the_nearest_first():
    assert opponents.likely_codes("572413", {572431, 572999, 592433, 111111}) == [572431, 592433]
    assert opponents.likely_codes("57", {572431, 592433}) == [572431]


def test_opponents_game_is_offered_the_right_way_round(organiser, anna, bence, booklet):
    write(bence, anna, 30, 20, conceded=True)
    code = bence.pupil.code
    offer = Line(1, DAY, 20, (Opponent(code, 30, conceded=True),))
    assert opponents.offered_games(organiser, booklet, code) == [offer]
    retype(booklet, [offer])
    second = issuing.issue_next_booklet(actor=organiser, player=anna)
    assert opponents.offered_games(organiser, second, code) == []


def test_rows_typed_again_under_another_players_serial_get_a_warning(
    organiser, season, booklet, bence
):
    seat = (Opponent(bence.pupil.code, 0),)
    lines = [Line(n, DAY + timedelta(n), 50, seat) for n in (1, 2, 3)]
    retype(booklet, lines)
    other = make_individual(season).booklets.get()
    assert saving.warnings_for(organiser, other, lines[:2], passed=()) == []
    with pytest.raises(saving.Warnings, match=f"Booklet {booklet} has the same row 3"):
        saving.save_booklet(actor=organiser, booklet=other, version=0, lines=lines, finished=True)


def test_date_still_to_come_gets_a_warning(organiser, booklet, bence):
    lines = [Line(1, date(2027, 1, 5), 50, (Opponent(bence.pupil.code, 0),))]
    with pytest.raises(saving.Warnings, match="still to come"):
        saving.save_booklet(actor=organiser, booklet=booklet, version=0, lines=lines, finished=True)


def test_date_in_a_season_that_the_player_is_not_in_gets_a_warning(organiser, booklet, bence):
    opening.start_season(actor=organiser, name="2025/26")
    lines = [Line(1, date(2025, 10, 5), 50, (Opponent(bence.pupil.code, 0),))]
    with pytest.raises(saving.Warnings, match="5 October 2025 is in another season"):
        saving.save_booklet(actor=organiser, booklet=booklet, version=0, lines=lines, finished=True)


def test_correcting_one_row_tells_whoever_has_the_booklet_open(organiser, anna, bence):
    row = write(anna, bence)
    line = replace(Line.of(row), land=49)
    saving.correct_row(actor=organiser, row=row, version=1, line=line)
    saving.correct_row(actor=organiser, row=row, version=1, line=line)
    with pytest.raises(Refusal, match="Somebody else"):
        saving.correct_row(actor=organiser, row=row, version=1, line=replace(line, land=48))
    with pytest.raises(saving.StaleBooklet):
        saving.save_booklet(
            actor=organiser, booklet=row.booklet, version=1, lines=[], finished=True
        )
