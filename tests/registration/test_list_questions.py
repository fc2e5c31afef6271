"""What the preview marks as a guess, what it asks, and what the teacher's answers do."""

import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.factories import make_individual
from tests.registration.forms import Fields, confirming
from vuk_league.league.access import SHELL
from vuk_league.league.models import ListDraft, Player, Pupil, Team
from vuk_league.league.pupils.corrections import correct_pupil
from vuk_league.league.seasons import opening

FILES = Path(__file__).parents[1] / "sheets" / "rosters"
NAMES = ["Kiss Anna", "Nagy Béla", "Fa Ede", "Kun Ida"]
FOUR = "".join(f"{name} 5.a\n" for name in NAMES)
READY = "Ready to send"


@pytest.fixture
def post(client, teacher, club, season):
    client.force_login(teacher)
    url = reverse("club:register", args=[club.public_id])
    return lambda data: client.post(url, data, follow=True)


@pytest.fixture
def check(post):
    return lambda preview, changes: post(Fields(preview).values | changes)


def upload(file):
    return {"file": SimpleUploadedFile(file, (FILES / file).read_bytes())}


def values(preview, field):
    fields = Fields(preview).values
    return [value for name, value in fields.items() if re.fullmatch(rf"{field}-\d+", name)]


def question(preview):
    return next(name for name in Fields(preview).values if name.startswith("answer:"))


def test_pupil_without_a_class_is_no_team(post):
    preview = post({"text": f"Kovács Benedek\n{FOUR}"})
    assert "Kovács Benedek" in values(preview, "name")
    assert values(preview, "team") == ["Hiúzok"]
    assert "Our suggestion" in preview.text
    assert READY not in preview.text


def test_team_called_after_a_member_needs_a_name(post):
    preview = post({"text": f"Kiss Anna csapata:\n{FOUR}"})
    assert values(preview, "team") == [""]
    assert "The team needs a name" in preview.text
    post(confirming(preview, **{"team-1": "Sasok"}))
    assert Team.objects.get(name="Sasok").memberships.count() == 4


def test_inherited_class_and_inferred_team_are_marked_but_hold_nothing_up(post):
    preview = post({"text": "\n".join(["5.a", "Sasok", *NAMES])})
    assert preview.text.count('aria-describedby="inherited"') == 4
    assert "The team is inferred" in preview.text
    assert READY in preview.text


def test_open_question_holds_the_list_up_until_it_is_answered(post, check):
    preview = post({"text": f"{FOUR}Megjegyzés: Vas Ida 7.b is jön"})
    assert READY not in preview.text
    assert "Nobody has been registered" in post(confirming(preview)).text
    preview = check(preview, {question(preview): "pupil", "name-0": "Kiss Hanna"})
    assert READY in preview.text
    post(confirming(preview))
    assert Player.objects.get(pupil__name="Vas Ida").grade == 7
    assert Pupil.objects.filter(name="Kiss Hanna").exists()


def test_answer_given_while_sending_is_previewed_first(post):
    preview = post({"text": f"{FOUR}Megjegyzés: Vas Ida 7.b is jön"})
    assert "Not sent yet" in post(confirming(preview, **{question(preview): "pupil"})).text
    assert not Pupil.objects.exists()


def test_line_that_was_knowingly_left_out_can_be_made_a_pupil(post, check):
    preview = post({"text": f"{FOUR}Szülő Ede"})
    assert READY in preview.text
    assert "Szülő Ede" in values(check(preview, {question(preview): "pupil"}), "name")


def test_team_that_turns_out_to_be_a_pupil_lends_its_name_to_no_team(post, check):
    preview = post({"text": f"Kovács Radúzek\n{FOUR}"})
    preview = check(preview, {(key := question(preview)): "team"})
    assert values(preview, "team") == ["Kovács Radúzek"]
    preview = check(preview, {key: "pupil"})
    assert values(preview, "team") == ["Hiúzok"]
    assert "Kovács Radúzek" in values(preview, "name")


def test_unknown_headings_are_no_dead_end(post, check):
    rows = "".join(f"{name};5.a;Villám;Minta Iskola;Eger\n" for name in NAMES)
    preview = post({"text": f"Résztvevő;Hova jár;Brigád;Iskola;Település\n{rows}"})
    assert READY not in preview.text
    said = {"answer:-1-0": "name", "answer:-1-1": "class_label", "answer:-1-2": "team"}
    post(confirming(check(preview, said)))
    assert Team.objects.get(name="Villám").memberships.filter(player__grade=5).count() == 4


def test_sheet_without_headings_is_read_when_the_teacher_says_so(post, check):
    preview = post(upload("second-sheet-no-header.xlsx"))
    preview = check(preview, {question(preview): "read"})
    assert values(preview, "class") == ["7.a", "7.a", "7.b", "7.b"]
    assert READY in preview.text


def test_state_registers_export_gives_its_pupils_and_nothing_private(post):
    preview = post(upload("kir-pupil-export.csv"))
    assert values(preview, "name") == ["Minta Anna", "Példa Bence"]
    assert READY in preview.text
    kept = preview.text + str(ListDraft.objects.get().content)
    assert not any(secret in kept for secret in ("Titkos", "Ida'", "2013", "70000000001", "Pécs'"))


def test_doubtful_name_waits_for_a_tick_or_a_mend(post, check):
    preview = post({"text": "Szeretném nevezni Kiss Annát 7.b"})
    assert READY not in preview.text
    assert READY in check(preview, {"confirmed-0": "on"}).text
    assert READY in check(preview, {"name-0": "Kiss Anna"}).text


def test_nearly_the_same_name_in_one_class_is_asked_about(post):
    preview = post({"text": "Kiss Anna 7.a\nKis Anna 7/A"})
    assert "One child, on the list twice" in preview.text
    assert READY not in preview.text


def test_capitals_are_offered_and_a_class_is_spelt_one_way(post):
    preview = post({"text": "nagy béla 7.a\nTÓTH CILI 7/A\nJan van Dijk VII.a\nFa Ede 8/B"})
    assert values(preview, "name") == ["Nagy Béla", "Tóth Cili", "Jan van Dijk", "Fa Ede"]
    assert values(preview, "class") == ["7.a", "7.a", "7.a", "8/B"]
    assert "The list has “TÓTH CILI”" in preview.text


@pytest.mark.parametrize(
    ("stored", "written", "kept", "note"),
    [
        ("Sipos Ákos", "ákos sipos", "Sipos Ákos", "The name stays"),
        ("Szőke Ákos", "Szöke Ákos", "Szőke Ákos", "The name stays"),
        ("Sipos Akos", "Sipos Ákos", "Sipos Ákos", "The name will change"),
    ],
)
def test_returning_pupils_name_changes_only_for_the_better(post, club, stored, written, kept, note):
    make_individual(opening.start_season(actor=SHELL, name="2025/26"), stored, club=club)
    preview = post({"text": f"{written} 9.a", "season": "2026-27"})
    assert note in preview.text
    post(confirming(preview))
    assert (Pupil.objects.get().name, Player.objects.count()) == (kept, 2)


def test_name_corrected_by_hand_is_never_changed(post):
    preview = post({"text": "Kõiv Tõnu 8.a"})
    assert values(preview, "name") == ["Kőiv Tőnu"]
    post(confirming(preview, **{"name-0": "Kõiv Tõnu"}))
    assert Pupil.objects.get().name == "Kõiv Tõnu"
    correct_pupil(actor=SHELL, pupil=Pupil.objects.get(), name="Kõivu Tõnu")
    assert Pupil.objects.get().name == "Kõivu Tõnu"
