"""Tables with ranks of their own, and what they must not tell of an alias."""

import pytest
from django.db import transaction

from tests.factories import (
    ClubFactory,
    edit_rules,
    make_team,
    members,
    record,
    scorer,
    transfer,
)
from tests.pages import text
from vuk_league.league.access import SHELL
from vuk_league.league.models import PublicLine, Standing
from vuk_league.league.privacy.consent import record_consent, withdraw_consent
from vuk_league.league.public.leaderboards import Filters, Leaderboard
from vuk_league.league.pupils.corrections import correct_pupil
from vuk_league.league.schools.merging import merge_schools
from vuk_league.league.seasons import closing
from vuk_league.league.seasons.age_groups import USUAL_GROUPS, change_age_groups
from vuk_league.league.standings.derivation import rebuild

TABLE = "/leaderboards/2026-27/individuals/"


@pytest.fixture
def grouped(season, client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    change_age_groups(actor=SHELL, season=season, age_groups=USUAL_GROUPS)
    return season


@pytest.fixture
def rival(grouped):
    """In a team, and so in no table of individuals."""
    return members(make_team(grouped, "Ellenfelek", club=ClubFactory(school__county="vas")))[0]


@pytest.fixture
def crowd(grouped, rival):
    """Aliases of Baranya's grades 7 and 8, from three schools, the best first."""
    labels = {"7.a": 3, "8.a": 2, "8.b": 1}
    return [scorer(grouped, rival, wins, class_label=label) for label, wins in labels.items()]


def feed(client, division="individuals", **query):
    return client.get(f"/leaderboards/{division}.json", query).json()


def listed(client, key="7-8"):
    return [line["name"] for line in feed(client, age_group=key)["results"]]


def aliases(*players):
    return [player.pupil.alias for player in players]


def set_class(player, label):
    pupil = player.pupil
    correct_pupil(actor=SHELL, pupil=pupil, name=pupil.name, player=player, class_label=label)


def test_group_has_its_own_ranks_and_rank_stays_national(client, grouped, rival):
    for name, label, wins in ("Nagyok", "6.a", 2), ("Kicsik", "2.a", 1):
        record(members(make_team(grouped, name, class_label=label))[0], rival, wins=wins)

    (line,) = feed(client, "teams", age_group="1-2")["results"]
    assert (line["rank"], line["table_rank"], line["age_group"]) == (2, 1, "1-2")
    assert [line["table_rank"] for line in feed(client, "teams")["results"]] == [1, 2, 3]
    (line,) = client.get("/api/v1/seasons/2026-27/tables/teams/?age_group=1-2").json()["results"]
    assert (line["place"]["rank"], line["table_rank"]) == (2, 1)
    assert client.get("/leaderboards/teams.csv?age_group=1-2").text.strip().endswith(";1;HAMIS")
    for address in "/leaderboards/2026-27/teams/", "/embed/teams/":
        assert "1 Kicsik" in text(client.get(address, {"age_group": "1-2", "county": "baranya"}))
    podiums = text(client.get("/seasons/2026-27/?county=baranya"))
    assert "Teams Grades 1–2 1 Kicsik" in podiums
    assert "1 Grades 1–2 2 Baranya" in text(client.get(f"/leaderboards/teams/{line['id']}/"))


def test_later_page_and_search_keep_the_tables_ranks(grouped, crowd, rival):
    scorer(grouped, rival, 5, county="zala")
    board = Leaderboard(grouped, "individuals", Filters("baranya", age_group="7-8"))
    assert [(line.rank, line.in_table.number) for line in board[1:]] == [(3, 2), (4, 3)]
    found = Filters("baranya", search=crowd[2].pupil.alias, age_group="7-8")
    assert Leaderboard(grouped, "individuals", found)[0].in_table.number == 3


@pytest.mark.parametrize("key", ["7-7", "1-2", "each"])
def test_nobody_can_ask_for_a_group_of_their_own_making(client, grouped, key):
    for address in (
        "/leaderboards/individuals.json",
        "/leaderboards/individuals.csv",
        "/embed/individuals/",
        "/api/v1/seasons/2026-27/tables/individuals/",
    ):
        assert client.get(address, {"age_group": key}).status_code == 400
    assert "no such age group" in text(client.get(TABLE, {"age_group": key}))


def test_crowd_of_aliases_is_listed_without_grades(client, crowd):
    table = feed(client, age_group="7-8")
    assert [line["name"] for line in table["results"]] == aliases(*crowd)
    assert {(line["grade"], line["school"]) for line in table["results"]} == {(None, None)}
    assert table["leaves_out_aliases"] is False
    assert feed(client, age_group="7-8", grade=8)["count"] == 0


def test_aliases_of_one_grade_are_no_crowd(client, crowd):
    set_class(crowd[0], "8.c")
    assert listed(client) == []
    set_class(crowd[0], "7.c")
    assert listed(client) == aliases(*crowd)


def test_aliases_mostly_of_one_school_are_no_crowd(client, grouped, crowd, rival):
    scorer(grouped, rival, 0, club=crowd[0].club)
    assert len(listed(client)) == 4
    scorer(grouped, rival, 0, club=crowd[0].club)
    assert listed(client) == []


def test_crowd_is_gone_after_a_consent_and_back_after_its_withdrawal(client, crowd):
    pupil = crowd[0].pupil
    record_consent(actor=SHELL, pupils=[pupil])
    assert listed(client) == [pupil.name]
    withdraw_consent(actor=SHELL, pupils=[pupil])
    assert listed(client) == aliases(*crowd)


def test_crowd_is_gone_when_its_schools_turn_out_to_be_one(client, crowd):
    merge_schools(actor=SHELL, keep=crowd[0].club.school, duplicate=crowd[1].club.school)
    assert listed(client) == []


@pytest.mark.parametrize("county", ["baranya", "zala"])
def test_crowd_is_gone_after_a_transfer(client, crowd, county):
    club = crowd[1].club if county == "baranya" else ClubFactory(school__county=county)
    transfer(crowd[0].pupil, club)
    assert listed(client) == []


def test_lone_older_alias_is_not_given_away_by_being_the_only_one_missing(
    client, grouped, crowd, rival
):
    scorer(grouped, rival, 0, class_label="9.a")
    assert listed(client) == listed(client, "9-14") == []
    assert "their age group is secret" in text(client.get(TABLE, {"age_group": "7-8"}))


def test_small_county_keeps_its_secret_beside_a_large_one(client, grouped, crowd, rival):
    alone = scorer(grouped, rival, 9, county="zala")
    lines = feed(client, age_group="7-8")["results"]
    assert [line["table_rank"] for line in lines] == [1, 2, 3], "a gap would stand for the alias"
    (line,) = feed(client, county="zala")["results"]
    assert (line["name"], line["table_rank"], line["age_group"]) == (*aliases(alone), 1, None)


def test_rebuild_lists_the_same_aliases(client, grouped, crowd, rival):
    scorer(grouped, rival, 1, county="zala")
    before = set(PublicLine.objects.values_list("key", "county", "age_group"))
    Standing.objects.all().delete()
    rebuild(grouped)
    assert set(PublicLine.objects.values_list("key", "county", "age_group")) == before


@pytest.mark.thorough
def test_nothing_public_depends_on_the_class_of_an_alias_that_is_left_out(client, grouped, rival):
    alias, named = scorer(grouped, rival, 2), scorer(grouped, rival, 1)
    record_consent(actor=SHELL, pupils=[named.pupil])
    edit_rules(grouped, individual_place={"threshold": 1, "age_group": "each"})
    key = grouped.lines.get(standing__player=alias).key
    lists = TABLE, "/leaderboards/individuals.json", "/leaderboards/individuals.csv"
    lists += "/embed/individuals/", "/api/v1/seasons/2026-27/tables/individuals/"
    addresses = [
        *(
            f"{address}?{county}{group}"
            for address in (*lists, "/seasons/2026-27/")
            for county in ("", "county=baranya&")
            for group in ("", "age_group=7-8", "age_group=9-14")
        ),
        *(
            f"/{part}/2026-27/players/{who}/"
            for part in ("leaderboards", "api/v1/seasons")
            for who in (key, named.public_id)
        ),
        f"/leaderboards/2026-27/schools/{named.club.school.public_id}/",
    ]

    worlds = []
    for label in "8.a", "10.a":
        with transaction.atomic():
            set_class(alias, label)
            closing.close_season(actor=SHELL, season=grouped)
            replies = {address: client.get(address) for address in addresses}
            assert {reply.status_code for reply in replies.values()} == {200}
            worlds.append({address: text(reply) for address, reply in replies.items()})
            transaction.set_rollback(True)
        grouped.refresh_from_db()
    assert worlds[0] == worlds[1]
