"""The written forms of single actions: `támad Farkas/2 + Sas -> Medve @Bea`."""

import re
from functools import lru_cache

from vuk_league.engine.actions import HUNGARIAN_VERBS, Action, Ref, Verb
from vuk_league.engine.cards import MAX_NAME_LENGTH, is_card_name
from vuk_league.engine.catalogue import Catalogue
from vuk_league.engine.everyday import AND, OTHER_VERBS, UNIT, card_meant, is_instrument, stems
from vuk_league.engine.findings import Refusal
from vuk_league.engine.vocabulary import spellings_of
from vuk_league.hungarian.text import clean, fold

Owners = tuple[tuple[int, str], ...]  # each `@NAME`, with the place of its card in the action

_WORDS = {form: verb for verb, other in HUNGARIAN_VERBS.items() for form in (str(verb), other)}
_WORDS |= OTHER_VERBS
VERBS = {fold(form): verb for form, verb in _WORDS.items()}
VERB_SPELLINGS = spellings_of(_WORDS)

_MAX_REMEMBERED_LENGTH = 120
_LAND, _CAPTURE, _PLAY = Verb.LAND, Verb.CAPTURE, Verb.PLAY
_FIGURE_COUNTS = {
    **dict.fromkeys((Verb.PASS, Verb.CONCEDE, Verb.BY_HAND), 0),
    **dict.fromkeys((Verb.HIDE, Verb.AP, Verb.SET_AP, Verb.SET_LAND), 1),
    Verb.LAND: None,
}
_NEED_TARGET = {Verb.USE, Verb.FEED, Verb.BUILD, Verb.ATTACK}
_TAKE_NO_TARGET = {
    Verb.BORDER,
    Verb.CENTRE,
    Verb.RETREAT,
    Verb.STRENGTHEN,
    Verb.WEAKEN,
    Verb.DISCARD,
}
_TAKE_LIST = {Verb.BUILD, Verb.ATTACK}
_MAY_FOLLOW_CARD = {Verb.ATTACK, Verb.CAPTURE, Verb.BORDER, Verb.CENTRE, Verb.RETREAT, Verb.BUILD}
_MAX_SENTENCE_WORDS = 20
_FIGURES = re.compile(r"[0-9]{1,9}(?:(?: ?[-,:–] ?| )[0-9]{1,9})*+")
_FIGURE = re.compile(r"[0-9]+")
_AP_AFTER_FIGURE = re.compile(r"([0-9]{1,9}) ?ap", re.IGNORECASE)
_ARROW = re.compile(r"[-–—]?>|→")
_REF = re.compile(r"([^/@]++)(?:/ ?([0-9]{1,9}) ?)?(?:@(.+))?")


class Seating:
    """Finds a player's seat. With no names at all, which is reported once, anybody will do."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.size = len(names)
        keys = {name: _player_key(name) for name in names}
        self._by_key = {keys[name]: seat for seat, name in enumerate(names)}
        self._as_typed = {name: self._by_key.get(key) for name, key in keys.items()}

    def find(self, name: str) -> int | None:
        if name not in self._as_typed:
            self._as_typed[name] = self._by_key.get(_player_key(name))
        return self._as_typed[name]

    def find_inflected(self, name: str) -> int | None:
        """Also `Beától`."""
        seats = (self.find(name), *map(self._by_key.get, stems(name)))
        return next((seat for seat in seats if seat is not None), None)

    def seat(self, name: str) -> int:
        seat = self.find(name)
        if seat is None:
            seat = self.find_inflected(name)
        if seat is None and self.size:
            raise Refusal("unknown_player", text=clean(name))
        return seat or 0


def _player_key(name: str) -> str:
    return fold(name).lstrip("-–• ").rstrip(". ")  # the rulebook sets each turn after a dash


class Forms:
    """Reads the actions of one log."""

    def __init__(self, seating: Seating, catalogue: Catalogue) -> None:
        self._seating = seating
        self._catalogue = catalogue

    def read(self, text: str, seat: int, answer: bool) -> Action | None:
        """The action, or None if the text is blank."""
        try:
            action = self._read(text, seat, answer)
        except Refusal:
            if not (form := self._as_form(text)):
                raise
            action = self._read(form, seat, answer)
        if action is None:
            return None
        known = self._catalogue.as_printed
        for ref in action.cards:
            if ref.name not in known:
                return self._uninflected(action)
        if action.target and action.target.name not in known:
            return self._uninflected(action)
        return action

    def _uninflected(self, action: Action) -> Action:
        def plain(ref: Ref) -> Ref:
            card = None if self._catalogue.find(ref.name) else card_meant(self._catalogue, ref.name)
            return Ref(card.name, ref.copy, ref.owner) if card else ref

        target = action.target and plain(action.target)
        return action._replace(cards=tuple(map(plain, action.cards)), target=target)

    def _as_form(self, text: str) -> str:
        """A sentence in the notation's order, or nothing if it is not one that is known."""
        words = text.rstrip(". ").split(None, _MAX_SENTENCE_WORDS)
        if len(words) > _MAX_SENTENCE_WORDS:
            return ""
        if figure := _AP_AFTER_FIGURE.fullmatch(" ".join(words)):
            return f"Ap {figure[1]}"
        for place, word in enumerate(words):
            if VERBS.get(fold(word)) in _MAY_FOLLOW_CARD:
                before, after = " ".join(words[:place]), " ".join(words[place + 1 :])
                if not before:
                    before, after = self._instrument_and_target(words[1:])
                team = AND.split(before)
                if self._are_cards(team):
                    return f"{word} {' + '.join(team)}" + (f" -> {after}" if after else "")
        return ""

    def _instrument_and_target(self, words: list[str]) -> tuple[str, str]:
        """Of `a Medvét a Farkassal`, in either order."""
        for cut in range(1, len(words)):
            halves = " ".join(words[:cut]), " ".join(words[cut:])
            for team, target in (halves, halves[::-1]):
                if is_instrument(team) and self._are_cards([*AND.split(team), target]):
                    return team, target
        return "", ""

    def _are_cards(self, names: list[str]) -> bool:
        refs = (_read_name(part.strip())[0] for name in names for part in name.split("+"))
        return all(ref and card_meant(self._catalogue, ref.name) for ref in refs)

    def _read(self, text: str, seat: int, answer: bool) -> Action | None:
        if len(text) > _MAX_REMEMBERED_LENGTH:
            action, target, owners = read_form.__wrapped__(text, seat, answer)
        else:
            action, target, owners = read_form(text, seat, answer)
        if action is None or not (target or owners or action.verb is _LAND):
            return action
        verb = action.verb
        if owners:
            action = self._with_owners(action, owners)
        if target:
            if verb is _CAPTURE or self._means_player(verb, action.cards[0], target):
                player = self._seating.seat(target)
                return Action(verb, seat, action.cards, None, player, (), answer)
            if action.target is None:
                raise _broken(verb, text)
        elif verb is _LAND and self._seating.size not in (0, written := len(action.figures)):
            raise Refusal("syntax.land_figures", count=self._seating.size, written=written)
        return action

    def _with_owners(self, action: Action, owners: Owners) -> Action:
        verb, seat, cards, target, _, _, answer = action
        refs = [*cards, target] if target else list(cards)
        for index, owner in owners:
            refs[index] = Ref(refs[index].name, refs[index].copy, self._seating.seat(owner))
        target = refs.pop() if target else None
        return Action(verb, seat, tuple(refs), target, None, (), answer)

    def _means_player(self, verb: Verb, actor: Ref, target: str) -> bool:
        """A child may be called Farkas too: then the played card says which is meant."""
        if "/" in target or "@" in target:
            return False
        card = card_meant(self._catalogue, actor.name) if verb is _PLAY else None
        wants_player = card is not None and card.acts_on_player
        if self._catalogue.find(target):
            return wants_player and self._seating.find(target) is not None
        if wants_player or self._seating.find(target) is not None:
            return True
        is_card = card_meant(self._catalogue, target) is not None
        return not is_card and self._seating.find_inflected(target) is not None


