from datetime import date
from itertools import product

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.factories import ClubFactory, SchoolFactory
from tests.pages import markup
from tests.registration.forms import Fields, confirming
from vuk_league.league.models import Club, ListDraft, Pupil, Season, Team

FOUR = "Minta Anna 5.a\nPélda Bence 5.a\nPróba Csaba 5.a\nTeszt Dóra 5.a\n"
LETTER = f"""\
Feladó: Minta Mária <Maria@example.com>
Címzett: liga@example.com

Tisztelt Szervezők!

Iskola: Minta Ált. Isk., Eger
Csapat: Sasok
{FOUR}
Postacím: 3300 Eger, Iskola utca 1.

Üdvözlettel:
Minta Mária
"""


@pytest.fixture
def post(client, teacher, club, season):
    client.force_login(teacher)
    url = reverse("club:register", args=[club.public_id])
    return lambda data: client.post(url, data, follow=True)


def test_register_export_is_previewed_without_its_private_columns(post):
    rows = "Tanuló neve;Anyja neve;Születési idő;Évfolyam\nSzőke Győző;Titkos Éva;2012.03.04.;8\n"
    preview = post({"file": SimpleUploadedFile("7a.csv", rows.encode("cp1250"))})
    assert Fields(preview).values["name-0"] == "Szőke Győző"
    assert "Titkos" not in preview.text
    assert "2012.03" not in preview.text
    assert not Pupil.objects.exists()
    assert "Titkos" not in str(ListDraft.objects.get().content)
    assert "Győző" not in str(Session.objects.get().get_decoded())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xff\xd8\xff\xe0" + bytes(20), "This is a photo"),
        (b"Minta Anna;5.a\n" * 350_000, "larger than 5 MB"),
        (b"Minta Anna;5.a\n" * 1001, "at most 1000 fit"),
        (b"", "the list is empty"),
    ],
    ids=["photo", "large", "long", "empty"],
)
def test_bad_file_is_explained_and_the_pasted_text_stays(post, content, message):
    text = post({"text": FOUR, "file": SimpleUploadedFile("lista.xlsx", content)}).text
    assert message in text
    assert FOUR in text


def test_four_hundred_pupils_fit_through_the_form_and_are_registered_once(post):
    parts = [f"{a}{b}{a.lower()}{b}" for a, b in product("BCDFG", "aeio")]
    names = [f"{family}ny {given}" for family, given in product(parts, parts)]
    data = confirming(post({"text": "\n".join(f"{name}\t5.a" for name in names)}))
    assert "400 pupils are registered" in post(data).text
    assert "Nobody on this list was left" in post(data).text
    assert (Pupil.objects.count(), Team.objects.count()) == (400, 100)


def test_registration_that_closes_meanwhile_keeps_the_mended_list(post):
    data = confirming(post({"text": FOUR}), **{"team-1": "<b>Sasok</b>", "name-2": "Próba Cili"})
    Season.objects.update(registration_closes_on=date(2026, 11, 30))
    response = post(data)
    assert response.text.count("closed on") == 1
    assert "<b>Sasok" not in response.text
    kept = Fields(response).values
    assert (kept["team-1"], kept["name-2"]) == ("<b>Sasok</b>", "Próba Cili")


def test_what_is_added_on_the_preview_is_previewed_before_it_is_registered(post):
    preview = post({"text": "Minta Anna\nPélda Bence\nPróba Csaba"})
    assert "Some pupils have no class" in preview.text
    preview = post(confirming(preview, more="Teszt Dóra", common_class="4.c"))
    assert "4 pupils, 1 team" in markup(preview)
    assert "Not sent yet" in preview.text
    assert not Pupil.objects.exists()
    post(confirming(preview))
    assert Team.objects.get().memberships.filter(player__grade=4).count() == 4


def test_team_formed_by_the_last_mend_is_shown_before_it_is_registered(post):
    preview = post({"text": FOUR.replace("Dóra 5.a", "Dóra II/B")})
    preview = post(confirming(preview, **{"class-3": "5.a"}))
    assert "Not sent yet" in preview.text
    assert not Pupil.objects.exists()
    assert "4 pupils are registered" in post(confirming(preview)).text


def test_line_that_was_not_taken_for_a_pupil_is_shown(post):
    assert "Felkészítő: Minta Mária" in post({"text": f"{FOUR}Felkészítő: Minta Mária"}).text


def test_organiser_registers_an_email_for_a_club_without_an_account(client, organiser, season):
    school = SchoolFactory(name="Minta Általános Iskola", settlement="Eger")
    stranger = ClubFactory(school=school, contact_email="maria@example.com", manager=organiser)
    client.force_login(organiser)
    url = reverse("desk:from_email")
    sender = client.post(url, {"text": LETTER})
    assert f'value="{school.public_id}"' in sender.text
    assert "3300 Eger, Iskola utca 1.</textarea>" in sender.text
    data = Fields(sender).values | {"school": school.public_id}
    del data["club"]  # of the other form, which offers the known club
    client.post(url, data)
    preview = client.post(url, data, follow=True)
    club = Club.objects.exclude(pk=stranger.pk).get()
    assert (club.contact_email, club.managers.count()) == ("maria@example.com", 0)
    client.post(reverse("club:register", args=[club.public_id]), confirming(preview))
    assert club.teams.get().name == "Sasok"


def test_abbreviated_school_is_offered_the_known_one_before_it_is_added(client, teacher):
    school = SchoolFactory(name="Minta Általános Iskola", settlement="Eger")
    client.force_login(teacher)
    url = reverse("club:new")
    assert school.public_id in client.post(url, {"q": "minta alt isk", "find": ""}).text
    data = {"school": "new", "school_name": "Minta Ált. Isk.", "settlement": "Eger"}
    offer = client.post(url, data | {"address": "Eger, Fő tér 1."})
    assert school.public_id in offer.text
    assert not Club.objects.exists()
    client.post(url, Fields(offer).values | {"address": "Eger, Fő tér 1."})
    assert teacher.clubs.get().school.name == "Minta Ált. Isk."


def test_picking_a_school_starts_a_club_of_ones_own(client, teacher):
    other = ClubFactory()
    client.force_login(teacher)
    url = reverse("club:new")
    assert "Pick the school" in client.post(url, {"address": "Eger"}).text
    client.post(url, {"school": other.school.public_id, "address": "Eger"})
    assert teacher.clubs.exclude(pk=other.pk).get().school == other.school
