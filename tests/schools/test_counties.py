from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from tests.factories import ClubFactory, SchoolFactory, make_individual, make_team
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import PublicLine, School
from vuk_league.league.schools import editing
from vuk_league.league.schools.register import load_register
from vuk_league.sheets.reading import read_text


def test_register_and_new_schools_take_the_county_of_the_settlement(db):
    load_register(actor=SHELL, table=read_text("Iskola;Település\nA;Komló\nB;Kömlő\nC;Kassa"))
    editing.add_school(name="D", settlement="Tata")
    editing.add_school(name="E", settlement="Komárom", county="kulfold")
    counties = list(School.objects.values_list("county", flat=True))
    assert counties == ["baranya", "heves", "", "komarom-esztergom", "kulfold"]


def test_county_follows_a_corrected_settlement(db):
    school = SchoolFactory(settlement="Komló")
    details = {"name": school.name, "settlement": "Kömlő", "county": "baranya", "om_code": ""}
    editing.change_school(actor=SHELL, school=school, **details)
    assert School.objects.get().county == "heves"


def test_teacher_is_asked_where_the_settlement_does_not_tell(client, teacher):
    client.force_login(teacher)
    data = {"school": "new", "school_name": "Minta Iskola", "settlement": "Kassa", "address": "x"}
    assert "which county “Kassa” is in" in client.post(url("club:new"), data).text
    client.post(url("club:new"), data | {"county": "kulfold"})
    assert School.objects.get().county == "kulfold"


def test_organiser_is_asked_and_the_countys_table_says_so_meanwhile(desk, season):
    school = SchoolFactory(county="")
    make_team(season, "Sasok", club=ClubFactory(school=school))
    assert "1 school with a club has no county" in text(desk.get("/desk/"))
    assert "somebody may be missing" in desk.get("/leaderboards/?county=vas").text
    assert school.name in desk.get(url("desk:counties")).text
    for county in ("vas", "zala"):
        desk.post(url("desk:counties"), {school.public_id: county})
    table = desk.get("/leaderboards/?county=vas").text
    assert ("Sasok" in table, "may be missing" in table) == (True, False)


def test_upgrade_gives_stored_schools_and_their_lines_a_county(season):
    club = ClubFactory(school=SchoolFactory(settlement="Eger", county=""))
    make_team(season, club=club)
    make_individual(season, club=club)
    chosen = SchoolFactory(settlement="Eger", county="kulfold")
    migration = import_module("vuk_league.league.migrations.0005_counties_and_former_ids")
    migration.give_counties(apps, SimpleNamespace(connection=connection))
    assert dict(School.objects.values_list("pk", "county")) == {
        club.school_id: "heves",
        chosen.pk: "kulfold",
    }
    assert list(PublicLine.objects.values_list("county", flat=True)) == ["heves"] * 3
