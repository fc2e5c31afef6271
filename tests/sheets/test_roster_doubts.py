"""Lists in which a name, a number or a heading is not what it first seems."""

import pytest

from vuk_league.sheets.accounting import LEAVE, READ, Account
from vuk_league.sheets.reading import read_text
from vuk_league.sheets.roster import read_whole_roster

ANNA, BELA = "Kiss Anna", "Nagy Béla"
FOUR = [ANNA, BELA, "Tóth Cili", "Kis Dóra"]
OTHERS = ["Pap Ede", "Fa Ida", "Kő Pál", "Vas Éva"]


def read(*lines, answers=None):
    return read_whole_roster(read_text("\n".join(lines)), Account(answers or {}))


def doubts(roster):
    found = [(line.name, p.code) for line in roster.lines for p in line.problems.values()]
    return found + [question.doubt.code for question in roster.account.questions]


def classes(roster):
    return [(line.name, line.class_label) for line in roster.lines]


@pytest.mark.parametrize(
    "text",
    [
        "Kiss Anna 7.a\nNagy Béla 7.a - lemondta",
        "Kiss Anna 7.a\nNagy Béla 7.a nem indul",
        "Indul:\nKiss Anna 7.a\nNem indul:\nNagy Béla 7.a",
        "Kérem töröljék: Nagy Béla 7.a\nÚj: Kiss Anna 7.a",
        "Kísérő tanár:\nNagy Béla\n7.a\nKiss Anna",
        "Név;Osztály;Megjegyzés\nKiss Anna;7.a;\nNagy Béla;7.a;visszalépett",
    ],
)
def test_name_that_the_list_speaks_against_is_asked_about(text):
    assert doubts(read(text)) == [(BELA, "pupil_remarked")]


@pytest.mark.parametrize("remark", ["még nem játszott", "tavaly nem indult", "Törley utcai épület"])
def test_remark_that_only_resembles_a_withdrawal_holds_nobody_up(remark):
    assert not doubts(read("Név;Osztály;Megjegyzés", f"Nagy Béla;7.a;{remark}"))


def test_of_a_long_remark_only_the_withdrawal_is_kept():
    roster = read("Név;Osztály;Megjegyzés", "Nagy Béla;7.a;bárányhimlős lett, ezért nem tud jönni")
    assert doubts(roster) == [(BELA, "pupil_remarked")]
    assert "himlő" not in repr(roster)


def test_pupil_who_is_replaced_does_not_enter_unasked():
    assert (ANNA, "pupil_remarked") in doubts(read("Kiss Anna 8.a helyett Nagy Béla 8.b indul."))


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [("Indul?", "igen", "nem"), ("Vadak Ura", "x", ""), ("Szerep", "versenyző", "kísérő tanár")],
)
def test_column_may_say_who_enters(heading, yes, no):
    roster = read(f"Név;Osztály;{heading}", f"{ANNA};7.a;{yes}", f"{BELA};7.a;{no}")
    assert doubts(roster) == [(BELA, "pupil_declined")]


@pytest.mark.parametrize(
    "text",
    [
        "7.b osztály: 1. Kiss Anna 2. Nagy Béla",
        "7.b: 1) Kiss Anna 2) Nagy Béla",
        "7.b\n1. Kiss Anna 2. Nagy Béla",
        "7.b\nI. Kiss Anna\nII. Nagy Béla",
        "7.b\n✅ Kiss Anna\n\uf0b7\tNagy Béla",
        "7.b (of.: Példa Éva)\nKiss Anna\nNagy Béla",
        "7.b – Példa Éva tanár néni osztálya\nKiss Anna\nNagy Béla",
        "7.b\nOf.: Példa Éva\nKiss Anna\nNagy Béla",
        "7.b\nKapitány: Kiss Anna\nTagok:\nNagy Béla",
        "7.b: Kiss Anna, Nagy Béla. Köszönettel, Példa Éva",
        "7.b\nKiss Anna\nNagy Béla\nSzép napot!\nPélda Éva",
        "7.b\nKiss Anna\nNagy Béla\nEger, 2026. szeptember 20.\nPélda Éva s.k.",
        "IV. korcsoport (7-8. osztály)\nKiss Anna (13 éves) 7.b\nNagy Béla 7.b",
        "7.b osztály\nSsz.;Név\n1;Kiss Anna\n7.b osztály\n2;Nagy Béla",
        "5.a\nTanulók (7.b): Kiss Anna, Nagy Béla",
        "7.b\nB osztály: Kiss Anna, Nagy Béla",
        "Név;Évfolyam;Betűjel\nKiss Anna;7;b\nNagy Béla;7;b",
    ],
)
def test_ordinary_list_needs_no_question(text):
    roster = read(text)
    assert classes(roster) == [(ANNA, "7.b"), (BELA, "7.b")]
    assert not doubts(roster)
    assert not any("name" in line.guesses for line in roster.lines)


