from datetime import date

import pytest

from tests.factories import make_individual, make_team, members, play, write
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Division, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing, opening, outlook
from vuk_league.league.seasons.rulings import change_rulings


@pytest.mark.parametrize("name", ["2027/28", "2027/2028", " 2027-28 ", "2027–28"])
def test_season_is_named_by_two_years_in_a_row(db, name):
    season = opening.start_season(actor=SHELL, name=name)
    assert (season.name, season.span) == ("2027/28", (date(2027, 9, 1), date(2028, 8, 31)))


@pytest.mark.parametrize("name", ["", "2027", "2027/29", "27/28", "2026/27"])
def test_other_names_and_a_second_opening_are_refused(season, name):
    with pytest.raises(Refusal) as refused:
        opening.start_season(actor=SHELL, name=name)
    assert refused.value.field == "name"


def test_new_season_takes_over_the_rules_and_starts_after_the_last(season):
    Season.objects.update(win_points=5, rulings={"tie": "both_die"}, ends_on=date(2027, 9, 10))
    season.award_rules.filter(key="level-1").update(card="Róka")
    new = opening.start_season(actor=SHELL, name="2027/28")
    assert (new.win_points, new.rulings) == (5, {"tie": "both_die"})
    assert new.award_rules.get(key="level-1").card == "Róka"
    assert new.starts_on == date(2027, 9, 11)


@pytest.mark.parametrize(
    ("choices", "passed_on"),
    [(["dies"], {}), (["forbidden", "dies"], {"weaker_attacker": "dies"})],
)
def test_former_default_ruling_is_passed_on_only_if_it_was_chosen(season, choices, passed_on):
    season.rulings, season.has_former_default = {"weaker_attacker": "dies"}, True
    season.save()
    for choice in choices:
        chosen = {"tie": "both_die", "weaker_attacker": choice}
        change_rulings(actor=SHELL, season=season, choices=chosen)
    new = opening.start_season(actor=SHELL, name="2027/28")
    assert new.rulings == {"tie": "both_die", **passed_on}
    assert Season.objects.get(pk=season.pk).rulings["weaker_attacker"] == "dies"


def test_only_an_unused_season_can_be_deleted(season):
    make_individual(season, approved=False)
    opening.discard_season(actor=SHELL, season=opening.start_season(actor=SHELL, name="2062/63"))
    with pytest.raises(Refusal, match="in use"):
        opening.discard_season(actor=SHELL, season=season)
    assert list(Season.objects.all()) == [season]


def test_season_is_closed_and_reopened_once(season):
    with pytest.raises(Refusal, match="not closed"):
        closing.reopen_season(actor=SHELL, season=season)
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="is closed"):
        closing.close_season(actor=SHELL, season=season)


def test_top_places_say_how_much_is_confirmed_and_what_is_open(season):
    anna, bence, csaba = (make_individual(season) for _ in range(3))
    play(anna, bence)
    write(anna, csaba, on=date(2026, 11, 1))
    write(anna, bence, on=date(2026, 11, 20))
    write(bence, anna, on=date(2026, 11, 20), finished=True)
    assert [
        (top.place.standing.player, top.confirmed_percent, top.unsettled_rows, top.open_booklets)
        for top in outlook.top_places(season, Division.INDIVIDUALS)
    ] == [(anna, 42, 1, 1), (bence, 50, 1, 0)]


def test_runners_up_are_shown_below_the_places_that_earn_a_card(season):
    rival = members(make_team(season))[0]
    for land in range(30, 37):
        write(make_individual(season), rival, land, 50 - land)
    tops = outlook.top_places(season, Division.INDIVIDUALS)
    assert [top.earns_card for top in tops] == [True, True, True, False, False]


def test_cards_foretold_before_the_close_are_those_granted(season):
    one, other = members(make_team(season))[:2]
    play(one, other)
    for land in (50, 45, 40, 40, 35):
        write(make_individual(season), one, land, 50 - land)
    assert outlook.placing_cards(season) == [
        ("Egyéni dobogós mesterkártya", 4),
        ("Csapatdobogós mesterkártya", 2),
    ]
    closing.close_season(actor=SHELL, season=season)
    assert Award.objects.count() == 6
    assert outlook.placings_granted(season) == {"earned": 6, "packed": 0, "posted": 0}
