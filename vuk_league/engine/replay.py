"""Text and a catalogue in, a report out."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from vuk_league.engine.actions import Action
from vuk_league.engine.cards import Card
from vuk_league.engine.catalogue import RULEBOOK_CARDS, Catalogue, nearest_word
from vuk_league.engine.findings import Finding, Refusal, Severity
from vuk_league.engine.messages import MESSAGES
from vuk_league.engine.phrases import write_fact
from vuk_league.engine.reading import MOST_SUGGESTIONS, Log, Unreadable, read_log
from vuk_league.engine.rules import act, must_settle, settle
from vuk_league.engine.rulings import DEFAULT_RULINGS, Rulings
from vuk_league.engine.state import State
from vuk_league.engine.turns import new_game

VERSION = 1  # goes up whenever the same log, cards and rulings could get another report
SMALLEST_DECK = 32  # page 11


class Verdict(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNVERIFIED = "unverified"
    UNREADABLE = "unreadable"


_VERDICTS = {
    Severity.ERROR: Verdict.INVALID,
    Severity.DOUBT: Verdict.UNVERIFIED,
    Severity.UNREADABLE: Verdict.UNREADABLE,
}


class Step(NamedTuple):
    """The state after an action. The outcome of an attack is a step with no action."""

    line: int
    column: int
    action: Action | None
    state: State


@dataclass
class Report:
    """The three states are None if the log is unreadable."""

    findings: list[Finding] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    declared: list[Card] = field(default_factory=list)
    start: State | None = None
    state: State | None = None  # at the end, or before the action that stopped the replay
    position: State | None = None  # to play on from: the last attack or run of moves is open

    @property
    def fault(self) -> Finding | None:
        """The first finding that is more than a note."""
        return next((it for it in self.findings if it.severity is not Severity.NOTE), None)

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self.fault.severity] if self.fault else Verdict.VALID

    @property
    def finished(self) -> bool:
        return self.state is not None and self.state.finished

    @property
    def winners(self) -> list[str]:
        return [self.state.names[seat] for seat in self.state.winners] if self.state else []

    def as_json(self, language: str = "hu") -> dict[str, Any]:
        players = self.state.players if self.state else []
        return {
            "verdict": str(self.verdict),
            "finished": self.finished,
            "winners": self.winners,
            "players": [
                {"name": it.name, "land": it.land, "ap": it.ap, "out": it.out} for it in players
            ],
            "findings": [finding.as_json(language) for finding in self.findings],
            "version": VERSION,
        }


def check_log(
    text: str, catalogue: Catalogue = RULEBOOK_CARDS, rulings: Rulings = DEFAULT_RULINGS
) -> Report:
    """Could this game have been played so? Never raises, whatever the text."""
    try:
        log = read_log(text, catalogue)
    except Unreadable as unreadable:
        return Report(unreadable.findings)
    head = _head_findings(log, catalogue)
    report = _replay(log, rulings, head)
    fault = report.fault
    # Every ruling is about attacks, so none can matter unless one was declared or refused.
    if fault and fault.severity is Severity.ERROR and _may_turn_on_rulings(report, fault):
        for name, choice, other in rulings.neighbours():
            if not _replay(log, other, head).fault:
                params = {"ruling": name, "choice": choice, "meaning": f":{name}_{choice}"}
                report.findings.append(
                    Finding("depends_on_ruling", params, fault.line, fault.column)
                )
    return report


def _may_turn_on_rulings(report: Report, fault: Finding) -> bool:
    return fault.code == "too_weak" or any(step.state.attack for step in report.steps)


def _head_findings(log: Log, catalogue: Catalogue) -> list[Finding]:
    """The notes on the head lines, up to the first error."""
    findings = []
    key = "deck_too_small" if len(log.names) > 2 else "deck_too_small.two_players"
    for line, seat, size in log.decks:
        if size < SMALLEST_DECK:
            findings.append(Finding(key, {"player": log.names[seat], "size": size}, line))
    if log.mismatch:
        line, known, card = log.mismatch
        fact = known.disagreements(card)[0]
        has, written = write_fact(known, fact, "en"), write_fact(card, fact, "en")
        params = {"card": known.name, "has": has, "written": written}
        findings.append(Finding("card_mismatch", params, line))
    for line, card in log.declarations:
        key = "declared_card.known" if catalogue.find(card.name) else "declared_card"
        findings.append(Finding(key, {"card": card.name}, line))
        for word in card.unknown_traits:
            nearest = nearest_word(word) if len(findings) < MOST_SUGGESTIONS * 3 else []
            findings.append(Finding("unknown_trait", {"text": word, "nearest": nearest}, line))
    findings.sort(key=lambda finding: finding.line)
    errors = (i for i, finding in enumerate(findings) if finding.severity is Severity.ERROR)
    return findings[: next(errors, len(findings)) + 1]


def _replay(log: Log, rulings: Rulings, head: list[Finding]) -> Report:
    state = new_game(log.names, log.catalogue, rulings, {it.seat: it.size for it in log.decks})
    declared = [declaration.card for declaration in log.declarations]
    report = Report(list(head), [], declared, state, state, state)
    if report.fault:
        return report
    steps = report.steps
    opened = (0, 0)  # where the open attack was declared, or the last move made
    blamed = opened
    try:
        for line, column, action in log.entries:
            if must_settle(state, action):
                blamed = opened
                state = _settle(state, opened, steps)
            blamed = (line, column)
            after = act(state, action)
            if not state.attack:
                opened = blamed
            state = after
            steps.append(Step(line, column, action, state))
        report.position, blamed = state, opened
        state = _settle(state, opened, steps)
        fault = None
    except Refusal as refusal:
        fault = refusal.finding(*blamed)
        report.position = next((it.state for it in reversed(steps) if it.action), report.start)
        if refusal.key == "border_full":
            steps.pop()
            state = steps[-1].state
    report.state = state
    for step in steps:
        for key, params in step.state.events:
            if key in MESSAGES:
                report.findings.append(Finding(key, params, step.line, step.column))
    if fault:
        report.findings.append(fault)
    return report


def _settle(state: State, opened: tuple[int, int], steps: list[Step]) -> State:
    settled = settle(state)
    if settled is not state:
        steps.append(Step(*opened, None, settled))
    return settled
