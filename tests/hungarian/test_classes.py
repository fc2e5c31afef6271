from contextlib import suppress
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vuk_league.hungarian.classes import SchoolClass, class_key, next_class, read_class
from vuk_league.hungarian.problems import Unreadable

GRADES = {
    5: "5.a|5/A|5. b|5a|5 A|5.|5|5. o.|5. osztály|5.évf.|V.b|ötödik|ötödikes|"
    "Vb|5-c|5. a osztály|Ötödik B|5th|Year 5|5. Katica|5.b2|5-ös|5. (a)",
    6: "hatodikos|VI/A|6.osztályos",
    9: "9/Ny|9.Kny|9/AJTP|0. évfolyam|1/9|2/9.B|IX.C|nulladik|9.sz",
    11: "XI.a|tizenegyedik|11.D",
    13: "1/13|13.a",
}


@pytest.mark.parametrize(
    ("label", "grade"),
    [(label, grade) for grade, all_ in GRADES.items() for label in all_.split("|")],
)
def test_a_label_gives_its_grade_and_stays_as_typed(label, grade):
    assert read_class(label) == SchoolClass(label, grade)


@pytest.mark.parametrize("cell", [5, 5.0, "5.0", "5,0", " 5 "])
def test_a_number_is_a_class(cell):
    assert read_class(cell) == SchoolClass("5", 5)


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("class_missing", ["", " ", None]),
        ("class_ambiguous", ["II/B", "I.a", "IV", "5/1"]),
        (
            "class_is_date",
            [
                date(2026, 1, 13),
                time(5),
                "13.jan",
                "jan.13",
                "13-Jan",
                "5:00 AM",
                "2026.01.13",
                "1/13/2026",
                46035.0,
                0.208333,
            ],
        ),
        ("class_out_of_range", ["15.a", 55]),
        ("class_unreadable", ["a", "5-6", "5.a, 6.b", 5.5, "-5", "Viktor", True, 2026]),
        ("too_long", ["5. osztály, emelt szintű angol"]),
    ],
)
def test_a_bad_class_names_its_cause(code, values):
    for value in values:
        with pytest.raises(Unreadable, match=code):
            read_class(value)


def test_spellings_of_one_class_are_the_same_class():
    assert set(map(class_key, ("5/A", "5 a", "V.a", "5. a osztály"))) == {class_key("5.a")}
    assert class_key("5") == class_key("ötödikes")
    assert class_key("5.a") not in map(class_key, ("5.b", "6.a", "5"))


@pytest.mark.parametrize(
    ("label", "following", "grade"),
    [
        ("5.a", "6.a", 6),
        ("9/B", "10/B", 10),
        ("V.b", "VI.b", 6),
        ("5. osztály", "6. osztály", 6),
        ("ötödikes", "6.", 6),
        ("1/9.B", "2/10.B", 10),
        ("2/14", "2/14", 14),
        ("9/Ny", "9.", 9),
        ("9.B Kny", "9.B", 9),
        ("0. évfolyam", "9.", 9),
    ],
)
def test_a_class_moves_up_in_its_own_spelling(label, following, grade):
    assert next_class(label) == SchoolClass(following, grade)


@given(st.text() | st.text("0159./ aBVIXnyő-", max_size=8))
def test_the_next_class_can_be_read_again(text):
    with suppress(Unreadable):
        following = next_class(text)
        try:
            assert read_class(following.label).grade == following.grade
        except Unreadable:
            pytest.fail(f"{following.label} is unreadable")
