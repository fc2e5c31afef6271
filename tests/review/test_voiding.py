from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import (
    DAY,
    cards,
    duel,
    give_result,
    import_lines,
    make_individual,
    make_team,
    members,
    play,
    record,
    retype,
    seat_at_table,
    write,
)
from tests.pages import at, confirm, seen, text, url
from tests.standings.derived import derived, points
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Decision, Row, Season, Verdict, Voiding
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import decisions, disqualifying, voiding
from vuk_league.league.review.queue import open_cases
from vuk_league.league.seasons.closing import close_season
from vuk_league.league.standings.derivation import rebuild


def void(*rows):
    return voiding.void_rows(actor=SHELL, rows=rows, reason="Kitalált játszmák.")


def status(row):
    return Verdict.objects.get(row=row).status


def ticking(rows):
    return {"rows": [row.public_id for row in rows], "reason": "Kitalált játszmák."}


def test_void_rows_earn_nothing_until_one_step_undoes_it(anna, bence):
    record(anna, bence, wins=5)
    before = derived()
    made = void(*anna.pupil.rows.all()[:4])
    assert (points(anna), cards(anna)) == (3, {"level-1": "withdrawn"})
    voiding.undo_voiding(actor=SHELL, voiding=made)
    assert derived() == before


def test_void_row_still_confirms_the_opponents(season, anna, bence):
    Season.objects.update(needs_witness=True)
    row = write(anna, bence, 10, 40, finished=True)
    witness = write(bence, anna, 40, 10)
    void(row)
    assert (status(witness), points(bence), points(anna)) == ("confirmed", 3, 0)
    assert open_cases(season) == {}


def test_void_row_no_longer_contradicts_the_opponents(season, anna, bence):
    lie = write(anna, bence, finished=True)
    truth = write(bence, anna)
    assert points(bence) == 1
    void(lie)
    assert (status(truth), points(bence)) == ("unwitnessed", 3)
    assert open_cases(season) == {}


def test_decision_in_the_opponents_favour_holds(anna, bence):
    lie, truth = write(anna, bence), write(bence, anna)
    decisions.decide(actor=SHELL, kind=Decision.Kind.VERSION, rows=[lie, truth], standing=truth)
    void(lie)
    assert (status(lie), status(truth), points(bence)) == ("void", "confirmed", 3)


def test_only_the_players_own_side_of_a_recorded_game_is_void(anna, bence):
    table = give_result(seat_at_table(anna, bence), 20, 30)
    void(table.rows.get(pupil=anna.pupil))
    assert (points(anna), points(bence)) == (0, 3)


def test_held_rows_leave_the_queue(season, anna):
    stranger = make_individual(season, approved=False)
    void(write(anna, stranger))
    assert open_cases(season) == {}


def test_retyping_a_void_row_does_not_bring_it_back(anna, bence):
    row = write(anna, bence)
    void(row)
    retype(row.booklet, [replace(Line.of(row), land=49)])
    assert points(anna) == 0


def test_void_game_that_is_told_again_stays_void(anna, bence):
    import_lines(anna, duel(1, bence, 50))
    void(anna.pupil.rows.get())
    write(anna, bence)
    assert points(anna) == 0


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 8))]
)
def test_sanctions_cost_nobody_else_and_equal_a_rebuild(season, seed):
    random = Random(seed)
    Season.objects.update(needs_witness=seed % 2, opponent_limit=3, points_per_km2=0.1)
    cheat, *honest = players = [make_individual(season) for _ in range(4)]
    for player in players:
        others = [each for each in players if each != player]
        lines = [
            duel(n, random.choice(others), random.choice([10, 40]), DAY + timedelta(n % 2))
            for n in range(1, 9)
        ]
        retype(player.booklets.get(), lines, finished=random.random() < 0.7)
    import_lines(cheat, *map(Line.of, cheat.pupil.rows.all()[:2]))
    give_result(seat_at_table(cheat, honest[0]), 10, 40)
    untouched, had = derived(), [points(each) for each in honest]

    def check():
        assert all(points(each) >= was for each, was in zip(honest, had, strict=True))
        made = derived()
        rebuild(season)
        assert derived() == made

    made = void(*random.sample([verdict.row for verdict in voiding.voidable(cheat)], 5))
    check()
    disqualifying.disqualify(actor=SHELL, entry=cheat, reason="Csalás.")
    check()
    voiding.undo_voiding(actor=SHELL, voiding=made)
    disqualifying.lift(actor=SHELL, entry=cheat)
    verdicts, standings, _awards, lines = derived()
    assert [verdicts, standings, lines] == [untouched[0], untouched[1], untouched[3]]


