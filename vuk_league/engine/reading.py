"""The lines of a log: the head, the turns, the answers and the end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import NamedTuple

from vuk_league.engine.actions import HUNGARIAN_HEADS, Action, Verb
from vuk_league.engine.cards import Card
from vuk_league.engine.catalogue import Catalogue
from vuk_league.engine.everyday import AND, UNIT
from vuk_league.engine.findings import Finding, Refusal
from vuk_league.engine.forms import VERB_SPELLINGS, VERBS, Forms, Seating
from vuk_league.engine.phrases import QUOTES, read_card
from vuk_league.engine.vocabulary import SPELLINGS, nearest, spellings_of
from vuk_league.hungarian.text import clean, fold

MAX_BYTES = 200_000
MAX_ACTIONS = 5_000
MAX_PLAYERS = 6
MAX_SUGGESTIONS = 30  # looking for similar words is slow, and nobody mends more in one go

_HEADS = {fold(form): head for head, other in HUNGARIAN_HEADS.items() for form in (head, other)}
_HEAD_SPELLINGS = spellings_of([*HUNGARIAN_HEADS, *HUNGARIAN_HEADS.values()])
_LABEL = re.compile(r"(\s*+)(?:[0-9]++\s*+(?:\.\)?+|\)))?+([^:;()]*+):")  # the indent, and the name
_ANSWER = re.compile(r"\(([^():;]*+):([^()]*+)\)")
_BEFORE_COMMENT = re.compile(rf"(?:[^#{QUOTES}]++|[{QUOTES}][^{QUOTES}]*+[{QUOTES}]|[{QUOTES}])*+")
_BAD_NAME = re.compile(r"[#:;,()@>→\n\r]|^[0-9]+ ?\.|^[. ]*$")
_NAME_AND_FIGURE = re.compile(r"(.+) ([0-9]{1,9})")
_BETWEEN_FIGURES = re.compile(rf",|(?<=[0-9]){AND.pattern}", re.IGNORECASE)
_ARE_PLAYING = re.compile(r" (?:j[áa]tszanak|j[áa]tszik|j[áa]tszottak|play|played)\.?$")


class Deck(NamedTuple):
    line: int
    seat: int
    size: int


class Declaration(NamedTuple):
    line: int
    card: Card


class Mismatch(NamedTuple):
    """A declaration that contradicts what was known of its card."""

    line: int
    known: Card
    written: Card


@dataclass
class Log:
    """A log as read. `catalogue` has the declared cards too."""

    catalogue: Catalogue
    names: tuple[str, ...] = ()
    names_line: int = 0
    title_line: int = 0
    language: str = "hu"
    decks: list[Deck] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)
    entries: list[tuple[int, int, Action]] = field(default_factory=list)  # line, column, action


class Unreadable(Exception):
    def __init__(self, findings: list[Finding]) -> None:
        self.findings = sorted(findings, key=lambda found: found.line)
        super().__init__(self.findings[0].message("en"))


def read_log(text: str, catalogue: Catalogue) -> Log:
    """Raises Unreadable, with every line that cannot be read."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise Unreadable([Finding("too_long.bytes", {"limit": MAX_BYTES // 1000}, 1)])
    return _Reader(catalogue).read(text.replace("\ufeff", "").replace("\u200b", ""))


