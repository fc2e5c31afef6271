import pytest

from vuk_league.hungarian.problems import Unreadable
from vuk_league.sheets.reading import read_text
from vuk_league.sheets.schools import SchoolLine, read_schools


def read(text):
    return read_schools(read_text(text))


def test_the_states_export_gives_the_site_rather_than_the_seat():
    assert read(
        "OM azonosító;Intézmény megnevezése;Intézmény székhelyének települése;"
        "A feladatellátási hely települése;A feladatellátási hely vármegyéje\n"
        "27123;Minta Iskola;Pécs;Eger;Heves"
    ) == [SchoolLine(2, "Minta Iskola", "Eger", "heves", "027123", {})]


def test_names_and_cities_are_enough():
    assert read('id,name,city\n1,"Óvoda, Iskola",Eger') == [
        SchoolLine(2, "Óvoda, Iskola", "Eger", "", "", {})
    ]


def test_bad_cells_are_marked():
    (line,) = read("iskola;település;megye\nMinta;;Narnia")
    assert (line.county, set(line.problems)) == ("Narnia", {"settlement", "county"})


def test_the_settlement_is_required():
    with pytest.raises(Unreadable, match=r"column_missing.*település"):
        read("iskola;megye\nMinta;Heves")
