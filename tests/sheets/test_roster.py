import pytest

from tests.sheets.files import read_roster, xlsx
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.sheets.roster import RosterLine, read_whole_roster


def read(*lines):
    return read_roster(read_text("\n".join(lines)))


def faults(line):
    return {field: problem.code for field, problem in line.problems.items()}


def teams(*cells):
    """The teams of pupils given as `team;class`."""
    lines = read("csapat;osztály;név", *(f"{cell};Kiss Anna" for cell in cells))
    return ["R" if line.reserve else "?" if line.problems else line.team for line in lines]


@pytest.mark.parametrize(
    "header",
    [
        "iskola;település;vármegye;OM azonosító;csapat;név;osztály;kód",
        "School;Town;County;OM code;team_name;Name;Class;Player code",
        "AZ ISKOLA NEVE;Város;Megye;OM-kód;Csapat neve:;Tanuló neve *;Évfolyam;Játékoskód (ha van)",
    ],
)
def test_every_column_is_read(header):
    assert read(header, "Minta Iskola;Eger;Heves megye;27123;=1+1;Szõke  Gyõzõ;5/A;123 456") == [
        RosterLine(
            2,
            "Szőke Győző",
            "5/A",
            5,
            "=1+1",
            False,
            "Minta Iskola",
            "Eger",
            "heves",
            "027123",
            123456,
            {},
        )
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Vadak Ura nevezés\nMinta Kupa\n\nSorszám;Osztály;Név\n"
        "1.;5.a;Kiss Anna\n\n2.;6.b;Nagy Béla\n3.;;",
        "Vezetéknév;Keresztnév;Osztály\nKiss;Anna;5.a\nNagy;Béla;6.b",
        "First name,Last name,Class\nAnna,Kiss,5.a\nBéla,Nagy,6.b",
        "Név;Keresztnév;Osztály\nKiss;Anna;5.a\nNagy;Béla;6.b",
        "Név;Évfolyam;Osztály\nKiss Anna;5;a\nNagy Béla;6;6.b",
        "név;osztály\nKiss Anna;5.a\nnév;osztály\nNagy Béla;6.b\nÖsszesen;2\nKészült: 2026.10.05.",
        "név;osztály\nKiss Anna;5.a\n\nosztály;név\n6.b;Nagy Béla",
        "5.a osztály névsora\nSsz.;Név\n1;Kiss Anna\n6.b osztály\n1;Nagy Béla",
        "Kiss Anna\t5.a\nNagy Béla\t6.b",
        "1\tKiss\tAnna\t5.a\n2\tNagy\tBéla\t6.b",
        "5.a;Kiss Anna\n6.b;Nagy Béla",
        "Kiss Anna\t5.a\tNagy Béla\t6.b",
        "név;osztály;név;osztály\nKiss Anna;5.a;Nagy Béla;6.b",
        "Nevezés\nKi\tHova jár\nKiss Anna\t5.a\nNagy Béla\t6.b",
        "Név\nKiss Anna 5.a\nNagy Béla 6.b",
        "Sorszám\tNév\n1\tKiss Anna 5.a\n2\tNagy Béla (6.b)",
    ],
)
def test_every_layout_gives_the_same_pupils(text):
    assert [(line.name, line.class_label, line.team, line.problems) for line in read(text)] == [
        ("Kiss Anna", "5.a", "", {}),
        ("Nagy Béla", "6.b", "", {}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Anyja neve;Név;Születési dátum;OM azonosító;Osztály\n"
        "Titkos Éva;Kiss Anna;2015.03.02;71234567890;5.a",
        "Név (anyja);Név;Azonosító;Osztály\nTitkos Éva;Kiss Anna;71234567890;5.a",
        "Kiss Anna\tTitkos Éva\t2015.03.02\t71234567890\t5.a",
    ],
)
def test_a_registers_private_columns_are_dropped(text):
    roster = read_whole_roster(read_text(text))
    assert [(line.name, line.grade, line.problems) for line in roster.lines] == [
        ("Kiss Anna", 5, {})
    ]
    assert not any(secret in repr(roster) for secret in ("Titkos", "2015", "7123"))