class _Reader:
    def __init__(self, catalogue: Catalogue) -> None:
        self.log = Log(catalogue)
        self.findings: list[Finding] = []
        self.seating = Seating(())
        self.forms = Forms(self.seating, catalogue)
        self.declared: dict[str, Card] = {}
        self.openings: dict[str, Action] = {}  # by the name as typed
        self.turn: int | None = None
        self.text = ""

    def read(self, text: str) -> Log:
        self.text = text
        lines = _written_lines(text)
        opening = list(islice(lines, 2))
        if len(opening) == 2 and _is_title(opening[0][1], before=opening[1][1]):
            self.log.title_line = opening.pop(0)[0]
        lines = chain(opening, lines)
        head_lines, first_turn = [], []
        for number, line in lines:
            label = _LABEL.match(line)
            head = _HEADS.get(fold(label[2])) if label else None
            if self._opens_play(label, head):
                first_turn.append((number, line))
                break
            head_lines.append((number, line, label, head))
        if head_lines and first_turn and all(it[3] != "Players" for it in head_lines):
            number, line, label, _ = head_lines[0]
            if not label and (names := _introduced(line, first_turn[0][1])):
                head_lines[0] = (number, *_as_players_line(names), "Players")
        # The players come first, wherever their line is, as the other lines name them.
        for number, line, label, head in sorted(head_lines, key=lambda it: it[3] != "Players"):
            try:
                self._head_line(number, line, label, head)
            except Refusal as refusal:
                self._report(refusal, number, _indent(line))
        if not self.log.names_line:
            self.findings.append(Finding("player_count.missing", {}, 1))
        if self.declared:
            self.log.catalogue = self.log.catalogue.with_cards(self.declared.values())
        self.forms = Forms(self.seating, self.log.catalogue)
        for number, line in chain(first_turn, lines):
            try:
                self._body_line(number, line)
            except Refusal as refusal:
                self._report(refusal, number, _indent(line))
        if len(self.log.entries) > MAX_ACTIONS:
            _check_length(self.log.entries)
        if self.findings:
            raise Unreadable(self.findings)
        return self.log

    @staticmethod
    def _opens_play(label: re.Match[str] | None, head: str | None) -> bool:
        if label is None or head:
            return head == "End"
        return not _misspelt_head(label)

    def _report(self, refusal: Refusal, line: int, column: int) -> None:
        if len(self.findings) < MAX_SUGGESTIONS:
            typed = refusal.params.get("text", "")
            if refusal.key == "syntax.verb":
                refusal.params["nearest"] = nearest(typed, VERB_SPELLINGS)
            elif refusal.key == "syntax.phrase":
                refusal.params["nearest"] = nearest(typed.partition(" ")[0], SPELLINGS)[:1]
            elif refusal.key in ("unknown_player", "syntax.head"):
                known = spellings_of(self.log.names[:MAX_PLAYERS]) | _HEAD_SPELLINGS
                refusal.params["nearest"] = nearest(typed, known)
        self.findings.append(refusal.finding(line, column))
        if len(self.findings) >= MAX_ACTIONS:
            raise Unreadable(self.findings)

    def _head_line(
        self, number: int, line: str, label: re.Match[str] | None, head: str | None
    ) -> None:
        if label is None:
            raise Refusal("syntax.before_first_turn", text=clean(line))
        rest = clean(line[label.end() :])
        if head == "Players":
            self.log.language = "en" if fold(label[2]) == "players" else "hu"
            self._players(number, rest)
        elif head == "Deck":
            for seat, size in self._figures(rest):
                if self.log.names and any(deck.seat == seat for deck in self.log.decks):
                    raise Refusal("syntax.deck_twice", player=self.log.names[seat])
                self.log.decks.append(Deck(number, seat, size))
        elif head == "Card":
            self._declare(number, rest)
        else:
            raise Refusal("syntax.head", text=clean(label[2]))

    def _players(self, number: int, text: str) -> None:
        if self.log.names_line:
            raise Refusal("syntax.players_twice")
        self.log.names_line = number
        # A final full stop ends the sentence, unless it belongs to an initial: "Kiss Zs."
        if len(text.rpartition(" ")[2]) > 3:
            text = text.removesuffix(".")
        self.log.names = _listed_names(text, self.text)
        self.seating = Seating(self.log.names)
        check_names(self.log.names)

    def _declare(self, number: int, text: str) -> None:
        name, _, phrases = text.partition("=")
        if not phrases.strip(" ,."):
            raise Refusal("syntax.card_line")
        card = read_card(name, phrases)
        listed = self.log.catalogue.find(card.name)
        key = (listed or card).key
        known = self.declared.get(key, listed)
        if known and known.disagreements(card):
            self.log.mismatches.append(Mismatch(number, known, card))
        self.declared[key] = known.completed_by(card) if known else card
        self.log.declarations.append(Declaration(number, card))

    def _figures(self, text: str) -> list[tuple[int, int]]:
        figures = []
        for part in _BETWEEN_FIGURES.split(UNIT.sub("", text).rstrip(" .,")):
            found = _NAME_AND_FIGURE.fullmatch(part.strip())
            if not found:
                raise Refusal("syntax.name_and_figure", text=part.strip())
            figures.append((self.seating.seat(found[1]), int(found[2])))
        return figures

    def _body_line(self, number: int, line: str) -> None:
        start = 0
        if label := _LABEL.match(line):
            indent, name = label.groups()
            opening = self.openings.get(name)
            if opening is None and (head := _HEADS.get(fold(name))):
                self._end(number, line, label.end(), head)
                return
            if opening := opening or self._opening(name, line):
                self.turn, start = opening.seat, label.end()
                self.log.entries.append((number, len(indent) + 1, opening))
        if self.turn is None:
            raise Refusal("syntax.before_first_turn", text=clean(line))
        if "(" in line:
            for answer in _ANSWER.finditer(line, start):
                self._actions(number, line[start : answer.start()], start, self.turn, False)
                seat = self.seating.seat(answer[1])
                if not answer[2].replace(";", "").strip():
                    raise Refusal("syntax.answer")
                self._actions(number, answer[2], answer.start(2), seat, True)
                start = answer.end()
        self._actions(number, line[start:], start, self.turn, False)

    def _opening(self, name: str, line: str) -> Action | None:
        """The turn that the line opens, or None for a line like `land 23:27`."""
        if self.seating.find(name) is None and _starts_with_verb(line):
            return None
        self.turn = 0  # a stranger's continuation lines are still read
        self.openings[name] = Action(Verb.TURN, self.seating.seat(name))
        return self.openings[name]

    def _actions(self, number: int, text: str, offset: int, seat: int, answer: bool) -> None:
        for part in text.split(";"):
            offset += len(part) + 1
            if written := part.lstrip():
                column = offset - len(written)
                try:
                    action = self.forms.read(written, seat, answer)
                except Refusal as refusal:
                    self._report(refusal, number, column)
                    break
                if action:
                    self.log.entries.append((number, column, action))

    def _end(self, number: int, line: str, start: int, head: str) -> None:
        if head != "End":
            raise Refusal("syntax.late_head")
        figures = sorted(self._figures(clean(line[start:])))
        if self.log.names and [seat for seat, _ in figures] != list(range(len(self.log.names))):
            raise Refusal("syntax.end")
        action = Action(Verb.END, self.turn or 0, figures=tuple(land for _, land in figures))
        self.log.entries.append((number, _indent(line), action))


