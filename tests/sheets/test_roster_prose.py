import pytest

from tests.sheets.files import read_roster
from vuk_league.hungarian.problems import Unreadable
from vuk_league.sheets.reading import read_text
from vuk_league.sheets.roster import read_whole_roster

FOUR = ["Kiss Anna", "Nagy Béla", "Tóth Cili", "Kis Dóra"]
LISTED = "".join(f"{name} 5.a\n" for name in FOUR)
EMAIL = """\
Feladó: Tanár Éva <eva@example.org>
Tárgy: Nevezés

Tisztelt Szervezők!

Iskolánk 1 csapattal és 2 egyéni versenyzővel szeretne nevezni a versenyre.

Iskola: Minta Általános Iskola, Eger
Csapat neve: Sasok
Tagok:
1. Kiss Anna 5.a
2. Nagy Béla (5.b)
3. Tóth Cili, 6. osztály
4. Kis Dóra - V.b
Tartalék: Fa Ede 4.c

Egyéni versenyzők:
- Kedves Feri 7.a
- Ó Gizi 9/Ny

Felkészítő tanár: Példa Éva
Telefon: +36 30 123 4567

Üdvözlettel:
Példa Éva
az 5.a osztályfőnöke
"""


def read(text):
    return read_roster(read_text(text))


def test_a_registration_email_gives_its_pupils_and_reports_the_rest():
    roster = read_whole_roster(read_text(EMAIL))
    assert [(line.name, line.grade, line.team, line.reserve) for line in roster.lines] == [
        ("Kiss Anna", 5, "Sasok", False),
        ("Nagy Béla", 5, "Sasok", False),
        ("Tóth Cili", 6, "Sasok", False),
        ("Kis Dóra", 5, "Sasok", False),
        ("Fa Ede", 4, "", True),
        ("Kedves Feri", 7, "", False),
        ("Ó Gizi", 9, "", False),
    ]
    assert {(line.school, line.settlement) for line in roster.lines} == {
        ("Minta Általános Iskola", "Eger")
    }
    assert not any(line.problems for line in roster.lines)
    left_out = [spot.line for spot, _ in roster.account.left_out]
    assert left_out == [1, 2, 4, 6, 10, 21, 22, 24, 25, 26]
    assert not roster.account.questions


@pytest.mark.parametrize(
    "text",
    [
        "Kiss Anna 5.a",
        "1. Kiss Anna 5.a",
        "5. Kiss Anna 5/A",
        "12) Kiss Anna, 5. a",
        "1.Kiss Anna 5a",
        "> • Kiss Anna – 5. osztályos tanuló",
        "Kiss Anna: 5.a",
        "5.a Kiss Anna",
        "5. a Kiss Anna",
        "5.a: Kiss Anna",
        "5. osztály\nKiss Anna",
        "Kiss Anna (ötödikes)",
        "Kiss Anna 5",
        "Kiss Anna-5.a",
        "Név: Kiss Anna, osztály: 5.a",
        "Név: Kiss Anna\nOsztály: 5.a",
        "Név:\tKiss Anna\nOsztály:\t5.a",
        "1. tanuló: Kiss Anna 5.a",
        "Kiss Anna 5.a (csapatkapitány)",
        "Kiss Anna 5.a (tanára: Példa Éva)",
        "Kiss Anna 5.a (anyuka: Példa Éva)",
        "Kiss Anna 5.a (anyuka: 06301234567)",
        "Kiss Anna 5.a, megjegyzés: még nem biztos",
        "Kiss Anna 5.a anna@example.org",
        "Kiss Anna, Minta Általános Iskola, 5.a",
        "Kiss Anna 5. évf.",
    ],
)
def test_a_typed_line_gives_a_name_and_a_grade(text):
    assert [(line.name, line.grade, line.problems) for line in read(text)] == [("Kiss Anna", 5, {})]


@pytest.mark.parametrize(
    "name",
    [
        "kiss anna",
        "KISS ANNA",
        "B. Kiss Anna",
        "Kiss A. Réka",
        "Kiss-Tóth Anna Réka",
        "Jan van Dijk",
        "O'Neil Márk",
        "Kedves Anna",
        "Vuk Petar",
        "kiss anna réka mária",
        "ifj. Kiss Ákos Péter",
        "Ötvös Ede",
    ],
)
@pytest.mark.parametrize("line", ["{}", "1. {}", "{} 5.a", "3. {}, 5.a"])
def test_an_unusual_name_is_a_name(name, line):
    assert [(found.name, found.problems) for found in read(line.format(name))] == [(name, {})]


