import pytest
from django.core.exceptions import PermissionDenied

from tests.events.club_days import points
from tests.factories import (
    DAY,
    UserFactory,
    duel,
    give_result,
    import_lines,
    make_individual,
    retype,
    seat_at_table,
    write,
)
from vuk_league.league.access import SHELL
from vuk_league.league.entry import saving
from vuk_league.league.events import recording
from vuk_league.league.models import Decision, Row, Verdict
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.decisions import decide
from vuk_league.league.seasons import closing
from vuk_league.results.games import Seat


@pytest.fixture
def table(anna, bela):
    return seat_at_table(anna, bela)


def verdict(row):
    return Verdict.objects.values_list("status", "reason").get(row=row)


def test_recorded_game_counts_for_all_its_players_at_once(teacher, table, anna, bela):
    give_result(table, 32, 18, actor=teacher)
    assert points(anna, bela) == [3, 1]
    assert len(set(Verdict.objects.values_list("status", "game"))) == 1
    assert verdict(table.rows.first()) == ("confirmed", "")


def test_correcting_and_removing_keep_the_rows_in_step(teacher, table, anna, bela):
    give_result(table, 32, 18, actor=teacher, version=0)
    give_result(table, 18, 32, actor=teacher, version=1)
    assert points(anna, bela) == [1, 3]
    recording.remove_result(actor=teacher, table=table, version=2)
    assert (points(anna, bela), Row.objects.count()) == ([0, 0], 0)


def test_same_result_again_is_harmless_but_a_stale_other_one_is_refused(teacher, table):
    give_result(table, 32, 18, actor=teacher, version=0)
    assert give_result(table, 32, 18, actor=teacher, version=0).version == 1
    with pytest.raises(recording.StaleTable):
        give_result(table, 30, 20, actor=teacher, version=0)


@pytest.mark.parametrize(
    ("of_season", "of_club", "state"),
    [(False, None, "waiting"), (False, True, "counted"), (True, False, "waiting")],
)
def test_clubs_setting_overrides_the_seasons(
    season, club, teacher, table, of_season, of_club, state
):
    season.games_count_at_once, club.games_count_at_once = of_season, of_club
    season.save()
    club.save()
    assert give_result(table, 32, 18, actor=teacher).state == state
    assert Row.objects.exists() == (state == "counted")
    assert give_result(table, 32, 18).state == "counted"


def test_booklets_and_imports_of_a_recorded_game_add_nothing(table, anna, bela):
    give_result(table, 32, 18)
    row = write(anna, bela, 32, 18)
    import_lines(bela, duel(1, anna, 18))
    assert points(anna, bela) == [3, 1]
    assert verdict(row) == ("retold", "told_twice")
    assert table.rows.count() == 2


def test_record_outweighs_a_booklet_and_a_decision_outweighs_the_record(teacher, table, anna, bela):
    row = write(bela, anna, 32, 18)
    give_result(table, 32, 18)
    assert (points(anna, bela), verdict(row)) == ([3, 1], ("retold", "told_otherwise"))
    decide(actor=SHELL, kind=Decision.Kind.VERSION, rows=Row.objects.all(), standing=row)
    assert points(anna, bela) == [1, 3]
    with pytest.raises(Refusal, match="only they can change it"):
        recording.remove_result(actor=teacher, table=table, version=None)


def test_finished_booklets_that_lack_a_recorded_game_raise_no_doubt(season, table, anna, bela):
    give_result(table, 32, 18)
    third = make_individual(season)
    retype(bela.booklets.get(), [duel(1, third, 30, on=DAY)], finished=True)
    assert {verdict(row) for row in table.rows.all()} == {("confirmed", "")}


def test_two_alike_games_of_a_day_stay_two(table, anna, bela):
    give_result(table, 32, 18)
    again = give_result(seat_at_table(anna, bela), 32, 18)
    assert points(anna, bela) == [6, 2]
    assert len({row.verdict.game for row in again.rows.all()}) == 1


def test_what_cannot_be_recorded(season, table, anna, bela):
    with pytest.raises(PermissionDenied):
        give_result(table, 32, 18, actor=UserFactory())
    with pytest.raises(Refusal, match="Land runs from"):
        give_result(table, -1, 18)
    seats = [Seat(anna.pupil.code, 1)] * 2
    with pytest.raises(Refusal, match="each player at this table"):
        recording.record_result(actor=SHELL, table=table, seats=seats, version=None)
    row = give_result(table, 32, 18).rows.get(pupil=anna.pupil)
    with pytest.raises(Refusal, match="at its event"):
        saving.correct_row(actor=SHELL, row=row, version=1, line=duel(1, bela, 40))
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="is closed"):
        give_result(table, 30, 20)


def test_merging_two_records_of_one_event_keeps_both_games(season, club, table, anna, bela):
    twin = make_individual(season, "Minta Ana", club=club)
    give_result(table, 32, 18)
    second = give_result(seat_at_table(twin, bela), 32, 18)
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=twin.pupil)
    assert points(anna, bela) == [6, 2]
    give_result(second, 10, 40)
    assert points(anna, bela) == [4, 4]
    third = make_individual(season, club=club)
    seat_at_table(anna, third)
    with pytest.raises(Refusal, match="two children"):
        merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=third.pupil)
