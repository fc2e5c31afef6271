from tests.sheets.files import xlsx
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.sheets.schools import SchoolLine, read_schools


def read(text, account=None):
    return read_schools(read_text(text), account or Account())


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
    account = Account()
    assert read("iskola;hol\nMinta;Eger", account) == []
    assert account.questions[0].doubt.params["column"] == "település"
    [line] = read("iskola;hol\nMinta;Eger", Account({account.columns[1].spot.key: "settlement"}))
    assert line.settlement == "Eger"


def test_a_head_teacher_is_not_taken_for_the_school_beside_them():
    account = Account()
    assert read("név;város;hol tanít\nMinta Éva;Eger;Minta Iskola", account) == []
    assert [question.spot.letter for question in account.questions] == ["C"]


def test_every_sheet_and_block_is_read_and_the_rest_is_accounted_for():
    first = [["Heves"], ["iskola", "város", "fax"], ["Minta", "Eger", 1], ["Összesen: 1"]]
    second = [["iskola", "város"], ["Példa", "#N/A"], ["város", "iskola"], ["Tata", "Próba"]]
    account = Account()
    lines = read_schools(read_file(xlsx(Egy=first, Kettő=second, Útmutató=[["Lásd"]])), account)
    assert [(line.name, line.settlement, [*line.problems]) for line in lines] == [
        ("Minta", "Eger", []),
        ("Példa", "#N/A", ["settlement"]),
        ("Próba", "Tata", []),
    ]
    assert {tuple(remark.spot) for remark in account.left_out} == {
        *(("Egy", 1, None), ("Egy", 2, 2), ("Egy", 4, None)),
        ("Útmutató", None, None),
    }
