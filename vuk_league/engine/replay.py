"""Text and a catalogue in, a report out."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from vuk_league.engine.actions import Action, Verb
from vuk_league.engine.cards import Card
from vuk_league.engine.catalogue import RULEBOOK_CARDS, Catalogue, nearest_word
from vuk_league.engine.findings import Finding, Refusal, Severity
from vuk_league.engine.messages import MESSAGES
from vuk_league.engine.phrases import write_fact
from vuk_league.engine.reading import (
    MAX_ACTIONS,
    MAX_SUGGESTIONS,
    Log,
    Mismatch,
    Unreadable,
    read_log,
)
from vuk_league.engine.rules import act, must_settle, settle, wind_up
from vuk_league.engine.rulings import DEFAULT_RULINGS, Rulings
from vuk_league.engine.state import State
from vuk_league.engine.turns import new_game

VERSION = 3  # goes up whenever the same log, cards and rulings could get another report
SMALLEST_DECK = 32  # page 11

_MAX_SUSPECTS = 5  # each costs a replay
_NO_ENTRY = (0, 0, Action(Verb.PASS, 0))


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
    """The two states are None if the log is unreadable."""

    findings: list[Finding]
    declared: list[Card] = field(default_factory=list)
    state: State | None = None  # at the end, or before the action that stopped the replay
    position: State | None = None  # to play on from: the last attack or run of moves is open
    _steps: Callable[[], list[Step]] = field(default=list, repr=False, compare=False)
    described: list[Card] = field(default_factory=list)
    """The cards in play whose facts nobody but the log vouches for."""

    @cached_property
    def steps(self) -> list[Step]:
        """Most callers want only the verdict, so these are made when first asked for."""
        return self._steps()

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
    text: str,
    catalogue: Catalogue = RULEBOOK_CARDS,
    rulings: Rulings = DEFAULT_RULINGS,
    *,
    with_steps: bool = False,
    lenient: bool = False,
) -> Report:
    """Could this game have been played so? Never raises, whatever the text.

    The report is the same `with_steps`, but a caller who will read them is spared a replay.
    If `lenient`, a declaration may contradict the catalogue where the game goes the same either
    way. That is for a catalogue that may have been corrected since the game was played.
    """
    try:
        log = read_log(text, catalogue)
    except Unreadable as unreadable:
        return Report(unreadable.findings)
    declared = [declaration.card for declaration in log.declarations]
    blamed = _blamed(log, catalogue, rulings) if lenient else next(iter(log.mismatches), None)
    report = Report(_head_findings(log, catalogue, blamed), declared)
    report.described = _described(log, catalogue)
    if report.fault:
        report.state = report.position = _start(log, rulings)
        return report
    replay = _Replay(log, rulings, keep_from=0 if with_steps else None)
    if replay.fault and not with_steps:
        # The refused action may have half changed the state, and a full border undoes a move.
        refused = bisect_left(log.entries, (replay.fault.line, replay.fault.column))
        replay = _Replay(log, rulings, keep_from=max(0, refused - 1))
    report.findings += [*replay.notes, replay.fault] if replay.fault else replay.notes
    report.state, report.position = replay.state, replay.position
    report._steps = lambda: (replay if with_steps else _Replay(log, rulings, keep_from=0)).steps
    if replay.fault and replay.fault.severity is Severity.ERROR:
        report.findings += _saving_rulings(log, rulings, replay.fault, replay.state.effort)
    return report


def _saving_rulings(log: Log, rulings: Rulings, fault: Finding, effort: int) -> Iterator[Finding]:
    """These replays share the first one's allowance of effort."""
    before = (action for line, _, action in log.entries if line <= fault.line)
    if not any(action.verb in (Verb.ATTACK, Verb.CAPTURE) for action in before):
        return  # every ruling is about attacks
    for name, choice, other in rulings.neighbours():
        replay = _Replay(log, other, effort=effort)
        effort = replay.state.effort
        if not replay.fault:
            params = {"ruling": name, "choice": choice, "meaning": f":{name}_{choice}"}
            yield Finding("depends_on_ruling", params, fault.line, fault.column)


def _described(log: Log, catalogue: Catalogue) -> list[Card]:
    declared = filter(None, (log.catalogue.find(card.name) for _, card in log.declarations))
    own = {card.key: card for card in declared if card != catalogue.find(card.name)}
    if not own:
        return []
    names = {ref.name for _, _, action in log.entries for ref in action.cards}
    used = {card.key for card in map(log.catalogue.find, names) if card}
    return [card for key, card in own.items() if key in used]


