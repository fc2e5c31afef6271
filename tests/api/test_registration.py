from datetime import date

import pytest

from tests.api.calling import body_of, faults
from tests.factories import ClubFactory, make_individual, make_team
from vuk_league.league.access import SHELL
from vuk_league.league.models import Booklet, Player, Pupil, School, Season, Team
from vuk_league.league.schools.merging import merge_schools
from vuk_league.league.seasons import opening

FOUR = ["Minta Anna", "Példa Bence", "Próba Csenge", "Teszt Dorka"]


@pytest.fixture
def place(season, club):
    return {"season": season.slug, "club": club.public_id}


def team(place, names=FOUR, name="Sasok"):
    return place | {"name": name, "members": [{"name": it, "class_label": "5/A"} for it in names]}


def player(place, name="Minta Anna", class_label="8.a", role="individual", **more):
    return place | {"name": name, "class_label": class_label, "role": role} | more


def test_teacher_adds_a_school_finds_it_and_starts_a_club(as_teacher, teacher):
    new = {"name": "Őrségi Általános Iskola", "settlement": "Őriszentpéter", "county": "vas"}
    school = body_of(as_teacher.post("schools/", new), 201)
    assert as_teacher.results("schools/", search="orsegi alt")[0] == school
    started = {"school": school["id"], "address": "9941 Őriszentpéter, Fő út 1."}
    club = body_of(as_teacher.post("clubs/", started), 201)
    assert (club["school"], club["recipient"]) == (school, teacher.name)
    assert as_teacher.results("clubs/", school=school["id"]) == [club]


def test_merged_schools_id_stands_for_the_school_that_stayed(as_teacher, club):
    gone = ClubFactory().school
    merge_schools(actor=SHELL, keep=club.school, duplicate=gone)
    made = body_of(as_teacher.post("clubs/", {"school": gone.public_id, "address": "Eger"}), 201)
    assert made["school"]["id"] == club.school.public_id
    assert made in as_teacher.results("clubs/", school=gone.public_id)


def test_known_school_is_not_added_twice(as_teacher, club):
    again = {"name": club.school.name.upper(), "settlement": "mintafalva"}
    assert body_of(as_teacher.post("schools/", again), 201)["id"] == club.school.public_id
    assert School.objects.count() == 1


def test_too_long_a_school_name_is_refused_at_its_field(as_teacher):
    reply = as_teacher.post("schools/", {"name": "a" * 301, "settlement": "Pécs"})
    assert faults(reply) == [("refused", "name")]


def test_team_is_registered_with_codes_and_waits_for_approval(as_teacher, place):
    made = body_of(as_teacher.post("teams/", team(place)), 201)
    assert (made["name"], made["admission"]) == ("Sasok", "pending")
    assert [(it["pupil"]["name"], it["pupil"]["code"]) for it in made["members"]] == [
        (name, Pupil.objects.get(name=name).code) for name in FOUR
    ]
    assert as_teacher.read(f"teams/{made['id']}/") == made
    assert {it["team"] for it in as_teacher.results("players/", role="member")} == {made["id"]}


def test_every_fault_of_a_team_is_put_at_its_field(as_teacher, place):
    wrong = team(place)
    wrong["members"][1]["class_label"] = "8.b"
    wrong["members"][3]["name"] = "Sz?ke Gy?z?"
    assert faults(as_teacher.post("teams/", wrong)) == [
        ("refused", "members.1.class_label"),
        ("refused", "members.3.name"),
    ]
    assert faults(as_teacher.post("teams/", team(place, FOUR[:3]))) == [("refused", "members")]
    assert not Team.objects.exists()


def test_taken_team_name_is_refused(as_teacher, place, season, club):
    make_team(season, "sasok", club=club)
    assert faults(as_teacher.post("teams/", team(place))) == [("refused", "name")]


def test_team_named_after_a_member_is_refused(as_teacher, place):
    named = team(place, name="Anna Minta és barátai")
    assert faults(as_teacher.post("teams/", named)) == [("refused", "name")]


def test_reserve_needs_a_team(as_teacher, place, season, club):
    reserve = player(place, "Pót Panna", "4.b", "reserve")
    assert as_teacher.post("players/", reserve).status_code == 422
    make_team(season, club=club)
    assert body_of(as_teacher.post("players/", reserve), 201)["role"] == "reserve"


