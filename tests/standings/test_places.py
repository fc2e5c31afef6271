"""The ranks, cards and certificates of counties and age groups."""

from datetime import date

import pytest

from tests.factories import (
    ClubFactory,
    cards,
    edit_rules,
    make_reserve,
    make_team,
    members,
    scorer,
    write,
)
from tests.pages import at, confirm, text
from vuk_league.league import exports
from vuk_league.league.access import SHELL
from vuk_league.league.events import shortlists, tournaments
from vuk_league.league.models import FinalPlace
from vuk_league.league.refusals import LineRefusals
from vuk_league.league.registration import lineups
from vuk_league.league.review import stakes
from vuk_league.league.schools.editing import change_school
from vuk_league.league.seasons import closing, outlook
from vuk_league.league.seasons.age_groups import USUAL_GROUPS, change_age_groups
from vuk_league.league.standings.derivation import rebuild
from vuk_league.printing import orders
from vuk_league.printing.contents import certificates


@pytest.fixture
def grouped(season):
    change_age_groups(actor=SHELL, season=season, age_groups=USUAL_GROUPS)
    return season


@pytest.fixture
def field(grouped, bence):
    """From the best down, by given name."""
    entered = {
        "Zita": ("zala", "9.a", 3),
        "Bori": ("baranya", "9.a", 2),
        "Zoli": ("zala", "8.a", 2),
        "Beni": ("baranya", "7.a", 1),
    }
    return {
        name: scorer(grouped, bence, wins, county=county, class_label=label, name=f"Minta {name}")
        for name, (county, label, wins) in entered.items()
    }


def winners(field):
    held = {name: cards(player) for name, player in field.items()}
    return {name for name in held if held[name].get("individual-place") == "earned"}


@pytest.mark.parametrize(
    ("county", "age_group", "expected"),
    [
        ("baranya", "", {"Bori"}),
        ("each", "", {"Zita", "Bori"}),
        ("", "each", {"Zita", "Zoli"}),
        ("each", "7-8", {"Zoli", "Beni"}),
    ],
)
def test_rule_gives_its_card_in_the_tables_that_it_names(
    grouped, field, county, age_group, expected
):
    edit_rules(grouped, individual_place={"threshold": 1, "county": county, "age_group": age_group})
    assert ("Egyéni dobogós mesterkártya", len(expected)) in outlook.placing_cards(grouped)
    closing.close_season(actor=SHELL, season=grouped)
    assert winners(field) == expected

    closing.reopen_season(actor=SHELL, season=grouped)
    assert (winners(field), FinalPlace.objects.count()) == (set(), 0)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"games": {"county": "zala"}}, "Only a card for a placing"),
        ({"team_place": {"age_group": "7-8"}}, "no such age group"),
        ({"team_place": {"county": "erdely"}}, "no such county"),
    ],
)
def test_rule_cannot_name_a_table_that_is_not_there(grouped, edit, cause):
    with pytest.raises(LineRefusals) as refused:
        edit_rules(grouped, **edit)
    assert cause in refused.value.faults[0][1].message


def test_rule_for_each_group_needs_groups(season):
    with pytest.raises(LineRefusals):
        edit_rules(season, team_place={"age_group": "each"})


def test_desk_makes_a_card_for_the_champion_of_baranya(desk, grouped):
    formset = desk.get(at("award_rules")).context["form"]
    fields = [field for form in (formset.management_form, *formset) for field in form]
    typed = {field.html_name: field.value() for field in fields if field.value() is not None}
    new = {"card": "Baranya bajnoka", "basis": "team_place", "threshold": 1}
    new |= {"county": "baranya", "age_group": "each"}
    typed |= {f"form-8-{name}": value for name, value in new.items()}
    confirm(desk, at("award_rules"), typed, step="apply")
    assert "the best team (Baranya · in each age group)" in text(desk.get("/scoring/"))


def test_closing_shows_the_top_of_a_county_that_a_rule_names(desk, grouped, field):
    edit_rules(grouped, individual_place={"threshold": 1, "county": "baranya"})
    tables = {name: places for _, name, places in desk.get(at("close")).context["tables"]}
    shown = [(top.place.standing.player, top.earns_card) for top in tables["Baranya"]]
    assert shown == [(field["Bori"], True), (field["Beni"], False)]
    assert "Zala" not in tables


def move(player, county):
    school = player.club.school
    details = {"name": school.name, "settlement": school.settlement, "om_code": ""}
    change_school(actor=SHELL, school=school, county=county, **details)


def county_table(client, county):
    lines = client.get(f"/leaderboards/individuals.json?county={county}").json()["results"]
    return [(line["points"], line["table_rank"], line["rank"]) for line in lines if line["games"]]


