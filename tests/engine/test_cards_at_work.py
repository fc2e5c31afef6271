"""What each kind of card can do, and when a fact is needed."""

import pytest

from tests.engine.games import BLOB, OUT, play_out, rule

RULES = [
    rule("a plant does not move", "A: play Lóhere; border Lóhere", "wrong_kind"),
    rule("an animal is not revealed", OUT + "capture Hawk (B: reveal Egér)", "wrong_kind"),
    rule(
        "a face-down trap springs once",
        "A:|B: hide 1|" + OUT + "capture Hawk (B: reveal Kéngőz; reveal Kéngőz)",
        "trap_not_laid",
    ),
    rule(
        "a face-down trap takes no place",
        "A: hide 1; play Gnat; play Gnat; play Gnat; border Gnat; border Gnat; border Gnat",
        [25, 25],
    ),
    rule("hiding is paid", "A: hide 16", "not_enough_ap"),
    rule(
        "an answer ends a run of moves",
        OUT + "play Gnat; play Gnat; play Gnat; border Gnat; border Gnat; "
        "border Gnat (B: pass) centre Hawk",
        "border_full",
    ),
    rule(
        "a builder stays",
        "A: play Gnat; play Sánc; build Gnat -> Sánc; border Gnat",
        "already_used",
    ),
    rule(
        "a passive animal does not build", "A: play Egér; play Sánc; build Egér -> Sánc", "passive"
    ),
    rule("a passive plant is not used", "A: play Nád; play Sánc; use Nád -> Sánc", "passive"),
    rule("passive food is not eaten", OUT + "play Egér; feed Egér -> Hawk", "passive"),
    rule("food is in the centre", OUT + "play Gnat; border Gnat; feed Gnat -> Hawk", "wrong_place"),
    rule("the eater is on the border", "A: play Hawk; play Gnat; feed Gnat -> Hawk", "wrong_place"),
    rule(
        "a carnivore eats no plant",
        "A: play Lóhere|B:|" + OUT + "feed Lóhere -> Hawk",
        "wrong_food",
    ),
    rule(
        "a herbivore eats no fungus",
        "A: play Csiperke; play Nyúl|B:|A: border Nyúl; feed Csiperke -> Nyúl",
        "wrong_food",
    ),
    rule(
        "an insectivore asks for the group",
        "A: play Sün|B:|A: play Blob; border Sün; feed Blob -> Sün",
        "missing_fact",
        BLOB,
    ),
    rule("a kind is needed", "A: play X", "missing_fact", "X = 1 Ap"),
    rule("a strength is needed", "A: play X", "missing_fact", "X = animal, 1 Ap"),
    rule("an unknown group waits", "A: play Szavanna; play Blob; border Blob", [25, 25], BLOB),
    rule(
        "an unknown group is needed to capture",
        "A: play Szavanna; play Blob; border Blob; capture Blob",
        "missing_fact",
        BLOB,
    ),
    rule(
        "one known term fits a filter",
        "A: play Blob; play X -> Blob",
        [25, 25],
        BLOB,
        "X = accessory, 0 Ap, attack +1, only mammal or flies",
    ),
    rule(
        "an effect of another kind", "A: play X", "manual_effect", "X = location, 1 Ap, poisons 1"
    ),
    rule(
        "a revealed card can be unmodelled",
        "A:|B: hide 1|" + OUT + "capture Hawk (B: reveal X)",
        "manual_effect",
        'X = trap, 1 Ap, other "a, b # c"',
    ),
    rule(
        "the catalogue's traits stand",
        "A: play Egér; border Egér",
        "passive",
        "Egér = animal, flies",
    ),
    rule("two declarations must agree", "A: pass", "card_mismatch", "X = 1 Ap", "X = 2 Ap"),
    rule(
        "a location pays everybody",
        "A: play X|B: Ap 17|A: Ap 22",
        [25, 25],
        "X = location, 0 Ap, income +2",
    ),
    rule(
        "a location's limit",
        OUT + "play X; capture Hawk",
        [30, 20],
        "X = location, 0 Ap, attack +2, only mammal",
    ),
    rule(
        "a location can give wings",
        "A: play X; play Egér; border Egér",
        [25, 25],
        "X = location, 0 Ap, grants flies, only mammal or flies",
    ),
    rule(
        "a location can kill",
        "A: play Gnat; play X; border Gnat",
        "not_on_table",
        "X = location, 0 Ap, strength -1",
    ),
    rule(
        "a building helps only its owner",
        "A: play X; play Gnat; build Gnat -> X|B: play Hawk; border Hawk; capture Hawk",
        [20, 30],
        "X = building, 1 towers, attack +2",
    ),
    rule(
        "a plant's target chooses its use",
        "A: play X; play X; play Hawk|B: play Gnat|A: use X -> Hawk; "
        "use X -> Gnat|B:|A:|B: border Gnat",
        "not_on_table",
        "X = plant, 0 Ap, cures, poisons 1",
    ),
    rule(
        "a trap can take land",
        OUT + "capture Hawk (B: play X)",
        [28, 20],
        "X = trap, 0 Ap, land -2",
    ),
]


@pytest.mark.parametrize(("script", "expected"), RULES)
def test_rule(script, expected):
    assert play_out(script) == expected
