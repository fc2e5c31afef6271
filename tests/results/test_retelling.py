from datetime import date, timedelta
from itertools import count, permutations

import pytest

from vuk_league.results.games import Game, Medium, Result, Seat, Source, Telling
from vuk_league.results.retelling import pair

ids = count(1)


def told(source, land, day, opponent):
    number = next(ids)
    result = Result.of([Seat(1, land), Seat(opponent, 50 - land)])
    return Telling(number, 1, date(2026, 10, 1) + timedelta(day - 1), 0, number, result, source)


def written(land, day=5, opponent=2, former_code=0):
    return told(Source(Medium.BOOKLET, former_code), land, day, opponent)


def imported(land, day=5, opponent=2):
    return told(Source(Medium.IMPORT), land, day, opponent)


def paired(tellings, decided=(), **settled):
    return {(found.lead, *found.others) for found in pair(tellings, decided, **settled)}


def test_slips_in_figures_and_dates_pair_in_any_order():
    booklet = [written(30, 5), written(32, 6), written(32, 8)]
    sheet = [imported(30, 5), imported(31, 6), imported(32, 7)]
    for order in permutations(booklet + sheet):
        assert paired(order) == set(zip(booklet, sheet, strict=True))


@pytest.mark.parametrize("best", range(4))
def test_the_likeliest_of_the_four_kinds_of_pair_is_taken(best):
    row = written(30)
    lines = [imported(20), imported(30, day=8), imported(31), imported(30)][: best + 1]
    assert paired([row, *lines]) == {(row, lines[-1])}


@pytest.mark.parametrize(
    "other", [written(30), imported(30, day=9), imported(31, day=6), imported(30, opponent=3)]
)
def test_these_are_two_games(other):
    assert paired([written(30), other]) == set()


def test_three_sources_make_one_game_that_the_present_booklet_leads():
    own, former, line = written(30), written(30, former_code=7), imported(30)
    assert paired([line, former, own, imported(30)]) == {(own, former, line)}


def test_a_decided_row_leads_and_two_decided_apart_stay_so():
    row, line = written(30), imported(20)
    alone = [Game((it,), it.result, frozenset([it.id])) for it in (line, row)]
    assert paired([row], alone[:1]) == {(line, row)}
    assert paired([], alone) == set()
    assert paired([row, line], apart={row.id, line.id}) == set()


def test_a_void_row_takes_only_its_exact_copy_with_it():
    void, copy = imported(30), written(30)
    assert paired([void, copy], void={void.id}) == {(void, copy)}
    assert paired([void, written(31)], void={void.id}) == set()
    also_void = written(30)
    assert paired([void, copy, also_void], void={void.id, also_void.id}) == {(also_void, void)}
