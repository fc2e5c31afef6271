from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import (
    DAY,
    edit_rules,
    make_individual,
    make_team,
    members,
    next_year,
    play,
    record,
    send,
    write,
)
from tests.standings.derived import derived, points
from vuk_league.league.access import SHELL
from vuk_league.league.codes import with_check_digit
from vuk_league.league.effects.previews import Intent, preview
from vuk_league.league.gamelogs.rechecking import logs_due
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Opponent, Season, Verdict
from vuk_league.league.parcels import marking
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing, opening
from vuk_league.league.seasons.dates import change_dates
from vuk_league.league.seasons.rulings import change_rulings
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.league.standings.derivation import rebuild


def score(season, win=3, draw=2, loss=1, km2=0, limit=10, witness=False, actor=SHELL):
    change_scoring(
        actor=actor,
        season=season,
        win_points=Decimal(win),
        draw_points=Decimal(draw),
        loss_points=Decimal(loss),
        points_per_km2=Decimal(km2),
        opponent_limit=limit,
        needs_witness=witness,
    )


def redate(season, actor=SHELL, **changes):
    season.refresh_from_db()
    fields = ("starts_on", "ends_on", "registration_opens_on", "registration_closes_on")
    dates = {field: getattr(season, field) for field in fields}
    dates["deadlines"] = [deadline.due_on for deadline in season.deadlines.all()]
    return change_dates(actor=actor, season=season, **dates | changes)


def choose_rulings(season, actor=SHELL, **choices):
    change_rulings(actor=actor, season=season, choices=choices)


def effect_of(change):
    return preview(Intent(change, terms=repr)).effect


@pytest.mark.parametrize(
    "figures",
    [(2, 1, 0, 0), (0, 0, 0, 1), (0, 0, 0, 0), ("0.03", "0.02", "0.01", "0.07"), (1000,) * 4],
)
def test_any_accepted_scoring_works_for_a_win_a_draw_a_concession_and_six_players(season, figures):
    winner, drawer, quitter, sharer, *others = (make_individual(season) for _ in range(9))
    write(winner, others[0], 27, 23)
    write(drawer, others[0], 25, 25)
    write(quitter, others[0], 30, 20, conceded=True)
    lands = (100, 60, 50, 50, 0)
    write(
        sharer, [Opponent(o.pupil.code, land) for o, land in zip(others, lands, strict=True)], 100
    )
    score(season, *figures)
    win, draw, loss, km2 = map(Decimal, figures)
    assert [points(player) for player in (winner, drawer, quitter, sharer)] == [
        win + 27 * km2,
        draw + 25 * km2,
        loss + 30 * km2,
        draw + 100 * km2,
    ]


@pytest.mark.parametrize(
    "change",
    [{"win": 5, "km2": "0.1"}, {"limit": 2}, {"witness": True}, {"loss": 0, "witness": True}],
)
def test_shortcuts_of_a_scoring_change_end_as_a_rebuild_does(season, anna, bence, change):
    member = members(make_team(season))[0]
    record(anna, bence, wins=4, losses=1)
    record(bence, anna, wins=2, losses=2)
    record(member, anna, wins=4)
    write(anna, with_check_digit(99_999))
    original = derived()
    for settings in (change, {}):
        score(season, **settings)
        changed = derived()
        rebuild(season)
        assert derived() == changed
        assert (changed[:2] == original[:2]) == (settings == {})


@pytest.mark.parametrize(
    "bad", [{"win": 1}, {"loss": -1}, {"km2": "0.001"}, {"win": 1001}, {"limit": 0}, {"win": "NaN"}]
)
def test_senseless_scoring_is_refused(season, bad):
    with pytest.raises(Refusal):
        score(season, **bad)


def test_preview_tells_of_ranks_and_cards_and_changes_nothing(season, anna, bence):
    rival, csaba = members(make_team(season))[0], make_individual(season)
    record(anna, rival, wins=1, losses=8)
    record(bence, rival, wins=3)
    record(csaba, rival, wins=1, losses=7)
    send(anna)
    marking.pack_awards(actor=SHELL, awards=csaba.pupil.awards.all())
    before = derived()
    effect = effect_of(lambda: score(season, win=4, loss=0))
    (table,) = effect.tables
    assert [(s.competitor.pk, s.after.points, *ranks) for s, *ranks in table.lines] == [
        (csaba.pupil_id, 4, 2, 2),
        (anna.pupil_id, 4, 1, 3),
        (bence.pupil_id, 12, 3, 1),
    ]
    assert (table.new_ranks, table.new_points) == (2, 3)
    assert effect.cards == {"1. szintkártya": {"granted": 1, "to_unpack": 1, "without_ground": 1}}
    assert derived() == before
    assert Season.objects.get().win_points == 3


