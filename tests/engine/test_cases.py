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
    marked = [n for n, line in enumerate(text.splitlines(), 1) if "# <- here" in line]
    faults = [(it.code, it.line) for it in report.findings if it.severity != "note"]
    assert faults == [(expected["code"], line) for line in marked]
    for figure in expected.keys() & {"land", "ap"}:
        assert ",".join(str(getattr(it, figure)) for it in report.state.players) == expected[figure]
    if verdict == "valid":
        assert ",".join(report.winners) == expected.get("winners", "")
    if "note" in expected:
        assert expected["note"] in [finding.code for finding in report.findings]
    events = [event for step in report.steps for event in step.state.events]
    assert all(it.message("hu") != it.message("en") for it in [*report.findings, *events])


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_asking_for_the_steps_at_once_changes_nothing(path):
    text, _, _, rulings = read_case(path)
    lazy, eager = (check_log(text, CARDS, rulings, with_steps=it) for it in (False, True))

    def seen(report):
        states = [report.state, report.position, *(step.state for step in report.steps)]
        return report.findings, [it and (it.players, it.turn, it.attack) for it in states]

    assert seen(lazy) == seen(eager)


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
