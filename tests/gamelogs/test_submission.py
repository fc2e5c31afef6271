from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.template.loader import render_to_string

from tests.factories import (
    DAY,
    UserFactory,
    duel,
    import_lines,
    make_individual,
    play,
    retype,
    write,
)
from tests.gamelogs.sample_logs import INVALID, OPENING, UNVERIFIED, VALID
from vuk_league import engine
from vuk_league.league import jobs, lock
from vuk_league.league.access import SHELL, Child
from vuk_league.league.entry.rows import Line
from vuk_league.league.gamelogs import flags, linking, submission
from vuk_league.league.lock import write_lock
from vuk_league.league.models import GameLog, Opponent, Row
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing
from vuk_league.league.seasons.rulings import change_rulings


@pytest.fixture
def bea(season, club):
    return make_individual(season, "Kiss Bea", club=club)


@pytest.fixture
def andras(season):
    return make_individual(season, "Nagy András")


@pytest.fixture
def submit(bea, andras):
    def submit(text=VALID, **game):
        if "row" not in game:
            game = {"played_on": DAY, "opponents": [andras.pupil.code]} | game
        game = {"actor": Child(bea.pupil.token), "pupil": bea.pupil, "seat": 0} | game
        return submission.submit_log(text=text, **game)

    return submit


def fresh(log):
    return GameLog.objects.get(pk=log.pk)


def test_valid_finished_log_with_the_rows_figures_marks_it_checked(bea, andras, submit):
    row = write(bea, andras, 24, 26)
    log = submit()
    assert (log.row, log.status, log.engine_version) == (row, "checked", engine.VERSION)


def test_stored_log_has_no_name_and_no_comment(submit):
    submit(INVALID)
    stored = str(GameLog.objects.values().get())
    assert "P1" in stored
    assert not any(word in stored for word in ("Bea", "András", "kezd"))


def test_badge_makes_no_query_for_prefetched_logs(bea, andras, submit, django_assert_num_queries):
    submit(row=write(bea, andras, 24, 26))
    row = Row.objects.prefetch_related("logs").get()
    with django_assert_num_queries(0):
        assert "checked by the rules" in render_to_string("gamelogs/log_badge.html", {"row": row})


def test_relinking_pupils_without_logs_is_two_queries(bea, django_assert_num_queries):
    with write_lock(), django_assert_num_queries(2):
        linking.relink([bea.pupil_id])


def test_log_waits_for_its_booklet(bea, andras, submit):
    log = submit()
    assert (log.row, log.status) == (None, "waiting")
    row = write(bea, andras, 24, 26, on=DAY + timedelta(2))
    assert (fresh(log).row, fresh(log).status) == (row, "checked")


@pytest.mark.parametrize("logs_first", [True, False])
def test_games_of_one_day_find_their_rows_in_any_order(bea, andras, submit, logs_first):
    def hand_in():
        return [submit(INVALID), submit(VALID, seat=1), submit(VALID)]

    logs = hand_in() if logs_first else []
    rows = [write(bea, andras, *lands) for lands in ((24, 26), (10, 40), (26, 24))]
    logs = logs or hand_in()
    assert [(fresh(log).row, fresh(log).status) for log in logs] == [
        (rows[1], "invalid"),
        (rows[2], "checked"),
        (rows[0], "checked"),
    ]


@pytest.mark.parametrize("for_the_row", [True, False])
def test_log_goes_with_the_row_that_counts(bea, andras, submit, for_the_row):
    import_lines(bea, duel(1, andras, 24))
    imported = Row.objects.get()
    log = submit(row=imported) if for_the_row else submit()
    row = write(bea, andras, 24, 26)
    assert (fresh(log).row, fresh(log).status) == (row, "checked")
    retype(row.booklet, [])
    assert fresh(log).row == imported


def test_other_figures_on_another_day_are_another_game(bea, andras, submit):
    write(bea, andras, 50, 0, on=DAY + timedelta(1))
    assert submit().status == "waiting"


