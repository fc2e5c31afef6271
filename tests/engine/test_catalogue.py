import pytest

from tests.engine.games import CARDS
from vuk_league.engine import RULEBOOK_CARDS, read_card, read_cards, write_phrases


def sheet(*rows):
    return read_cards(enumerate((row.split(";") for row in rows), 1))


@pytest.mark.parametrize("language", ["hu", "en"])
def test_every_card_reads_back_from_its_phrases(language):
    for card in CARDS:
        assert read_card(card.name, write_phrases(card, language), card.number) == card


def test_only_the_rulebooks_cards_ship_and_their_gaps_stay():
    assert (len(RULEBOOK_CARDS), len(CARDS)) == (8, 51)
    assert write_phrases(RULEBOOK_CARDS.find("pavian")) == "állat, erő 11, emlős, ?"


def test_columns_may_come_in_any_order_under_a_title():
    cards = sheet("My cards", "Cost;Strength;Name;No.;x", "3.0;;Nest;7;building", "", "2;4;Ox;;")[0]
    assert [(it.number, write_phrases(it, "en")) for it in cards] == [
        (7, "building, 3 towers"),
        (None, "2 Ap, strength 4"),
    ]


def test_each_bad_cell_is_a_problem_and_good_rows_are_kept():
    cards, problems, notes, _places = sheet(
        "sorszám;név;típus;költség;hatás",
        "1;Ürge;állat;1;úszik",
        "x;Hód;állat;2 forint;mérgez",
        "2;urge;állat;1;",
        "1;Pele;állat;1;",
        "3;;állat;2 bástya;",
    )
    assert [card.name for card in cards] == ["Ürge"]
    assert [(it.line, it.column, it.key.partition(".")[2]) for it in problems] == [
        (3, 1, "card_number"),
        (3, 4, "phrase"),
        (3, 5, "phrase"),
        (4, 2, "card_twice"),
        (5, 1, "card_twice"),
        (6, 2, "no_card_name"),
        (6, 4, "towers"),
    ]
    assert [(it.line, it.column, it.code) for it in notes] == [(2, 5, "unknown_trait")]


def test_a_sheet_may_be_laid_out_like_the_printed_card():
    cards, problems, notes, _places = sheet(
        "Sorszám;Név;Ap;Erő;Látás;Hallás (0-5);Szaglás;Expedíciós pontszám;Ár;Repül;Méreg;Támadás",
        "1;Sas;5;8;5;2;0;4;300;x;;2",
        "2;Vipera;3.0;3;1;0;4;2;12 Ft;nem;2;",
    )
    assert [write_phrases(card, "en") for card in cards] == [
        "5 Ap, strength 8, sight 5, hearing 2, flies, attack +2",
        "3 Ap, strength 3, sight 1, smell 4, venom 2",
    ]
    assert problems == notes == []


def test_new_headings_hold_for_the_rows_below_them():
    cards = sheet("név;Ap;erő", "Őz;2;3", "név;erő;Ap", "Hód;4;1", "Lap;1;1").cards
    assert [(card.cost.amount, card.strength) for card in cards] == [(2, 3), (1, 4), (1, 1)]


def test_a_sheet_needs_headings():
    assert [it.key for it in sheet("1;Ürge;állat").problems] == ["syntax.no_headings"]


def test_a_word_is_no_strength_and_a_remark_is_no_trait():
    cards, problems, _, _places = sheet("name;strength;note", "Ox;about 3;", "Yak;3;ask the club")
    assert [write_phrases(card, "en") for card in cards] == ["strength 3"]
    assert [(it.line, it.column, it.key) for it in problems] == [(2, 2, "syntax.card_figure")]
