"""The season that a teacher has chosen follows her from page to page."""

import re
from datetime import UTC, datetime

import pytest

from tests.factories import ClubFactory, UserFactory, make_individual
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import managers
from vuk_league.league.models import Player
from vuk_league.league.registration.moving_up import move_up
from vuk_league.league.registration.window import usual_season
from vuk_league.league.seasons.opening import start_season


@pytest.fixture
def following(season, club, teacher, client):
    """The club has moved up into it, while this season still takes registrations."""
    make_individual(season, "Vas Ede", club=club, class_label="7.a")
    following = start_season(actor=SHELL, name="2027/28")
    move_up(actor=teacher, club=club, season=following)
    client.force_login(teacher)
    return following


def seasons_across_the_tabs(client, address):
    """From each tab's page on to the next, by the links on it."""
    seen = set()
    for tab in range(6):
        address = client.get(address).context["site"].section[tab].url
        seen.add(client.get(address).context["site"].season)
    return seen


def test_every_tab_shows_the_season_that_the_club_has_moved_into(client, club, following):
    assert seasons_across_the_tabs(client, url("club:overview", club)) == {following}
    for page in ("register", "register_team", "print", "results", "consent"):
        assert client.get(url(f"club:{page}", club)).context["site"].season == following


def test_every_tab_stays_in_an_earlier_season_once_chosen(client, club, season, following):
    earlier = url("club:overview", club) + "?season=2026-27"
    assert seasons_across_the_tabs(client, earlier) == {season}


@pytest.mark.parametrize(("query", "name"), [("", "2027/28"), ("?season=2026-27", "2026/27")])
def test_pupil_is_registered_and_then_listed_in_the_chosen_season(
    client, club, following, query, name
):
    typed = {"name": "Kun Ida", "class_label": "8.a"}
    overview = client.post(url("club:register_individual", club) + query, typed, follow=True)
    assert Player.objects.get(pupil__name="Kun Ida").season.name == name
    assert "Kun Ida" in overview.text


@pytest.mark.parametrize(("slug", "label"), [("2026-27", "7.a"), ("2027-28", "8.a")])
def test_consent_list_gives_the_class_of_the_chosen_season(client, club, following, slug, label):
    (pupil,) = client.get(url("club:consent", club), {"season": slug}).context["page"]
    assert pupil.last_class == label


def test_what_is_sent_for_a_deleted_season_lands_in_no_other(client, club, following):
    typed = {"name": "Kun Ida", "class_label": "8.a", "season": "2028-29"}
    assert client.post(url("club:register_individual", club), typed).status_code == 404


def test_in_june_a_new_club_starts_in_the_next_season_and_an_old_one_stays(season, club, clock):
    make_individual(season, club=club)
    following = start_season(actor=SHELL, name="2027/28")
    clock.move_to(datetime(2027, 6, 10, tzinfo=UTC))
    assert (usual_season(ClubFactory()), usual_season(club)) == (following, season)


def test_no_link_or_button_drops_the_chosen_season(client, club, season, following, teacher):
    club.managers.add(UserFactory())
    managers.invite(actor=teacher, club=club)
    pupil = club.pupils.get()
    pages = [url(f"club:{page}", club) for page in ("overview", "consent", "details", "print")]
    pages += [
        url(f"club:{page}", club, pupil) for page in ("pupil", "submit_log", "erase", "transfer")
    ]
    for page in pages:
        html = client.get(page, {"season": season.slug}).text
        targets = re.findall(rf'(?:href|action)="(/clubs/{club.public_id}/[^"]*)', html)
        assert targets
        assert [it for it in targets if not re.search(r"\d{4}-\d\d|\?player=", it)] == []
        for search in re.findall(r'<form class="filters".*?</form>', html, re.DOTALL):
            assert 'name="season"' in search