@lru_cache(maxsize=8192)  # every game says much the same things
def read_form(text: str, seat: int, answer: bool) -> tuple[Action | None, str, Owners]:
    """The action as far as it can be read without knowing the players, and what needs them.

    That is the target as written, which may turn out to be a player, and the owners.
    """
    text = " ".join(text.split()).rstrip(". ")
    if not text:
        return None, "", ()
    if "(" in text or ")" in text:
        raise Refusal("syntax.answer")
    word, _, rest = text.partition(" ")
    verb = _WORDS.get(word) or VERBS.get(fold(word).removesuffix(":"))
    if verb is None:
        raise Refusal("syntax.verb", text=clean(word))
    if verb in _FIGURE_COUNTS:
        rest = AND.sub(" ", UNIT.sub("", rest))
        figures = tuple(map(int, _FIGURE.findall(rest))) if _FIGURES.fullmatch(rest) else ()
        if (
            (rest and not figures)
            or _FIGURE_COUNTS[verb] not in (None, len(figures))
            or (verb is _LAND and not rest)
        ):
            raise _broken(verb, text)
        return Action(verb, seat, (), None, None, figures, answer), "", ()
    actors, *targets = _ARROW.split(rest) if ">" in rest or "→" in rest else [rest]
    names, target = actors.split("+"), targets[0].strip() if targets else ""
    if (
        len(targets) > (verb not in _TAKE_NO_TARGET)
        or (not target and (targets or verb in _NEED_TARGET))
        or (len(names) > 1 and verb not in _TAKE_LIST)
    ):
        raise _broken(verb, text)
    cards, owners = [], []
    for index, name in enumerate(names):
        ref, owner = _read_name(name.strip())
        if ref is None:
            raise _broken(verb, text)
        cards.append(ref)
        if owner:
            owners.append((index, owner))
    ref, owner = _read_name(target) if target else (None, None)
    if owner:
        owners.append((len(cards), owner))
    return Action(verb, seat, tuple(cards), ref, None, (), answer), target, tuple(owners)


def _read_name(text: str) -> tuple[Ref | None, str | None]:
    """The card and the owner's name. The card is None if the text cannot be one."""
    return read_name(text) if 0 < len(text) <= 2 * MAX_NAME_LENGTH else (None, None)


@lru_cache(maxsize=4096)
def read_name(text: str) -> tuple[Ref | None, str | None]:
    found = _REF.fullmatch(text)
    if not found or not is_card_name(name := found[1].rstrip()):
        return None, None
    return Ref(name, int(found[2]) if found[2] else None), found[3]


def _broken(verb: Verb, text: str) -> Refusal:
    return Refusal("syntax.form", text=clean(text), form=f":form_{verb}")