def test_teacher_can_neither_void_nor_undo(teacher, club, season, bence):
    row = write(make_individual(season, club=club), bence)
    with pytest.raises(PermissionDenied):
        voiding.void_rows(actor=teacher, rows=[row], reason="Mert.")
    with pytest.raises(PermissionDenied):
        voiding.undo_voiding(actor=teacher, voiding=void(row))


def test_closed_season_keeps_its_rows_as_they_are(desk, season, anna, bence):
    made, row = void(write(anna, bence)), write(anna, bence)
    close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="is closed"):
        void(row)
    with pytest.raises(Refusal, match="is closed"):
        voiding.undo_voiding(actor=SHELL, voiding=made)
    assert Voiding.objects.get() == made
    assert "Reopen it" in text(desk.get(at("void_rows", anna.public_id)))


def test_page_previews_then_voids_then_undoes(desk, anna, bence):
    record(anna, bence, wins=4)
    page, ticked = at("void_rows", anna.public_id), ticking(Row.objects.all())
    shown = text(desk.post(page, ticked))
    assert "Make 4 rows void?" in shown
    assert "12 → 0" in shown
    assert points(anna) == 12
    assert "4 rows were made void. Kitalált játszmák." in text(confirm(desk, page, ticked))
    assert "made void or removed meanwhile" in text(desk.post(page, ticked))

    undo = at("undo_voiding", anna.public_id), {"voiding": Voiding.objects.get().public_id}
    desk.post(*undo)
    assert points(anna) == 12
    assert "undone already" in text(desk.post(*undo, follow=True))


def test_row_that_changed_since_the_preview_is_not_made_void(desk, anna, bence):
    row = write(anna, bence)
    page = at("void_rows", anna.public_id)
    fingerprint = seen(desk.post(page, ticking([row])))
    retype(row.booklet, [replace(Line.of(row), land=49)])
    assert "Look again" in text(desk.post(page, ticking([row]) | {"seen": fingerprint}))
    assert points(anna) == 3


def test_page_says_what_is_missing_and_takes_no_other_players_row(desk, anna, bence):
    row, witness = play(anna, bence)
    page = at("void_rows", anna.public_id)
    assert "Tick at least one row." in text(desk.post(page, ticking([])))
    assert "at most 500 fit" in text(desk.post(page, ticking([row]) | {"reason": "x" * 501}))
    assert 'name="seen"' not in desk.post(page, ticking([witness])).text


def test_rows_can_be_picked_by_day_opponent_and_status(desk, season, anna, bence):
    other = make_individual(season)
    confirmed, _witness = play(anna, bence)
    later, against_other = write(anna, bence, on=DAY + timedelta(9)), write(anna, other)

    def offered(**query):
        page = desk.get(at("void_rows", anna.public_id), query)
        return {verdict.row for verdict, _told in page.context["rows"]}

    assert offered(selection="unconfirmed") == {later, against_other}
    assert offered(opponent=other.pupil.code) == {against_other}
    assert offered(first_day="2026-10-06") == {later}
    assert offered(last_day="2026-10-05", opponent=bence.pupil.code) == {confirmed}
    assert offered(opponent="Bence", first_day="soon") == {confirmed, later, against_other}


def test_teams_rows_are_made_void_together(desk, season, bence):
    team = make_team(season)
    one, other, honest, _fourth = members(team)
    rows = [write(one, bence), write(other, bence)]
    write(honest, bence)
    page = confirm(desk, at("void_team_rows", team.public_id), ticking(rows))
    assert page.request["PATH_INFO"] == url("desk:team_rows", team)
    assert (points(team), points(honest)) == (3, 3)
    assert "Kitalált játszmák." in text(desk.get(url("desk:row", rows[0])))
