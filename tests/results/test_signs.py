from datetime import date, timedelta
from itertools import count

import pytest

from vuk_league.results.extents import extent_of, has_outgrown
from vuk_league.results.signs import (
    Backing,
    ClubDay,
    Dossier,
    Form,
    Outing,
    chance_of,
    signs_of,
    signs_of_club,
    whom_to_ask,
    whose_games_matter,
)

DAY = date(2026, 10, 5)
ME = 1
_rows = count()


def games(wins=0, losses=0, *, against=(2,), backing=Backing.WITNESS, a_day=1):
    return [
        Outing(next(_rows), DAY + timedelta(n // a_day), [against[n % len(against)]], won, backing)
        for n, won in enumerate([True] * wins + [False] * losses)
    ]


def other(code, *played, grade=8, county="baranya", finished=False):
    return Dossier(code, grade, county, finished, [game for each in played for game in each])


def grounds(*played, others=()):
    player = other(ME, *played)
    asked = {each.code: each for each in others if each.code in whom_to_ask(player.games)}
    for code in asked.keys() - whose_games_matter(player, asked):
        asked[code] = asked[code]._replace(games=())
    found = signs_of(player, asked)
    assert found == signs_of(player, {each.code: each for each in others})
    return [sign.ground for sign in found]


def club(*days):
    return [
        sign.ground
        for sign in signs_of_club(
            [ClubDay(DAY + timedelta(after), dict.fromkeys(range(8), each)) for after, each in days]
        )
    ]


def test_sixteen_games_do_not_fit_in_a_day_unless_the_organiser_saw_them():
    assert grounds(games(8, 7, a_day=99)) == []
    assert grounds(games(8, 8, a_day=99)) == ["crowded_day"]
    assert grounds(games(8, 8, a_day=99, backing=Backing.ORGANISER)) == []


def test_first_booklet_back_is_no_sign_though_nothing_confirms_it():
    assert grounds(games(30, 10, backing=Backing.NOBODY)) == []
    assert grounds(games(38, 2, backing=Backing.NOBODY)) == ["unconfirmed"]


def test_unconfirmed_wins_are_weighed_against_the_confirmed_ones():
    alone = games(19, 1, backing=Backing.NOBODY)
    assert grounds(alone, games(27, 3, against=range(2, 12))) == []
    assert grounds(alone, games(12, 18, against=range(2, 12))) == ["unconfirmed"]


def test_wins_that_several_opponents_contradict_are_a_sign_but_not_for_a_liars_victim():
    rest = games(10, 10, against=range(2, 12))
    assert grounds(rest, games(6, backing=Backing.CONTRADICTED)) == []
    assert grounds(rest, games(6, against=[2, 3, 4], backing=Backing.CONTRADICTED)) == [
        "contradicted"
    ]


def test_invented_losses_are_a_sign_too_since_they_earn_points():
    assert grounds(games(0, 20, backing=Backing.MISSING)) == ["denied"]
    assert grounds(games(0, 20, backing=Backing.MISSING), games(10, 20)) == []


@pytest.mark.parametrize(
    ("opponent", "found"),
    [
        (other(2, county="zala", finished=True), ["strangers"]),
        (other(2, grade=5, finished=True), ["strangers"]),
        (other(2, grade=6, finished=True), []),
        (other(2, county="", finished=True), []),
        (other(2, county="zala"), []),
        (other(2, games(1, against=[ME]), county="zala", finished=True), []),
    ],
)
def test_stranger_is_far_or_much_younger_and_has_a_finished_booklet_without_the_player(
    opponent, found
):
    assert grounds(games(6, 4, backing=Backing.NOBODY), others=[opponent]) == found


def test_it_takes_twice_the_wins_far_away_before_those_booklets_are_back():
    far = [other(2, county="zala")]
    assert grounds(games(11, 9, backing=Backing.NOBODY), others=far) == []
    assert grounds(games(12, 8, backing=Backing.NOBODY), others=far) == ["far_away"]


def test_pair_feeds_a_player_but_an_elder_sibling_who_wins_four_of_five_is_not_fed():
    assert grounds(games(25), others=[other(2)]) == ["fed"]
    assert grounds(games(32, 8), others=[other(2)]) == []


def test_ring_is_a_sign_unless_its_members_lose_to_everybody_or_the_player_beats_everybody():
    ring, fed = [2, 3, 4], games(30, against=[2, 3, 4])
    able = [other(code, games(5, 5, against=[9])) for code in ring]
    beginners = [other(code, games(1, 9, against=[9])) for code in ring]
    assert grounds(fed, others=able) == ["fed"]
    assert grounds(fed, others=beginners) == []
    assert grounds(fed, games(38, 2, against=range(10, 30)), others=able) == []


def test_club_may_hold_three_long_tournaments_but_not_four_nor_an_impossible_one():
    long_days = [(30 * month, 9) for month in range(4)]
    assert club(*long_days[:3]) == []
    assert club(*long_days) == club((0, 16)) == ["full_club_days"]


def test_club_may_play_daily_but_not_five_games_a_day_for_weeks():
    school_days = [day for day in range(60) if day % 7 < 5]
    assert club(*((day, 2) for day in school_days)) == []
    assert club(*((day, 5) for day in school_days)) == ["full_club_weeks"]


def test_chance_is_a_probability():
    assert chance_of(Form(0, 500), given=Form()) == pytest.approx(1)
    assert chance_of(Form(1, 1), given=Form(10, 10)) == pytest.approx(15 / 20)


def test_suspicion_outgrows_what_was_seen_by_half_or_by_a_new_ground():
    def extent(wins, **options):
        return extent_of(signs_of(other(ME, games(wins, backing=Backing.NOBODY, **options)), {}))

    seen = extent(20)
    assert not has_outgrown(extent(16), seen)
    assert not has_outgrown(extent(29), seen)
    assert has_outgrown(extent(30), seen)
    assert has_outgrown(extent(20, a_day=20), extent(20, a_day=15))
