from dataclasses import replace

import pytest

from vuk_league import engine
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.scorekeeping import MAX_ON_TABLE
from vuk_league.web.gamelogs.describing import CardDescription


def test_six_players_start_under_their_colours(phone):
    phone.tap(players=6, name1=" <b Bea ")
    assert phone.log.startswith("Players: Red, <b Bea, Green, Yellow, Purple, Orange\n")
    assert phone.scores == [(60, 1), *[(60, 0)] * 5]
    assert "<b Bea" not in phone.html


def test_equal_names_are_refused_and_stay_in_the_form(phone):
    assert phone.tap(players=2, name0="Bea", name1="bea")["refusal"]
    assert 'value="bea"' in phone.html


def test_refusal_is_explained_and_leaves_the_game_as_it_was(phone):
    phone.resume("A:")
    before = phone.log
    assert "Medve costs 7 Ap" in phone.tap(card="910", seat=0)["refusal"]
    assert "nothing on the table" in phone.tap(card="Roham", seat=0)["refusal"]
    assert phone.log == before


def test_refusal_gives_no_advice_on_writing_a_log(phone):
    phone.resume("A: play Egér", "B: pass", "A: border Egér; capture Egér; land 26 24")
    late = phone.log + "centre Egér"
    finding = engine.check_log(late, current_catalogue()).fault
    remark = phone.tap(line="centre Egér")["remark"]
    assert finding.message("en") == f"{remark.message} Write this before the attack."


def test_barred_move_is_offered_so_that_it_can_be_explained(phone):
    phone.resume("A: play Egér")
    (move,) = phone.menu("Egér").choices
    assert (move.label, move.is_legal) == ("To the border", False)
    assert "passive" in phone.tap(line=move.line)["refusal"]


def test_group_attack_waits_for_answers_and_then_tells_its_outcome(phone):
    phone.resume(
        "A: play Veréb; border Veréb",
        "B: play Veréb; border Veréb",
        *("A: play Veréb; border Veréb/2", "B: pass", "A:"),
    )
    menu = phone.menu("Veréb/2")
    team = [menu.tile.piece.id, menu.partners[0].piece.id]
    clash = phone.tap(attacker=team, target=menu.targets[0].tile.piece.id)["choices"].clash
    assert (clash.force, clash.target.figures.defence) == (4, 3)
    phone.tap(card="Lapulás", seat=1)
    assert "(B: play Lapulás -> Veréb @B)" in phone.log
    assert "+ 2 Lapulás = 5" in phone.tap(do="close")["events"][0]
    assert [len(side.border) for side in phone.screen["choices"].sides] == [0, 1]


def test_trap_that_could_be_either_hidden_or_in_hand_asks_which(phone):
    phone.resume("A: pass", "B: pass", "A: play Veréb; border Veréb", "B: hide 1", "A: capture 902")
    ways = phone.tap(card="Kéngőz", seat=1)["ways"]
    assert [way.label for way in ways] == ["From the hand → Veréb", "Turn it over → Veréb"]
    (retreat,) = phone.tap(line=ways[1].line)["choices"].clash.retreats
    assert phone.tap(line=retreat.line)["choices"].clash is None
    assert phone.scores == [(25, 5), (25, 2)]


@pytest.mark.parametrize(
    "tap",
    [{"line": "B:"}, {"card": "Egér", "seat": 0}, {"do": "concede", "seat": 1}, {"do": "end"}],
)
def test_undo_takes_back_exactly_one_tap(phone, tap):
    phone.resume("A: pass", "B: pass", "A:")
    before = phone.log
    phone.tap(**tap)
    assert phone.log != before
    phone.tap(do="undo")
    assert phone.log == before


