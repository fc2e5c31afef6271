import pytest
from django.urls import reverse

from tests.factories import (
    ClubFactory,
    UserFactory,
    make_individual,
)
from tests.pages import url
from vuk_league.league.clubs import managers
from vuk_league.league.models import Invitation


@pytest.fixture
def client(client, teacher):
    client.force_login(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def test_home_leads_to_a_new_club_the_only_club_or_a_choice(client, teacher):
    assert client.get("/clubs/").url == reverse("club:new")
    first = ClubFactory(manager=teacher)
    assert client.get("/clubs/").url == url("club:overview", first)
    second, foreign = ClubFactory(manager=teacher), ClubFactory()
    page = client.get("/clubs/").text
    assert [club.public_id in page for club in (first, second, foreign)] == [True, True, False]


def test_an_invitation_works_once_for_whoever_signs_in(client, club):
    client.post(url("club:details", club), {"invite": "", "email": ""})
    link = managers.invitation_url(Invitation.objects.get())
    assert link in client.get(url("club:details", club)).text
    client.logout()
    assert "Create an account" in client.post(link).text
    client.force_login(UserFactory())
    assert client.post(link).url == url("club:overview", club)
    client.force_login(UserFactory())
    assert client.post(link).status_code == 404
    assert club.managers.count() == 2


def test_only_a_club_without_pupils_can_be_deleted(client, club, season, teacher):
    mistaken = ClubFactory(manager=teacher)
    make_individual(season, club=club)
    assert "Delete the club" in client.get(f"/clubs/{mistaken.public_id}/details/").text
    assert "Delete the club" not in client.get(f"/clubs/{club.public_id}/details/").text
    for each in (mistaken, club):
        reply = client.post(f"/clubs/{each.public_id}/delete/", follow=True)
    assert "cannot be deleted" in reply.text
    assert list(teacher.clubs.all()) == [club]
