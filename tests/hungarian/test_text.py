import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vuk_league.hungarian.counties import COUNTIES, read_county
from vuk_league.hungarian.problems import Unreadable, problem, unreadable
from vuk_league.hungarian.schools import school_key, school_words
from vuk_league.hungarian.text import clean, fold


@pytest.mark.parametrize(
    "typed",
    [
        "Szõke Gyõzõ",
        unicodedata.normalize("NFD", "Szőke Győző"),
        unicodedata.normalize("NFD", "Szõke Gyõzõ"),
        " Szőke\xa0Győző ",
        "Szőke  \t\nGyőző",
        "\ufeffSző\u200bke Győ\xadző\x00",
        "Szőke \ud800 Győző\u202e",
    ],
)
def test_a_name_has_one_spelling(typed):
    assert clean(typed) == "Szőke Győző"


@pytest.mark.parametrize("text", ["=1+1", "<b>Sasok</b>", "@Farkasok", "Nguyễn Ánh", "Sasok 🦅"])
def test_cleaning_leaves_real_text_alone(text):
    assert clean(text) == text


@given(st.text(st.characters(exclude_categories=())))
def test_cleaned_text_can_be_stored_and_is_stable(text):
    cleaned = clean(text)
    assert b"\0" not in cleaned.encode()
    assert clean(cleaned) == cleaned


def test_folding_lets_a_search_skip_accents_and_case():
    assert fold("SZÛCS  Örsi") == "szucs orsi"
    assert fold("Łukasz Strauß") == "lukasz strauss"


def test_a_problem_quotes_only_the_start_of_a_long_value():
    assert problem("too_long", value="x" * 500).params == {"value": "x" * 59 + "…"}


def test_a_problem_survives_being_sent_to_another_process():
    error = unreadable("county_unknown", value="Bihar")
    assert pickle.loads(pickle.dumps(error)).problem == error.problem


def test_a_school_is_the_same_whatever_its_case_and_spacing():
    assert school_key(" minta általános  iskola ") == school_key("Minta Általános Iskola")
    assert school_key("Tó-parti Iskola") == school_key("Tóparti iskola.")


def test_an_abbreviated_school_is_only_a_likely_match():
    assert school_key("Minta Ált. Isk.") != school_key("Minta Általános Iskola")
    assert school_words("Minta Ref. Ált.Isk. és AMI") == school_words(
        "Minta Református Általános Iskola és Alapfokú Művészeti Iskola"
    )


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("Pest vármegye", "pest"),
        ("CSONGRÁD megye", "csongrad-csanad"),
        ("B.-A.-Z.", "borsod-abauj-zemplen"),
        ("Győr Moson Sopron", "gyor-moson-sopron"),
        ("főváros", "budapest"),
        ("határon túli", "kulfold"),
    ],
)
def test_a_county_is_known_by_its_short_and_former_names(typed, slug):
    assert read_county(typed) == slug


def test_every_county_reads_as_itself():
    assert len(COUNTIES) == 21
    assert [read_county(name) for name in COUNTIES.values()] == list(COUNTIES)


def test_an_unknown_county_is_refused():
    with pytest.raises(Unreadable, match="county_unknown"):
        read_county("Narnia")
