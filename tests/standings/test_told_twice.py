"""A game that reaches the league from two sources counts once."""

from datetime import timedelta

import pytest
from django.urls import reverse

from tests.factories import DAY, duel, import_lines, make_individual, retype, write
from vuk_league.league import codes, links
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent, Repeat, Row, Standing, Verdict
from vuk_league.league.public import games
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.review import cases, queue, settling
from vuk_league.league.review.settling import Choice
from vuk_league.league.seasons import closing
from vuk_league.league.standings.derivation import rebuild


def totals(player):
    standing = Standing.objects.get(player__pupil=player.pupil, season=player.season)
    return standing.games, standing.points


def waiting(season):
    return cases.cases_for(SHELL, season, queue.tickets(season))


def settle(season, row, choice):
    """From the row's own page, by its own button."""
    case = cases.load_case(SHELL, season, cases.CaseSubject.GAME, row.pk)
    named = {"subject": case.subject, "key": case.key, "seen": case.seen}
    which = case.rows.index(row)
    return settling.settle(actor=SHELL, season=season, choice=choice, which=which, **named)


def undo(resolution):
    settling.undo_resolution(actor=SHELL, resolution=resolution)


def loose():
    return Row.objects.get(booklet=None)


@pytest.mark.parametrize("order", [1, -1])
def test_three_games_imported_and_typed_with_slips_are_three(season, anna, bence, order):
    def games(*told):
        return [duel(n, bence, land, DAY + timedelta(d)) for n, (d, land) in enumerate(told, 1)]

    steps = [
        lambda: import_lines(anna, *games((0, 30), (1, 31), (2, 32))),
        lambda: retype(anna.booklets.get(), games((0, 30), (1, 32), (3, 32))),
    ]
    for step in steps[::order]:
        step()
    assert (totals(anna), waiting(season)) == ((3, 9), [])
    retold = Verdict.objects.filter(status="retold").order_by("row__played_on")
    assert [verdict.counted_with.number for verdict in retold] == [1, 2, 3]
    assert Standing.objects.get(player=anna).land_gained == 5 + 7 + 7

    retype(anna.booklets.get(), [])
    assert Standing.objects.get(player=anna).land_gained == 5 + 6 + 7


def test_a_copy_is_no_witness_of_a_second_game(anna, bence):
    import_lines(anna, duel(1, bence, 30))
    write(anna, bence, 30, 20)
    rows = [write(bence, anna, 20, 30) for _ in range(2)]
    assert [row.verdict.status for row in rows] == ["confirmed", "unwitnessed"]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [(Choice.STAND, (1, 1)), (Choice.APART, (2, 4)), (Choice.VOID, (0, 0))],
)
def test_different_outcomes_are_a_case_while_the_booklet_counts(
    season, anna, bence, choice, expected
):
    write(anna, bence, 30, 20)
    import_lines(anna, duel(1, bence, 20))
    (case,) = waiting(season)
    assert (case.concern, case.disputed, totals(anna)) == ("two-outcomes", loose(), (1, 3))
    resolution = settle(season, loose(), choice)
    assert (totals(anna), waiting(season)) == (expected, [])
    undo(resolution)
    assert (totals(anna), len(waiting(season))) == ((1, 3), 1)


def test_separated_rows_stay_so_through_a_later_decision_until_one_is_edited(season, anna, bence):
    row = write(anna, bence, 30, 20)
    import_lines(anna, duel(1, bence, 30))
    settle(season, loose(), Choice.APART)
    witness = write(bence, anna, 30, 20)
    settle(season, witness, Choice.STAND)
    assert (totals(anna), waiting(season)) == ((2, 4), [])
    retype(row.booklet, [duel(1, bence, 31)])
    assert totals(anna)[0] == 1
    assert {case.concern for case in waiting(season)} == {"lapsed"}


