from datetime import date

import pytest
from django.urls import reverse

from tests.factories import make_team
from vuk_league.league.models import Player, Pupil, Season, Team

NAMES = ["Minta Anna", "Példa Bence", "Próba Csaba", "Teszt Dóra"]


@pytest.fixture
def send(client, teacher, club, season):
    client.force_login(teacher)
    return lambda way, data: client.post(
        reverse(f"club:register_{way}", args=[club.public_id]), data
    )


def team_data(names=NAMES, **changes):
    data = {"team": "Sasok"}
    for number, name in enumerate(names, 1):
        data |= {f"name{number}": name, f"class_label{number}": "5.a"}
    return data | changes


def test_team_individual_and_reserve_are_registered(send):
    assert send("team", team_data()).status_code == 302
    assert send("individual", {"name": "Nagy Ede", "class_label": "8/B"}).status_code == 302
    assert send("reserve", {"name": "Kis Flóra", "class_label": "ötödikes"}).status_code == 302
    assert Team.objects.get().memberships.count() == 4
    assert sorted(Player.objects.values_list("role", "grade", "admission")) == [
        ("individual", 8, "pending"),
        *[("member", 5, "pending")] * 4,
        ("reserve", 5, "pending"),
    ]


@pytest.mark.parametrize(
    ("way", "data", "message"),
    [
        ("team", team_data(NAMES[:3]), "exactly four players, but “Sasok” has 3"),
        ("team", team_data(class_label2="7.b"), "Példa Bence is in grade 7. From grade 7"),
        ("team", team_data(team=""), "The team needs a name."),
        ("team", team_data(team="Példa Bencéék"), "name is public. Choose another."),
        ("team", team_data(class_label4="II/B"), "could mean grade 2 or grade 10"),
        ("individual", {"name": "Minta Anna", "class_label": "5.a"}, "play in a team of four"),
        ("individual", {"name": "", "class_label": "8.a"}, "The name is missing."),
        ("reserve", {"name": "Minta Anna", "class_label": "5.a"}, "only in a club that has a team"),
    ],
)
def test_a_fault_is_named_and_what_was_typed_stays(send, way, data, message):
    text = send(way, data).text
    assert message in text
    assert all(f'value="{value}"' in text for value in data.values() if value)
    assert not Pupil.objects.exists()


def test_closed_registration_says_when_it_closed_and_keeps_the_form(send):
    Season.objects.update(registration_closes_on=date(2026, 11, 15))
    text = send("team", team_data()).text
    assert "Registration for 2026/27 closed on" in text
    assert 'value="Teszt Dóra"' in text
    assert not Pupil.objects.exists()


def test_team_sent_twice_is_registered_once(send, client):
    send("team", team_data())
    assert "Nobody new to register" in client.get(send("team", team_data()).url).text
    assert (Team.objects.count(), Pupil.objects.count()) == (1, 4)


def test_team_name_is_unique_in_the_club(send, season, club):
    make_team(season, "SASOK", club=club)
    assert "has a team named “Sasok” already" in send("team", team_data()).text


def test_without_a_season_the_page_says_so(client, teacher, club):
    client.force_login(teacher)
    for way in ("register", "register_team"):
        response = client.post(reverse(f"club:{way}", args=[club.public_id]), team_data())
        assert "Registration has not opened yet" in response.text