def test_contradicting_and_invalid_logs_are_reviewed_and_cost_nothing(season, bea, andras, submit):
    won, _ = play(bea, andras, 50, 0)
    other, _ = play(bea, andras, 24, 26)
    logs = [submit(row=won), submit(INVALID, row=other)]
    assert list(flags.logs_to_review(season)) == logs
    assert logs[0].explanation == "The log ends 24 : 26, but the booklet says 50 : 0."
    assert logs[1].explanation.startswith("Line 6: You wrote 99 Ap")
    bea.standing.refresh_from_db()
    assert bea.standing.points == 3 + 1


def test_a_concession_that_changes_the_winner_contradicts(bea, andras, submit):
    row = write(bea, [Opponent(andras.pupil.code, 26, conceded=True)], 24)
    assert submit(row=row).status == "contradicting"
    assert submit(OPENING + "feladja", row=row, actor=SHELL).status == "checked"


def test_opponents_are_compared_by_their_seats(season, bea, andras, submit):
    third = make_individual(season).pupil.code
    text = "Players: A, B, C\nA: pass\nB: pass\nC: pass\nA: pass\n"
    text += "B: play Fazekas-fémlepke; border Fazekas-fémlepke; capture Fazekas-fémlepke -> C\n"
    text += "End: A 30, B 31, C 29"
    write(bea, [Opponent(third, 29), Opponent(andras.pupil.code, 31)], 30)
    swapped = submit(text, opponents=[third, andras.pupil.code])
    assert swapped.status == "contradicting"
    assert submit(text, opponents=[andras.pupil.code, third]).status == "checked"


@pytest.mark.parametrize(
    ("text", "status", "says"),
    [
        (UNVERIFIED, "unverified", "I do not know the card “Hiúz”"),
        (OPENING + "kézzel\nVége: Bea 24, András 26", "unverified", "you counted by hand"),
        (OPENING, "unfinished", "stops before the end"),
    ],
)
def test_partly_checked_log_says_what_is_missing(season, bea, andras, submit, text, status, says):
    log = submit(text, row=write(bea, andras, 24, 26))
    assert log.status == status
    assert says in log.explanation
    assert not flags.logs_to_review(season)


def test_correcting_or_removing_the_row_is_followed(bea, andras, submit):
    row = write(bea, andras, 42, 26)
    log = submit(row=row)
    retype(row.booklet, [Line(1, DAY, 24, row.opponents)])
    assert fresh(log).status == "checked"
    retype(row.booklet, [])
    assert (fresh(log).row, fresh(log).status) == (None, "waiting")


def test_dismissal_holds_until_the_status_changes(season, organiser, teacher, bea, andras, submit):
    row = write(bea, andras, 50, 0)
    log = submit(row=row)
    with pytest.raises(PermissionDenied):
        flags.dismiss_log(actor=teacher, log=log)
    flags.dismiss_log(actor=organiser, log=log)
    write(bea, andras, 1, 49)
    assert not flags.logs_to_review(season)
    flags.undo_dismissal(actor=organiser, log=log)
    assert list(flags.logs_to_review(season)) == [log]
    flags.dismiss_log(actor=organiser, log=log)
    retype(row.booklet, [Line(1, DAY, 24, (Opponent(andras.pupil.code, 26),))])
    assert fresh(log).dismissed_at is None


def test_changing_a_ruling_checks_the_seasons_logs_again(season, submit, run_jobs):
    text = "Players: A, B\nCard: Gyík = animal, 0 Ap, strength 1, flies\n"
    text += "A: play Gyík; border Gyík\nB: play Gyík; border Gyík; attack Gyík -> Gyík\n"
    change_rulings(actor=SHELL, season=season, choices={"weaker_attacker": "dies"})
    log = submit(text + "End: A 25, B 25")
    change_rulings(actor=SHELL, season=season, choices={"weaker_attacker": "forbidden"})
    assert (fresh(log).status, fresh(log).is_stale) == ("waiting", True)
    run_jobs()
    assert (fresh(log).fault.code, fresh(log).is_stale) == ("too_weak", False)


