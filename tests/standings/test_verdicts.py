from datetime import date, timedelta
from decimal import Decimal

import pytest

from tests.factories import DAY, make_individual, make_team, members, play, retype, write
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import issuing
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Decision, Membership, Opponent, Standing, Verdict
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.league.review import decisions
from vuk_league.league.seasons import closing, opening
from vuk_league.league.standings import tables
from vuk_league.league.standings.derivation import rebuild


def verdict(row):
    found = Verdict.objects.get(row=row)
    return found.status, found.outcome, found.points


def points(entrant):
    return type(entrant).objects.get(pk=entrant.pk).standing.points


def test_two_booklets_that_agree_make_one_confirmed_game(anna, bence):
    won, lost = play(anna, bence, 50, 0)
    assert verdict(won) == ("confirmed", "win", 3)
    assert verdict(lost) == ("confirmed", "loss", 1)
    assert (anna.standing.games, points(anna), points(bence)) == (1, 3, 1)


def test_nobody_can_write_a_loss_into_another_record(anna, bence):
    assert verdict(write(anna, bence)) == ("unwitnessed", "win", 3)
    assert bence.standing.games == 0


def test_both_claiming_the_win_are_both_doubted(anna, bence):
    rows = write(anna, bence, 50, 0), write(bence, anna, 50, 0)
    assert [verdict(row) for row in rows] == [("doubted", "loss", 1)] * 2


def test_conceding_while_ahead_loses(anna, bence):
    gave_up = write(anna, bence, 30, 20, conceded=True)
    won = write(bence, [Opponent(anna.pupil.code, 30, conceded=True)], 20)
    assert [verdict(gave_up), verdict(won)] == [("confirmed", "loss", 1), ("confirmed", "win", 3)]


def test_entered_booklet_that_spans_the_date_and_lacks_the_game_raises_a_doubt(season, anna, bence):
    claim = write(anna, bence)
    third = make_individual(season)
    write(bence, third, on=DAY - timedelta(9))
    write(bence, third, on=DAY + timedelta(9))
    assert verdict(claim)[0] == "unwitnessed"
    write(bence, third, on=DAY + timedelta(10), finished=True)
    assert verdict(claim) == ("doubted", "loss", 1)


def test_season_can_demand_a_witness(season, anna, bence):
    row = write(anna, bence)
    season.needs_witness = True
    season.save()
    rebuild(season)
    assert verdict(row) == ("doubted", "loss", 1)


def test_code_of_nobody_holds_the_row_until_it_is_mended(anna, bence):
    row = write(anna, codes.new_player_codes(1)[0])
    assert verdict(row) == ("held", "", 0)
    retype(row.booklet, [Line(1, DAY, 50, (Opponent(bence.pupil.code, 0),))])
    assert verdict(row) == ("unwitnessed", "win", 3)


def test_swapped_digits_are_refused_unless_the_typist_keeps_them(anna):
    line = Line(1, DAY, 50, (Opponent(572436, 0),))
    with pytest.raises(LineRefusals, match="572436 fails its check digit"):
        retype(anna.booklets.get(), [line])
    retype(anna.booklets.get(), [Line(1, DAY, 50, line.opponents, keep_codes=True)])
    assert Verdict.objects.get().status == "held"


def test_eleventh_game_against_one_opponent_is_shown_but_not_counted(anna, bence):
    rows = [write(anna, bence, on=DAY + timedelta(day)) for day in range(1, 11)]
    write(anna, bence, 0, 50, on=DAY)
    assert Verdict.objects.get(over_limit=True).row == rows[-1]
    assert (points(anna), anna.standing.games) == (28, 10)


def test_six_players_with_a_shared_top(season):
    players = [make_individual(season) for _ in range(6)]
    lands = dict(zip(players, [100, 100, 60, 50, 50, 0], strict=True))
    for player in players:
        others = [Opponent(p.pupil.code, land) for p, land in lands.items() if p != player]
        write(player, others, lands[player])
    assert set(Verdict.objects.values_list("status", flat=True)) == {"confirmed"}
    assert [points(player) for player in players] == [2, 2, 1, 1, 1, 1]
    assert Standing.objects.get(player=players[0]).land_gained == 40


def test_points_per_km2_are_exact(season, anna, bence):
    season.points_per_km2 = Decimal("0.1")
    season.save()
    for _ in range(3):
        play(anna, bence, 27, 23)
    assert points(anna) == Decimal("17.10")


def test_team_has_the_points_earned_while_in_it(season, anna):
    team = make_team(season)
    leaver, stayer = members(team)[:2]
    Membership.objects.filter(player=leaver).update(left_on=date(2027, 1, 10))
    write(leaver, anna, on=date(2026, 12, 5))
    write(leaver, anna, on=date(2027, 1, 10))
    write(stayer, anna, 0, 50)
    assert (points(team), points(leaver)) == (4, 6)