def _check_length(entries: list[tuple[int, int, Action]]) -> None:
    """Opening a turn is no action, but a turn left empty counts as a pass."""
    lines = [
        line
        for (_, _, before), (line, _, action) in pairwise(entries)
        if action.verb not in (Verb.TURN, Verb.END) or before.verb is action.verb
    ]
    if len(lines) > MAX_ACTIONS:
        raise Unreadable([Finding("too_long.actions", {"limit": MAX_ACTIONS}, lines[MAX_ACTIONS])])


def check_names(names: tuple[str, ...]) -> None:
    """Raises Refusal unless a log can have these players."""
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise Refusal("player_count.range", count=len(names))
    seating = Seating(names)
    for seat, name in enumerate(names):
        if fold(name) in _HEADS or _BAD_NAME.search(name):
            raise Refusal("syntax.player_name", text=name)
        if seating.find(name) != seat:
            raise Refusal("player_count.equal", text=name)


def split_lines(text: str) -> list[str]:
    """The lines as findings number them, from 1."""
    for line_end in ("\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return text.split("\n")


def _written_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold more than a comment, without it, and their numbers."""
    for number, line in enumerate(split_lines(text), 1):
        if "#" in line and (before := _BEFORE_COMMENT.match(line)):
            line = before[0]
        if line and not line.isspace():
            yield number, line


def _listed_names(text: str, log: str = "") -> tuple[str, ...]:
    """`Bea, Cili és András`. A last name with an "and" stays whole if it opens a turn so."""
    *parts, last = text.split(",")
    parts += [last] if f"{last.strip()}:" in log else AND.split(last)
    return tuple(name for part in parts if (name := part.strip()))


def _introduced(line: str, first_turn: str) -> tuple[str, ...]:
    """The players of `András és Bea játszanak`, from the one who has the first turn."""
    names = _listed_names(_ARE_PLAYING.sub("", clean(line)).rstrip("."))
    label = _LABEL.match(first_turn)
    first = Seating(names).find(label[2]) if label and AND.search(line) else None
    return () if first is None else names[first:] + names[:first]


def _as_players_line(names: tuple[str, ...]) -> tuple[str, re.Match[str] | None]:
    line = f"{HUNGARIAN_HEADS['Players']}: {', '.join(names)}"
    return line, _LABEL.match(line)


def _is_title(line: str, *, before: str) -> bool:
    """A first line above the head, which is neither a part of that nor a move out of place."""
    label, following = _LABEL.match(line), _LABEL.match(before)
    if label and fold(label[2]) in _HEADS:
        return False
    if following:
        is_above_head = _HEADS.get(fold(following[2])) in ("Players", "Deck", "Card")
    else:
        is_above_head = bool(AND.search(before)) and not _starts_with_verb(before)
    if not is_above_head or "=" in line or _starts_with_verb(line):
        return False
    if label is None:
        return not AND.search(line) or not following or _HEADS[fold(following[2])] == "Players"
    is_turn = _starts_with_verb(line[label.end() :]) or fold(label[2]) in fold(before)
    return not (is_turn or _misspelt_head(label))


def _misspelt_head(label: re.Match[str]) -> bool:
    """`Lapp: Hiúz = ...` is no turn, and must not make the head lines after it late."""
    rest = label.string[label.end() :]
    is_list = ("=" in rest or "," in rest) and not _starts_with_verb(rest)
    return is_list and bool(nearest(label[2], _HEAD_SPELLINGS, cutoff=0.75))


def _starts_with_verb(text: str) -> bool:
    words = text.replace(":", " ").split(None, 1)
    return bool(words) and fold(words[0]) in VERBS


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) + 1
