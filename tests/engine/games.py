"""The rulebook's cards with the invented ones, and a short way to write a game."""

import csv
from pathlib import Path

import pytest

import vuk_league
from vuk_league.engine import RULEBOOK_CARDS, Rulings, check_log, read_cards

INVENTED = Path(vuk_league.__file__).parent / "ops" / "demo" / "invented_cards.csv"
CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))

_rows = csv.reader(INVENTED.read_text(encoding="utf-8").splitlines(), delimiter=";")
CARDS = RULEBOOK_CARDS.with_cards(read_cards(enumerate(_rows, 1)).cards)

GNAT = "Gnat = animal, 0 Ap, strength 1, arthropod, flies"
HAWK = "Hawk = animal, 0 Ap, strength 5, bird, carnivore, flies"
WASP = "Wasp = animal, 0 Ap, strength 3, arthropod, flies, venom 1"
BLOB = "Blob = animal, 0 Ap, strength 3, flies"
OUT = "A: play Hawk; border Hawk; "
GUARDED = "A: pass|B: play Veréb; border Veréb|"


def game(turns, *cards, players="A, B", **rulings):
    """Checks turns, divided by `|`, after four idle rounds: a first turn starts with 15 Ap."""
    names = players.split(", ")
    head = [f"Players: {players}", *(f"Card: {card}" for card in cards)]
    idle = [f"{name}: pass" for name in names] * 4
    return check_log("\n".join([*head, *idle, *turns.split("|")]), CARDS, Rulings(**rulings))


def outcome(report):
    """The fault's code, or everybody's land if there is none."""
    return report.fault.code if report.fault else [it.land for it in report.state.players]


def rule(name, turns, expected, *cards, **options):
    return pytest.param((turns, (GNAT, HAWK, *cards), options), expected, id=name)


def three(name, turns, expected, *cards):
    return rule(name, turns, expected, *cards, players="A, B, C")


def play_out(script):
    turns, cards, options = script
    return outcome(game(turns, *cards, **options))
