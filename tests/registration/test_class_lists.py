from collections import Counter

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import ClubFactory, make_individual, make_team
from vuk_league.league.access import SHELL
from vuk_league.league.models import Player, PublicLine, Pupil, Team
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import approval, previews, splitting
from vuk_league.league.registration.class_lists import ClassList, Place
from vuk_league.league.registration.names import are_alike, name_key
from vuk_league.league.registration.recognition import REPEAT
from vuk_league.league.seasons import opening

GIVEN = ["Anna", "Bence", "Csaba", "Dóra", "Ede", "Flóra", "Gergő", "Hunor", "Ilona", "Jakab"]


def pupils(count, class_label, family="Minta"):
    return "".join(f"{family} {given} {class_label}\n" for given in GIVEN[:count])


class Sheet:
    """A list as the page drives it."""

    def __init__(self, text, **about):
        self.list = ClassList()
        self.list.add(text, field="text")
        self.lines, self.about = self.list.lines, about | {"class_list": self.list}

    def preview(self):
        previews.suggest_places(**self.about)
        return previews.preview_list(**self.about)

    def register(self):
        self.preview()
        return previews.register_list(**self.about)


@pytest.fixture
def paste(teacher, club, season):
    return lambda text: Sheet(text, actor=teacher, club=club, season=season)


@pytest.fixture
def last_year(season):
    return opening.start_season(actor=SHELL, name="2025/26")


def test_classmates_stay_together_and_leftovers_are_reserves(paste):
    sheet = paste(pupils(6, "5.a") + pupils(7, "6/B", "Példa") + pupils(2, "8.a", "Nagy"))
    teams = [Counter(row.line.class_label for row in t.rows) for t in sheet.preview().teams]
    assert teams == [{"5.a": 4}, {"6/B": 4}, {"5.a": 2, "6/B": 2}]
    assert not Pupil.objects.exists()
    roles = Counter(player.role for player in sheet.register())
    assert roles == {"member": 12, "reserve": 1, "individual": 2}


def test_written_teams_and_reserves_stand(paste):
    text = f"Csapat: Sasok\n{pupils(4, '5.a')}Tartalék:\n{pupils(4, '5.b', 'Példa')}"
    assert Counter(p.role for p in paste(text).register()) == {"member": 4, "reserve": 4}
    assert Team.objects.get().name == "Sasok"


def test_mended_class_makes_a_team_of_the_leftovers(paste):
    sheet = paste(pupils(3, "2.b") + "Példa Jakab II/B\nNagy Vera 6.a")
    assert "could mean grade 2" in sheet.preview().rows[3].faults["class_label"]
    sheet.lines[3].class_label = "2.b"
    assert [[row.number for row in team.rows] for team in sheet.preview().teams] == [[0, 1, 2, 3]]


def test_leftovers_join_their_own_grade_first(paste):
    sheet = paste("Nagy Vera 2.a\n" + pupils(2, "5.a") + pupils(2, "5.b", "Példa"))
    assert [player.role for player in sheet.register()] == ["reserve", *["member"] * 4]


def test_one_fault_registers_nobody(paste):
    sheet = paste(pupils(8, "5.a"))
    sheet.preview()
    sheet.lines[7].name = "Sz?ke Gy?z?"
    with pytest.raises(Refusal, match="Nobody has been registered"):
        sheet.register()
    assert not Pupil.objects.exists()
    assert not Team.objects.exists()


def test_lone_fifth_grader_needs_a_team_in_the_club(paste, season, club):
    assert "in a team of four" in paste("Minta Anna 5.a").preview().rows[0].faults["place"]
    make_team(season, club=club)
    assert paste("Minta Anna 5.a").register()[0].role == "reserve"


def test_suggested_names_avoid_the_clubs_teams(paste, season, club):
    make_team(season, "hiúzok", club=club)
    assert [team.name for team in paste(pupils(4, "5.a")).preview().teams] == ["Rókák"]


def test_splitting_afresh_keeps_names_and_those_left_out(paste):
    sheet = paste(pupils(9, "5.a"))
    sheet.preview()
    sheet.list.teams["1"], sheet.lines[0].place = "Sasok", Place.LEFT_OUT
    assert "has 3" in sheet.preview().teams[0].faults["pupils"]
    splitting.undo_split(sheet.list)
    assert len(sheet.register()) == 8
    assert {team.name for team in Team.objects.all()} == {"Sasok", "Rókák"}