def test_corrected_county_moves_a_player_until_the_season_closes(client, grouped, field):
    edit_rules(grouped, individual_place={"threshold": 1, "county": "baranya"})
    move(field["Zita"], "baranya")
    assert county_table(client, "baranya") == [(9, 1, 1), (6, 2, 2), (3, 3, 4)]

    closing.close_season(actor=SHELL, season=grouped)
    move(field["Zita"], "zala")
    rebuild(grouped)
    assert (county_table(client, "zala"), winners(field)) == ([(6, 1, 2)], {"Zita"})

    closing.reopen_season(actor=SHELL, season=grouped)
    closing.close_season(actor=SHELL, season=grouped)
    assert (county_table(client, "zala"), winners(field)) == ([(9, 1, 1), (6, 2, 2)], {"Bori"})


def test_school_without_a_county_wins_none_and_the_close_says_so(desk, season, bence):
    player = scorer(season, bence, 1, county="")
    edit_rules(season, individual_place={"county": "each"})
    assert "whose school has no county: 1." in text(desk.get(at("close")))
    closing.close_season(actor=SHELL, season=season)
    assert cards(player) == {}


def reasons(season, player, *, of_counties):
    players = season.players.filter(pk=player.pk)
    earned = certificates.for_narrower_placings(players, of_counties=of_counties)
    return [(it.achievement, it.reason) for _pupil, it in earned]


def test_substitute_has_a_place_in_each_group_that_they_scored_in(grouped, bence):
    club = ClubFactory()
    young = make_team(grouped, "Kicsik", club=club, class_label="2.a")
    old = make_team(grouped, "Nagyok", club=club, class_label="5.a")
    mover, on = members(young)[0], date(2026, 11, 1)
    write(mover, bence)
    lineups.substitute(
        actor=SHELL,
        team=young,
        leaving=mover,
        joining=make_reserve(young, class_label="2.a"),
        on=on,
    )
    lineups.substitute(actor=SHELL, team=old, leaving=members(old)[0], joining=mover, on=on)
    write(mover, bence, 0, 50, on=on)
    closing.close_season(actor=SHELL, season=grouped)

    assert reasons(grouped, mover, of_counties=False) == [
        ("Place 1", "in the team competition (Grades 1–2)\nKicsik"),
        ("Place 1", "in the team competition (Grades 5–6)\nNagyok"),
    ]
    assert reasons(grouped, mover, of_counties=True)[0][1].endswith("(Baranya)\nKicsik")
    assert reasons(grouped, members(young)[1], of_counties=False) == []


@pytest.mark.thorough
def test_club_prints_its_own_champions_certificates(grouped, field, run_jobs):
    closing.close_season(actor=SHELL, season=grouped)
    beni = field["Beni"]
    assert reasons(grouped, beni, of_counties=True) == [
        ("Place 2", "in the individual competition (Baranya)"),
        ("Place 1", "in the individual competition (Baranya · Grades 7–8)"),
    ]
    paper = orders.Paper.COUNTY_PLACINGS
    (job,) = orders.order_paper(actor=SHELL, paper=paper, season=grouped, club=beni.club)
    run_jobs()
    job.refresh_from_db()
    assert list(job.file.pupils.all()) == [beni.pupil]


def test_child_desk_export_and_command_have_the_true_ranks(desk, command, grouped, field):
    own = text(desk.get(f"/j/{field['Beni'].pupil.token}"))
    assert "2 Grades 7–8 2 Baranya 1 Baranya · Grades 7–8" in own

    lines = desk.get(at("tables"), {"age_group": "7-8"}).context["lines"]
    assert [(line[0].player, line[1].rank) for line in lines[:2]] == [
        (field["Zoli"], 1),
        (field["Beni"], 2),
    ]

    sheet = exports.export(actor=SHELL, season=grouped, subject="individuals", file_format="csv")
    (line,) = (line for line in sheet.content.decode().splitlines() if "Minta Beni" in line)
    assert line.endswith("Baranya;Grades 7–8;2;2;1")

    table = "standings", "--season", "2026/27", "--division", "individuals", "--json"
    (bori,) = command(*table, "--county", "Baranya", "--age-group", "9+")
    assert (bori["name"], bori["rank"], bori["table_rank"]) == ("Minta Bori", 2, 1)


def test_final_invites_the_top_of_an_age_group(grouped, field):
    final = tournaments.create_tournament(
        actor=SHELL, season=grouped, club=None, name="Döntő", played_on=date(2027, 5, 1), players=[]
    )
    shortlist = shortlists.invite_top(
        actor=SHELL, event=final, division="individuals", places=1, age_group="7-8"
    )
    assert str(shortlist) == "Individuals, Grades 7–8"
    assert shortlist.qualifiers.get(state="invited").pupil == field["Zoli"].pupil


def test_case_is_urgent_if_it_could_move_a_countys_card(grouped, field):
    beni = field["Beni"]
    rows = [stakes.OpenRow(0, beni.pupil_id, "unwitnessed", 3, 50)]
    assert stakes.stakes(grouped, rows) == {beni.pupil_id: stakes.Stake.NONE}
    edit_rules(grouped, individual_place={"county": "each"})
    assert stakes.stakes(grouped, rows) == {beni.pupil_id: stakes.Stake.TOP_PLACE}
