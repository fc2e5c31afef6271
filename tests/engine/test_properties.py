import copy
import json
import random
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.games import CARDS, CASES
from tests.engine.random_games import random_game
from vuk_league.engine import (
    Catalogue,
    Kind,
    Refusal,
    Verb,
    apply,
    by_hand,
    check_log,
    figures,
    legal_actions,
    read_card,
    read_cards,
    settle,
    write_log,
    write_phrases,
)
from vuk_league.engine.vocabulary import HUNGARIAN

SEEDS = (*range(14), 25)  # the last is the first game with a retreat
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@cache
def played(seed):
    return list(random_game(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_invariants_hold_after_every_action(seed):
    gone = set()
    for before, action, state in played(seed):
        pieces = [piece for player in state.players for piece in player.table]
        ids = {piece.id for piece in pieces}
        assert len(ids) == len(pieces)
        assert not ids & gone
        gone |= {piece.id for player in before.players for piece in player.table} - ids
        for seat, player in enumerate(state.players):
            assert min(player.ap, player.land, player.hand) >= 0
            assert all(piece.owner == seat for piece in player.table)
            assert player.land or player.out
            assert not (player.out and player.table)
            spent = sum(player.played.values()) + len(player.hidden_traps)
            assert player.hand + spent <= 5 + player.turns
        for piece in pieces:
            assert piece.card.kind is Kind.ANIMAL or not piece.on_border
            assert piece.card.kind is not Kind.ANIMAL or 0 < figures(state, piece).strength <= 20
        if action.verb is not Verb.PLAY:
            assert total_land(state) == total_land(before)


def total_land(state):
    return sum(player.land for player in state.players)


def test_the_random_games_use_every_kind_of_action():
    used = {action.verb for seed in SEEDS for _, action, _ in played(seed)}
    assert set(Verb) - used - by_hand.VERBS == {Verb.AP, Verb.LAND, Verb.BY_HAND, Verb.END}


@pytest.mark.parametrize("language", ["hu", "en"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_is_read_back_as_it_was_written(seed, language):
    _, actions, states = zip(*played(seed), strict=True)

    report = check_log(write_log(states[0].names, actions, language=language), CARDS)

    steps = [step for step in report.steps if step.action]
    if report.fault:  # the game was cut off in the middle of a run of moves
        assert report.fault.code in ("border_full", "missing_fact")
        assert report.position == states[-1]
    if report.fault and report.fault.code == "border_full":
        actions, states = actions[:-1], states[:-1]
    assert [(step.action, step.state) for step in steps] == list(zip(actions, states, strict=True))


def test_applying_and_listing_actions_leave_the_state_alone():
    for state, action, _ in played(0)[::10]:
        before = copy.copy(state), [copy.copy(player) for player in state.players]
        legal_actions(state)
        apply(state, action)
        assert (state, state.players) == before


def test_an_attack_is_resolved_only_once():
    attacks = [state for _, _, state in played(1) if state.attack]
    assert attacks
    assert all(settle(settle(state)).players == settle(state).players for state in attacks)


def assert_reports(text):
    report = check_log(text, CARDS)
    for language in ("hu", "en"):
        assert json.loads(json.dumps(report.as_json(language)))["verdict"] == report.verdict


@seeded
@given(st.text(st.characters()))
def test_arbitrary_text_gets_a_report(text):
    assert_reports(text)
    assert_reports(f"Players: A, B\nCard: X = {text}\nA: play {text}")


LINES = sorted({line for path in CASES for line in path.read_text("utf-8").splitlines()[2:]})
SIGNS = "+1 -2 0 3 Ap km2 , , , ; ( ) : -> @ / + = ² ٣"
WORDS = [*HUNGARIAN.values(), *SIGNS.split()]


@seeded
@given(st.sampled_from(CASES), st.data())
def test_a_damaged_log_gets_a_report(path, data):
    pieces = path.read_text("utf-8").split(" ")
    for _ in range(2):
        place = data.draw(st.integers(0, len(pieces) - 1))
        pieces[place] = data.draw(st.sampled_from(WORDS) | st.sampled_from(LINES))
    assert_reports(" ".join(pieces))


@seeded
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join), max_size=4))
def test_any_phrases_are_refused_or_read_back_the_same(cells):
    sheet = read_cards([(1, ["név"]), (2, ["X", *cells])])
    assert bool(sheet.cards) != bool(sheet.problems)
    try:
        card = read_card("X", ", ".join(cells))
    except Refusal:
        return
    assert read_card("X", write_phrases(card, "en")) == card


def test_the_engine_needs_only_the_standard_library():
    code = "import sys, vuk_league.engine; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-S", "-c", code], capture_output=True, text=True)
    assert set(loaded.stdout.split()) - sys.stdlib_module_names == {"__main__", "vuk_league"}


def odd_cards(dice):
    effects = ["strength -2", "strength +2 if flies", "attack -3 if bird", "grants flies", "stops"]
    effects += ["grants venom 1", "grants pack", "poisons 2", "cures 1", "destroys", "land -9"]
    effects += ["land +2", "income +1", "builds 1", "only mammal or pack"]
    bodies = ["animal, 1 Ap, strength 3, carnivore, flies", "animal, 1 Ap, strength 4, mammal"] * 3
    bodies += [f"{kind}, 1 Ap" for kind in Kind if kind not in ("animal", "building")]
    bodies += ["building, 1 towers", "trick, 10 km2"]
    cards = (
        read_card(f"Card {n}", ", ".join([dice.choice(bodies), *dice.sample(effects, n % 3)]))
        for n in range(120)
    )
    return Catalogue(card for card in cards if card.is_modelled)


@pytest.mark.parametrize("seed", range(6))
def test_games_with_odd_cards_end_the_same_with_and_without_steps(seed):
    cards = odd_cards(random.Random(seed))
    _, actions, states = zip(*random_game(seed, 100, cards), strict=True)

    report = check_log(write_log(states[0].names, actions), cards)

    assert report.position.players == states[-1].players
    assert report.state.players == report.steps[-1].state.players