@pytest.mark.parametrize(("choice", "expected"), [(Choice.STAND, (1, 1)), (Choice.VOID, (0, 0))])
def test_decision_on_an_imported_game_outlasts_its_typing(season, anna, bence, choice, expected):
    import_lines(anna, duel(1, bence, 30))
    settle(season, write(bence, anna, 30, 20), choice)
    row = write(anna, bence, 30, 20)
    assert (totals(anna), row.verdict.counted_with, waiting(season)) == (expected, loose(), [])


@pytest.mark.parametrize("merged_first", [False, True])
@pytest.mark.parametrize("in_booklets", [False, True])
def test_game_under_both_records_of_a_merged_pupil_counts_once(
    season, anna, bence, merged_first, in_booklets
):
    twin = make_individual(season, "Minta Anna")
    booklets = {player: player.booklets.get() for player in (anna, twin)}
    lines = [duel(n, bence, 30 + n, DAY + timedelta(7 * n)) for n in (1, 2, 3, 4)]
    if merged_first:
        merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=twin.pupil)
    for player, own in ((anna, lines[:3]), (twin, lines)):
        if in_booklets:
            retype(booklets[player], own)
        else:
            import_lines(player, *own)
    if not merged_first:
        merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=twin.pupil)
    assert (totals(anna), Repeat.objects.count()) == ((4, 12), 0)
    rebuild(season)
    assert (totals(anna), waiting(season)) == ((4, 12), [])


def mend(season, case, code):
    named = {"subject": case.subject, "key": case.key, "seen": case.seen}
    return settling.settle(actor=SHELL, season=season, choice=Choice.MEND, which=code, **named)


def against_nobody():
    return Line(1, DAY, 30, (Opponent(codes.new_player_codes(1)[0], 20),))


def test_wrong_code_told_twice_is_one_case_that_is_mended_and_undone_at_once(season, anna, bence):
    line = against_nobody()
    import_lines(anna, line)
    retype(anna.booklets.get(), [line])
    (case,) = waiting(season)
    assert [row.verdict.status for row in case.rows] == ["held", "retold"]

    resolution = mend(season, case, bence.pupil.code)
    assert (waiting(season), totals(anna)) == ([], (1, 3))
    undo(resolution)
    assert [row.opponents for row in Row.objects.all()] == [line.opponents] * 2
    assert (len(waiting(season)), totals(anna)) == (1, (0, 0))

    settle(season, loose(), Choice.APART)
    assert len(waiting(season)) == 2


def test_undoing_a_mend_spares_the_copy_that_always_had_the_right_code(season, anna, bence):
    import_lines(anna, duel(1, bence, 30))
    retype(anna.booklets.get(), [against_nobody()])
    undo(mend(season, waiting(season)[0], bence.pupil.code))
    assert (loose().version, totals(anna)) == (1, (1, 3))


def test_closed_season_stays_frozen_and_pairs_on_reopening(season, anna, bence):
    import_lines(anna, duel(1, bence, 20))
    closing.close_season(actor=SHELL, season=season)
    assert write(anna, bence, 30, 20).verdict.status == "waiting"
    assert totals(anna) == (1, 1)
    closing.reopen_season(actor=SHELL, season=season)
    assert totals(anna) == (1, 3)


def test_pages_say_so_or_show_the_game_once(desk, season, anna, bence):
    import_lines(anna, duel(1, bence, 31))
    row = write(anna, bence, 30, 20)
    for name, key in (
        ("desk:booklet", row.booklet.serial),
        ("desk:player_rows", anna.public_id),
        ("desk:row", row.public_id),
        ("desk:row", loose().public_id),
    ):
        assert f"counted with {row}" in desk.get(reverse(name, args=[key])).text
    own = desk.get(links.pupil_url(anna.pupil), follow=True)
    assert [game.verdict.row for game in own.context["games"]] == [row]
    assert [verdict.row for verdict in games.scored(season)] == [row]