@pytest.mark.parametrize("change", [score, redate, edit_rules, choose_rulings])
def test_rules_are_the_organisers_and_frozen_at_the_close(season, teacher, change):
    with pytest.raises(PermissionDenied):
        change(season, actor=teacher)
    closing.close_season(actor=SHELL, season=Season.objects.get())
    with pytest.raises(Refusal, match="is closed"):
        change(season)


def test_renaming_a_card_spares_the_packed_and_grants_nothing(season, anna, bence):
    record(anna, bence, wins=4)
    send(anna)
    record(bence, anna, wins=4, on=date(2026, 11, 5))
    effect = effect_of(lambda: edit_rules(season, level_1={"card": "Róka", "is_same_card": True}))
    assert effect.cards == {"Róka": {"renamed": 1}}


def test_only_a_real_change_of_rulings_has_the_logs_checked_again(season, anna, bence):
    game = {"pupil": anna.pupil, "seat": 0, "played_on": DAY, "opponents": [bence.pupil.code]}
    submit_log(actor=SHELL, text="Játékosok: A, B\n1. A: köröl\nVége: A 25, B 25\n", **game)
    choose_rulings(season, tie="both_survive")
    assert not logs_due().exists()
    choose_rulings(season, tie="both_die")
    assert logs_due().exists()


def test_only_departures_from_the_default_rulings_are_stored(season):
    choose_rulings(season, tie="both_die", weaker_attacker="forbidden")
    assert Season.objects.get().rulings == {"tie": "both_die"}
    with pytest.raises(Refusal):
        choose_rulings(season, tie="toss_a_coin")


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"ends_on": date(2026, 8, 1)}, "ends_on"),
        ({"ends_on": date(2072, 8, 31)}, "ends_on"),
        ({"starts_on": date(26, 9, 1)}, "starts_on"),
        ({"registration_closes_on": date(2026, 8, 1)}, "registration_closes_on"),
        ({"registration_closes_on": date(2027, 9, 1)}, "registration_closes_on"),
        ({"deadlines": []}, "deadlines"),
        ({"deadlines": [date(2026, 6, 15)]}, "deadlines"),
    ],
)
def test_senseless_dates_are_refused_at_their_field(season, change, field):
    with pytest.raises(Refusal) as refused:
        redate(season, **change)
    assert refused.value.field == field


def test_deadline_that_stays_is_not_reminded_of_again(season):
    season.deadlines.update(reminded_at="2026-11-30T12:00Z")
    redate(season, deadlines=[date(2027, 1, 31), date(2027, 6, 15)])
    assert [bool(deadline.reminded_at) for deadline in season.deadlines.all()] == [False, True]


@pytest.mark.parametrize(
    "change", [{"starts_on": date(2026, 10, 6)}, {"ends_on": date(2027, 7, 1)}]
)
def test_no_row_is_left_outside_every_season(season, anna, bence, change):
    write(anna, bence, on=date(2026, 10, 5))
    write(anna, bence, on=date(2027, 7, 2))
    with pytest.raises(Refusal, match="1 row would be left in no season"):
        redate(season, **change)


def test_days_without_rows_are_given_up_without_moving_the_neighbour(season):
    following = opening.start_season(actor=SHELL, name="2027/28")
    assert redate(season, ends_on=date(2027, 6, 30)) == []
    following.refresh_from_db()
    assert following.starts_on == date(2027, 9, 1)


@pytest.mark.parametrize("edited", ["earlier", "later"])
def test_rows_follow_a_boundary_whichever_season_moves_it(season, anna, bence, edited):
    later, _ = next_year(anna, bence)
    play(anna, bence, on=date(2027, 8, 25))

    def move(first_day):
        if edited == "earlier":
            (moved,) = redate(season, ends_on=date.fromordinal(first_day.toordinal() - 1))
        else:
            (moved,) = redate(later.season, starts_on=first_day)
        return moved.receiver, moved.rows, points(anna), points(later)

    assert move(date(2027, 8, 20)) == (later.season, 2, 0, 3)
    assert move(date(2027, 9, 10)) == (season, 2, 3, 0)
    assert [s.span for s in Season.objects.all()] == [
        (date(2027, 9, 10), date(2028, 8, 31)),
        (date(2026, 9, 1), date(2027, 9, 9)),
    ]
    assert set(Verdict.objects.values_list("status", flat=True)) == {"confirmed"}


def test_moved_row_waits_for_its_player_and_its_witness_loses_it(season, anna, bence):
    opening.start_season(actor=SHELL, name="2027/28")
    write(anna, bence, on=date(2027, 8, 21))
    left_behind = write(bence, anna, 0, 50, on=date(2027, 8, 20))
    (move,) = redate(season, ends_on=date(2027, 8, 20))
    assert (move.rows, move.waiting, points(anna)) == (1, 1, 0)
    assert Verdict.objects.get(row=left_behind).status == "unwitnessed"


def test_closed_neighbour_keeps_its_days(season):
    following = opening.start_season(actor=SHELL, name="2027/28")
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="2026/27, which is closed"):
        redate(following, starts_on=date(2027, 8, 31))
