import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import ClubFactory, SchoolFactory, UserFactory, make_individual, make_team
from tests.pages import confirm
from vuk_league.league.models import Pupil, School


@pytest.fixture(autouse=True)
def _at_the_desk(client, organiser):
    client.force_login(organiser)


def shown(client, text):
    return list(client.get(reverse("desk:clubs"), {"q": text}).context["page"])


def test_pupil_is_found_by_name_alias_or_code(client, season):
    pupil = make_individual(season, "Szűcs Örsi").pupil
    other = make_individual(season, "Szűcs Ede").pupil
    code = str(pupil.code)
    for text in ("orsi szucs", pupil.alias, code, f"{code[:3]} {code[3:]}"):
        assert pupil in shown(client, text)
    assert shown(client, "orsi szucs") == [pupil]
    assert shown(client, f"{pupil.code}, {other.code}") == [other, pupil]
    assert shown(client, "9" * 40) == []


def test_club_is_found_by_school_teacher_or_team(client, season):
    school = SchoolFactory(name="Példa Általános Iskola", settlement="Győr")
    club = ClubFactory(school=school, manager=UserFactory(name="Őri Éva", email="eva@example.com"))
    make_team(season, "Fürge Őzek", club=club)
    ClubFactory()
    for text in ("pelda alt. isk. gyor", "eva ori", "eva@example.com", "ozek"):
        assert shown(client, text) == [club]


@pytest.mark.parametrize(
    ("route", "show"),
    [("clubs", "clubs"), ("clubs", "pupils"), ("clubs", "schools"), ("duplicates", "")],
)
def test_queries_do_not_grow_with_the_list(client, season, teacher, route, show):
    counts = []
    for clubs in (1, 5):
        for club in ClubFactory.create_batch(clubs, manager=teacher):
            make_individual(season, "Nagy Ede", club=club, approved=False)
            make_individual(season, "Nagy Ede", club=club, approved=False)
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(reverse(f"desk:{route}"), {"show": show}).context["page"])
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_chosen_pupil_stays_after_a_merge(client, season, club):
    one, other = (make_individual(season, n, club=club).pupil for n in ("Kis Ede", "Kiss Ede"))
    url = f"{reverse('desk:merge_pupils')}?id={one.public_id}&id={other.public_id}"
    assert "Kiss Ede" in client.get(reverse("desk:duplicates")).text
    assert str(one.code) in client.get(url).text
    assert "The two are merged." in confirm(client, url, {"keep": other.public_id}).text
    assert Pupil.objects.get(merged_into=None).name == "Kiss Ede"
    assert "Tick exactly two" in client.get(url).text
    client.logout()
    for token in (one.token, other.token):
        assert other.alias in client.get(reverse("own:home", args=[token])).text


def test_schools_are_loaded_corrected_and_merged(client):
    rows = "Iskola;Település\nMinta Iskola;Eger\nPélda Iskola;Eger\nKis Iskola;\n".encode()
    loaded = client.post(reverse("desk:school_register"), {"file": SimpleUploadedFile("k", rows)})
    assert "New schools: 2." in loaded.text
    assert "Line 4:" in loaded.text
    one, other = School.objects.all()
    url = reverse("desk:school", args=[other.public_id])
    details = {"name": "Példa Iskola", "settlement": "Eger", "county": "heves"}
    assert "not a school’s OM code" in client.post(url, details | {"om_code": "x"}).text
    client.post(url, details | {"om_code": "27123"})
    merge = f"{reverse('desk:merge_schools')}?id={one.public_id}&id={other.public_id}"
    confirm(client, merge, {"keep": one.public_id})
    assert list(School.objects.values_list("name", "om_code")) == [("Minta Iskola", "027123")]
