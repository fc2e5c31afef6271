"""Old links, the home page, the search and the embedded table lead where they should."""

import pytest

from tests.factories import ClubFactory, SchoolFactory, make_team, play
from tests.pages import markup, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.schools.merging import merge_schools


@pytest.fixture
def merged(season, club):
    """The id of a school that went into a second, which went into the club's."""
    first, second = SchoolFactory(), SchoolFactory()
    make_team(season, "Sasok", club=ClubFactory(school=first))
    merge_schools(actor=SHELL, keep=second, duplicate=first)
    merge_schools(actor=SHELL, keep=club.school, duplicate=second)
    return first.public_id


def test_merged_schools_page_redirects(client, season, club, merged):
    reply = client.get(url("public:school", season, merged))
    assert (reply.status_code, reply.url) == (301, url("public:school", season, club.school))


def test_its_other_addresses_answer_for_the_school_that_stayed(client, club, merged):
    for address in (
        "/embed/teams/?school={}",
        "/embed/?school={}",
        "/leaderboards/teams.json?school={}",
        "/leaderboards/teams.csv?school={}",
        "/leaderboards/2026-27/teams/?school={}",
        "/api/v1/seasons/2026-27/tables/teams/?school={}",
        "/api/v1/seasons/2026-27/schools/{}/",
    ):
        assert club.school.name in client.get(address.format(merged)).text, address
    assert 'id="me"' in client.get(f"/leaderboards/2026-27/schools/?me={merged}").text


def test_home_podium_shows_aliases_and_neither_name_nor_alias_of_a_named_pupil(client, anna, bence):
    play(anna, bence)
    assert "Search engines" not in client.get("/").text
    record_consent(actor=SHELL, pupils=[anna.pupil])
    home = client.get("/").text
    assert bence.pupil.alias in home
    assert "See who it is" in home
    assert "Search engines read this page" in home
    assert not any(secret in home for secret in ("Minta Anna", "Minta Bence", anna.pupil.alias))


def test_search_explains_a_named_pupils_alias_just_as_a_made_up_one(client, season, anna):
    record_consent(actor=SHELL, pupils=[anna.pupil])
    table = url("public:table", season, "individuals")
    hers, made_up = (text(client.get(table, {"q": q})) for q in (anna.pupil.alias, "Lusta Egér 1"))
    assert "your alias then finds nothing" in hers
    assert hers == made_up


def test_builder_offers_only_public_schools_and_the_table_names_its_own(client, season, club, anna):
    make_team(season, club=club)
    key = club.school.public_id
    builder = client.get("/embed/", {"school": key})
    assert f'value="{key}" selected' in markup(builder)
    assert f"/embed/teams/?school={key}" in builder.text
    assert anna.club.school.public_id not in builder.text
    assert f"<h2>{club.school}</h2>" in client.get("/embed/teams/", {"school": key}).text
    assert "No leaderboard has this school." in client.get("/embed/", {"school": "nincs"}).text


def test_home_page_counts_one_point_in_the_singular(desk, season):
    assert "2 pts for a shared top 1 pt for any other game" in text(desk.get("/"))