def test_june_booklet_typed_in_september_counts_for_last_season(season, clock, anna):
    team = make_team(season, class_label="6.a")
    clock.move_to(date(2027, 9, 10))
    opening.start_season(actor=SHELL, name="2027/28")
    write(members(team)[0], anna, on=date(2027, 6, 3))
    assert points(team) == 3


def test_row_moved_to_another_season_leaves_the_first(season, anna, bence):
    opening.start_season(actor=SHELL, name="2027/28")
    row = write(anna, bence)
    retype(row.booklet, [Line(1, date(2027, 10, 5), 50, row.opponents)])
    assert (verdict(row)[0], points(anna)) == ("waiting", 0)


def test_full_ties_share_a_rank_and_the_table_says_what_decided(season):
    players = [make_individual(season) for _ in range(4)]
    sparring = members(make_team(season))[0]
    for player, land in zip(players, [40, 30, 30, 26], strict=True):
        write(player, sparring, land, 50 - land)
    table = tables.table(season, "individuals")
    places = [(p.rank, p.is_shared, p.decided_by) for p in tables.ranked(table)]
    assert places == [
        (1, False, "land_gained"),
        (2, True, "land_gained"),
        (2, True, "land_gained"),
        (4, False, None),
    ]
    assert [place.rank for place in tables.ranked(table[2:])] == [2, 4]


def test_decision_settles_a_doubt_until_a_row_is_edited(organiser, anna, bence):
    hers, his = write(anna, bence, 50, 0), write(bence, anna, 50, 0)
    decisions.decide(actor=organiser, kind=Decision.Kind.VERSION, rows=[hers, his], standing=hers)
    assert [verdict(hers), verdict(his)] == [("confirmed", "win", 3), ("confirmed", "loss", 1)]
    retype(his.booklet, [Line(1, DAY, 49, (Opponent(anna.pupil.code, 1),))])
    assert verdict(hers)[0] == verdict(his)[0] == "doubted"


def test_separate_games_both_stand_and_a_decision_can_be_undone(organiser, anna, bence):
    rows = [write(anna, bence, 50, 0), write(bence, anna, 50, 0)]
    decision = decisions.decide(actor=organiser, kind=Decision.Kind.SEPARATE, rows=rows)
    assert (points(anna), points(bence)) == (3, 3)
    decisions.undo_decision(actor=organiser, decision=decision)
    assert (points(anna), points(bence)) == (1, 1)


def test_void_needs_a_reason_and_earns_nothing(organiser, anna, bence):
    row = write(anna, bence)
    with pytest.raises(Refusal, match="Say why"):
        decisions.decide(actor=organiser, kind=Decision.Kind.VOID, rows=[row])
    decisions.decide(actor=organiser, kind=Decision.Kind.VOID, rows=[row], reason="Not played")
    assert (verdict(row), points(anna)) == (("void", "", 0), 0)


def test_second_typist_is_told_and_overwrites_nothing(organiser, anna, bence):
    write(anna, bence)
    with pytest.raises(saving.StaleBooklet):
        saving.save_booklet(
            actor=organiser, booklet=anna.booklets.get(), version=0, lines=[], finished=True
        )
    assert points(anna) == 3


def test_odd_sums_and_repeated_booklets_get_a_warning(organiser, anna, bence):
    first = write(anna, bence, 30, 20)
    second = issuing.issue_next_booklet(actor=organiser, player=anna)
    lines = [Line.of(first), Line(2, DAY, 40, (Opponent(bence.pupil.code, 11),))]
    with pytest.raises(saving.Warnings) as warned:
        saving.save_booklet(actor=organiser, booklet=second, version=0, lines=lines, finished=True)
    assert f"Line 1: The same game is row 1 of this player's booklet {first.booklet}" in str(
        warned.value
    )
    assert "Line 2: The lands add up to more" in str(warned.value)


def test_correction_keeps_who_when_and_the_value_before(organiser, anna, bence):
    row = write(anna, bence, 30, 20)
    lines = [Line(1, DAY, 31, (Opponent(bence.pupil.code, 19),))]
    saving.save_booklet(actor=organiser, booklet=row.booklet, version=1, lines=lines, finished=True)
    assert [(h.land, h.history_user) for h in row.history.all()] == [(31, organiser), (30, None)]


def test_closed_season_is_frozen_and_late_rows_wait(season, anna, bence):
    first = write(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    late = write(anna, bence)
    assert (verdict(late)[0], points(anna)) == ("waiting", 3)
    with pytest.raises(LineRefusals, match="Reopen the season"):
        retype(first.booklet, [])
    closing.reopen_season(actor=SHELL, season=season)
    assert points(anna) == 6
