"""Which card, copy or player a name means."""

import pytest

from tests.engine.games import GUARDED, OUT, play_out, rule, three

RULES = [
    rule("a number names a card", "A: play 902; border Veréb; capture 902", [27, 23]),
    rule(
        "copies keep their numbers",
        OUT + "play Gnat; play Gnat; feed Gnat -> Hawk; border Gnat/1",
        "not_on_table",
    ),
    rule(
        "the earliest copy's fault",
        "A: play Gnat; play Gnat; border Gnat/2; capture Gnat; capture Gnat",
        "wrong_place",
    ),
    rule(
        "a list takes other copies",
        "A:|B: play Egér|A: play Gnat; play Gnat; play Gnat; border Gnat/1; "
        "border Gnat/3; attack Gnat + Gnat/1 -> Egér",
        [25, 25],
        weaker_attacker="dies",
    ),
    rule(
        "a list skips an unfit copy",
        "A:|B: play Egér|A: play Gnat; play Gnat; play Gnat; border Gnat/2; "
        "border Gnat/3; attack Gnat + Gnat -> Egér",
        [25, 25],
        weaker_attacker="dies",
    ),
    rule(
        "a list needs enough copies", GUARDED + OUT + "attack Hawk + Hawk -> Veréb", "not_on_table"
    ),
    rule(
        "a list has a copy once", GUARDED + OUT + "attack Hawk/1 + Hawk/1 -> Veréb", "already_used"
    ),
    rule(
        "the target copy on the border is meant",
        "A:|B: play Gnat; play Gnat; border Gnat/2|" + OUT + "attack Hawk -> Gnat|B: border Gnat/1",
        [25, 25],
    ),
    three(
        "an owner settles the target",
        "A:|B: play Gnat|C: play Gnat|"
        + OUT
        + "attack Hawk -> Gnat @C|B: border Gnat|C: border Gnat",
        "not_on_table",
    ),
    rule(
        "an accessory is not for an opponent",
        GUARDED + "A: play Mászókarom -> Veréb @B",
        "bad_target",
    ),
    rule(
        "a helping trick looks among one's own", GUARDED + "A: play Roham -> Veréb", "not_on_table"
    ),
    rule("an attack is not on oneself", OUT + "play Gnat; attack Hawk -> Gnat @A", "bad_target"),
    rule("a player is not attacked", OUT + "attack Hawk -> B", "bad_target"),
    rule(
        "a location is not attacked", OUT + "play Szavanna; attack Hawk -> Szavanna", "bad_target"
    ),
    rule("a trick is not for a plant", "A: play Lóhere; play Roham -> Lóhere", "bad_target"),
    rule("an animal takes no target", "A: play Gnat; play Egér -> Gnat", "bad_target"),
    rule("nobody captures from themself", OUT + "capture Hawk -> A", "bad_target"),
    three("a capture names one of several", OUT + "capture Hawk", "bad_target"),
    three("the last opponent needs no name", OUT + "(B: concede) capture Hawk", [35, 30, 25]),
    three("a player who is out is no target", OUT + "(B: concede) capture Hawk -> B", "bad_target"),
    three("a land card names its victim", "A: play Sáskajárás -> C", [30, 30, 27]),
    rule(
        "a trap names one of a group",
        GUARDED + OUT + "play Gnat; border Gnat; attack Hawk + Gnat -> Veréb (B: play Szurok)",
        "bad_target",
    ),
    rule(
        "a trap is for an attacker",
        OUT + "play Gnat; capture Hawk (B: play Kéngőz -> Gnat)",
        "not_on_table",
    ),
    rule(
        "a child may share a card's name",
        "Sas: play Sas|Róka: play Sáskajárás -> Sas; play Nátha -> Sas",
        [22, 25],
        players="Sas, Róka",
    ),
]


@pytest.mark.parametrize(("script", "expected"), RULES)
def test_rule(script, expected):
    assert play_out(script) == expected
