"""The short form in which a child describes a card. It becomes a `Lap:` line."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Card, Kind
from vuk_league.engine.cards import FACTS, MAX_NAME_LENGTH, Effect
from vuk_league.engine.vocabulary import DIETS, GROUPS, MODIFIERS, translate
from vuk_league.web.gamelogs.board import language

_MARKS = ("flies", "pack", "protected", "climbs", "extinct")
_SENSES = ("hearing", "sight", "smell")
_LEVELS = ("venom", "builds", *_SENSES)
_SWITCHES = ("destroys", "stops", "allows-extinct")
_AMOUNTS = {
    "poisons": [str(level) for level in range(1, 11)],
    **{what: [f"{n:+d}" for n in range(-20, 21) if n] for what in (*MODIFIERS, "land")},
    "income": [f"+{amount}" for amount in range(1, 11)],
}
_ANIMAL = [Kind.ANIMAL]
_KINDS_OF_LIMIT: dict[str, list[Kind]] = {
    "only": [kind for kind in Kind if kind is not Kind.ANIMAL],
    "except": [Kind.TRAP],
    "removable-by": [Kind.PLANT, Kind.FUNGUS, Kind.BUILDING],
}


class CardDescription(forms.Form):
    """Of a card that the catalogue has, `known`, only the missing facts are asked.

    `kinds` says, by a field's name, for which kinds of card it is shown and counts.
    """

    use_required_attribute = False

    def __init__(self, data: Any = None, *, known: Card | None = None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="card-%s", **kwargs)
        self.known = known
        self.kinds: dict[str, Iterable[Kind]] = {}
        self.fields["name"] = forms.CharField(
            label=_("The card’s name"),
            max_length=MAX_NAME_LENGTH,
            widget=forms.HiddenInput if known else forms.TextInput({"autocomplete": "off"}),
        )
        self._add_facts()
        if known is None:
            self._add_abilities()

    @classmethod
    def of(cls, card: Card, *, known: Card | None) -> "CardDescription":
        """Filled in with what has been said of the card so far."""
        initial: dict[str, Any] = {fact: getattr(card, fact) for fact in ("name", *FACTS)}
        if card.cost:
            initial |= {"cost": card.cost.amount, "in_land": card.cost.unit == "km2"}
        initial["marks"] = [word for word in _MARKS if word in card.traits]
        initial |= {f"level_{word}": level for word, level in card.traits.items()}
        for effect in card.effects:
            signed = "d" if effect.what in ("poisons", "cures") else "+d"
            amount = "all" if effect.amount is None else format(effect.amount, signed)
            initial[f"effect_{effect.what}"] = effect.trait.word if effect.trait else amount
            initial["condition"] = effect.condition[0].word if effect.condition else None
        limits = zip(_KINDS_OF_LIMIT, (card.only, card.immune, card.removable_by), strict=True)
        for limit, terms in limits:
            for place, (word, level) in enumerate(terms):
                initial[f"{limit}_{place}"] = f"{word} {level}" if level else word
        initial["other"] = "other" in card.does
        return cls(initial=initial, known=known)

    @property
    def first_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with its kinds, for the style sheet."""
        return [it for it in self._with_kinds() if not _is_rare(it[0].name)]

    @property
    def further_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [it for it in self._with_kinds() if _is_rare(it[0].name)]

    def clean(self) -> dict[str, Any]:
        """Adds `card`."""
        kind = self.cleaned_data.get("kind") or (self.known and self.known.kind)
        if not kind or self.errors:
            return self.cleaned_data
        kind = Kind(kind)
        given = {
            name: value
            for name, value in self.cleaned_data.items()
            if kind in self.kinds.get(name, Kind) and value not in (None, "", [])
        }
        for fact in ("cost", "strength"):
            if fact in self.fields and kind in self.kinds[fact] and fact not in given:
                self.add_error(fact, _("Look at the card, and write this number in."))
        if not self.errors:
            try:
                card = engine.read_card(given["name"], ", ".join(_phrases(kind, given)))
            except engine.Refusal as refusal:
                self.add_error(None, refusal.finding().reason(language()))
            else:
                self.cleaned_data["card"] = card
        return self.cleaned_data

    def _with_kinds(self) -> list[tuple[forms.BoundField, str]]:
        kind = self.known and self.known.kind
        return [
            (field, "" if kind or field.name not in self.kinds else " ".join(kinds))
            for field in self.visible_fields()
            if (kinds := self.kinds.get(field.name, Kind)) and (not kind or kind in kinds)
        ]

    def _add(self, name: str, field: forms.Field, kinds: Iterable[Kind]) -> None:
        field.required = False
        self.fields[name], self.kinds[name] = field, list(kinds)

    def _add_facts(self) -> None:
        lacking = [fact for fact in FACTS if not self.known or getattr(self.known, fact) is None]
        if "kind" in lacking:
            self.fields["kind"] = forms.ChoiceField(
                label=_("What kind of card is it?"),
                choices=_words(Kind),
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose one.")},
            )
        if "cost" in lacking:
            self._add("cost", _number(_("Its cost (Ap, or towers)")), Kind)
        if "strength" in lacking:
            self._add("strength", _number(_("Its strength")), _ANIMAL)
        if "group" in lacking:
            self._add("group", _select(_("Its group"), _words(GROUPS)), _ANIMAL)
        if "diet" in lacking:
            self._add("diet", _select(_("What it eats"), _words(DIETS)), _ANIMAL)
        if "cost" in lacking:
            in_land = forms.BooleanField(label=_("A master card: it costs land"))
            self._add("in_land", in_land, (kind for kind in Kind if kind is not Kind.BUILDING))

    def _add_abilities(self) -> None:
        self._add("marks", _ticks(_("Its signs"), _words(_MARKS)), _ANIMAL)
        for word in _LEVELS:
            kinds = [*_ANIMAL, Kind.PLANT, Kind.FUNGUS] if word == "builds" else _ANIMAL
            self._add(f"level_{word}", _select(_title(word), _same(_AMOUNTS["poisons"])), kinds)
        effects = {what: _same(amounts) for what, amounts in _AMOUNTS.items()}
        effects["cures"] = [("all", _("everything")), *effects["poisons"]]
        effects["grants"] = _words(_MARKS[:-1])
        for what, choices in effects.items():
            self._add(f"effect_{what}", _select(_title(what), choices), _kinds_with(what))
        for what in _SWITCHES:
            self._add(f"effect_{what}", forms.BooleanField(label=_title(what)), _kinds_with(what))
        terms = _words([*_MARKS, *GROUPS, *DIETS])
        self._add("condition", _select(_("The bonus is only for"), terms), _kinds_with("attack"))
        terms += [
            (f"{sense} {level}", f"{translate(sense, language())} {level}")
            for sense in _SENSES
            for level in range(1, 6)
        ]
        labels = _("It works only on"), _("It is evaded by"), _("It can be removed by")
        for (limit, kinds), label in zip(_KINDS_OF_LIMIT.items(), labels, strict=True):
            self._add(f"{limit}_0", _select(label, terms), kinds)
            self._add(f"{limit}_1", _select(_("…or"), terms), kinds)
        other = forms.BooleanField(label=_("It does something that is not here"))
        self._add("other", other, Kind)