def test_longer_name_a_year_on_is_offered_as_the_same_pupil(paste, last_year, club):
    make_team(last_year, club=club, names=["Minta Anna", "Kis Ede", "Kis Pál", "Kis Vid"])
    anna = Pupil.objects.get(name="Minta Anna")
    sheet = paste("Minta Anna Réka 6.a\nKis Ede 6.a\nkis pal 6.a\nKis Vid 6.a")
    first, *others = sheet.preview().rows
    assert [known.pupil for known in first.recognition.candidates] == [anna]
    assert list(first.faults) == ["answer"]
    assert not any(row.faults for row in others)
    sheet.lines[0].answer = anna.public_id
    assert sheet.register()[0].pupil.code == anna.code
    names = [pupil.name for pupil in Pupil.objects.all()]
    assert names == ["Kis Ede", "Kis Pál", "Kis Vid", "Minta Anna Réka"]


def test_new_name_of_a_returning_pupil_reaches_the_public_tables(paste, last_year, club):
    anna = make_individual(last_year, "Minta Anna", club=club).pupil
    record_consent(actor=SHELL, pupils=[anna])
    sheet = paste("Minta Anna Réka 9.a")
    sheet.lines[0].answer = anna.public_id
    sheet.register()
    assert PublicLine.objects.get(named=anna).name == "Minta Anna Réka"


def test_answer_lapses_when_the_line_becomes_somebody_else(paste, last_year, club):
    old = make_individual(last_year, "Minta Anna", club=club).pupil
    sheet = paste("Példa Bence 9.a")
    sheet.lines[0].answer = old.public_id
    assert sheet.register()[0].pupil != old


def test_another_clubs_pupil_is_never_offered_even_by_code(paste, last_year, club):
    other = make_individual(last_year, "Minta Anna", club=ClubFactory(school=club.school)).pupil
    sheet = paste(f"név;osztály;kód\nMinta Anna;9.a;{other.code}")
    sheet.lines[0].answer = other.public_id
    row = sheet.preview().rows[0]
    assert row.recognition.candidates == []
    assert "ask the organiser" in row.notes[0]
    assert sheet.register()[0].pupil != other


def test_code_tells_returning_namesakes_apart(paste, last_year, club):
    twins = [make_individual(last_year, "Nagy Ede", club=club).pupil for _ in range(2)]
    assert paste("Nagy Ede 9.a").preview().rows[0].recognition.is_open
    assert paste(f"Nagy Ede 9.a {twins[1].code}").register()[0].pupil == twins[1]


def test_two_lines_cannot_be_one_returning_pupil(paste, last_year, club):
    old = make_individual(last_year, "Minta Anna", club=club).pupil
    sheet = paste("Minta Anna Réka 9.a\nMinta Anna Sára 9.a")
    sheet.lines[0].answer = sheet.lines[1].answer = old.public_id
    assert "Another line" in sheet.preview().rows[1].faults["answer"]


@pytest.mark.parametrize(("answer", "count"), [(REPEAT, 1), ("new-0", 2)])
def test_name_written_twice_is_one_child_or_two_even_if_sent_twice(paste, answer, count):
    sheet = paste("Nagy Ede 8.a\nNagy Ede 8/A")
    assert sheet.preview().rows[1].recognition.is_open
    sheet.lines[1].answer = answer
    assert len(sheet.register()) == count
    assert sheet.register() == []


def test_namesake_of_a_registered_pupil_is_registered_once(paste, season, club):
    make_individual(season, "Nagy Ede", club=club)
    sheet = paste("Nagy Ede 8.a")
    recognition = sheet.preview().rows[0].recognition
    assert recognition.is_registered
    sheet.lines[0].answer = recognition.answer_for_new
    assert len(sheet.register()) == 1
    assert sheet.register() == []


def test_list_pasted_again_adds_only_the_newcomers(paste):
    paste(pupils(5, "5.a")).register()
    assert len(paste(pupils(9, "5.a")).register()) == 4
    assert (Pupil.objects.count(), Team.objects.count()) == (9, 2)


def test_refused_pupils_register_again_with_their_codes(paste):
    codes = [player.pupil.code for player in paste(pupils(4, "5.a")).register()]
    approval.refuse(actor=SHELL, reason="Korán jött.", teams=Team.objects.all())
    assert [player.pupil.code for player in paste(pupils(4, "5.a")).register()] == codes
    assert (Player.objects.count(), Team.objects.count()) == (4, 1)


def test_stranger_cannot_preview_a_clubs_list(teacher, season):
    with pytest.raises(PermissionDenied):
        Sheet("Nagy Ede 8.a", actor=teacher, club=ClubFactory(), season=season).preview()


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Minta Anna", "Anna Minta", True),
        ("Minta Anna", "Minta Anna Réka", True),
        ("Kiss Ödön", "Kis Odon", True),
        ("Minta Anna", "Minta Bence", False),
        ("Minta Anna Réka", "Minta Anna Sára", False),
        ("Minta Ede", "Minta Eda", False),
        ("Anna", "Minta Anna", False),
    ],
)
def test_alike_names(one, other, alike):
    assert are_alike(name_key(one), name_key(other)) is alike
