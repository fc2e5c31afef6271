from datetime import date, timedelta

import pytest

from tests.factories import (
    DAY,
    cards,
    change_rules,
    duel,
    make_individual,
    make_reserve,
    make_team,
    members,
    record,
    retype,
    write,
)
from tests.pages import at, confirm, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Standing, Verdict
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.registration import lineups
from vuk_league.league.standings import next_card, tables
from vuk_league.league.standings.derivation import rebuild


def standing(entry):
    return type(entry).objects.get(pk=entry.pk).standing


def order(season):
    return [it.player for it in tables.table(season, "individuals").filter(games__gt=0)]


def test_thirteen_wins_beat_forty_losses_once_only_the_best_count(season, anna, bence):
    change_rules(season, opponent_limit=100)
    rival = make_individual(season)
    record(anna, rival, wins=13)
    record(bence, rival, losses=40)
    assert order(season) == [bence, anna]

    change_rules(season, best_games=20)
    assert order(season) == [anna, bence]
    assert (standing(bence).points, standing(bence).games) == (20, 40)

    change_rules(season, best_games=None)
    assert order(season) == [bence, anna]
    assert not Verdict.objects.filter(outside_best=True).exists()


def test_every_game_still_counts_towards_cards(season, anna, bence):
    change_rules(season, best_games=1)
    record(anna, bence, wins=2, losses=8)
    assert (standing(anna).points, standing(anna).all_points) == (3, 14)
    assert set(cards(anna)) == {"level-1", "games"}
    (goal,) = next_card.next_cards(season, [anna.pupil_id])[anna.pupil_id]
    assert goal.missing == 30 - 14


def test_tie_breaks_look_at_the_best_games_only(season, anna, bence):
    change_rules(season, best_games=2)
    rival, another = make_individual(season), make_individual(season)
    record(anna, rival, wins=2)
    record(bence, rival, wins=3, losses=2)
    write(bence, another, 0, 50)
    assert [it.rank for it in tables.ranked([standing(anna), standing(bence)])] == [1, 1]


def test_games_past_the_days_limit_earn_nothing_until_an_earlier_one_goes(season, anna, bence):
    change_rules(season, daily_limit=2)
    lines = [duel(1, bence, 0), duel(2, bence, 0), duel(3, bence, 50)]
    lines.append(duel(4, bence, 50, on=DAY + timedelta(days=1)))
    retype(anna.booklets.get(), lines)
    assert (standing(anna).all_points, standing(anna).games) == (1 + 1 + 3, 3)
    assert Verdict.objects.get(day_was_full=True, over_limit=True).row.number == 3

    retype(anna.booklets.get(), lines[1:])
    assert standing(anna).points == 1 + 3 + 3
    assert not Verdict.objects.filter(day_was_full=True).exists()


def test_row_that_stops_scoring_loses_its_marks(season, anna, bence):
    change_rules(season, best_games=1)
    record(anna, bence, wins=2)
    held = duel(2, make_individual(season, approved=False), 50)
    retype(anna.booklets.get(), [duel(1, bence, 50), held])
    assert list(Verdict.objects.order_by("row").values_list("status", "outside_best")) == [
        ("unwitnessed", False),
        ("held", False),
    ]


def test_one_keen_member_cannot_play_for_the_others(season, bence):
    change_rules(season, best_games=2)
    team = make_team(season)
    record(members(team)[0], bence, wins=8)
    assert (standing(team).points, standing(team).games) == (6, 8)


@pytest.fixture
def substituted(season, bence):
    """Four members with a lost game each, and a substitute who wins two; one game counts."""
    change_rules(season, best_games=1)
    team = make_team(season)
    founders = members(team)
    for member in founders:
        record(member, bence, losses=1)
    reserve = make_reserve(team)
    on = date(2026, 11, 1)
    lineups.substitute(actor=SHELL, team=team, leaving=founders[0], joining=reserve, on=on)
    record(reserve, bence, wins=2, on=on)
    return team


def test_substitute_gives_a_team_no_fifth_place(season, substituted):
    assert standing(substituted).points == 3 + 1 + 1 + 1
    before = set(Standing.objects.values_list("pk", "merit", "all_points"))
    rebuild(season)
    assert set(Standing.objects.values_list("pk", "merit", "all_points")) == before


def test_pages_of_a_team_and_its_school_add_up_to_the_table(client, desk, season, substituted):
    record_consent(actor=SHELL, pupils=[member.pupil for member in members(substituted)])
    base = f"/api/v1/seasons/{season.slug}"
    team = client.get(f"{base}/teams/{substituted.public_id}/").json()
    school = client.get(f"{base}/schools/{substituted.club.school.public_id}/").json()
    for page in team, school:
        assert page["totals"]["points"] == page["progress"][-1]["points"] == "6.00"
    assert sum(float(member["points"]) for member in team["members"]) == 6
    games = client.get(f"{base}/teams/{substituted.public_id}/games/").json()["results"]
    assert sum(game["counts_for_rank"] for game in games) == 4

    rows = desk.get(url("desk:team_rows", substituted), {"show": "best"}).context
    assert (len(rows["rows"]), rows["total"]) == (4, 6)


def test_team_keeps_a_game_that_its_former_member_has_since_bettered(client, season, bence):
    change_rules(season, best_games=1)
    team = make_team(season)
    leaver = members(team)[0]
    write(leaver, bence, 0, 50)
    on = date(2026, 11, 1)
    lineups.substitute(actor=SHELL, team=team, leaving=leaver, joining=make_reserve(team), on=on)
    write(leaver, bence, on=on)
    assert (standing(team).points, standing(leaver).points) == (1, 3)
    assert client.get(f"/j/{leaver.pupil.token}").context["outside_rank"] == set()


def test_child_club_and_public_are_told_which_games_count(desk, season, anna, bence):
    change_rules(season, best_games=1, daily_limit=2)
    record(anna, bence, wins=1, losses=2)
    record_consent(actor=SHELL, pupils=[anna.pupil])

    own = text(desk.get(f"/j/{anna.pupil.token}"))
    assert "Points towards your cards, from all your games: 4." in own
    assert own.count("towards cards only") == own.count("the day's games already") == 1
    club = text(desk.get(f"/clubs/{anna.club.public_id}/pupils/{anna.pupil.public_id}/"))
    assert club.count("Not among the best games") == club.count("the day's limit") == 1
    public = text(desk.get(f"/leaderboards/{season.slug}/players/{anna.public_id}/"))
    assert "counts towards cards only" in public
    assert "over the limit of games in a day" in public
    assert "Only your first 2 games of a day count." in text(desk.get("/scoring/"))


def test_preview_shows_lower_points_and_no_lost_card(desk, season, anna, bence):
    record(anna, bence, wins=4)
    typed = {"win_points": 3, "draw_points": 2, "loss_points": 1, "points_per_km2": 0}
    typed |= {"opponent_limit": 10, "best_games": 2}
    shown = text(desk.post(at("scoring"), typed))
    assert "Best games that count towards the rank every game 2" in shown
    assert "12 → 6" in shown
    confirm(desk, at("scoring"), typed, step="apply")
    assert (standing(anna).points, cards(anna)) == (6, {"level-1": "earned"})
