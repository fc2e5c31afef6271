import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import ClubFactory, make_individual, make_reserve, make_team
from vuk_league.league.access import SHELL
from vuk_league.league.models import Booklet, Job, Player
from vuk_league.league.registration.lineups import form_team


@pytest.fixture
def url(client, organiser, season):
    client.force_login(organiser)
    return reverse("desk:approvals", args=[season.slug])


def test_only_the_ticked_are_approved(client, url, season):
    team, player = make_team(season, approved=False), make_individual(season, approved=False)
    waiting = make_individual(season, "Váró Vera", approved=False)
    data = {"team": team.public_id, "player": player.public_id, "approve": ""}
    text = client.post(url, data, follow=True).text
    assert "5 players are approved" in text
    assert "Váró Vera" in text
    assert Player.objects.get(admission="pending") == waiting
    assert Booklet.objects.count() == 5
    assert "decided already" in client.post(url, data, follow=True).text


def test_refusal_needs_a_reason_and_keeps_the_ticks(client, url, season):
    team = make_team(season, approved=False)
    text = client.post(url, {"team": team.public_id, "refuse": ""}).text
    assert "Tell the teacher why you refuse." in text
    assert re.search(rf'value="{team.public_id}"\s+checked', text)
    client.post(url, {"team": team.public_id, "refuse": "", "reason": "Kétszer érkezett."})
    assert "Kétszer érkezett." in client.get(url, {"show": "refused"}).text


def test_team_of_approved_reserves_is_listed_approved_and_mailed(client, url, season, club):
    first = make_team(season, club=club)
    about = {"actor": SHELL, "club": club, "season": season}
    reserves = [make_reserve(first, name) for name in "ABCD"]
    team = form_team(name="Sasok", players=reserves, **about)
    text = client.get(url).text
    assert "To decide (4)" in text
    assert team.public_id in text
    assert "not four players" not in text
    assert "is saved" in client.post(url, {"team": team.public_id}, follow=True).text
    assert team.standing.division == "teams"
    assert "- Sasok: 4 players" in Job.objects.get().params["body"]


def test_child_sent_in_by_two_clubs_of_a_school_is_marked(client, url, season, club):
    make_individual(season, "Szűcs Örsi", club=club)
    make_individual(season, "Szűcs Örsi", approved=False)
    assert "twice in this school" not in client.get(url).text
    make_individual(season, "Szucs Orsi", club=ClubFactory(school=club.school), approved=False)
    assert client.get(url).text.count("twice in this school") == 1


def test_queries_do_not_grow_with_the_list(client, url, season, teacher):
    counts = []
    for clubs in (1, 8):
        for _ in range(clubs):
            club = ClubFactory(manager=teacher)
            make_team(season, club=club, approved=False)
            make_individual(season, club=club, approved=False)
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_teacher_cannot_approve(client, url, season, teacher, club):
    team = make_team(season, club=club, approved=False)
    client.force_login(teacher)
    assert client.post(url, {"team": team.public_id, "approve": ""}).status_code == 403


def test_approving_with_a_reason_typed_asks_first(client, url, season):
    team = make_team(season, approved=False)
    data = {"team": team.public_id, "approve": "", "reason": "Késett."}
    assert "Nothing is decided yet." in client.post(url, data).text
    assert not Booklet.objects.exists()
    client.post(url, data | {"approve": "anyway"})
    assert Booklet.objects.count() == 4


@pytest.mark.parametrize(
    ("has_mail", "email", "is_told"),
    [(True, "a@example.com", True), (True, "", False), (False, "a@example.com", False)],
)
def test_refusal_says_who_is_not_told(client, url, season, settings, has_mail, email, is_told):
    settings.MAIL_IS_SET_UP = has_mail
    team = make_team(season, club=ClubFactory(contact_email=email), approved=False)
    assert ("gets this by e-mail" in client.get(url).text) is is_told
    data = {"team": team.public_id, "refuse": "", "reason": "Késett."}
    after = client.post(url, data, follow=True).text
    assert (f"yourself: {team.club}" in after) is not is_told
