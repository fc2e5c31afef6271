"""What a card does not say is asked for, and never taken for "none"."""

import pytest

from tests.engine.games import CARDS, HAWK, OUT, game, outcome
from vuk_league import engine
from vuk_league.engine import Action, Ref, Verb

BADGER = "Borz = animal, 0 Ap, strength 3, flies, not extinct, ?"
CAPTURING = "A: play Borz; border Borz; capture Borz|"


@pytest.mark.parametrize(
    ("turns", "cards", "fact"),
    [
        ("A: play Egér; play Tarajos zápfog -> Egér", ["Tarajos zápfog = 1 Ap"], "effect"),
        ("A: play Koala", ["Koala = 1 Ap, not extinct, ?"], "flies"),
        ("A: play Koala", ["Koala = 1 Ap, ?"], "extinct"),
        (f"{CAPTURING}(B: play Kéngőz)", [BADGER], "smell"),
        ("A: play Borz; play Borz", [BADGER], "pack"),
        ("A: play Borz; play Sánc; build Borz -> Sánc", [BADGER], "builds"),
        (f"B: play Borz; border Borz|{OUT}attack Hawk -> Borz|B: pass", [BADGER, HAWK], "venom"),
    ],
)
def test_unknown_trait_or_effect_stops_the_replay_when_it_matters(turns, cards, fact):
    fault = game(f"A: pass|{turns}" if turns.startswith("B") else turns, *cards).fault
    assert (fault.code, fault.params["fact"]) == ("missing_fact", f":fact_{fact}")
    assert fault.message("hu") != fault.message("en")


def test_unknown_trait_that_does_not_matter_is_not_asked_for():
    assert outcome(game(f"{CAPTURING}(B: play Verem)", BADGER)) == [28, 22]


def test_log_gives_a_rulebook_card_its_effect_and_traits():
    turns = "A: play Koala; border Koala; play Tarajos zápfog -> Koala; capture Koala"
    cards = "Koala = 1 Ap, flies", "Tarajos zápfog = 1 Ap, strength +2"
    assert outcome(game(turns, *cards)) == [35, 15]


def test_log_cannot_change_what_the_catalogue_knows():
    assert game("A: play Harcias termesz; border Harcias termesz", "Harcias termesz = flies").fault


@pytest.mark.parametrize("language", ["hu", "en"])
def test_open_card_is_read_back_as_it_was_written(language):
    card = engine.read_card("Borz", "állat, hallás 3, nincs méreg, nem repül, ?")
    assert card.unknown.isdisjoint({"hearing", "venom", "flies"})
    assert "smell" in card.unknown
    assert engine.read_card("Borz", engine.write_phrases(card, language)) == card


def test_trait_cannot_be_both_listed_and_denied():
    with pytest.raises(engine.Refusal, match="flies"):
        engine.read_card("Borz", "flies, not flies")


@pytest.mark.parametrize("line", ["set-land 30", "set-Ap 1", "weaken Egér", "discard Egér"])
def test_check_stops_at_what_was_done_by_hand(line):
    assert outcome(game(f"A: play Egér; {line}")) == "manual_effect"


def test_trusted_players_play_on_and_lose_at_no_land():
    state = engine.new_game(["A", "B"], CARDS)
    state.trusts_players = True
    chameleon = (Ref("Kaméleon"),)
    for action in (
        Action(Verb.TURN, 0),
        Action(Verb.SET_AP, 0, figures=(2,)),
        Action(Verb.PLAY, 0, chameleon),
        *[Action(Verb.STRENGTHEN, 0, chameleon)] * 2,
    ):
        state = engine.apply(state, action)
    assert engine.figures(state, state.players[0].table[0]).strength == 4
    assert engine.apply(state, Action(Verb.SET_LAND, 1, figures=(0,))).winners == [0]
