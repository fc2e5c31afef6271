"""When an action is allowed, and the order of the checks."""

import pytest

from tests.engine.games import OUT, play_out, rule, three

RULES = [
    rule("no card after an attack", OUT + "capture Hawk; play Egér", "after_attack"),
    rule("no move after an attack", OUT + "capture Hawk; centre Hawk", "after_attack"),
    rule("no hiding after an attack", OUT + "capture Hawk; hide 1", "after_attack"),
    rule("a trick after an attack", OUT + "capture Hawk; play Roham -> Hawk", [30, 20]),
    rule("a trick in answer to oneself", OUT + "capture Hawk (A: play Roham -> Hawk)", [33, 17]),
    rule("an answer is no outcome", OUT + "capture Hawk (B: Ap 10; land 25 25)", [30, 20]),
    rule("a figure resolves the attack", OUT + "capture Hawk; Ap 15 (B: play Szurok)", "no_attack"),
    rule(
        "a cure after an attack",
        "A: play Kamilla|B:|" + OUT + "capture Hawk; use Kamilla -> Hawk",
        [30, 20],
    ),
    rule(
        "no poison after an attack",
        "A: play Galóca|B: play Egér|" + OUT + "capture Hawk; use Galóca -> Egér",
        "after_attack",
    ),
    rule(
        "no poison out of turn",
        "A: play Galóca|B:|A:|B: play Egér (A: use Galóca -> Egér)",
        "not_your_turn",
    ),
    rule(
        "no feeding out of turn unattacked",
        OUT + "play Gnat|B: (A: feed Gnat -> Hawk)",
        "not_your_turn",
    ),
    rule("no trap in one's own quiet turn", "A: play Verem", "no_attack"),
    rule("no reveal in another's quiet turn", "A: (B: reveal Verem)", "no_attack"),
    rule("no stopping trick without an attack", OUT + "(B: play Köd -> Hawk)", "no_attack"),
    rule("no retreat without an attack", OUT + "retreat Hawk", "no_attack"),
    rule(
        "no second trap for a stopped attack",
        OUT + "capture Hawk (B: play Kőomlás; play Kéngőz)",
        "no_attack",
    ),
    three("a bystander may stop an attack", OUT + "capture Hawk -> B (C: play Köd)", [30, 30, 30]),
    rule("timing comes before cost", "A: (B: play Medve; pass)", "not_your_turn"),
    rule("names come before cost", "A: play Elefánt; play Medve -> Nobody", "unknown_card"),
    rule("cost comes before the target", "A: play Elefánt; play Medve -> Elefánt", "not_enough_ap"),
    rule("the end comes before names", "A: concede; play Nobody", "game_over"),
    rule("no turn after the end line", "End: B 25, A 25|A: pass", "game_over"),
    rule(
        "the last capture ends the game first",
        "A: play Big; border Big; capture Big|B:|A: capture Big|B:",
        "game_over",
        "Big = animal, 0 Ap, strength 30, flies",
    ),
]


@pytest.mark.parametrize(("script", "expected"), RULES)
def test_rule(script, expected):
    assert play_out(script) == expected
