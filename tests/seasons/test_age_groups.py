import pytest

from tests.factories import change_rules, edit_rules, make_team, members
from tests.pages import at, confirm, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Season
from vuk_league.league.pupils.corrections import correct_pupil
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing, opening
from vuk_league.league.seasons.age_groups import (
    USUAL_GROUPS,
    change_age_groups,
    read_groups,
    write_groups,
)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1-2, 3-4, 5-6, 7-8, 9+", "1-2, 3-4, 5-6, 7-8, 9+"),
        ("9-; 7.–8.", "7-8, 9+"),
        ("1 2 3 - 6", "1, 2, 3-6"),
        ("1-4, 5-6, 7+", "1-4, 5-6"),
        ("", ""),
    ],
)
def test_groups_are_read_as_people_write_them(typed, read):
    assert write_groups(read_groups(typed)) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("alsó", "“alsó” is no age group"),
        ("1-3, 3-6", "Grade 3 is in two"),
        ("1-2, 5-6", "Grade 3 is in no"),
        ("7-8, 9-12", "Grade 13 is in no"),
        ("1-4, 5-8, 9+", "both grade 6"),
        ("7, 8+", "Grade 7 cannot be a group alone"),
        ("7-13, 14+", "Grade 14 cannot be a group alone"),
        ("0-6", "Grades run from 1"),
        ("4-3", "the lower one comes first"),
    ],
)
def test_faulty_groups_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_groups(typed)


def groups(season):
    return list(season.lines.exclude(standing=None).order_by("grade").values_list("age_group"))


def test_desk_shows_the_groups_before_it_applies_them(desk, season, anna):
    make_team(season, class_label=["1.a", "1.a", "2.a", "3.a"])
    assert "is no age group" in text(desk.post(at("age_groups"), {"age_groups": "alsó"}))
    typed = {"age_groups": "1-2,3-6,7-8,9+"}
    shown = text(desk.post(at("age_groups"), typed))
    assert "Teams · Grades 3–6 1 –" in shown
    assert "Individuals · Grades 7–8 1 1" in shown
    assert Season.objects.get().age_groups == []

    confirm(desk, at("age_groups"), typed, step="apply")
    assert 'value="1-2, 3-6, 7-8, 9+"' in desk.get(at("age_groups")).text
    assert set(groups(season)) == {("",), ("3-6",)}
    confirm(desk, at("age_groups"), {"age_groups": ""}, step="apply")
    assert set(groups(season)) == {("",)}


def test_team_follows_a_corrected_class_into_another_group(season):
    change_age_groups(actor=SHELL, season=season, age_groups=USUAL_GROUPS)
    member = members(make_team(season, class_label="2.a"))[0]
    assert groups(season) == [("1-2",)]
    pupil = member.pupil
    correct_pupil(actor=SHELL, pupil=pupil, name=pupil.name, player=member, class_label="3.a")
    assert groups(season) == [("3-4",)]


def test_group_that_a_card_names_cannot_go(season):
    change_age_groups(actor=SHELL, season=season, age_groups=USUAL_GROUPS)
    edit_rules(season, team_place={"age_group": "3-4"})
    with pytest.raises(Refusal, match="“Csapatdobogós mesterkártya” is won in an age group"):
        change_age_groups(actor=SHELL, season=season, age_groups=["1-3", "4-6"])
    with pytest.raises(Refusal, match="is won in an age group"):
        opening.start_season(actor=SHELL, name="2027/28", age_groups=[])
    assert Season.objects.get().age_groups == list(USUAL_GROUPS)


def test_closed_season_keeps_its_groups(season):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="closed"):
        change_age_groups(actor=SHELL, season=season, age_groups=USUAL_GROUPS)


def ranking(season):
    return season.best_games, season.daily_limit, season.age_groups


def test_defaults_count_every_game_in_one_table(season):
    assert ranking(season) == (None, None, [])


def test_next_season_takes_over_the_ranking_and_the_rules_tables(desk, season):
    change_rules(season, best_games=15, daily_limit=4)
    change_age_groups(actor=SHELL, season=season, age_groups=USUAL_GROUPS)
    edit_rules(season, team_place={"county": "each", "age_group": "3-4"})
    form = desk.get(url("desk:new_season")).context["form"]
    desk.post(url("desk:new_season"), {field.name: field.value() for field in form})
    following = Season.objects.get(slug="2027-28")
    assert ranking(following) == (15, 4, list(USUAL_GROUPS))
    assert following.award_rules.get(key="team-place").scope == ("each", "3-4")


def test_first_season_is_offered_schemes_with_an_example(desk):
    shown = text(desk.get("/desk/"))
    assert all(f"Anna {a}, Bence {b}." in shown for a, b in ((39, 20), (30, 10), (39, 40)))
    desk.post(url("desk:new_season"), {"name": "2026/27", "scheme": "best-10", "by_age": "on"})
    assert ranking(Season.objects.get()) == (10, 8, list(USUAL_GROUPS))


def test_command_takes_a_scheme_and_groups(db, command):
    command("start_season", "2026/27", "--scheme", "best-20", "--age-groups", "7-8,9+")
    assert ranking(Season.objects.get()) == (20, 8, ["7-8", "9-14"])
    command("start_season", "2027/28", "--scheme", "every-game", "--age-groups", "")
    assert ranking(Season.objects.first()) == (None, None, [])
