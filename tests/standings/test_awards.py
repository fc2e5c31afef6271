from datetime import date

import pytest
from django.db import IntegrityError

from tests.factories import (
    cards,
    make_individual,
    make_reserve,
    make_team,
    members,
    next_year,
    play,
    record,
    send,
    write,
)
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Membership
from vuk_league.league.parcels import marking
from vuk_league.league.seasons import closing, opening
from vuk_league.league.standings.derivation import rebuild


def test_level_card_comes_at_its_threshold_and_not_a_point_before(anna, bence):
    record(anna, bence, wins=3)
    assert cards(anna) == {}
    record(anna, bence, wins=3, losses=1)
    assert cards(anna) == {"level-1": "earned"}


@pytest.mark.parametrize(
    ("points", "levels"),
    [(29, 1), (30, 2), (74, 2), (75, 3), (149, 3), (150, 4), (299, 4), (300, 5)],
)
def test_default_levels_are_at_10_30_75_150_and_300(db, clock, points, levels):
    season = opening.start_season(actor=SHELL, name="2026/27", points=[points, 0, 0])
    player = make_individual(season)
    write(player, make_individual(season))
    assert list(cards(player)) == [f"level-{level}" for level in range(1, levels + 1)]


def test_ten_counted_games_earn_a_master_card(season, anna, bence):
    record(anna, bence, losses=9)
    assert "games" not in cards(anna)
    record(anna, bence, losses=10)
    assert Award.objects.get(pupil=anna.pupil, key="games").kind == "master"


def test_games_over_the_limit_earn_no_card(season, anna, bence):
    season.opponent_limit = 3
    season.save()
    record(anna, bence, wins=12)
    assert cards(anna) == {}


def test_career_points_add_up_and_the_card_belongs_to_the_season_that_reaches_it(anna, bence):
    record(anna, bence, wins=2)
    later, rival = next_year(anna, bence)
    record(later, rival, wins=2, on=date(2027, 10, 5))
    assert anna.pupil.awards.get().season == later.season


def test_late_booklet_moves_a_posted_level_card_to_the_earlier_season(season, anna, bence):
    later, rival = next_year(anna, bence)
    record(later, rival, wins=4, on=date(2027, 10, 5))
    send(anna)
    record(anna, bence, wins=4)
    award = anna.pupil.awards.get()
    assert (award.season, award.state, award.entitled) == (season, "posted", True)


def test_level_card_is_for_life_and_a_master_card_for_a_season(anna, bence):
    record(anna, bence, losses=10)
    later, rival = next_year(anna, bence)
    record(later, rival, losses=10, on=date(2027, 10, 5))
    assert sorted(anna.pupil.awards.values_list("key", "season__slug")) == [
        ("games", "2026-27"),
        ("games", "2027-28"),
        ("level-1", "2026-27"),
    ]


def test_correction_of_an_earlier_season_withdraws_a_later_level_card(anna, bence):
    record(anna, bence, wins=2)
    later, rival = next_year(anna, bence)
    record(later, rival, wins=2, on=date(2027, 10, 5))
    record(anna, bence, wins=1)
    assert cards(anna) == {"level-1": "withdrawn"}


def test_database_refuses_a_second_level_card(anna, bence):
    record(anna, bence, wins=4)
    later, _ = next_year(anna, bence)
    with pytest.raises(IntegrityError):
        Award.objects.create(pupil=anna.pupil, season=later.season, key="level-1", kind="level")


def test_card_lost_and_won_back_is_the_same_card(season, anna, bence):
    record(anna, bence, wins=4)
    first = anna.pupil.awards.get()
    record(anna, bence, wins=3)
    assert cards(anna) == {"level-1": "withdrawn"}
    record(anna, bence, wins=4)
    rebuild(season)
    assert list(Award.objects.to_pack()) == [first]


def test_card_withdrawn_while_packed_is_to_be_taken_out(anna, bence):
    record(anna, bence, wins=4)
    marking.pack_awards(actor=SHELL, awards=Award.objects.all())
    record(anna, bence, wins=3)
    assert Award.objects.to_unpack().get().state == "withdrawn"
    assert not Award.objects.to_post().exists()


def test_posted_card_stays_marked_and_is_not_owed_again(anna, bence):
    record(anna, bence, wins=4)
    send(anna)
    record(anna, bence, wins=3)
    assert Award.objects.posted_without_ground().get().state == "posted"
    record(anna, bence, wins=4)
    assert cards(anna) == {"level-1": "posted"}
    assert not Award.objects.posted_without_ground().exists()


def placed(key):
    return {award.pupil_id for award in Award.objects.granted().filter(key=key)}


def test_first_three_individuals_get_a_card_at_the_close_with_all_who_tie(season, bence):
    players = [make_individual(season) for _ in range(5)]
    for player, land in zip(players, (50, 45, 40, 40, 35), strict=True):
        write(player, bence, land, 50 - land)
    assert placed("individual-place") == set()
    closing.close_season(actor=SHELL, season=season)
    assert placed("individual-place") == {player.pupil_id for player in players[:4]}


def test_nobody_places_without_a_game(season, anna, bence):
    write(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    assert placed("individual-place") == {anna.pupil_id}


def test_everybody_who_scored_for_the_first_three_teams_gets_a_card(season, bence):
    teams = [members(make_team(season)) for _ in range(4)]
    for team, land in zip(teams, (50, 45, 40, 35), strict=True):
        write(team[0], bence, land, 50 - land)
    leaver, too_late = teams[0][1:3]
    write(leaver, bence, on=date(2026, 10, 1))
    write(too_late, bence, on=date(2026, 11, 1))
    Membership.objects.filter(player__in=[leaver, too_late]).update(left_on=date(2026, 11, 1))
    rebuild(season)
    closing.close_season(actor=SHELL, season=season)
    assert placed("team-place") == {leaver.pupil_id, *(team[0].pupil_id for team in teams[:3])}


def test_reserve_earns_level_cards_but_no_placing(season, bence):
    team = make_team(season)
    reserve = make_reserve(team, "Minta Dóra", class_label="5.a")
    record(reserve, bence, wins=4)
    closing.close_season(actor=SHELL, season=season)
    assert cards(reserve) == {"level-1": "earned"}


def test_reopening_withdraws_placings_and_the_next_close_grants_none_twice(season, anna, bence):
    play(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    send(anna)
    closing.reopen_season(actor=SHELL, season=season)
    assert cards(bence) == {"individual-place": "withdrawn"}
    assert anna.pupil.awards.get().awaits_close
    assert not Award.objects.posted_without_ground().exists()
    closing.close_season(actor=SHELL, season=season)
    assert (cards(anna), cards(bence)) == (
        {"individual-place": "posted"},
        {"individual-place": "earned"},
    )
    assert not Award.objects.posted_without_ground().exists()
