"""The rulebook's cards with the invented ones, and a short way to write a game."""

import csv
from pathlib import Path

import vuk_league
from vuk_league.engine import RULEBOOK_CARDS, Rulings, check_log, read_cards

INVENTED = Path(vuk_league.__file__).parent / "ops" / "demo" / "invented_cards.csv"
CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))

_rows = csv.reader(INVENTED.read_text(encoding="utf-8").splitlines(), delimiter=";")
CARDS = RULEBOOK_CARDS.with_cards(read_cards(enumerate(_rows, 1)).cards)


def game(turns, *cards, players="A, B", **rulings):
    """Checks turns, divided by `|`, after four idle rounds: a first turn starts with 15 Ap."""
    names = players.split(", ")
    head = [f"Players: {players}", *(f"Card: {card}" for card in cards)]
    idle = [f"{name}: pass" for name in names] * 4
    return check_log("\n".join([*head, *idle, *turns.split("|")]), CARDS, Rulings(**rulings))


def outcome(report):
    """The fault's code, or everybody's land if there is none."""
    return report.fault.code if report.fault else [it.land for it in report.state.players]