def test_log_of_another_engine_version_is_checked_again(submit, run_jobs):
    log = submit()
    GameLog.objects.update(engine_version=0, verdict="invalid", status="invalid")
    jobs.enqueue("recheck", {})
    run_jobs()
    assert (fresh(log).status, fresh(log).engine_version) == ("waiting", engine.VERSION)


def test_handing_the_same_log_in_twice_stores_it_once(submit):
    assert submit() == submit(VALID.replace("Bea", "Beáta"))


def test_new_log_replaces_the_rows_but_a_child_cannot_undo_a_check(teacher, bea, andras, submit):
    row = write(bea, andras, 24, 26)
    submit(UNVERIFIED, row=row)
    checked = submit(row=row)
    assert list(GameLog.objects.all()) == [checked]
    with pytest.raises(Refusal, match="checked already"):
        submit(INVALID, row=row)
    with pytest.raises(Refusal, match="checked already"):
        submission.withdraw_log(actor=Child(bea.pupil.token), log=checked)
    submission.withdraw_log(actor=teacher, log=checked)
    assert not GameLog.objects.exists()


def test_only_the_child_their_club_and_organisers_hand_in(bea, andras, submit):
    for stranger in (Child(andras.pupil.token), Child("revoked"), UserFactory()):
        with pytest.raises(PermissionDenied):
            submit(actor=stranger)
    with pytest.raises(Refusal, match="not in the player's booklet"):
        submit(row=write(andras, bea, 26, 24))


@pytest.mark.parametrize(
    ("game", "says"),
    [
        ({"text": "Bea: köröl"}, "Line 1:"),
        ({"text": OPENING + "kijátszik Bea"}, "Line 6: “Bea” is a player"),
        ({"seat": 2}, "one of the log's players"),
        ({"played_on": None}, "date of the game is missing"),
        ({"played_on": DAY + timedelta(100)}, "still to come"),
        ({"played_on": DAY - timedelta(100)}, "not in the league on that day"),
        ({"opponents": []}, "Every opponent"),
        ({"opponents": [123456]}, "123456 is not a player code"),
    ],
)
def test_what_cannot_be_stored_is_refused_with_its_cause(submit, game, says):
    with pytest.raises(Refusal, match=says):
        submit(**game)
    assert not GameLog.objects.exists()


def test_closed_season_takes_no_log(season, submit):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="has closed"):
        submit()


def test_waiting_logs_are_limited(submit, monkeypatch):
    monkeypatch.setattr(submission, "MAX_WAITING", 1)
    submit()
    with pytest.raises(Refusal, match="waiting for the booklet already"):
        submit(INVALID)


def test_logs_follow_a_merge_of_either_player(season, club, bea, andras, submit):
    log = submit()
    kept_bea, kept_andras = make_individual(season, club=club), make_individual(season)
    row = write(kept_bea, kept_andras, 24, 26)
    merge_pupils(actor=SHELL, keep=kept_bea.pupil, duplicate=bea.pupil)
    merge_pupils(actor=SHELL, keep=kept_andras.pupil, duplicate=andras.pupil)
    assert (fresh(log).row, fresh(log).status) == (row, "checked")


def test_log_is_replayed_once_and_before_the_lock_is_taken(submit, monkeypatch):
    before, at_replay = lock.revision(), []
    check_log = engine.check_log

    def watched(*arguments, **options):
        at_replay.append(lock.revision())
        return check_log(*arguments, **options)

    monkeypatch.setattr(engine, "check_log", watched)
    assert submit().verdict == "valid"
    assert at_replay == [before]


def test_replay_made_ahead_gives_way_to_rulings_changed_since(submit, season):
    ahead = submission.prepare_log(VALID, DAY)
    outdated = ahead._replace(nameless=ahead.nameless._replace(report=None))
    change_rulings(actor=SHELL, season=season, choices={"weaker_attacker": "dies"})
    assert submit(prepared=outdated).verdict == "valid"
