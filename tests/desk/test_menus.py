import pytest

from tests.factories import UserFactory
from tests.pages import at, url

MAX_AT_THE_DESK, MAX_IN_A_CLUB = 9, 6


def menu(client, address):
    return client.get(address).context["site"].section


def test_desks_menu_does_not_grow_and_begins_with_today(desk, season):
    links = menu(desk, url("desk:home"))
    assert len(links) <= MAX_AT_THE_DESK
    assert links[0].label == "Today"


def test_clubs_menu_does_not_grow_and_begins_with_its_overview(desk, season, club):
    links = menu(desk, url("club:overview", club))
    assert len(links) <= MAX_IN_A_CLUB
    assert links[0].label == "Overview"


@pytest.mark.parametrize(
    ("duty", "labels"),
    [
        ({"is_typist": True}, ["Today", "Booklets"]),
        ({"is_packer": True}, ["Today", "Parcels"]),
        ({"is_typist": True, "is_packer": True}, ["Today", "Booklets", "Parcels"]),
    ],
)
def test_typist_and_packer_have_only_their_job_in_the_menu(desk, season, duty, labels):
    desk.force_login(UserFactory(**duty))
    assert [link.label for link in menu(desk, url("desk:home"))] == labels


def test_page_without_an_entry_lights_that_of_its_job(desk, season):
    pages = {at("print"): "Booklets", url("desk:posts"): "Letters", at("stock"): "Parcels"}
    for address, label in pages.items():
        assert [link.label for link in menu(desk, address) if link.current] == [label]
