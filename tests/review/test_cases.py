from dataclasses import replace
from datetime import timedelta

import pytest

from tests.factories import DAY, make_individual, play, retype, write
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import issuing
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Verdict
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import cases, queue, settling
from vuk_league.league.review.settling import Choice
from vuk_league.league.seasons import opening


def waiting(season):
    return cases.cases_for(SHELL, season, queue.tickets(season))


def settle(season, case, choice, which=0):
    return settling.settle(
        actor=SHELL,
        season=season,
        subject=case.subject,
        key=case.key,
        seen=case.seen,
        choice=choice,
        which=which,
        reason="Asked the teacher.",
    )


def undo(resolution):
    settling.undo_resolution(actor=SHELL, resolution=resolution)


def worth():
    return list(Verdict.objects.order_by("pk").values_list("status", "points"))


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (Choice.STAND, [("confirmed", 1), ("confirmed", 3)]),
        (Choice.SEPARATE, [("confirmed", 3), ("confirmed", 3)]),
        (Choice.VOID, [("void", 0), ("void", 0)]),
    ],
)
def test_two_claims_to_one_win_are_one_case_to_settle_and_undo(
    season, anna, bence, choice, expected
):
    write(anna, bence), write(bence, anna)
    (case,) = waiting(season)
    assert [[f.land for _who, f in t.figures] for t in case.testimonies] == [[50, 0], [0, 50]]
    resolution = settle(season, case, choice, which=1)
    assert (worth(), waiting(season)) == (expected, [])
    with pytest.raises(Refusal, match="has changed"):
        settle(season, case, Choice.VOID)
    undo(resolution)
    assert worth() == [("doubted", 1)] * 2


def test_held_row_is_mended_to_the_player_whose_booklet_has_the_game(season, anna, bence):
    write(anna, codes.new_player_codes(1)[0], 31, 19), write(bence, anna, 19, 31)
    (case,) = waiting(season)
    assert [guess.name for guess in case.guesses] == ["Minta Bence"]
    resolution = settle(season, case, Choice.MEND, bence.pupil.code)
    assert worth() == [("confirmed", 3), ("confirmed", 1)]
    undo(resolution)
    assert worth() == [("held", 0), ("unwitnessed", 1)]


def test_lapsed_decision_comes_back_once_and_can_be_dropped(season, anna, bence):
    hers, _his = play(anna, bence, 40, 20)
    (case,) = waiting(season)
    assert case.concern == "odd-sum"
    settle(season, case, Choice.STAND)
    retype(hers.booklet, [replace(Line.of(hers), land=41)])
    (case,) = waiting(season)
    assert case.concern == "lapsed"
    resolution = settle(season, case, Choice.DROP)
    assert [case.concern for case in waiting(season)] == ["odd-sum"]
    undo(resolution)
    assert [case.concern for case in waiting(season)] == ["lapsed"]


def test_repeated_booklet_is_voided_passed_or_emptied(season, anna, bence):
    line = Line.of(write(anna, bence))
    second = issuing.issue_next_booklet(actor=SHELL, player=anna)
    retype(second, [line])
    for choice, status in ((Choice.VOID_COPY, "void"), (Choice.PASS, "unwitnessed")):
        (case,) = waiting(season)
        resolution = settle(season, case, choice, which=1)
        assert (second.rows.get().verdict.status, waiting(season)) == (status, [])
        undo(resolution)
    retype(second, [])
    assert waiting(season) == []


def test_top_places_come_first_and_then_cards(season):
    idle, sparring, near_card, *leaders = (make_individual(season) for _ in range(6))
    for player, wins in ((near_card, 3), *((leader, 5) for leader in leaders)):
        line = Line.of(write(player, sparring, 26, player.pk % 20))
        days = range(1, wins + 1)
        retype(
            player.booklets.get(),
            [replace(line, number=n, played_on=DAY + timedelta(n)) for n in days],
        )
    nobody = codes.new_player_codes(1)[0]
    for player in (idle, near_card, leaders[0]):
        write(player, nobody)
    assert [(case.rows[0].pupil, case.stake.name) for case in waiting(season)] == [
        (leaders[0].pupil, "TOP_PLACE"),
        (near_card.pupil, "CARD"),
        (idle.pupil, "NONE"),
    ]


def test_slip_in_the_year_waits_in_the_queue_until_the_date_is_corrected(season, anna, bence):
    later = opening.start_season(actor=SHELL, name="2027/28")
    row = write(anna, bence, on=DAY.replace(year=2027))
    [case] = waiting(later)
    assert (case.concern, case.rows) == ("waiting", [row])
    resolution = settle(later, case, Choice.VOID)
    assert waiting(later) == []
    undo(resolution)
    assert len(waiting(later)) == 1
    retype(row.booklet, [replace(Line.of(row), played_on=DAY)])
    assert (waiting(later), worth()) == ([], [("unwitnessed", 3)])