def test_a_mothers_name_is_no_substitute_for_the_pupils():
    roster = read_whole_roster(read_text("Anyja neve;Osztály\nTitkos Éva;5.a"))
    assert roster.lines == []
    assert [question.doubt.code for question in roster.account.questions] == ["column_missing"]


def test_a_bad_cell_keeps_its_text():
    first, second, third = read(
        "név;osztály;megye;om;kód", "Sz?ke Gy?z?;II/B;Narnia;12;x", ";5.a", "Kiss Anna"
    )
    assert (first.name, first.class_label, first.grade, first.county, first.om_code) == (
        "Sz?ke Gy?z?",
        "II/B",
        None,
        "Narnia",
        "12",
    )
    assert faults(first) == {
        "name": "name_garbled",
        "class_label": "class_ambiguous",
        "county": "county_unknown",
        "om_code": "om_code_unreadable",
        "code": "code_unreadable",
    }
    assert faults(second)["name"] == "name_missing"
    assert faults(third)["class_label"] == "class_missing"


def test_an_unquoted_comma_is_noticed():
    (line,) = read("név,osztály,iskola,település", "Kiss Anna,5.a,Óvoda, Iskola,Eger")
    assert faults(line) == {"name": "extra_cells"}


def test_a_team_written_once_carries_down_to_four_and_then_asks():
    assert teams("A;5", ";5", ";6", ";5", ";5", "B;4", ";4") == ["A", "A", "A", "A", "?", "B", "B"]


def test_a_team_never_carries_onto_a_seventh_grader():
    assert teams("A;5", ";7", ";6", ";5", ";5", ";9") == ["A", "", "A", "A", "A", ""]


def test_a_blank_is_no_team_where_the_others_spell_it_out():
    assert teams("A;5", "A;5", "A;5", ";5", "tartalék;5", ";5") == ["A", "A", "A", "", "R", ""]


def test_reserves_carry_down_where_teams_do():
    assert teams("A;5", ";5", "Tartalék;5", ";5", ";7") == ["A", "A", "R", "R", ""]


def test_dittos_repeat_and_dashes_decline():
    assert teams("A;5", '";5', '-"-;5', "-;5", "egyéni;8") == ["A", "A", "A", "", ""]


def test_a_school_carries_down_but_its_team_and_town_stay_behind():
    lines = read(
        "iskola;település;csapat;név;osztály",
        "Minta;Eger;Sasok;Kiss Anna;5",
        ";;;Nagy Béla;5",
        "minta;;;Tóth Cili;5",
        "Minta;Pécs;;Kis Dóra;5",
        "Másik;;;Fa Ede;5",
    )
    assert [(line.school, line.settlement, line.team) for line in lines] == [
        ("Minta", "Eger", "Sasok"),
        ("Minta", "Eger", "Sasok"),
        ("minta", "Eger", "Sasok"),
        ("Minta", "Pécs", ""),
        ("Másik", "", ""),
    ]


def test_a_class_carries_down_only_through_merged_cells():
    rows = [["név", "osztály"], ["Kiss Anna"], ["Nagy Béla"], ["Tóth Cili"]]
    data = xlsx(lambda sheet: sheet.merge_range("B2:B3", "5.a"), Lap=rows)
    assert [line.grade for line in read_roster(read_file(data))] == [5, 5, None]


def test_a_given_name_of_two_words_keeps_its_family_name():
    assert [line.name for line in read("Kiss\tAnna Réka\t5.a")] == ["Kiss Anna Réka"]


def test_a_team_called_total_is_no_footnote():
    assert teams("Total;5") == ["Total"]


def test_a_reserve_is_known_in_any_spelling():
    assert teams("TARTALÉK;5", "tartalek.;5", "A (tartalék);5", "reserve;5") == ["R"] * 4


def test_columns_without_headings_are_known_by_what_they_hold():
    names = ["Kiss Anna", "Nagy Béla", "Tóth Cili", "Kis Dóra"]
    lines = read(*(f"Minta Iskola\tEger\tFürge Rókák\t{name}\t5.a" for name in names))
    assert [(line.school, line.settlement, line.team, line.name) for line in lines] == [
        ("Minta Iskola", "Eger", "Fürge Rókák", name) for name in names
    ]
