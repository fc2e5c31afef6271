"""The rules of Vadak Ura: reads a game log, replays it, and says what may happen next."""

from vuk_league.engine.actions import Action, Ref, Verb
from vuk_league.engine.cards import Card
from vuk_league.engine.catalogue import RULEBOOK_CARDS, CardSheet, Catalogue, read_cards
from vuk_league.engine.findings import Event, Finding, Refusal, Severity
from vuk_league.engine.options import card_actions, legal_actions, ref_to
from vuk_league.engine.phrases import read_card, write_fact, write_phrases
from vuk_league.engine.reading import MAX_ACTIONS, MAX_BYTES, Unreadable, split_lines
from vuk_league.engine.replay import VERSION, Report, Step, Verdict, check_log
from vuk_league.engine.rules import apply, settle
from vuk_league.engine.rulings import RULING_CHOICES, Rulings, describe_ruling
from vuk_league.engine.state import Piece, Player, State
from vuk_league.engine.strength import figures
from vuk_league.engine.turns import new_game
from vuk_league.engine.vocabulary import Kind
from vuk_league.engine.writing import (
    anonymise,
    rename_players,
    write_action,
    write_declaration,
    write_log,
)

# The names under which the first release offered these.
MOST_ACTIONS, MOST_BYTES = MAX_ACTIONS, MAX_BYTES

__all__ = [
    "MAX_ACTIONS",
    "MAX_BYTES",
    "MOST_ACTIONS",
    "MOST_BYTES",
    "RULEBOOK_CARDS",
    "RULING_CHOICES",
    "VERSION",
    "Action",
    "Card",
    "CardSheet",
    "Catalogue",
    "Event",
    "Finding",
    "Kind",
    "Piece",
    "Player",
    "Ref",
    "Refusal",
    "Report",
    "Rulings",
    "Severity",
    "State",
    "Step",
    "Unreadable",
    "Verb",
    "Verdict",
    "anonymise",
    "apply",
    "card_actions",
    "check_log",
    "describe_ruling",
    "figures",
    "legal_actions",
    "new_game",
    "read_card",
    "read_cards",
    "ref_to",
    "rename_players",
    "settle",
    "split_lines",
    "write_action",
    "write_declaration",
    "write_fact",
    "write_log",
    "write_phrases",
]