@pytest.mark.parametrize(
    "text",
    [
        f"Csapat: Sasok\n{LISTED}",
        f"1. csapat: Sasok\n{LISTED}",
        f"A csapat neve: „Sasok”\nA csapat tagjai:\n{LISTED}",
        f"A csapat neve Sasok.\n{LISTED}",
        "Csapat: Sasok\nKiss Anna, Nagy Béla, 5.a\nTóth Cili, Kis Dóra, 5.b",
        f"Sasok csapat\n{LISTED}",
        f"Sasok:\n{LISTED}",
        f"Sasok\n{LISTED}",
        f"{LISTED}Csapatnév: Sasok",
        "Sasok: Kiss Anna 5.a, Nagy Béla 5.a, Tóth Cili 5.a és Kis Dóra 5.a",
        "Csapat: Sasok (5.a)\nKiss Anna, Nagy Béla, Tóth Cili, Kis Dóra",
        "Csapat: Sasok, tagok: Kiss Anna, Nagy Béla, Tóth Cili és Kis Dóra (5.a)",
        "Csapat: Sasok - Kiss Anna 5.a, Nagy Béla 5.a, Tóth Cili 5.a, Kis Dóra 5.a",
        "5.a\nCsapat: Sasok\n1. Kiss Anna, 2. Nagy Béla, 3. Tóth Cili, 4. Kis Dóra",
        LISTED.replace("\n", " Sasok\n"),
        "Sasok (5.a): Kiss Anna, Nagy Béla, Tóth Cili, Kis Dóra",
        "Sasok - 5.a:\nKiss Anna, Nagy Béla, Tóth Cili, Kis Dóra",
        "Sasok (5.a)\nKiss Anna\nNagy Béla\nTóth Cili\nKis Dóra",
        f"Szeretném nevezni a „Sasok” nevű csapatot.\n{LISTED}",
        "Nevezem a Sasok csapatot: Kiss Anna, Nagy Béla, Tóth Cili és Kis Dóra, 5.a",
    ],
)
def test_a_team_is_found_however_it_is_announced(text):
    assert [(line.name, line.grade, line.team) for line in read(text)] == [
        (name, 5, "Sasok") for name in FOUR
    ]


def test_class_headings_apply_until_the_next():
    lines = read("5.a\nKiss Anna\nNagy Béla 6.c\nTóth Cili\n\n7. B osztály:\nKis Dóra")
    assert [line.class_label for line in lines] == ["5.a", "6.c", "5.a", "7. B"]


def test_a_form_filled_in_twice_gives_each_pupil_their_own_class():
    lines = read("Név: Kiss Anna\nOsztály: 7.a\n\nNév: Nagy Béla\nOsztály: 8.b")
    assert [(line.name, line.grade) for line in lines] == [("Kiss Anna", 7), ("Nagy Béla", 8)]


def test_a_school_in_the_signature_is_the_pupils():
    (line,) = read("Kiss Anna 7.a\nKöszönettel,\nPélda Éva\nMinta Ált. Isk. (Eger)")
    assert (line.school, line.settlement) == ("Minta Ált. Isk.", "Eger")


def test_a_pupil_in_a_postscript_is_kept():
    lines = read("Kiss Anna 7.a\nÜdv: Éva\nUi.: Nagy Béla 7.b")
    assert [line.name for line in lines] == ["Kiss Anna", "Nagy Béla"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Szeretném nevezni a fiamat, Kiss Bélát (7.b).", "Kiss Bélát"),
        ("Szeretném nevezni Kiss Annát 7.b", "Kiss Annát"),
        ("Anna 5.a", "Anna"),
        ("Anna", "Anna"),
    ],
)
def test_a_doubtful_name_is_offered_with_a_question(text, name):
    (line,) = read(text)
    assert (line.name, line.problems["name"].code) == (name, "name_doubtful")


def test_a_doubtful_class_is_asked_about():
    (line,) = read("Kiss Anna II/B")
    assert (line.name, line.problems["class_label"].code) == ("Kiss Anna", "class_ambiguous")


def test_two_names_and_a_class_on_every_line_are_all_pupils():
    assert [
        line.name for line in read("Kiss Anna, Nagy Béla, 5.a\nTóth Cili, Kis Dóra, 5.b")
    ] == FOUR


def test_a_reserve_among_the_members_leaves_the_team_running():
    lines = read(f"Csapat: Sasok\nFa Ede 4.b (tartalék)\n{LISTED}")
    assert [line.team for line in lines] == ["", "Sasok", "Sasok", "Sasok", "Sasok"]


def test_a_text_longer_than_any_letter_needs_headings():
    with pytest.raises(Unreadable, match="text_too_long"):
        read_whole_roster(read_text("Kiss Anna, " * 100), max_pupils=10)


def test_names_alone_are_enough():
    assert [(line.name, line.grade, line.problems) for line in read(", ".join(FOUR))] == [
        (name, None, {}) for name in FOUR
    ]


