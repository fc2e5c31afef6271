import re

import pytest

from tests.engine.games import CARDS
from vuk_league.engine import Finding, check_log, read_card
from vuk_league.engine.messages import MESSAGES

SWALLOW = "állat, 1 Ap, erő 2, madár, mindenevő, repül"
GAME = f"""Játékosok: Bea, András
Lap: Fecske = {SWALLOW}
Lap: Fű = növény, 0 Ap
Bea: kijátszik Fecske; kijátszik Fű; határra Fecske; foglal Fecske
András: köröl
"""
FEEDING = "Bea: etet Fű -> Fecske"


def corrected(old, new, text=GAME, lenient=True):
    cards = CARDS.with_cards([read_card("Fecske", SWALLOW.replace(old, new))])
    return check_log(text, cards, lenient=lenient)


@pytest.mark.parametrize(
    ("old", "new"), [("mindenevő", "rovarevő"), ("madár", "hüllő"), ("1 Ap", "0 Ap")]
)
def test_a_correction_without_bearing_is_a_note(old, new):
    report = corrected(old, new)
    assert report.verdict == "valid"
    assert (report.findings[0].key, report.findings[0].line) == ("card_mismatch.no_bearing", 2)
    assert corrected(old, new, lenient=False).fault.code == "card_mismatch"


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [("mindenevő", "rovarevő", GAME + FEEDING), ("erő 2", "erő 3", GAME), ("1 Ap", "2 Ap", GAME)],
)
def test_a_correction_that_changes_the_game_is_an_error(old, new, text):
    assert corrected(old, new, text).fault.key == "card_mismatch"


def test_the_card_that_matters_is_the_one_blamed():
    text = GAME.replace("Lap: Fecske", "Lap: Koala = madár\nLap: Fecske")
    assert corrected("erő 2", "erő 3", text).fault.params["card"] == "Fecske"


def test_a_harmless_correction_hides_no_other_fault():
    assert corrected("mindenevő", "rovarevő", GAME + "Bea: Ap 9").fault.code == "ap_mismatch"


def test_a_log_may_not_contradict_itself():
    text = "Players: A, B\nCard: X = bird\nCard: X = fish\nA: pass"
    assert check_log(text, lenient=True).fault.code == "card_mismatch"


def test_only_cards_in_play_that_the_catalogue_does_not_vouch_for_are_self_described():
    text = GAME.replace("Lap: Fű", "Lap: Sárkány = állat, 1 Ap, erő 20\nLap: Fű")
    assert [card.name for card in check_log(text, CARDS).described] == ["Fecske", "Fű"]
    assert [card.name for card in corrected("", "", text).described] == ["Fű"]


def test_a_refusal_begins_with_one_short_sentence():
    text = "Játékosok: Bea, András\nLap: Ló = állat, 7 Ap, erő 1\nBea:\nAndrás:\nBea: kitesz Ló"
    fault = check_log(text).fault
    assert fault.headline("hu") == "A Ló 7 Ap-ba kerül, de csak 3 van."
    assert fault.details("hu") == "Bea Ap-ja: 1 bevétel + 2 bevétel = 3."
    assert check_log(text.replace("Ló", "Őz")).fault.headline("hu").startswith("Az Őz")


@pytest.mark.parametrize("language", ["hu", "en"])
def test_no_broken_rule_has_a_long_headline_or_a_sum_in_it(language):
    for key, text in MESSAGES.items():
        fields = dict(re.findall(r"\{(\w+):?(\w*)\}", text.text(language)))
        samples = {"sum": [(1, "x")], "total": [(1, "x")], "list": ["x"], "filter": [("x", 0)]}
        finding = Finding(key, {name: samples.get(form, "x") for name, form in fields.items()})
        if finding.severity == "error":
            headline = finding.headline(language)
            assert (len(headline) < 80, "=" in headline) == (True, False), headline
            assert f"{headline} {finding.details(language)}".strip() == finding.reason(language)
