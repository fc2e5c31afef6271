from datetime import date

import pytest
from django.urls import reverse

from tests.factories import make_individual, make_team, members, play
from vuk_league.league.models import League, Pupil


@pytest.fixture
def client(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def test_consent_is_recorded_and_withdrawn_for_the_ticked(client, teacher, club, season):
    client.force_login(teacher)
    *ticked, _unticked = (player.pupil for player in members(make_team(season, club=club)))
    ids = [pupil.public_id for pupil in (*ticked, make_individual(season).pupil)]
    address = reverse("club:consent", args=[club.public_id])
    client.post(address, {"pupil": ids, "record": ""})
    assert set(Pupil.objects.filter(consent_recorded_by=teacher)) == set(ticked)
    client.post(reverse("club:pupil_consent", args=[club.public_id, ids[0]]), {"withdraw": ""})
    assert set(Pupil.objects.exclude(consented_at=None)) == set(ticked[1:])

    forms = client.get(reverse("club:consent_forms", args=[club.public_id])).text
    assert forms.count("Szülői hozzájárulás") == 2
    assert ticked[0].name in forms


def test_the_download_has_the_pupils_data_and_nobody_elses(client, teacher, club, season):
    client.force_login(teacher)
    child, rival = members(make_team(season, "Sasok", club=club))[:2]
    play(child, rival, 30, 20)
    response = client.get(reverse("club:pupil_data", args=[club.public_id, child.pupil.public_id]))
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["name"], data["seasons"][0]["teams"][0]["name"]) == (child.pupil.name, "Sasok")
    assert data["games"][0]["opponents"] == [
        {"code": rival.pupil.code, "land": 20, "conceded": False}
    ]
    assert rival.pupil.name not in response.text


def test_erasure_asks_first_and_the_pages_go_on_working(client, teacher, club, season):
    client.force_login(teacher)
    pupil = make_individual(season, "Minta Anna", club=club).pupil
    parts = [club.public_id, pupil.public_id]
    assert "Minta Anna" in client.post(reverse("club:erase", args=parts)).text
    client.post(reverse("club:erase", args=parts), {"is_sure": "on"})
    for address in (reverse("club:overview", args=parts[:1]), reverse("club:pupil", args=parts)):
        page = client.get(address).text
        assert pupil.alias in page
        assert "Minta Anna" not in page
    client.post(reverse("club:pupil", args=parts), {"name": "Minta Anna", "class_label": "8.a"})
    assert Pupil.objects.get().name == ""


def test_the_notice_has_a_default_in_each_language_until_it_is_edited(client, organiser):
    notice, settings = reverse("public:privacy"), reverse("desk:privacy")
    assert "<h2>Your rights</h2>" in client.get(notice).text
    client.force_login(organiser)
    hungarian = client.get(settings).context["form"].initial["notice_hu"]
    own = "# Ours\n- <script>one</script>\n\nText."
    client.post(settings, {"notice_en": own, "notice_hu": hungarian.replace("\n", "\r\n")})
    client.logout()
    page = client.get(notice).text
    assert "<h2>Ours</h2>" in page
    assert "<li>&lt;script&gt;one&lt;/script&gt;</li>" in page
    assert League.get().privacy_notice_hu == ""
    assert "<h2>Az Ön jogai</h2>" in client.get(notice, HTTP_ACCEPT_LANGUAGE="hu").text


def test_a_retention_time_that_would_erase_pupils_must_be_confirmed(
    client, organiser, season, clock
):
    make_team(season)
    clock.move_to(date(2029, 1, 1))
    client.force_login(organiser)
    settings = reverse("desk:privacy")
    assert "would erase 4 pupils" in client.post(settings, {"retention_seasons": 1}).text
    assert League.get().retention_seasons is None
    client.post(settings, {"retention_seasons": 1, "erase": "1:4"})
    assert League.get().retention_seasons == 1
