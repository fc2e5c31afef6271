"""Actions and whole logs as text that reads back as the same values."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from vuk_league.engine.actions import HUNGARIAN_HEADS, HUNGARIAN_VERBS, Action, Ref, Verb
from vuk_league.engine.cards import Card
from vuk_league.engine.catalogue import RULEBOOK_CARDS, Catalogue
from vuk_league.engine.everyday import AND
from vuk_league.engine.phrases import write_phrases
from vuk_league.engine.reading import check_names, read_log


def write_action(action: Action, names: Sequence[str], language: str = "hu") -> str:
    """The action as a line of its own, to add to a log whose players are `names`."""
    if action.verb is Verb.TURN:
        return f"{names[action.seat]}:"
    if action.verb is Verb.END:
        return f"{_head('End', language)} {_named(enumerate(action.figures), names)}"
    parts = [HUNGARIAN_VERBS[action.verb] if language == "hu" else str(action.verb)]
    if action.cards:
        parts.append(" + ".join(_write_ref(ref, names) for ref in action.cards))
    if action.target:
        parts += ["->", _write_ref(action.target, names)]
    if action.player is not None:
        parts += ["->", names[action.player]]
    text = " ".join([*parts, *map(str, action.figures)])
    return f"({names[action.seat]}: {text})" if action.answer else text


def write_declaration(card: Card, language: str = "hu") -> str:
    return f"{_head('Card', language)} {card.name} = {write_phrases(card, language)}"


def write_log(
    names: Sequence[str],
    actions: Iterable[Action] = (),
    *,
    cards: Iterable[Card] = (),
    language: str = "hu",
) -> str:
    """A log with a line a turn. Raises Refusal if the names cannot stand in one."""
    check_names(tuple(names))
    lines = [_write_players(names, language)]
    lines += [write_declaration(card, language) for card in cards]
    turns = [0] * len(names)
    for action in actions:
        text = _write_numbered(action, names, language, turns)
        if action.verb in (Verb.TURN, Verb.END) or action.answer or lines[-1].endswith(")"):
            lines.append(text)
        else:
            lines[-1] = _joined(lines[-1], text)
    return "\n".join(lines) + "\n"


def rename_players(text: str, names: Sequence[str], catalogue: Catalogue = RULEBOOK_CARDS) -> str:
    """The log under other names and without comments. Everything keeps its line number.

    Raises Unreadable, as a name could be anywhere in such a text, or Refusal for bad names.
    """
    log = read_log(text, catalogue)
    if len(names) < len(log.names):
        raise ValueError(f"The log has {len(log.names)} players.")
    names = tuple(names[: len(log.names)])
    check_names(names)
    lines = defaultdict(str)
    lines[log.names_line] = _write_players(names, log.language)
    for number in {deck.line for deck in log.decks}:
        sizes = [(deck.seat, deck.size) for deck in log.decks if deck.line == number]
        lines[number] = f"{_head('Deck', log.language)} {_named(sizes, names)}"
    for number, card in log.declarations:
        lines[number] = write_declaration(card, log.language)
    turns = [0] * len(names)
    for number, _, action in log.entries:
        lines[number] = _joined(lines[number], _write_numbered(action, names, log.language, turns))
    return "".join(f"{lines[number]}\n" for number in range(1, max(lines) + 1))


def anonymise(text: str, catalogue: Catalogue = RULEBOOK_CARDS) -> str:
    """The log with P1, P2... for its players. `rename_players` puts names back."""
    return rename_players(text, [f"P{seat}" for seat in range(1, 7)], catalogue)


def _write_players(names: Sequence[str], language: str) -> str:
    """A closing comma keeps `Tom and Jerry` from being read as two."""
    closing = "," if AND.search(names[-1]) else ""
    return f"{_head('Players', language)} {', '.join(names)}{closing}"


def _write_numbered(action: Action, names: Sequence[str], language: str, turns: list[int]) -> str:
    text = write_action(action, names, language)
    if action.verb is not Verb.TURN:
        return text
    turns[action.seat] += 1
    return f"{turns[action.seat]}. {text}"


def _joined(line: str, text: str) -> str:
    if not line:
        return text
    return f"{line} {text}" if line.endswith(":") else f"{line}; {text}"


def _head(word: str, language: str) -> str:
    return f"{HUNGARIAN_HEADS[word] if language == 'hu' else word}:"


def _named(figures: Iterable[tuple[int, int]], names: Sequence[str]) -> str:
    return ", ".join(f"{names[seat]} {figure}" for seat, figure in figures)


def _write_ref(ref: Ref, names: Sequence[str]) -> str:
    copy = "" if ref.copy is None else f"/{ref.copy}"
    return ref.name + copy + ("" if ref.owner is None else f" @{names[ref.owner]}")
