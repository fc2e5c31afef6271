"""A team's name is public, so it never holds a pupil's."""

from itertools import islice

import pytest

from tests.factories import (
    ClubFactory,
    make_individual,
    make_reserve,
    make_team,
    members,
    name_unchecked,
    newcomer,
    play,
    transfer,
)
from tests.pages import text, url
from vuk_league.hungarian.names_in_text import Names
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.models import Job, Team
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils import corrections
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, approval, lineups, moving_up, team_names
from vuk_league.league.registration.class_lists import ClassList
from vuk_league.league.registration.previews import preview_list
from vuk_league.league.registration.roster_import import import_roster
from vuk_league.league.seasons import closing, opening
from vuk_league.printing.contents.lists import final_tables
from vuk_league.sheets.reading import read_text

NAME, TITLE = "Bodnár Csenge", "Bodnár Csenge csapata"
FOUR = [NAME, "Kis Ida", "Nagy Ede", "Tóth Pál"]
HOLDS = "holds a pupil's name"


@pytest.mark.parametrize(
    ("name", "title", "shows"),
    [
        (NAME, "CSENGE BODNAR", True),
        (NAME, "Bodnár Csengéék", True),
        (NAME, "TeamBodnárCsenge", True),
        (NAME, "5bodnar_csenge", True),
        (NAME, "Csenge, a Bodnár", True),
        ("Minta Anna Réka", "Minta Réka és társai", True),
        ("Kovács Balázs", "Kovács Balázzsal a csúcsra", True),
        (NAME, "Csenge csapata", False),
        (NAME, "Bodnárok", False),
        ("Farkas Ede", "Farkasok", False),
        ("Nagy Ede", "Nagyon édesek", False),
    ],
)
def test_a_full_name_shows_however_it_is_written(name, title, shows):
    assert Names([name]).show_in(title) is shows


def test_list_cannot_name_a_team_after_a_pupil_on_it(season, club):
    class_list = ClassList()
    place = class_list.add_team(TITLE)
    class_list.lines = [newcomer(name, "5.a", place) for name in FOUR]
    preview = preview_list(actor=SHELL, club=club, season=season, class_list=class_list)
    assert HOLDS in preview.teams[0].faults["team"]


def test_roster_cannot_either(season):
    lines = [f"Minta Iskola;Pécs;{TITLE};{name};5.a" for name in FOUR]
    table = read_text("\n".join(["Iskola;Település;Csapat;Név;Osztály", *lines]))
    with pytest.raises(Refusal, match=HOLDS):
        import_roster(actor=SHELL, season=season, table=table)


def test_nor_can_renaming_forming_or_resubmitting(season, club):
    team = make_team(season, club=club, names=FOUR)
    with pytest.raises(Refusal, match=HOLDS):
        corrections.rename_team(actor=SHELL, team=team, name=TITLE)
    reserves = [make_reserve(team, None) for _ in range(4)]
    with pytest.raises(Refusal, match=HOLDS):
        lineups.form_team(actor=SHELL, club=club, season=season, name=TITLE, players=reserves)
    refused = name_unchecked(make_team(season, club=club, approved=False), TITLE)
    approval.refuse(actor=SHELL, reason="Késett.", teams=[refused])
    with pytest.raises(Refusal, match=HOLDS):
        admissions.resubmit(actor=SHELL, entry=refused)


def test_pupil_who_has_left_is_still_protected(season, club):
    team = make_team(season, club=club, names=FOUR)
    play(members(team)[0], members(team)[1])
    transfer(members(team)[0].pupil, ClubFactory())
    with pytest.raises(Refusal, match=HOLDS):
        corrections.rename_team(actor=SHELL, team=team, name=TITLE)


def test_another_clubs_pupils_cannot_be_guessed_by_naming_teams(season, club):
    make_individual(season, NAME, club=ClubFactory(school=club.school))
    assert make_team(season, TITLE, club=club).public_name == TITLE


