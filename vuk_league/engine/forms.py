"""The written forms of single actions: `támad Farkas/2 + Sas -> Medve @Bea`."""

import re

from vuk_league.engine.actions import HUNGARIAN_VERBS, Action, Ref, Verb
from vuk_league.engine.cards import is_card_name
from vuk_league.engine.catalogue import Catalogue
from vuk_league.engine.findings import Refusal
from vuk_league.engine.vocabulary import spellings_of
from vuk_league.hungarian.text import clean, fold

_WORDS = {form: verb for verb, other in HUNGARIAN_VERBS.items() for form in (str(verb), other)}
_WORDS |= {"megvesz": Verb.PLAY, "kitesz": Verb.PLAY}
VERBS = {fold(form): verb for form, verb in _WORDS.items()}
VERB_SPELLINGS = spellings_of(_WORDS)

_FIGURE_COUNTS = {Verb.PASS: 0, Verb.CONCEDE: 0, Verb.HIDE: 1, Verb.AP: 1, Verb.LAND: None}
_NEED_TARGET = {Verb.USE, Verb.FEED, Verb.BUILD, Verb.ATTACK}
_TAKE_NO_TARGET = {Verb.BORDER, Verb.CENTRE, Verb.RETREAT}
_TAKE_LIST = {Verb.BUILD, Verb.ATTACK}
_FIGURES = re.compile(r"[0-9]{1,9}(?:(?: ?[-,:–] ?| )[0-9]{1,9})*+")
_FIGURE = re.compile(r"[0-9]+")
_ARROW = re.compile(r"[-–—]?>|→")
_REF = re.compile(r"([^/@]++)(?:/ ?([0-9]{1,9}) ?)?(?:@(.+))?")


class Seating:
    """Finds a player's seat. With no names at all, which is reported once, anybody will do."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.size = len(names)
        self._by_key = {_player_key(name): seat for seat, name in enumerate(names)}
        self._as_typed: dict[str, int | None] = {}

    def find(self, name: str) -> int | None:
        if name not in self._as_typed:
            self._as_typed[name] = self._by_key.get(_player_key(name))
        return self._as_typed[name]

    def seat(self, name: str) -> int:
        seat = self.find(name)
        if seat is None and self.size:
            raise Refusal("unknown_player", text=clean(name))
        return seat or 0


def _player_key(name: str) -> str:
    return fold(name).rstrip(". ")


class Forms:
    """Reads one log's actions. Children repeat themselves, so each text is read once."""

    def __init__(self, seating: Seating, catalogue: Catalogue) -> None:
        self._seating = seating
        self._catalogue = catalogue
        self._actions: dict[tuple[str, int, bool], Action | None] = {}
        self._refs: dict[str, Ref] = {}

    def read(self, text: str, seat: int, answer: bool) -> Action | None:
        """The action, or None if the text is blank."""
        key = (text, seat, answer)
        action = self._actions.get(key)
        if action is None:
            text = " ".join(text.split()).rstrip(". ")
            action = self._actions[key] = self._read(text, seat, answer) if text else None
        return action

    def _read(self, text: str, seat: int, answer: bool) -> Action:
        if "(" in text or ")" in text:
            raise Refusal("syntax.answer")
        word, _, rest = text.partition(" ")
        verb = _WORDS.get(word) or VERBS.get(fold(word))
        if verb is None:
            raise Refusal("syntax.verb", text=clean(word))
        if verb in _FIGURE_COUNTS:
            return Action(verb, seat, (), None, None, self._figures(verb, rest, text), answer)
        actors, *targets = _ARROW.split(rest)
        names = actors.split("+")
        if (
            len(targets) > (verb not in _TAKE_NO_TARGET)
            or (not targets and verb in _NEED_TARGET)
            or (len(names) > 1 and verb not in _TAKE_LIST)
            or (targets and not targets[0].strip())
        ):
            raise _broken(verb, text)
        cards = tuple([self._ref(name, verb, text) for name in names])
        if not targets:
            return Action(verb, seat, cards, None, None, (), answer)
        if verb is Verb.CAPTURE or self._means_player(verb, cards[0], targets[0]):
            return Action(verb, seat, cards, None, self._seating.seat(targets[0]), (), answer)
        return Action(verb, seat, cards, self._ref(targets[0], verb, text), None, (), answer)

    def _figures(self, verb: Verb, rest: str, text: str) -> tuple[int, ...]:
        if rest and not _FIGURES.fullmatch(rest):
            raise _broken(verb, text)
        figures = tuple(map(int, _FIGURE.findall(rest)))
        if verb is not Verb.LAND:
            if len(figures) != _FIGURE_COUNTS[verb]:
                raise _broken(verb, text)
        elif self._seating.size not in (0, len(figures)):
            raise Refusal("syntax.land_figures", count=self._seating.size, written=len(figures))
        return figures

    def _ref(self, written: str, verb: Verb, text: str) -> Ref:
        ref = self._refs.get(written)
        if ref is None:
            found = _REF.fullmatch(written.strip())
            if not found or not is_card_name(name := found[1].rstrip()):
                raise _broken(verb, text)
            owner = self._seating.seat(found[3]) if found[3] else None
            ref = self._refs[written] = Ref(name, int(found[2]) if found[2] else None, owner)
        return ref

    def _means_player(self, verb: Verb, actor: Ref, target: str) -> bool:
        """A child may be called Farkas too: then the played card says which is meant."""
        if "/" in target or "@" in target:
            return False
        is_player = self._seating.find(target) is not None
        is_card = self._catalogue.find(target) is not None
        if is_player != is_card:
            return is_player
        card = self._catalogue.find(actor.name)
        return verb is Verb.PLAY and card is not None and card.acts_on_player


def _broken(verb: Verb, text: str) -> Refusal:
    return Refusal("syntax.form", text=clean(text), form=f":form_{verb}")
