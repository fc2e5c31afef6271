from datetime import date
from decimal import Decimal
from random import Random

import pytest

from vuk_league.results.entitlements import Basis, Rule, SeasonRecord, entitlements
from vuk_league.results.games import Result, Seat
from vuk_league.results.scoring import (
    Limit,
    Played,
    Totals,
    add_up,
    best,
    best_of_team,
    limits_passed,
)


@pytest.mark.parametrize(
    ("seats", "outcomes"),
    [
        ([(27,), (23,)], ["win", "loss"]),
        ([(25,), (25,)], ["draw", "draw"]),
        ([(30, True), (20,)], ["loss", "win"]),
        ([(0,), (0,)], ["loss", "loss"]),
        ([(50, True), (0,)], ["loss", "loss"]),
        ([(50, True), (20,), (20,)], ["loss", "draw", "draw"]),
    ],
)
def test_most_land_wins_among_those_with_land_who_did_not_concede(seats, outcomes):
    result = Result.of(Seat(player, *seat) for player, seat in enumerate(seats))
    assert [result.outcome_of(player) for player in result.players] == outcomes


@pytest.mark.parametrize(
    ("lands", "is_odd"),
    [([30, 20], False), ([3, 2], False), ([30, 21], True), ([90, 0, 0], False), ([90, 1, 0], True)],
)
def test_only_a_sum_above_the_starting_land_is_odd(lands, is_odd):
    assert Result.of(Seat(*seat) for seat in enumerate(lands)).exceeds_start is is_odd


def against(*opponents, land=25):
    return Played(opponents, won=False, land=land, points=Decimal(1), confirmed=False)


def test_game_counts_while_one_opponent_is_under_the_limit():
    games = [against(1), against(1), against(1), against(1, 2), against(2), against(1, 2)]
    assert limits_passed(games, per_opponent=2) == [None, None, Limit.OPPONENT] * 2


def test_game_that_one_limit_leaves_out_uses_up_nothing_of_the_other():
    monday = [against(n)._replace(played_on=date(2026, 10, 5)) for n in (1, 1, 2, 3)]
    tuesday = [against(3)._replace(played_on=date(2026, 10, 6))]
    passed = limits_passed(monday + tuesday, per_opponent=1, per_day=2)
    assert passed == [None, Limit.OPPONENT, None, Limit.DAY, None]


def duel(opponent, land):
    return Played([opponent], land > 25, land, Decimal(3 if land > 25 else 1), confirmed=False)


def test_best_games_go_by_points_and_land_then_by_new_opponents_then_by_date():
    games = dict(enumerate([duel(1, 0), duel(1, 30), duel(1, 50), duel(2, 30), duel(3, 30)]))
    assert list(best(games, 2)) == [2, 3]
    assert best(games, None) == best(games, 5) == games


def test_another_duel_never_lowers_the_merit():
    random = Random(1)
    for _ in range(50):
        games, merits = {}, []
        for number in range(15):
            games[number] = duel(random.randrange(5), random.choice([0, 20, 30, 50]))
            merits.append(add_up(games.values(), best(games, 4).values()).merit)
        assert merits == sorted(merits)


def test_team_counts_no_more_games_than_its_places_allow():
    members = [{(who, n): duel(n, 30 + who) for n in range(3)} for who in range(6)]
    assert sorted(who for who, _n in best_of_team(members, 2, places=4)) == [2, 2, 3, 3, 4, 4, 5, 5]


def test_land_is_gained_over_each_games_own_start():
    games = [against(1, land=20), against(1, 2, land=45)]
    totals = add_up(games, games)
    assert (totals.land_gained, totals.opponents, totals.games) == (10, 2, 2)


def test_merit_orders_by_points_wins_land_and_opponents():
    rising = [
        (9, 3, 99, 9),
        ("9.01", 0, -500, 1),
        (10, 0, -30, 1),
        (10, 0, -4, 1),
        (10, 0, -4, 2),
        (10, 1, -9, 1),
    ]
    totals = [Totals(Decimal(p), w, land, o, 0, Decimal(0), Decimal(0)) for p, w, land, o in rising]
    merits = [entry.merit for entry in totals]
    assert merits == sorted(set(merits))


def test_level_card_comes_once_in_the_season_that_reaches_it_and_master_cards_each_season():
    rules = [Rule("level", Basis.CAREER_POINTS, 10, ""), Rule("games", Basis.SEASON_GAMES, 3, "")]
    career = [
        SeasonRecord(season, rules, Decimal(6), games) for season, games in enumerate([3, 2, 3])
    ]
    earned = [(season, rule.key) for season, rule in entitlements(career)]
    assert earned == [(0, "games"), (1, "level"), (2, "games")]
