"""The forms that a child and the rulebook use mean the same as the notation's own."""

import pytest

from tests.engine.games import CARDS
from vuk_league.engine import anonymise, check_log, write_log
from vuk_league.engine.reading import read_log

HEAD = "Játékosok: Bea, András\n"


def read(text):
    log = read_log(text, CARDS)
    return log.names, [action for _, _, action in log.entries]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("megveszi Medve", "kijátszik Medve"),
        ("Kijátssza a Medvét.", "kijátszik Medve"),
        ("vásárol egy harcias termeszt", "kijátszik Harcias termesz"),
        ("Megveszi a Fazekas-fémlepkéjét", "kijátszik Fazekas-fémlepke"),
        ("megveszi a Gemenci erdőt", "kijátszik Gemenci erdő"),
        ("kijátssza a Vermet", "kijátszik Verem"),
        ("kijátssza az Agyart -> az Egérre", "kijátszik Agyar -> Egér"),
        ("kitolja a Nyulat/2", "határra Nyúl/2"),
        ("megtámadja Farkas -> Medve", "támad Farkas -> Medve"),
        ("a Farkas megtámadja a Medvét", "támad Farkas -> Medve"),
        ("a Farkas és a Róka megtámadja a Medvét", "támad Farkas + Róka -> Medve"),
        ("megtámadja a Medvét a Farkassal", "támad Farkas -> Medve"),
        ("megtámadja a harcias termesszel az egeret", "támad Harcias termesz -> Egér"),
        ("a Rókával megtámadja a Verebet", "támad Róka -> Veréb"),
        ("a Veréb foglal Andrástól", "foglal Veréb -> András"),
        ("terület 24 km² 26 km²", "terület 24 26"),
        ("terület: 24km2 és 26 km2", "terület 24 26"),
        ("3 Ap", "Ap 3"),
        ("rejt 2 Ap", "rejt 2"),
        ("buys the Medve", "play Medve"),
    ],
)
def test_an_action_in_everyday_words(typed, meant):
    assert read(f"{HEAD}Bea: {typed}") == read(f"{HEAD}Bea: {meant}")


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1) Bea: köröl\n1.) András: köröl\nVége: Bea 25 km², András 25 km²",
        HEAD + "- Bea: köröl\n-András: köröl\nVége: Bea 25 és András 25",
        "Játékosok: Bea és András\nBea: köröl\nAndrás: köröl\nVége: Bea 25, András 25",
        "András és Bea játszanak.\nBea: köröl\nAndrás: köröl\nVége: Bea 25, András 25",
        "A mi meccsünk\nBea és András\nBea: köröl\nAndrás: köröl\nVége: Bea 25, András 25",
    ],
)
def test_a_log_in_everyday_words(text):
    assert read(text) == read(HEAD + "Bea: köröl\nAndrás: köröl\nVége: Bea 25, András 25")


@pytest.mark.parametrize("title", ["Kiss Bea és Nagy András", "Vadak Ura: a döntő", "2026. 10. 1."])
def test_a_title_is_noted_and_not_stored(title):
    text = f"{title}\n{HEAD}Bea: köröl"
    assert [(it.code, it.severity) for it in check_log(text).findings] == [("title", "note")]
    assert anonymise(text) == "\nJátékosok: P1, P2\n1. P1: köröl\n"


@pytest.mark.parametrize("first", ["Bea: köröl", "kijátszik Medve", "Lapp: X = állat", "Ez\nAz"])
def test_a_move_or_a_slip_is_no_title(first):
    assert check_log(f"{first}\n{HEAD}Bea: köröl").verdict == "unreadable"


def test_a_name_with_an_and_stays_whole():
    names = ("Bea", "Tom and Jerry")
    assert read(write_log(names))[0] == names
    assert read("Players: Bea, Tom and Jerry\nBea: pass\nTom and Jerry: pass")[0] == names
    assert read("Players: Bea, Tom and Jerry\nBea: pass")[0] == ("Bea", "Tom", "Jerry")


def test_a_card_of_that_very_name_comes_before_a_form_of_another():
    _, actions = read(f"{HEAD}Lap: A Medvét = trükk\nBea: kijátszik a Medvét")
    assert actions[-1].cards[0].name == "a Medvét"
