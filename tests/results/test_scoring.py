from decimal import Decimal

import pytest

from vuk_league.results.entitlements import Basis, Rule, SeasonRecord, entitlements
from vuk_league.results.games import Result, Seat
from vuk_league.results.scoring import Limit, Played, Totals, add_up, limits_passed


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