def _phrases(kind: Kind, given: dict[str, Any]) -> Iterator[str]:
    yield kind
    if "cost" in given:
        unit = "towers" if kind is Kind.BUILDING else "km2" if given.get("in_land") else "Ap"
        yield f"{given['cost']} {unit}"
    if "strength" in given:
        yield f"strength {given['strength']}"
    yield from (given[fact] for fact in ("group", "diet") if fact in given)
    yield from given.get("marks", ())
    for name, value in given.items():
        sort, _bar, word = name.partition("_")
        if sort in ("level", "effect") and value:
            phrase = word if value in (True, "all") else f"{word} {value}"
            is_limited = word in MODIFIERS and "condition" in given
            yield f"{phrase} if {given['condition']}" if is_limited else phrase
        elif sort in _KINDS_OF_LIMIT:
            yield f"{sort} {value}"
    if given.get("other"):
        yield 'other "?"'


def _is_rare(name: str) -> bool:
    rare = ("level_", "in_land", "only_", "removable-by_", "condition", "other", "effect_income")
    return name.startswith(rare)


def _kinds_with(what: str) -> list[Kind]:
    return [kind for kind in Kind if Card("", kind=kind, effects=(Effect(what),)).is_modelled]


def _title(word: str) -> str:
    if word == "allows-extinct":
        return _("Extinct animals may be played")
    title = str(capfirst(translate(word, language())))
    return f"{title} +/−" if word in (*MODIFIERS, "land") else title


def _words(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(word), translate(str(word), language())) for word in words]


def _same(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.replace("-", "−")) for value in values]


def _number(label: str) -> forms.Field:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, min_value=0, max_value=999, widget=widget)


def _select(label: str, choices: list[tuple[str, str]]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", "–"), *choices])


def _ticks(label: str, choices: list[tuple[str, str]]) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget)