@pytest.mark.parametrize("text", ["Kiss Anna 12\nNagy Béla 13", "5.\tKiss Anna\n6.\tNagy Béla"])
def test_bare_number_does_not_overrule_a_heading_unasked(text):
    assert doubts(read("7.a osztály", text)) == [(n, "class_may_be_number") for n in (ANNA, BELA)]


@pytest.mark.parametrize("name", ["kapitány Kiss Anna", "Továbbá Kiss Anna", "Kiss Anna L"])
def test_stray_word_does_not_pass_as_part_of_a_name(name):
    (line,) = read(f"{name} 7.a").lines
    assert (line.problems | line.guesses)["name"].code == "name_doubtful"


@pytest.mark.parametrize("name", ["Kiss Anna kapitány", "Kiss Anna ✅", "Kiss Anna (új)"])
def test_nor_does_it_in_a_column_of_names(name):
    (line,) = read("Név;Osztály", f"{name};7.a").lines
    assert line.guesses["name"].code == "name_doubtful"


@pytest.mark.parametrize("aside", [" (Példa Éva)", " 2013.04.05. Példa Éva", ", kísérő Példa Éva"])
def test_name_beside_a_pupils_may_be_an_adults(aside):
    roster = read(f"7.a: Kiss Anna{aside}")
    assert (classes(roster), doubts(roster)) == ([(ANNA, "7.a")], ["line_unclear"])


@pytest.mark.parametrize(
    "lines",
    [
        [*FOUR, "Csapatnév: Pelék", *OTHERS, "Csapatnév: Hódok"],
        [f"{', '.join(FOUR)} (3.a) - Pelék", f"{', '.join(OTHERS)} (4.a) - Hódok"],
    ],
)
def test_teams_named_after_their_members_keep_them(lines):
    assert [line.team for line in read(*lines).lines] == ["Pelék"] * 4 + ["Hódok"] * 4


@pytest.mark.parametrize("title", ["3.a osztály – Pelék csapat", "3.a Pelék", "3.a: Pelék"])
def test_title_may_give_the_class_and_then_the_team(title):
    assert [(line.grade, line.team) for line in read(title, *FOUR).lines] == [(3, "Pelék")] * 4


def test_rare_name_after_a_class_is_no_team():
    assert classes(read("7.a Varga Radúzek")) == [("Varga Radúzek", "7.a")]


def test_two_words_after_a_class_and_above_four_pupils_may_be_their_team():
    assert "team_or_pupil" in doubts(read("3.a Vad Banda", *FOUR))


def test_names_on_several_lines_of_a_cell_are_several_pupils():
    roster = read("Csapat;Tagok;Osztály", 'Pelék;"' + "\n".join(FOUR) + '";3.a')
    assert classes(roster) == [(name, "3.a") for name in FOUR]


def test_pupil_in_the_subject_is_asked_about():
    assert doubts(read("Tárgy: Kiss Anna 7.a nevezése", "Nagy Béla 7.a")) == ["line_unclear"]


@pytest.mark.parametrize("title", ["Példa Éva osztálya", "Osztályfőnök: Példa Éva (8.b)"])
def test_another_teachers_class_does_not_continue_the_one_above(title):
    assert doubts(read("7.a", ANNA, title, BELA)) == ["class_unsure"]


def test_every_name_under_a_label_for_several_adults_is_asked_about():
    assert doubts(read("Kísérők:", ANNA, BELA)) == [(n, "pupil_remarked") for n in (ANNA, BELA)]


def test_classes_written_below_their_pupils_are_offered_to_them():
    roster = read(*FOUR, "Osztály: 3.a", *OTHERS, "Osztály: 4.b")
    assert [line.grade for line in roster.lines] == [3] * 4 + [4] * 4
    assert doubts(roster) == ["class_unsure"] * 2


def test_classes_side_by_side_are_read_by_column():
    roster = read("7.a\t8.b", f"{ANNA}\t{BELA}", "\tFa Ida")
    assert classes(roster) == [(ANNA, "7.a"), (BELA, "8.b"), ("Fa Ida", "8.b")]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Pelék (3.a)", "Csapat: Hódok"), ("Iskola: Minta Iskola\n3.a", "Iskola: Példa Iskola")],
)
def test_class_of_one_team_or_school_is_not_the_nexts_unasked(first, second):
    assert doubts(read(first, *FOUR, second, *OTHERS)) == ["class_unsure"]


@pytest.mark.parametrize("header", ["Liga ezt írta (időpont: hétfő):", "Feladó: Liga"])
def test_names_in_a_quoted_message_enter_only_if_the_teacher_says_so(header):
    lines = "Kiss Anna 7.a", header, "> Nagy Béla 7.a"
    (question,) = read(*lines).account.questions
    for answer, names in (READ, [ANNA, BELA]), (LEAVE, [ANNA]):
        assert [line.name for line in read(*lines, answers={question.key: answer}).lines] == names
