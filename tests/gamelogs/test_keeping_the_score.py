"""Nothing that happens to a card costs the players their score."""

import json

import pytest
from django.urls import reverse

from vuk_league import engine
from vuk_league.league.access import SHELL
from vuk_league.league.gamelogs.card_editing import save_card
from vuk_league.league.gamelogs.catalogue import current_catalogue

SWALLOW = "Card: Fecske = animal, 1 Ap, strength 2, omnivore, flies"
TAKEN = "A: play Fecske; border Fecske; capture Fecske; land 27 23"


def lands(phone):
    return [land for land, _ap in phone.scores]


def test_game_keeps_a_described_card_that_the_organiser_then_lists_otherwise(phone):
    phone.resume(SWALLOW, TAKEN)
    save_card(actor=SHELL, name="Fecske", phrases="animal, 3 Ap, strength 5, insectivore")
    phone.kept = ""  # as on a phone that began the game under the first release
    for tap in ({"line": "B:"}, {"line": "A:"}, {"line": "capture Fecske"}, {"do": "close"}):
        assert "refusal" not in phone.tap(**tap)
    assert lands(phone) == [29, 21]


def test_game_keeps_the_listed_cards_and_the_rulings_that_it_began_with(phone, season):
    phone.resume("A: play Veréb; border Veréb; capture Veréb; land 27 23")
    sparrow = current_catalogue().find("Veréb")
    save_card(actor=SHELL, name="Veréb", phrases="animal, 9 Ap, strength 1", old=sparrow)
    season.rulings = {"tie": "both_die"}
    season.save()
    assert "fault" not in phone.tap(line="B:")
    assert phone.screen["game"].rulings.tie == "both_survive"
    assert phone.menu("Veréb").tile.figures.strength == 2


def test_game_that_cannot_be_replayed_gives_the_counters_its_score(phone):
    screen = phone.resume("A: play Medve; border Medve; capture Medve; land 37 13", "B:")
    assert "Medve costs" in screen["fault"]
    table = json.loads(screen["pocket"])["table"]
    assert ([it["land"] for it in table["players"]], table["turn"]) == ([37, 13], 1)


def test_capture_is_followed_by_the_score_in_words(phone):
    assert phone.resume(SWALLOW, TAKEN)["news"] == "The score is 27 : 23"


def test_mended_strength_is_worked_out_again(phone):
    phone.resume(SWALLOW, TAKEN + "; set-land 30", "B: pass", "End: A 30, B 23")
    phone.tap(describe="Fecske")
    phone.describe(strength=4)
    assert lands(phone) == [32, 21]
    assert "land 29 21" in phone.log


def test_mend_that_needs_another_fact_asks_for_it_and_is_then_worked_out(phone):
    phone.resume(
        "Card: Fecske = animal, 0 Ap, strength 2, flies",
        "Card: Karom = accessory, 0 Ap, attack +1",
        TAKEN,
        *("B: pass", "A: play Karom -> Fecske; capture Fecske; land 30 20"),
    )
    phone.tap(describe="Karom")
    assert phone.describe(amount_attack=3, only=["bird"])["question"].fact == "group"
    assert lands(phone) == [30, 20]
    phone.answer("bird")
    assert lands(phone) == [32, 18]


def test_mended_name_reaches_every_move(phone):
    phone.resume(SWALLOW, TAKEN)
    phone.tap(describe="Fecske")
    assert json.loads(phone.describe(name="Füsti fecske")["renamed"])["from"] == "fecske"
    assert (phone.log.count("Füsti fecske"), phone.log.count("Fecske")) == (4, 0)
    assert engine.check_log(phone.log).verdict == "valid"


def test_card_mended_into_a_listed_one_becomes_it(phone):
    phone.resume(SWALLOW.replace("strength 2", "strength 3"), TAKEN.replace("27 23", "28 22"))
    phone.tap(describe="Fecske")
    phone.describe(name="veréb")
    assert "Card:" not in phone.log
    assert lands(phone) == [27, 23]


def test_mend_that_forbids_an_earlier_step_names_that_step(phone):
    phone.resume(SWALLOW, TAKEN)
    before = phone.log
    phone.tap(describe="Fecske")
    (error,) = phone.describe(cost=5)["description"].non_field_errors()
    assert "(A: play Fecske)" in error
    assert phone.log == before


def test_rulebooks_accessory_is_asked_for_its_effect(phone):
    phone.resume("A: play Veréb; border Veréb", "B: pass", "A: play Egér")
    phone.tap(card="Tarajos zápfog", seat=0)
    assert set(phone.describe(cost=1)["description"].errors) == {"does_accessory"}
    phone.describe(does_accessory=["strength"], amount_strength=2)
    assert phone.menu("Egér").tile.figures.strength == 3
    assert engine.check_log(phone.log, current_catalogue()).verdict == "valid"


def test_kept_game_whose_card_had_no_effect_is_asked_for_it_and_worked_out_again(phone):
    phone.resume(
        "Card: Lepkeszárny = accessory, 0 Ap",
        *("A: pass", "B: pass", "A: play Fazekas-fémlepke; border Fazekas-fémlepke"),
        "play Lepkeszárny -> Fazekas-fémlepke; capture Fazekas-fémlepke; land 26 24",
    )
    assert lands(phone) == [26, 24]
    phone.describe(does_accessory=["attack"], amount_attack=2)
    assert lands(phone) == [28, 22]


def test_card_that_does_something_else_leaves_turns_income_and_the_end(phone):
    phone.resume("A: pass", "B: pass", "A:")
    assert phone.tap(card="Kaméleon", seat=0)["adjusting"]
    ((_tile, lines),) = phone.screen["choices"].by_hand
    phone.tap(line=lines["strengthen"], adjusting=1)
    phone.tap(line="B:")
    assert phone.scores == [(25, 1), (25, 3)]
    assert phone.menu("Kaméleon").tile.figures.strength == 3
    for _ in range(5):
        phone.tap(do="land -5", seat=1, adjusting=1)
    phone.tap(do="land +5", seat=0, adjusting=1)
    assert ([side.name for side in phone.screen["winners"]], lands(phone)) == (["A"], [30, 0])
    assert engine.check_log(phone.log, current_catalogue()).verdict == "unverified"


def test_trap_that_does_something_else_may_call_the_attack_off(phone):
    phone.resume('Card: Lép = trap, 0 Ap, other "?"', "A: play Veréb; border Veréb; capture Veréb")
    (retreat,) = phone.tap(card="Lép", seat=1)["choices"].clash.retreats
    assert phone.tap(line=retreat.line)["choices"].clash is None


def test_game_that_was_counted_by_hand_opens_with_its_figures(phone):
    screen = phone.resume("A: by-hand; land 30 20", "(B: Ap 4)", "B: Ap 5")
    assert json.loads(screen["pocket"])["counting"]
    assert phone.scores == [(30, 1), (20, 5)]


@pytest.mark.parametrize("kept", ["[", "7", '{"cards": [[1, 2, 3]]}', '{"cards": []}'])
def test_garbled_keepsake_is_a_bad_request(client, db, kept):
    assert client.post(reverse("play:tap"), {"kept": kept, "players": 2}).status_code == 400