def test_moving_up_offers_a_new_name_and_refuses_the_old(season, club):
    team = name_unchecked(make_team(season, club=club, names=FOUR), TITLE)
    coming = opening.start_season(actor=SHELL, name="2027/28")
    assert list(moving_up.plan(club, coming).teams) == ["Hiúzok"]
    insisting = moving_up.MoveChoice(moving_up.YearStep.UP, TITLE)
    choices = {player.pupil.public_id: insisting for player in members(team)}
    with pytest.raises(Refusal, match=HOLDS):
        moving_up.move_up(actor=SHELL, club=club, season=coming, choices=choices)


def test_two_clubs_of_a_school_are_offered_different_names(season, club):
    other = ClubFactory(school=club.school)
    make_team(season, "rokak", club=other)
    ours, theirs = (list(islice(team_names.offered(it, season), 5)) for it in (club, other))
    assert ours[:2] == ["Hiúzok", "Farkasok"]
    assert not set(ours) & set(theirs)


def registered(season, club):
    make_individual(season, NAME, club=club, approved=False)


def renamed(season, club):
    corrections.correct_pupil(actor=SHELL, pupil=club.pupils.first(), name=NAME)


def transferred(season, club):
    transfer(make_individual(season, NAME).pupil, club)


def merged(season, club):
    keep = make_individual(season, NAME).pupil
    merge_pupils(actor=SHELL, keep=keep, duplicate=members(club.teams.get())[0].pupil)


@pytest.mark.parametrize("arrive", [registered, renamed, transferred, merged])
def test_team_gets_a_neutral_name_when_the_pupil_comes_later(client, season, club, arrive):
    team = make_team(season, TITLE, club=club)
    arrive(season, club)
    assert client.get("/leaderboards/teams.json").json()["results"][0]["name"] == "Csapat"
    assert Team.objects.get(pk=team.pk).name == TITLE


@pytest.fixture
def covered(season, club):
    team = make_team(season, TITLE, club=club)
    play(members(team)[0], make_individual(season))
    registered(season, club)
    team.refresh_from_db()
    return team


def test_the_name_is_nowhere_in_public(client, season, covered):
    for address in (
        *("/", "/seasons/", "/leaderboards/", "/embed/teams/", "/leaderboards/teams.csv"),
        url("public:team", covered),
        url("public:school", season, covered.club.school),
        url("own:home", members(covered)[0].pupil.token),
        "/api/v1/seasons/2026-27/tables/teams/",
        f"/api/v1/seasons/2026-27/teams/{covered.public_id}/",
    ):
        page = client.get(address).text
        assert ("Csapat" in page, "Bodnár" in page) == (True, False), address
    assert client.get("/leaderboards/teams.json?q=bodnar").json()["count"] == 0
    assert final_tables(season, every_name=False)[0][0].rows[0][1] == "Csapat"


def test_stored_public_table_with_the_name_is_deleted(season, club):
    make_team(season, TITLE, club=club)
    job = jobs.enqueue("print", {"paper": "public_tables", "season_id": season.pk})
    jobs.attach_file(job, name="a.pdf", content=TITLE.encode(), pupil_ids=[])
    registered(season, club)
    assert not Job.objects.filter(pk=job.pk).exists()


def test_correcting_the_pupils_name_does_not_uncover_the_team(club, covered):
    corrections.correct_pupil(actor=SHELL, pupil=club.pupils.get(name=NAME), name="Bodnár Csende")
    assert Team.objects.get().public_name == "Csapat"


def test_erasure_ends_the_task(club, covered):
    erase_pupils(actor=SHELL, pupils=[club.pupils.get(name=NAME)])
    assert Team.objects.values_list("name", "neutral_name").get() == ("… csapata", "")


def test_it_is_a_task_until_the_teacher_renames_it_even_in_a_closed_season(
    client, clock, season, club, teacher, organiser, covered
):
    approval.approve(actor=SHELL, players=list(season.players.all()))
    clock.move_to("2027-09-01")
    closing.close_season(actor=SHELL, season=season)
    client.force_login(organiser)
    assert "1 team to rename" in text(client.get("/desk/"))
    assert TITLE in client.get(url("desk:team_names")).text
    client.force_login(teacher)
    assert "the public sees “Csapat”" in text(client.get(url("club:overview", club)))
    client.post(url("club:team", club, covered), {"team": "Sasok"})
    assert "the public sees" not in text(client.get(url("club:overview", club)))
    assert season.lines.get(division="teams").name == "Sasok"