def test_unknown_card_is_described_once_and_then_played(phone):
    phone.resume("A:")
    phone.tap(card="borz", seat=0)
    assert set(phone.describe(name="Borz")["description"].errors) == {"cost", "strength"}
    phone.describe(cost=0, strength=3, does_animal=["flies"], amount_poisons=2)
    assert phone.tap(card="Borz", seat=0)["question"].fact == "pack"
    phone.answer("No")
    assert phone.log.splitlines()[1:] == [
        "Card: Borz = animal, 0 Ap, strength 3, flies, not pack, not extinct, ?",
        "1. A: play Borz; play Borz",
    ]


def test_only_a_missing_fact_is_asked_and_the_step_goes_on(phone):
    phone.resume("Card: Gyík = animal, 0 Ap, strength 2, flies", "A: play 902; play Gyík")
    phone.tap(line="border Gyík")
    assert phone.tap(line="feed Veréb -> Gyík")["question"].text == "What does it eat?"
    phone.answer("carnivore")
    assert "Card: Gyík = animal, 0 Ap, strength 2, carnivore, flies\n" in phone.log
    assert phone.menu("Gyík").tile.figures.attack == 3


def test_sense_is_asked_when_a_trap_needs_it(phone):
    phone.resume("Card: Borz = animal, 0 Ap, strength 3, flies, not extinct, ?", "A: pass", "B:")
    phone.tap(line="A: play Borz; border Borz; capture Borz")
    assert phone.tap(card="Kéngőz", seat=1)["question"].fact == "smell"
    assert "evaded" in phone.answer("4")["events"][0]


def test_target_that_may_fit_is_offered_beside_one_that_does(phone):
    phone.resume(
        "Card: Borz = animal, 0 Ap, strength 3", "A: play Borz; play Egér", "B: pass", "A:"
    )
    assert [way.label for way in phone.tap(card="Agyar", seat=0)["ways"]] == ["Borz", "Egér"]


def test_remembered_card_is_played_at_once_and_overrules_no_listed_one(phone):
    phone.resume("A:")
    assert phone.tap(card="Medve", seat=0, known="animal, 0 Ap, strength 20")["refusal"]
    assert phone.tap(card="Hiúz", seat=0, known="animal, 9 Ap, strength 6")["refusal"]
    phone.tap(card="Borz", seat=0, known="animal, 1 Ap, strength 3")
    assert phone.log.splitlines()[1:] == [
        "Card: Borz = animal, 1 Ap, strength 3",
        "1. A: play Borz",
    ]


def test_form_can_describe_every_invented_card_that_the_engine_models(phone):
    for card in current_catalogue():
        if card.number and card.is_modelled:
            shown = CardDescription.of(card, known=None)
            form = CardDescription({it.name: it.value() for it in shown if it.value() is not None})
            assert form.is_valid(), (card.name, form.errors)
            assert replace(form.cleaned_data["card"], number=card.number) == card


def test_game_that_a_changed_card_has_broken_can_go_on(phone):
    assert "Medve costs" in phone.resume("A: play Medve")["fault"]
    assert "fault" not in phone.tap(do="undo")


@pytest.mark.parametrize(
    "tap",
    [
        {"line": "Players: C, D"},
        {"line": "\x00(("},
        {"card": "", "seat": 1},
        {"card": "x" * 5000, "seat": 0},
        {"describe": "a;b"},
        {"described": 1, "wanted": "?"},
        {"described": 1, "name": "Koala", "cost": "-1"},
        {"attacker": 7, "target": 9},
        {"fact": "flies", "of": "a;b"},
        {"card": "Borz", "seat": 0, "known": "3 4"},
    ],
)
def test_stale_or_odd_tap_changes_nothing(phone, tap):
    phone.resume("A:")
    before = phone.log
    phone.tap(**tap)
    assert phone.log == before


def test_crowded_table_goes_over_to_the_counters(phone):
    phone.resume(*["A: play Lóhere", "B: play Lóhere"] * (MAX_ON_TABLE // 2), "A:")
    assert phone.tap(card="Lóhere", seat=0)["beyond"]


def test_unreadable_game_gives_way_to_a_new_one(phone):
    phone.log = "not a log"
    assert "seats" in phone.tap()
