"""A large change is derived in pieces, while others go on saving."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.core.cache import cache

from tests.factories import (
    DAY,
    duel,
    make_individual,
    make_team,
    members,
    play,
    record,
    retype,
    write,
)
from tests.pages import at, text, url
from tests.standings.derived import derived, points
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.booklets.issuing import issue_next_booklet
from vuk_league.league.entry.rows import RowChanges
from vuk_league.league.lock import write_lock
from vuk_league.league.models import PendingPiece, Repeat, Row
from vuk_league.league.parcels import marking
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.league.standings import arrears, steps
from vuk_league.league.standings.derivation import rebuild

NOTICE = "the points are being worked out again"


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(steps, "MAX_PUPILS_A_STEP", 1)


def rescore(season, **changes):
    scoring = {"win_points": 7, "draw_points": 2, "loss_points": 0, "points_per_km2": 0}
    limits = {"opponent_limit": 2, "needs_witness": False, "best_games": 3}
    with arrears.allowed():
        change_scoring(actor=SHELL, season=season, **scoring | limits | changes)


def add_rows(games):
    with arrears.allowed(), write_lock():
        changes = RowChanges(SHELL, Row.Source.IMPORTED)
        for number, (one, other) in enumerate(games, start=1):
            changes.add(one.pupil_id, None, duel(number, other, 30, on=DAY + timedelta(1)))
        changes.finish()


def reopen(season, late):
    closing.close_season(actor=SHELL, season=season)
    write(*late)
    with arrears.allowed():
        closing.reopen_season(actor=SHELL, season=season)


@pytest.mark.parametrize(
    "change",
    [
        lambda season, games: rescore(season),
        lambda season, games: rescore(season, needs_witness=True),
        lambda season, games: add_rows(games[:3]),
        lambda season, games: reopen(season, games[0]),
    ],
    ids=["scoring", "witnesses", "import", "reopening"],
)
def test_tables_equal_a_rebuild_whatever_is_saved_between_the_pieces(season, change, monkeypatch):
    random = Random(1)
    players = [*members(make_team(season)), make_individual(season), make_individual(season)]
    games = [random.sample(players, 2) for _ in range(6)]
    for index, game in enumerate(games):
        (play if index % 2 else write)(*game)
    change(season, games)
    assert PendingPiece.objects.count() > 3
    saves = [random.sample(players, 2) for _ in range(5)]

    def after_a_typist():
        if saves and random.random() < 0.6:
            write(*saves.pop(), land=random.choice([0, 50]), opponent_land=25, finished=True)
        return write_lock()

    monkeypatch.setattr(arrears, "write_lock", after_a_typist)
    arrears.run(None)
    caught_up = derived()
    rebuild(season)
    assert (derived(), arrears.exists()) == (caught_up, False)
    assert len(saves) < 3


def test_readers_are_told_and_nothing_lasting_is_done_meanwhile(desk, client, season, anna, bence):
    record(anna, bence, wins=4)
    record(bence, anna, losses=4)
    rescore(season)
    pages = url("public:table", season, "individuals"), at("review")
    assert all(NOTICE in text(desk.get(page)) for page in pages)
    with pytest.raises(Refusal, match="worked out again"):
        closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="worked out again"):
        marking.pack_awards(actor=SHELL, awards=list(anna.pupil.awards.all()))
    arrears.run(None)
    assert not any(NOTICE in text(desk.get(page)) for page in pages)


def test_pages_open_while_new_rows_wait_for_their_verdicts(desk, season, anna, bence):
    add_rows([(anna, bence), (bence, anna)])
    row = anna.pupil.rows.get()
    for page in (url("desk:row", row), url("desk:player_rows", anna), url("desk:home")):
        assert NOTICE in text(desk.get(page, follow=True))
    assert desk.get(url("desk:booklet", anna.booklets.get().serial)).status_code == 200


def test_review_and_exports_open_while_a_repeated_booklet_waits(desk, season, anna, bence):
    record(anna, bence, wins=1)
    second = issue_next_booklet(actor=SHELL, player=anna)
    with arrears.allowed():
        retype(second, [duel(1, bence, 50)])
    assert (Repeat.objects.count(), Row.objects.filter(verdict=None).count()) == (1, 1)
    assert "Repeated booklet" in text(desk.get(at("review")))
    exports = re.findall(r'href="([^"]+\.csv[^"]*)"', desk.get(at("exports")).text)
    assert {desk.get(address).status_code for address in exports} == {200}


def test_chore_finishes_what_a_dead_runner_left(season, anna, bence, run_jobs):
    play(anna, bence)
    rescore(season)
    cache.set("arrears-runner", True)
    jobs.enqueue("arrears", {})
    run_jobs()
    assert points(anna) == 3
    cache.clear()
    job = jobs.enqueue("arrears", {})
    run_jobs()
    job.refresh_from_db()
    assert (points(anna), job.state, job.total) == (7, "done", 2)


def test_commands_return_with_everything_derived(season, anna, bence, command, sheet):
    one, other = anna.pupil.code, bence.pupil.code
    lines = f"{one};{DAY};30;{other};20", f"{other};{DAY};20;{one};30"
    file = sheet("player;date;land;opponent;opponent land", *lines)
    command("import_results", file, "--season", "2026/27")
    assert (points(anna), points(bence), arrears.exists()) == (3, 1, False)
    imported = derived()
    anna.standing.delete()
    command("rebuild", "--season", "2026/27")
    assert (points(anna), derived()[0], arrears.exists()) == (3, imported[0], False)
