"""Each file's first line is what it must give, and `# <- here` marks the line of its fault."""

import pytest

from tests.engine.games import CARDS, CASES
from vuk_league.engine import Rulings, anonymise, check_log, rename_players


def read_case(path):
    text = path.read_bytes().decode()
    verdict, *words = text.splitlines()[0].partition("expect:")[2].split()
    expected = dict(word.split("=", 1) if "=" in word else ("code", word) for word in words)
    rulings = Rulings.of(dict([expected["ruling"].split("=")]) if "ruling" in expected else {})
    return text, verdict, expected, rulings


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case_gives_its_expectation(path):
    text, verdict, expected, rulings = read_case(path)
    report = check_log(text, CARDS, rulings)

    assert report.verdict == verdict, report.fault and report.fault.message("en")
    if "code" in expected:
        marked = [n for n, line in enumerate(text.splitlines(), 1) if "# <- here" in line]
        assert (report.fault.code, [report.fault.line]) == (expected["code"], marked)
    else:
        assert ",".join(str(it.land) for it in report.state.players) == expected["land"]
        assert ",".join(str(it.ap) for it in report.state.players) == expected["ap"]
        assert ",".join(report.winners) == expected.get("winners", "")
    if "note" in expected:
        assert expected["note"] in [finding.code for finding in report.findings]
    events = [event for step in report.steps for event in step.state.events]
    assert all(it.message("hu") != it.message("en") for it in [*report.findings, *events])


@pytest.mark.parametrize(
    "path", [it for it in CASES if read_case(it)[1] != "unreadable"], ids=lambda path: path.stem
)
def test_names_can_be_taken_out_and_put_back(path):
    text, _, _, rulings = read_case(path)
    before = check_log(text, CARDS, rulings)

    stored = anonymise(text, CARDS)
    after = check_log(rename_players(stored, before.state.names, CARDS), CARDS, rulings)

    assert not [word for word in [*before.state.names, "#"] if word in stored]
    assert [(it.key, it.line) for it in after.findings] == [
        (it.key, it.line) for it in before.findings
    ]
    assert after.state.players == before.state.players
