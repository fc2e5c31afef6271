"""Fights, poison, players who are out, and the rulings."""

import pytest

from tests.engine.games import GUARDED, HAWK, OUT, WASP, game, play_out, rule, three

RULES = [
    rule(
        "a defender that has fought can be attacked",
        GUARDED + "A: play Wasp; play Hawk; border Wasp; border Hawk; attack Wasp -> Veréb; "
        "attack Hawk -> Veréb|B: centre Veréb",
        "not_on_table",
        WASP,
    ),
    rule(
        "venom works in a tie",
        GUARDED
        + "A: play Wasp; border Wasp; attack Wasp -> Veréb|B:|A: centre Wasp|B: capture Veréb",
        [24, 26],
        WASP,
    ),
    rule(
        "with the target gone nobody fights",
        GUARDED + "A: play Gnat; border Gnat; "
        "attack Gnat -> Veréb (A: play Villám -> Veréb)|B:|A: capture Gnat",
        [26, 24],
        weaker_attacker="dies",
    ),
    three(
        "a conceding defender keeps the land", OUT + "capture Hawk -> B (B: concede)", [30, 30, 30]
    ),
    rule(
        "an attack trap allows retreat",
        OUT + "capture Hawk (B: play X) retreat Hawk",
        [25, 25],
        "X = trap, 0 Ap, attack -1",
    ),
    rule(
        "a defence trap allows none",
        OUT + "capture Hawk (B: play X) retreat Hawk",
        "no_retreat",
        "X = trap, 0 Ap, defence -1",
    ),
    rule(
        "a weakening trick allows none",
        OUT + "capture Hawk (B: play X -> Hawk) retreat Hawk",
        "no_retreat",
        "X = trick, 0 Ap, strength -1",
    ),
    rule(
        "a trick's dose waits",
        OUT + "capture Hawk (B: play X -> Hawk)",
        [30, 20],
        "X = trick, 0 Ap, poisons 2",
    ),
    rule(
        "an animal dies when its boost ends",
        "A: play Gnat; border Gnat; play X -> Gnat; "
        "capture Gnat (B: play Kéngőz)|B: play Villám -> Gnat",
        "not_on_table",
        "X = trick, 0 Ap, strength +3",
    ),
    three(
        "an out player's dose acts at their seat",
        OUT
        + "|B: play Nátha -> Hawk; concede; land 30 30 30|C:|A: capture Hawk|C:|A: capture Hawk",
        [39, 30, 21],
    ),
    three(
        "an out player's disease leaves",
        OUT + "|B: play Álomkór -> Hawk; concede|C:|A: capture Hawk",
        [35, 30, 25],
    ),
    three(
        "an out player's location stays", "A: play Jégkorszak; concede|B: play Mamut", [30, 30, 30]
    ),
    three("an out player has no turn", "A: concede|B:|C:|A:", "wrong_turn"),
    rule(
        "a weaker attacker may survive",
        GUARDED + "A: play Gnat; border Gnat; attack Gnat -> Veréb|B:|A: centre Gnat",
        [25, 25],
        weaker_attacker="survives",
    ),
    rule(
        "a weaker attacker may be forbidden",
        GUARDED + "A: play Gnat; border Gnat; attack Gnat -> Veréb",
        "too_weak",
        weaker_attacker="forbidden",
    ),
    rule(
        "a tie is not forbidden",
        GUARDED + "A: play Wasp; border Wasp; attack Wasp -> Veréb",
        [25, 25],
        WASP,
        weaker_attacker="forbidden",
    ),
    rule(
        "weakness is judged when declared",
        GUARDED + "A: play Wasp; border Wasp; attack Wasp -> Veréb (B: play Lapulás -> Veréb)",
        [25, 25],
        WASP,
        weaker_attacker="forbidden",
    ),
]


@pytest.mark.parametrize(("script", "expected"), RULES)
def test_rule(script, expected):
    assert play_out(script) == expected


def test_a_weak_cure_takes_the_oldest_dose():
    turns = OUT + "|B: play Nátha -> Hawk|C: play Veszély -> Hawk|A: play Ellenméreg -> Hawk"
    report = game(turns, HAWK, "Veszély = disease, 0 Ap, poisons 2", players="A, B, C")
    assert report.state.players[0].table[0].doses == ((2, 2),)