def _blamed(log: Log, catalogue: Catalogue, rulings: Rulings) -> Mismatch | None:
    """The mismatch that makes the game go otherwise, if any does."""
    if not log.mismatches:
        return None
    for mismatch in log.mismatches:
        listed = catalogue.find(mismatch.written.name)
        if not listed or not listed.disagreements(mismatch.written):
            return mismatch  # the log contradicts itself
    effort = 0

    def course(mismatches: list[Mismatch]) -> object:
        nonlocal effort
        cards = log.catalogue.with_cards(_as_written(log, it) for it in mismatches)
        replay = _Replay(replace(log, catalogue=cards), rulings, effort=effort)
        effort = replay.state.effort
        if replay.fault:
            return replay.fault.key, replay.fault.line, replay.fault.column
        return [(player.land, player.out) for player in replay.state.players]

    as_listed = course([])
    if course(log.mismatches) == as_listed:
        return None
    suspects = (it for it in log.mismatches[:_MAX_SUSPECTS] if course([it]) != as_listed)
    return next(suspects, log.mismatches[0])


def _as_written(log: Log, mismatch: Mismatch) -> Card:
    card = log.catalogue.find(mismatch.known.name) or mismatch.known
    return card.corrected_by(mismatch.written)


def _mismatch_finding(key: str, mismatch: Mismatch) -> Finding:
    line, known, card = mismatch
    facts = known.disagreements(card)
    has, written = (" / ".join(write_fact(it, f, "en") for f in facts) for it in (known, card))
    return Finding(key, {"card": known.name, "has": has, "written": written}, line)


def _head_findings(log: Log, catalogue: Catalogue, blamed: Mismatch | None) -> list[Finding]:
    """The notes on the head lines, up to the first error."""
    findings = [Finding("title", {}, log.title_line)] if log.title_line else []
    key = "deck_too_small" if len(log.names) > 2 else "deck_too_small.two_players"
    for line, seat, size in log.decks:
        if size < SMALLEST_DECK:
            findings.append(Finding(key, {"player": log.names[seat], "size": size}, line))
    if blamed:
        findings.append(_mismatch_finding("card_mismatch", blamed))
    else:
        findings += (_mismatch_finding("card_mismatch.no_bearing", it) for it in log.mismatches)
    for line, card in log.declarations:
        key = "declared_card.known" if catalogue.find(card.name) else "declared_card"
        findings.append(Finding(key, {"card": card.name}, line))
        for word in card.unknown_traits if len(findings) < MAX_ACTIONS else ():
            nearest = nearest_word(word) if len(findings) < MAX_SUGGESTIONS * 3 else []
            findings.append(Finding("unknown_trait", {"text": word, "nearest": nearest}, line))
    findings.sort(key=lambda finding: finding.line)
    errors = (i for i, finding in enumerate(findings) if finding.severity is Severity.ERROR)
    return findings[: next(errors, len(findings)) + 1]


def _start(log: Log, rulings: Rulings) -> State:
    return new_game(log.names, log.catalogue, rulings, {it.seat: it.size for it in log.decks})


class _Replay:
    """One pass over a log. It changes a single state in place, until it starts to keep steps."""

    def __init__(
        self, log: Log, rulings: Rulings, *, keep_from: int | None = None, effort: int = 0
    ) -> None:
        self.state = self.position = _start(log, rulings)
        self.state.effort = effort
        self.state.narrated = False  # a copy, as each step is, narrates again
        self.notes: list[Finding] = []
        self.steps: list[Step] = []
        self.fault: Finding | None = None
        self._keeping = False
        self._at = self._opened = _NO_ENTRY  # the second: the open attack, or the last move
        try:
            self._play(log.entries[:keep_from])
            if keep_from is not None:
                self._keeping = True
                self._play(log.entries[keep_from:])
            self.state = self.state.copy()
            self._settle()
        except Refusal as refusal:
            self.fault = refusal.finding(*self._at[:2])
            if self._keeping and refusal.key == "border_full":
                self.steps.pop()
                self.state = self.steps[-1].state

    def _play(self, entries: list[tuple[int, int, Action]]) -> None:
        state, keeping = self.state, self._keeping
        for entry in entries:
            action = entry[2]
            if (state.attack or state.moving) and must_settle(state, action):
                state = self._settle()
            self._at = entry
            if not state.attack:
                self._opened = entry
            if keeping:
                state = state.copy()
                act(state, action)
                self.state = self.position = state
                self.steps.append(Step(*entry, state))
            else:
                act(state, action)
            if state.events:
                self._take_notes(state)

    def _settle(self) -> State:
        self._at = self._opened
        if not self._keeping:
            wind_up(self.state)
            return self.state
        settled = settle(self.state)
        if self.state.attack:
            self.steps.append(Step(*self._at[:2], None, settled))
        self.state = settled
        return settled

    def _take_notes(self, state: State) -> None:
        for event in state.events:
            if event.key in MESSAGES:
                self.notes.append(Finding(event.key, event.params, *self._at[:2]))
        if not self._keeping:
            state.events = ()