def test_same_pupil_is_not_registered_twice_but_a_namesake_can_be(as_teacher, place):
    first = body_of(as_teacher.post("players/", player(place)), 201)
    assert faults(as_teacher.post("players/", player(place))) == [("refused", "name")]
    second = body_of(as_teacher.post("players/", player(place, is_new=True)), 201)
    assert first["pupil"]["code"] != second["pupil"]["code"]


def test_returning_pupil_keeps_the_code_and_a_doubtful_one_is_asked_about(
    as_organiser, season, club
):
    anna, bence = (make_individual(season, name, club=club).pupil for name in FOUR[:2])
    opening.start_season(actor=SHELL, name="2027/28")
    place = {"season": "2027-28", "club": club.public_id}
    plain = body_of(as_organiser.post("players/", player(place, bence.name, "9.a")), 201)
    assert plain["pupil"]["code"] == bence.code

    doubtful = player(place, "Minta Anna Réka", "9.a")
    question = as_organiser.post("players/", doubtful)
    assert faults(question) == [("ambiguous_pupil", "pupil")]
    assert anna.public_id in question.json()["errors"][0]["detail"]
    answered = body_of(as_organiser.post("players/", doubtful | {"pupil": anna.public_id}), 201)
    assert answered["pupil"]["code"] == anna.code


def test_named_pupil_is_never_swapped_for_a_new_one(as_organiser, place, season):
    elsewhere = make_individual(season, "Minta Anna").pupil
    reply = as_organiser.post("players/", player(place, pupil=elsewhere.public_id))
    assert faults(reply) == [("refused", "pupil")]


def test_only_an_organiser_registers_after_the_window(as_teacher, as_organiser, place):
    Season.objects.update(registration_closes_on=date(2026, 11, 1))
    refused = as_teacher.post("players/", player(place))
    assert faults(refused) == [("refused", None)]
    assert "closed on 1 November 2026" in refused.json()["errors"][0]["detail"]
    assert as_organiser.post("players/", player(place)).status_code == 201


def test_approval_admits_and_issues_booklets(as_organiser, season):
    sasok, alone = make_team(season, approved=False), make_individual(season, approved=False)
    decision = {"admission": "approved", "teams": [sasok.public_id], "players": [alone.public_id]}
    decided = body_of(as_organiser.post("decisions/", decision))
    assert [it["admission"] for it in decided["teams"] + decided["players"]] == ["approved"] * 2
    assert Booklet.objects.count() == 5
    assert as_organiser.results("players/", admission="pending") == []


def test_refusal_needs_a_reason_which_the_teacher_sees(as_organiser, as_teacher, season, club):
    pending = make_individual(season, club=club, approved=False)
    decision = {"admission": "refused", "players": [pending.public_id]}
    assert faults(as_organiser.post("decisions/", decision)) == [("refused", "reason")]
    body_of(as_organiser.post("decisions/", decision | {"reason": "Kétszer nevezték."}))
    assert as_teacher.results("players/")[0]["refusal_reason"] == "Kétszer nevezték."


def test_unknown_id_stops_the_whole_decision(as_organiser, season):
    pending = make_individual(season, approved=False)
    decision = {"admission": "approved", "players": [pending.public_id, "bbbbbbbbbbbb"]}
    reply = as_organiser.post("decisions/", decision)
    assert faults(reply, 400) == [("does_not_exist", "players.1")]
    assert Player.objects.get().admission == "pending"


def test_player_is_found_by_code(as_teacher, league):
    (found,) = as_teacher.results("players/", code=league.anna.pupil.code, season="2026-27")
    assert found["id"] == league.anna.public_id
    assert as_teacher.results("players/", code=league.rival.pupil.code) == []


def test_pupil_who_changed_school_is_gone_from_the_old_clubs_lists(as_teacher, league):
    Pupil.objects.filter(name__startswith="Nyílt").update(club=ClubFactory())
    for path in "players/", "teams/", "booklets/", "awards/", "logs/":
        assert "Nyílt" not in str(as_teacher.read(path))
    assert as_teacher.results("logs/") == []
