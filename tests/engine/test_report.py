from string import Formatter

import pytest

from tests.engine.games import BLOB, CARDS, GUARDED, HAWK, OUT, game
from vuk_league.engine import (
    MAX_ACTIONS,
    Refusal,
    Verb,
    card_actions,
    check_log,
    figures,
    legal_actions,
    write_action,
)
from vuk_league.engine.messages import ADVICE, EVENTS, MESSAGES, WORDS


def written(state, actions):
    return [write_action(action, state.names, "en") for action in actions]


def test_both_languages_of_a_message_have_the_same_fields():
    for key, text in [*(MESSAGES | EVENTS | WORDS).items(), *ADVICE.items()]:
        templates = text.hu.replace(":A}", "}"), text.en
        hu, en = ({part[1:3] for part in Formatter().parse(it) if part[1]} for it in templates)
        assert hu == en, key


def test_a_refusal_spells_out_the_sum():
    report = game(
        "A: play Harcias termesz|B: play Fazekas-fémlepke; border Fazekas-fémlepke; "
        "play Gemenci erdő"
        "|A: border Harcias termesz; attack Harcias termesz -> Fazekas-fémlepke",
        weaker_attacker="forbidden",
    )
    assert "1 erő + 1 határ + 1 Gemenci erdő = 3" in report.fault.message("hu")
    assert (report.fault.page, report.fault.line, report.fault.column) == (12, 12, 28)
    assert [it.params["choice"] for it in report.findings[1:]] == ["dies", "survives"]


def test_a_wrong_figure_shows_where_the_right_one_comes_from():
    report = check_log("Players: A, B\nA: pass\nB: pass\nA: play Nyúl; Ap 3", CARDS)
    assert report.fault.message("en") == (
        "You wrote 3 Ap, but it is 1. A has 1 income + 2 income − 2 Nyúl = 1."
    )


def test_misspelt_cards_and_traits_get_the_nearest_names():
    report = game("A: play Verébb", "X = animal, repúll")
    assert [(it.code, it.params.get("nearest")) for it in report.findings] == [
        ("declared_card", None),
        ("unknown_trait", ["repül"]),
        ("unknown_card", ["Veréb", "Verem"]),
    ]
    assert [card.name for card in report.declared] == ["X"]


def test_the_state_is_the_one_before_the_refused_action():
    report = game("A: play Blob; play X", BLOB, "X = location, 3 Ap, strength -3 if bird")
    assert report.fault.code == "missing_fact"
    assert (report.state.players[0].ap, report.state.location) == (15, None)


def test_a_fact_that_a_fight_needs_is_asked_for_at_the_attack():
    report = game("A: play Szavanna; play Blob; border Blob|capture Blob|(B: pass)|B:", BLOB)
    assert (report.fault.code, report.fault.line) == ("missing_fact", 12)
    assert figures(report.state, report.state.players[0].table[0]) == (None, None, None)


def test_every_action_has_its_state_and_an_attack_its_outcome():
    steps = game(OUT + "capture Hawk", HAWK).steps[-4:]
    assert [(it.action and it.action.verb, it.state.players[0].land) for it in steps] == [
        (Verb.PLAY, 25),
        (Verb.BORDER, 25),
        (Verb.CAPTURE, 25),
        (None, 30),
    ]
    assert [len(it.state.players[0].border) for it in steps] == [0, 1, 1, 1]
    assert steps[-1].state.events[0].message("en") == ("Hawk captures (5 strength). B loses 5 km².")


def test_the_legal_actions_of_a_turn():
    state = game(GUARDED + OUT + "play Elefánt; play Farkas; play Farkas; play Nyúl", HAWK).position
    assert written(state, legal_actions(state)) == [
        "centre Hawk",
        "hide 0",
        "hide 1",
        "attack Hawk -> Veréb",
        "pass",
        "B:",
        "End: A 25, B 25",
        "concede",
        "(B: concede)",
    ]


def test_an_open_attack_can_be_answered():
    state = game("A:|B: hide 1|" + OUT + "capture Hawk (B: play Kéngőz)", HAWK).position
    assert written(state, card_actions(state, 1, "koomlas")) == [
        "(B: play Kőomlás -> Hawk)",
        "(B: reveal Kőomlás -> Hawk)",
    ]
    assert {"retreat Hawk", "End: A 29, B 21"} < set(written(state, legal_actions(state, 0)))


def test_a_card_is_offered_for_each_target_that_it_fits():
    state = game("A: play Egér; play Egér; play Veréb").position
    assert written(state, card_actions(state, 0, "Agyar")) == [
        "play Agyar -> Egér/1",
        "play Agyar -> Egér/2",
    ]


@pytest.mark.parametrize(
    ("card", "key"),
    [("Páncél", "does_not_fit"), ("Verem", "no_attack"), ("Nobody", "unknown_card")],
)
def test_a_card_with_no_legal_use_says_why(card, key):
    with pytest.raises(Refusal) as refusal:
        card_actions(game("A: play Egér").position, 0, card)
    assert refusal.value.key == key


def test_an_overfull_border_must_be_cleared_first():
    report = game("A: " + "play Hawk; " * 4 + "border Hawk; " * 4, HAWK)
    assert len(report.state.players[0].border) == 3
    assert {action.verb for action in legal_actions(report.position)} == {Verb.CENTRE}


def test_a_table_of_a_thousand_equal_cards_is_given_up_on():
    turns = "A: play Hawk|B:|" * 1000 + "A: " + "border Hawk; " * 1000
    assert game(turns, HAWK).fault.key == "manual_effect.crowded"


def each_ant(form):
    return "".join(f"{form}/{copy};" for copy in range(1, 1001))


SWARM = "A: play Ant|B:|" * 1000
CROWDS = {
    "poison on every card": f"{SWARM}A:|B: {each_ant('play Flu -> Ant')}" + "|A:|B:" * 19,
    "cures that seek a sick copy": "A: play Ant|B: play Ant|" * 1000
    + "A: play Pill -> Ant|B: play Pill -> Ant|" * 1400,
    "answers to a huge attack": f"{SWARM}A: {each_ant('border Ant')}|B: play Ant; border Ant|"
    + f"A: attack {'Ant + ' * 999}Ant -> Ant{'|(B: pass)' * 1000}",
    "conditions on one animal": "A: play Ant|B: play Sap -> Ant|"
    + ("A:|B:|" * 1000 + "A: " + "play Might -> Ant;" * 1000),
}


@pytest.mark.parametrize("crowd", CROWDS)
def test_no_kind_of_crowd_keeps_the_engine_busy(crowd):
    cards = (
        "Ant = animal, 0 Ap, strength 20, flies, pack",
        "Flu = disease, 0 Ap, poisons 1",
        "Pill = trick, 0 Ap, cures",
        "Sap = disease, 0 Ap, strength -1",
        "Might = trick, 0 Ap, strength +1 if flies",
    )
    assert game(CROWDS[crowd], *cards).fault.key == "manual_effect.crowded"


def test_a_long_game_may_fill_the_table():
    assert game("A: play Almafa|B: play Egér|" * 2490).verdict == "valid"


def test_only_the_first_thousands_of_unreadable_lines_are_listed():
    report = game("A:" + "|x" * 90_000)
    assert [it.code for it in report.findings] == ["syntax"] * MAX_ACTIONS
