import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import ClubFactory, SchoolFactory, make_team
from vuk_league.league.access import SHELL
from vuk_league.league.models import PublicLine, School
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools import duplicates, editing, finding
from vuk_league.league.schools.merging import merge_schools
from vuk_league.league.schools.register import load_register
from vuk_league.sheets.reading import read_file

pytestmark = pytest.mark.django_db

KIR = """\
OM azonosító;Intézmény megnevezése;A feladatellátási hely települése;\
A feladatellátási hely vármegyéje
27123;Minta Általános Iskola;Eger;Heves
27123;Minta Általános Iskola;Eger;Heves
27124;Minta Általános Iskola;Pécs;Baranya
27125;Egri Példa Győző Református Gimnázium;Eger;Heves
27126;Próba Általános Iskola és Alapfokú Művészeti Iskola;Budapest XI. kerület;Budapest
"""


@pytest.fixture
def register():
    return load_register(actor=SHELL, table=read_file(KIR.encode("cp1250")))


@pytest.mark.parametrize(
    ("text", "om_code"),
    [
        ("Minta Ált. Isk. Eger", "027123"),
        ("pecs minta", "027124"),
        ("Pécsi Minta Iskola", "027124"),
        ("pelda gyozo ref. gimn.", "027125"),
        ("Példa Győzö Gimnáizum", "027125"),
        ("prob", "027126"),
        ("Bp. AMI", "027126"),
    ],
)
def test_school_is_found_as_teachers_write_it(register, text, om_code):
    assert finding.search_schools(text)[0].om_code == om_code


@pytest.mark.parametrize("text", ["", "…", "zongora"])
def test_nothing_is_offered_for_nothing_alike(register, text):
    assert finding.search_schools(text) == []


def test_register_loaded_twice_changes_nothing(register):
    before = list(School.objects.values())
    again = load_register(actor=SHELL, table=read_file(KIR.encode()))
    assert (register.added, again.added, again.completed) == (4, 0, 0)
    assert list(School.objects.values()) == before


def test_register_completes_known_schools_and_reports_bad_lines():
    known = SchoolFactory(name="minta általános iskola", settlement="Eger", county="")
    data = f"{KIR}27127;Névtelen Iskola;;Heves\nnincs;Kis Iskola;Tata;Komárom\n".encode()
    loading = load_register(actor=SHELL, table=read_file(data))
    known.refresh_from_db()
    assert (known.name, known.county, known.om_code) == (
        "minta általános iskola",
        "heves",
        "027123",
    )
    assert (loading.added, loading.completed) == (4, 1)
    assert [fault.partition(":")[0] for fault in loading.faults] == ["Line 7", "Line 8"]


def test_same_name_is_one_school_in_a_town_and_another_elsewhere(register):
    assert (
        editing.add_school(name=" minta általános iskola ", settlement="eger").om_code == "027123"
    )
    assert editing.add_school(name="Minta Általános Iskola", settlement="Tata").om_code == ""
    assert (
        finding.schools_to_offer(name="Minta Ált. Isk.", settlement="Eger")[0].om_code == "027123"
    )
    assert finding.schools_to_offer(name="Minta Ált. Isk.", settlement="Győr") == []


def change(school, actor=SHELL, **changes):
    details = {"name": school.name, "settlement": school.settlement, "county": "", "om_code": ""}
    editing.change_school(actor=actor, school=school, **details | changes)


def test_renamed_school_is_found_at_once_and_its_old_name_does_not_return(register):
    school = finding.search_schools("minta eger")[0]
    change(school, name="Hiúz Iskola", om_code="27999")
    assert finding.search_schools("hiuz")[0].om_code == "027999"
    assert load_register(actor=SHELL, table=read_file(KIR.encode())).added == 0
    assert editing.add_school(name="Minta Általános Iskola", settlement="Eger") == school


def test_school_cannot_take_a_neighbours_name(register):
    with pytest.raises(Refusal, match="Merge the two"):
        change(School.objects.get(om_code="027125"), name="MINTA Általános Iskola")


def test_duplicate_is_suggested_merged_and_stays_merged(register):
    official = School.objects.get(om_code="027123")
    club = ClubFactory(school=SchoolFactory(name="Egri Minta Ált. Isk.", settlement="Eger"))
    typed = club.school
    assert duplicates.likely_schools() == [tuple(sorted([official.public_id, typed.public_id]))]
    merge_schools(actor=SHELL, keep=official, duplicate=typed)
    assert list(official.clubs.all()) == [club]
    assert editing.add_school(name="Egri Minta Ált. Isk.", settlement="Eger") == official
    assert duplicates.likely_schools() == []


def test_public_tables_follow_a_merge_and_a_new_name(season):
    keep, duplicate = (make_team(season).club.school for _ in range(2))
    merge_schools(actor=SHELL, keep=keep, duplicate=duplicate)
    assert PublicLine.objects.get(division="schools").school == keep
    change(keep, name="Hiúz Iskola")
    assert PublicLine.objects.get(division="schools").name == "Hiúz Iskola"


def test_numbered_schools_are_not_duplicates():
    for number in (1, 2):
        ClubFactory(school=SchoolFactory(name=f"{number}. Számú Minta Általános Iskola"))
    assert duplicates.likely_schools() == []


def test_teacher_cannot_change_merge_or_load_schools(teacher):
    one, other = SchoolFactory.create_batch(2)
    with pytest.raises(PermissionDenied):
        change(one, actor=teacher)
    with pytest.raises(PermissionDenied):
        merge_schools(actor=teacher, keep=one, duplicate=other)
    with pytest.raises(PermissionDenied):
        load_register(actor=teacher, table=read_file(KIR.encode()))