@pytest.mark.parametrize(
    "sentence", ["Nevezem a Minta Iskola csapatot.", "Jövünk a Vadak Ura csapatversenyre."]
)
def test_not_every_capital_before_the_word_team_names_one(sentence):
    assert [line.team for line in read(f"{sentence}\n{LISTED}")] == [""] * 4


@pytest.mark.parametrize("row", ["{} 5.a\t{} 6.b", "{}\t5.a\t{}\t6.b"])
def test_teams_side_by_side_are_read_by_column(row):
    others = ["Pap Ede", "Fa Ida", "Kő Pál", "Ló Ica"]
    head = "Sasok" + "\t" * (row.count("\t") // 2 + 1) + "Fürge Rókák"
    text = "\n".join([head, *map(row.format, FOUR, others)])
    assert [(line.name, line.grade, line.team) for line in read(text)] == [
        *((name, 5, "Sasok") for name in FOUR),
        *((name, 6, "Fürge Rókák") for name in others),
    ]


def test_a_quote_left_open_does_not_pass_as_part_of_a_name():
    lines = read('név;osztály\nKiss "Bandi" András;8.a\n"Kiss Anna;8.a\n')
    assert ["name" in line.problems for line in lines] == [False, True]


def questions(text):
    return [q.doubt.code for q in read_whole_roster(read_text(text)).account.questions]


@pytest.mark.parametrize("name", ["Kovács Benedek", "Nagy Izsák", "Anna Deák", "Kiss Elek"])
def test_a_name_that_ends_like_a_plural_is_a_pupil_who_lacks_a_class(name):
    lines = read(f"{name}\n{LISTED}")
    assert (lines[0].name, lines[0].grade) == (name, None)
    assert not any(line.team for line in lines)


def test_the_first_of_four_members_is_not_their_teams_name():
    lines = read("Csapat: Novák Benedek, Kis Ida, Nagy Ede, Tóth Pál")
    assert [line.team for line in lines] == ["Csapat"] * 4


@pytest.mark.parametrize("title", ["Bodnár Csenge csapata:", "Bodnár Csenge:", "Kiss Anna csapat"])
def test_a_team_known_by_a_person_has_no_name(title):
    lines = read(f"{title}\n{LISTED}")
    assert {(line.team, line.problems["team"].code) for line in lines} == {("", "team_unnamed")}


@pytest.mark.parametrize("between", ["; 7.b: ", ", 7.b: ", ". 7.b: ", ", 7.b "])
def test_classes_in_one_line_keep_their_pupils(between):
    lines = read(f"5.a: {', '.join(FOUR)}{between}Fa Ede, Vas Ida")
    assert [line.grade for line in lines] == [5, 5, 5, 5, 7, 7]


def second_group(title):
    return "\n".join(["4.a", *FOUR, title, "Fa Ede", "Vas Ida"])


@pytest.mark.parametrize(
    ("title", "grade"),
    [
        ("7.b (Kovácsné osztálya)", 7),
        ("7.b - Kovács Éva tanárnő", 7),
        ("A 7.b-ből:", 7),
        ("Hetedikesek:", 7),
        ("7-8. osztály", None),
        ("Felsősök", None),
    ],
)
def test_any_mention_of_a_class_ends_the_one_above(title, grade):
    assert [line.grade for line in read(second_group(title))] == [4, 4, 4, 4, grade, grade]


@pytest.mark.parametrize("title", ["Nagyobbak:", "Egyéniben:", "És a másik osztályból:", "7."])
def test_a_class_is_not_carried_unasked_over_text_that_may_end_it(title):
    assert questions(second_group(title)) == ["class_unsure"]


@pytest.mark.parametrize("row", ["{}\t5.a\t{}", "{};5.a;{}", "{} 5.a {}", "{}, 5.a, {}"])
def test_alternating_teams_are_the_teachers(row):
    names = [*FOUR, "Pap Ede", "Fa Ida", "Kő Pál", "Ló Ica"]
    teams = ["Vad Banda", "Villám"] * 4
    assert [line.team for line in read("\n".join(map(row.format, names, teams)))] == teams


def test_an_address_and_a_forwarded_header_are_not_pupils():
    text = f"---- Forwarded message ----\n{LISTED}Üdv,\nPélda Éva\n7300 Komló, Gagarin u. 4."
    assert [line.name for line in read(text)] == FOUR
    assert not questions(text)


@pytest.mark.parametrize(
    "line", ["Talán Pap Ottót is hozzuk.", "Kiss Ede 5.a, a tanárnő fia", "a kódja 572437"]
)
def test_what_may_be_a_pupil_and_was_not_read_is_a_question(line):
    assert questions(f"{LISTED}{line}") == ["line_unclear"]
