"""Cards read from, and written as, lists of phrases: `állat, 6 Ap, erő 7, emlős`."""

import re
from typing import Any

from vuk_league.engine.cards import FACTS, Card, Cost, Effect, Filter, Term, is_card_name
from vuk_league.engine.findings import Refusal
from vuk_league.engine.vocabulary import (
    DIETS,
    EFFECTS,
    GROUPS,
    HUNGARIAN,
    KINDS,
    LIMITS,
    MEANINGS,
    MODIFIERS,
    TRAITS,
    Kind,
    translate,
)
from vuk_league.hungarian.text import clean, fold

MAX_PHRASES = 40
QUOTES = '"„”“'

_LIMIT_FIELDS = {"only": "only", "except": "immune", "removable-by": "removable_by"}
_PHRASE_FIELDS = (*FACTS, *_LIMIT_FIELDS.values(), "traits", "effects", "unknown")
_PHRASE = re.compile(rf"(?:[^,{QUOTES}]+|[{QUOTES}][^{QUOTES}]*[{QUOTES}]?)+")
_OTHER = re.compile(rf"(\w+) ?[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]")
_COST = re.compile(r"([0-9]{1,4}) ?(ap|km2|km²|bastya|towers?)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_TERM = re.compile(rf"({_WORD.pattern})(?: ?([0-9]{{1,4}}))?")
_NUMBER = re.compile(r"[0-9]{1,4}")
_SIGNED = re.compile(r"([-+−–]) ?([0-9]{1,4})(?: (?:ha|if) (.+))?")
_DENIAL = re.compile(r"(?:nem|nincs|not|no) (\w+)")
_NOUNS = ("venom", "hearing", "sight", "smell")
_OR = re.compile(r" (?:vagy|or) ")


def read_card(name: str, phrases: str, number: int | None = None) -> Card:
    """The card that the phrases describe. Raises Refusal, naming the first bad one."""
    return add_phrases(blank_card(name, number), phrases)


def blank_card(name: str, number: int | None = None) -> Card:
    name = clean(name)
    if not is_card_name(name):
        raise Refusal("syntax.card_name", text=name)
    return Card(name, number)


def add_phrases(card: Card, text: str) -> Card:
    phrases = [phrase for part in _PHRASE.findall(clean(text)) if (phrase := part.strip(" ."))]
    if len(phrases) > MAX_PHRASES:
        raise Refusal("syntax.many_phrases", limit=MAX_PHRASES)
    fields = {name: getattr(card, name) for name in _PHRASE_FIELDS}
    denied = set()
    for phrase in phrases:
        denial = _DENIAL.fullmatch(fold(phrase))
        if denial and MEANINGS.get(denial[1]) in TRAITS:
            denied.add(MEANINGS[denial[1]])
        elif phrase == "?":
            fields["unknown"] = frozenset(TRAITS)
        else:
            _add(fields, phrase)
    if not denied.isdisjoint(fields["traits"]):
        raise Refusal("syntax.contradiction", text=clean(text))
    fields["unknown"] -= {*denied, *fields["traits"]}
    return Card(card.name, card.number, **fields)


def _add(fields: dict[str, Any], phrase: str) -> None:
    other = _OTHER.fullmatch(phrase)
    if other and MEANINGS.get(fold(other[1])) == "other":
        fields["effects"] += (Effect("other", text=other[2]),)
        return
    folded = fold(phrase)
    if cost := _COST.fullmatch(folded):
        amount, unit = int(cost[1]), cost[2][:2]
        price = Cost(amount, "Ap" if unit == "ap" else "km2" if unit == "km" else "towers")
        _set_fact(fields, "cost", price, phrase)
        return
    first = _WORD.match(folded)
    if not first:
        raise Refusal("syntax.phrase", text=phrase)
    word, rest = MEANINGS.get(first[0], first[0]), folded[first.end() :].strip()
    if word in KINDS and not rest:
        _set_fact(fields, "kind", Kind(word), phrase)
    elif (word in GROUPS or word in DIETS) and not rest:
        _set_fact(fields, "group" if word in GROUPS else "diet", word, phrase)
    elif word == "strength" and _NUMBER.fullmatch(rest):
        _set_fact(fields, "strength", int(rest), phrase)
    elif word in LIMITS:
        fields[_LIMIT_FIELDS[word]] += _filter(rest, phrase)
    elif word in MODIFIERS or word in EFFECTS:
        fields["effects"] += (_effect(word, rest, phrase),)
    else:
        trait = _trait(folded, phrase)
        if fields["traits"].get(trait.word, trait.level) != trait.level:
            raise Refusal("syntax.contradiction", text=phrase)
        fields["traits"] = {**fields["traits"], trait.word: trait.level}


def _set_fact(fields: dict[str, Any], fact: str, value: Any, phrase: str) -> None:
    if fields[fact] not in (None, value):
        raise Refusal("syntax.contradiction", text=phrase)
    fields[fact] = value


def _effect(word: str, rest: str, phrase: str) -> Effect:
    if word == "grants":
        return Effect(word, trait=_trait(rest, phrase))
    if not rest and word in ("cures", "destroys", "stops", "allows-extinct"):
        return Effect(word)
    if _NUMBER.fullmatch(rest) and word in ("cures", "poisons"):
        return Effect(word, int(rest))
    if signed := _SIGNED.fullmatch(rest):
        amount = int(signed[2]) if signed[1] == "+" else -int(signed[2])
        if word in MODIFIERS:
            return Effect(word, amount, _filter(signed[3], phrase) if signed[3] else ())
        if not signed[3] and (word == "land" or (word == "income" and amount >= 0)):
            return Effect(word, amount)
    raise Refusal("syntax.phrase", text=phrase)


def _filter(text: str, phrase: str) -> Filter:
    parts = _OR.split(text)
    if len(parts) > MAX_PHRASES:
        raise Refusal("syntax.many_phrases", limit=MAX_PHRASES)
    return tuple(_term(part, phrase) for part in parts)


def _term(text: str, phrase: str) -> Term:
    if found := _TERM.fullmatch(text):
        word = MEANINGS.get(found[1], found[1])
        is_trait = word in TRAITS or word not in HUNGARIAN
        if is_trait or (not found[2] and (word in GROUPS or word in DIETS)):
            return Term(word, int(found[2] or 0))
    raise Refusal("syntax.phrase", text=phrase)


def _trait(text: str, phrase: str) -> Term:
    term = _term(text, phrase)
    lacks_level = term.word in ("venom", "builds") and not text[-1].isdigit()
    if lacks_level or term.word in GROUPS or term.word in DIETS:
        raise Refusal("syntax.phrase", text=phrase)
    return term


def write_phrases(card: Card, language: str = "hu") -> str:
    """The phrases that `read_card` reads back as this card."""
    phrases = [write_fact(card, fact, language) for fact in FACTS]
    phrases += [_write_trait(Term(*trait), language) for trait in card.traits.items()]
    phrases += [_write_effect(effect, language) for effect in card.effects]
    for word, name in _LIMIT_FIELDS.items():
        if terms := getattr(card, name):
            phrases.append(f"{translate(word, language)} {_write_filter(terms, language)}")
    if card.unknown:
        absent = (word for word in TRAITS if word not in card.unknown and word not in card.traits)
        phrases += [*(_write_denial(word, language) for word in absent), "?"]
    return ", ".join(filter(None, phrases))


def _write_denial(trait: str, language: str) -> str:
    of_noun, of_other = ("nincs", "nem") if language == "hu" else ("no", "not")
    return f"{of_noun if trait in _NOUNS else of_other} {translate(trait, language)}"


def write_fact(card: Card, fact: str, language: str = "hu") -> str:
    """One of the card's five facts as a phrase; empty if it is unknown."""
    value = getattr(card, fact)
    if value is None:
        return ""
    if fact == "cost":
        return f"{value.amount} {translate(value.unit, language)}"
    if fact == "strength":
        return f"{translate(fact, language)} {value}"
    return translate(str(value), language)


def _write_trait(term: Term, language: str) -> str:
    word = translate(term.word, language)
    return f"{word} {term.level}" if term.level or term.word in ("venom", "builds") else word


def _write_filter(terms: Filter, language: str) -> str:
    words = (translate(word, language) + (f" {level}" if level else "") for word, level in terms)
    return f" {translate('or', language)} ".join(words)


def _write_effect(effect: Effect, language: str) -> str:
    parts = [translate(effect.what, language)]
    if effect.what == "other":
        parts.append(f'"{effect.text}"')
    if effect.trait:
        parts.append(_write_trait(effect.trait, language))
    if effect.amount is not None:
        parts.append(format(effect.amount, "d" if effect.what in ("cures", "poisons") else "+d"))
    if effect.condition:
        parts += [translate("if", language), _write_filter(effect.condition, language)]
    return " ".join(parts)
