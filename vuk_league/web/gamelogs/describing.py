"""What a child is asked about a card: a short form to begin with, and later one fact at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine import Card, Kind
from vuk_league.engine.cards import MAX_NAME_LENGTH, Effect
from vuk_league.engine.vocabulary import DIETS, EFFECTS, GROUPS, MODIFIERS, translate
from vuk_league.web.gamelogs.board import language

_AT_ONCE = ("flies", "extinct")
"""The traits that playing an animal needs. The others are asked when a rule does."""
_SIGNS = ("pack", "protected", "climbs")
_SENSES = ("hearing", "sight", "smell")
_LEVELS = {"venom": range(1, 6), "builds": range(2, 6), **dict.fromkeys(_SENSES, range(1, 6))}
_SIGNED = (*MODIFIERS, "land", "income")
_AMOUNTS = {
    **dict.fromkeys((*MODIFIERS, "land"), (*range(1, 15), *range(-1, -8, -1))),
    **dict.fromkeys(("poisons", "income", "builds"), tuple(range(1, 8))),
    "cures": (0, *range(1, 7)),  # 0 stands for everything
}
_MARKS = ("flies", *_SIGNS)
_LIMITS = {"only": "only", "except": "immune", "removable-by": "removable_by"}
_GROWN = (Kind.PLANT, Kind.FUNGUS)
_ON_ALL = (Kind.LOCATION, Kind.BUILDING)


class CardDescription(forms.Form):
    """Of a card that is `known`, only what is missing is asked.

    A field is shown, and counts, if one of its conditions holds: `kind=trap` says that an earlier
    field has that answer. The script and `clean` both go by `conditions`.
    """

    use_required_attribute = False

    def __init__(self, data: Any = None, *, known: Card | None = None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="card-%s", **kwargs)
        self.known = known
        self.conditions: dict[str, list[str]] = {}
        self._needed: set[str] = set()
        self._further: set[str] = set()
        card = known or engine.read_card("?", "?")
        self.fields["name"] = forms.CharField(
            label=_("The card’s name"),
            max_length=MAX_NAME_LENGTH,
            widget=forms.HiddenInput if known else forms.TextInput({"autocomplete": "off"}),
        )
        self.fields["kind"] = forms.ChoiceField(
            label=_("What kind of card is it?"),
            choices=_words(Kind),
            widget=forms.HiddenInput if card.kind else forms.RadioSelect,
            error_messages={"required": _("Choose one.")},
        )
        self._add_figures(card)
        self._add_doings(card)
        self._add_further(card)

    @classmethod
    def of(cls, card: Card, *, known: Card | None) -> "CardDescription":
        """Filled in with what has been said of the card so far."""
        facts = ("name", "kind", "strength", "group", "diet")
        initial: dict[str, Any] = {fact: getattr(card, fact) for fact in facts}
        if card.cost:
            initial |= {"cost": card.cost.amount, "in_land": card.cost.unit == "km2"}
        ticked = ("builds",) if card.kind in _GROWN else _AT_ONCE
        initial[f"does_{card.kind}"] = [*card.does, *(it for it in ticked if it in card.traits)]
        initial["amount_builds"] = card.traits.get("builds")
        for effect in card.effects:
            initial[f"amount_{effect.what}"] = effect.amount or 0
            if effect.trait:
                initial["grants"] = effect.trait.word
            if effect.condition:
                initial["condition"] = [term.word for term in effect.condition]
        for limit, name in _LIMITS.items():
            initial[limit] = [term.word for term in getattr(card, name)]
            initial |= {f"{limit}_{word}": level for word, level in getattr(card, name)}
        for word in (*_SIGNS, *_LEVELS) if card.strength is not None else ():
            level = card.traits.get(word)
            said = f"no {word}" if level is None else f"{word} {level}" if level else word
            initial[f"trait_{word}"] = "" if word in card.unknown else said
        return cls(initial=initial, known=known)

    @property
    def first_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with its conditions, for the script."""
        return [it for it in self._with_conditions() if it[0].name not in self._further]

    @property
    def further_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [it for it in self._with_conditions() if it[0].name in self._further]

    def clean(self) -> dict[str, Any]:
        """Adds `card`."""
        given: dict[str, Any] = {}
        answers: set[str] = set()
        for name in self.fields:
            if name in self.conditions and answers.isdisjoint(self.conditions[name]):
                continue
            value = self.cleaned_data.get(name)
            if value not in (None, "", []) and value is not False:
                given[name] = value
                answers |= {f"{name}={it}" for it in (value if type(value) is list else [value])}
            elif name in self._needed and not (name == "cost" and self.data.get("dear")):
                self.add_error(name, _("Look at the card, and choose."))
        if not self.errors:
            try:
                self.cleaned_data["card"] = engine.read_card(given["name"], _phrases(given))
            except engine.Refusal as refusal:
                self.add_error(None, refusal.finding().reason(language()))
        return self.cleaned_data

    def _with_conditions(self) -> list[tuple[forms.BoundField, str]]:
        return [(it, " ".join(self.conditions.get(it.name, ()))) for it in self.visible_fields()]

    def _add(self, name: str, field: forms.Field, conditions: Iterable[str]) -> None:
        if field.required:
            self._needed.add(name)
        field.required = False
        self.fields[name], self.conditions[name] = field, list(conditions)

    def _add_number(
        self, name: str, label: str, figures: Iterable[int], conditions: Iterable[str]
    ) -> None:
        """One tap. A figure that the card has been given already is on offer too."""
        earlier = self.initial.get(name)
        signed = name in (f"amount_{what}" for what in _SIGNED)
        choices = {
            it: format(it, "+d" if signed else "d").replace("-", "−")
            for it in (*figures, *([] if earlier is None else [earlier]))
        }
        if name == "amount_cures":
            choices[0] = _("all")
        widget = forms.RadioSelect({"class": "figures"}, choices=list(choices.items()))
        self._add(name, forms.IntegerField(label=label, widget=widget), conditions)

    def _add_figures(self, card: Card) -> None:
        if card.cost is None:
            self._add_number("cost", _("Its cost (Ap, or towers)"), range(14), _of_kinds(Kind))
        if card.strength is None:
            self._add_number("strength", _("Its strength"), range(1, 21), ["kind=animal"])

    def _add_doings(self, card: Card) -> None:
        asks_effect = card.lacks_effect or (card.kind is None and not card.effects)
        kinds = [card.kind] if card.kind else list(Kind)
        for kind in kinds:
            words = [it for it in _AT_ONCE if kind is Kind.ANIMAL and it in card.unknown]
            words += _effects_of(kind) if asks_effect else []
            if words:
                label = _("Is any of this on it?") if kind is Kind.ANIMAL else _("What does it do?")
                field = _ticks(label, [(word, _title(word)) for word in words])
                field.required = Card("", kind=kind).lacks_effect
                self._add(f"does_{kind}", field, _of_kinds([kind]))
        if not asks_effect:
            return

        def doing(*whats: str) -> list[str]:
            return [f"does_{kind}={what}" for kind in kinds for what in whats]

        for what, figures in _AMOUNTS.items():
            label = _("%s: how much?") % capfirst(_title(what))
            self._add_number(f"amount_{what}", label, figures, doing(what))
        granted = forms.ChoiceField(
            label=_("What does it grant?"), choices=_words(_MARKS), widget=forms.RadioSelect
        )
        self._add("grants", granted, doing("grants"))
        sorts = _words([*GROUPS, *DIETS, *_MARKS])
        self._add("condition", _ticks(_("The bonus is only for"), sorts), doing(*MODIFIERS))
        if card.kind and card.kind not in _ON_ALL:
            self._further.add("condition")
        evasions = _words([*_SENSES, *_MARKS, *GROUPS])
        self._add("except", _ticks(_("It is evaded by"), evasions), ["kind=trap"])
        for sense in _SENSES:
            label = _("%s: at least?") % capfirst(_title(sense))
            self._add_number(f"except_{sense}", label, _LEVELS[sense], [f"except={sense}"])
        if not card.only:
            aimed = (it for it in Kind if it not in (Kind.ANIMAL, *_GROWN, *_ON_ALL))
            conditions = [*_of_kinds(aimed), *doing("cures", "poisons", "grants")]
            self._add("only", _ticks(_("It works only on"), sorts), conditions)
        removers = _ticks(_("Only these can remove it"), sorts)
        self._add("removable-by", removers, _of_kinds([*_GROWN, Kind.BUILDING]))

    def _add_further(self, card: Card) -> None:
        first, animal = set(self.fields), ["kind=animal"]
        if card.cost is None:
            dear = forms.IntegerField(
                label=_("A higher cost"), min_value=0, max_value=999, required=False
            )
            self._add("dear", dear, _of_kinds(Kind))
            in_land = forms.BooleanField(label=_("A master card: it costs land"), required=False)
            self._add("in_land", in_land, _of_kinds(it for it in Kind if it is not Kind.BUILDING))
        for fact, label in (("group", _("Its group")), ("diet", _("What it eats"))):
            if getattr(card, fact) is None:
                self._add(fact, _select(label, _answers(fact)), animal)
        for word in (*_SIGNS, *_LEVELS):
            if word in card.unknown:
                self._add(f"trait_{word}", _select(capfirst(_title(word)), _answers(word)), animal)
        self._further |= self.fields.keys() - first


@dataclass(frozen=True)
class FactQuestion:
    """One fact that a rule needs now. An answer is a phrase, and takes one tap."""

    card: Card
    fact: str

    @classmethod
    def about(cls, card: Card, fact: str) -> "FactQuestion | None":
        """None for what the form asks."""
        return cls(card, fact) if fact in ("group", "diet", *_SIGNS, *_LEVELS) else None

    @property
    def text(self) -> str:
        return {
            "group": _("Which group of animals is it in?"),
            "diet": _("What does it eat?"),
            "pack": _("Does it live in a pack?"),
            "protected": _("Is it protected?"),
            "climbs": _("Can it climb?"),
            "venom": _("Is it venomous? How strongly?"),
            "builds": _("Does it build more than one tower a turn?"),
            "hearing": _("How good is its hearing?"),
            "sight": _("How good is its sight?"),
            "smell": _("How good is its sense of smell?"),
        }[self.fact]

    @property
    def answers(self) -> list[tuple[str, str]]:
        return _answers(self.fact)


def _answers(fact: str) -> list[tuple[str, str]]:
    if fact in ("group", "diet"):
        return _words(GROUPS if fact == "group" else DIETS)
    if fact in _SIGNS:
        return [(fact, _("Yes")), (f"no {fact}", _("No"))]
    levels = [(f"{fact} {level}", str(level)) for level in _LEVELS[fact]]
    return [(f"no {fact}", "0" if fact in _SENSES else _("No")), *levels]


def _phrases(given: dict[str, Any]) -> str:
    kind = Kind(given["kind"])
    phrases = [kind, *(given[fact] for fact in ("group", "diet") if fact in given)]
    if (cost := given.get("dear", given.get("cost"))) is not None:
        unit = "towers" if kind is Kind.BUILDING else "km2" if "in_land" in given else "Ap"
        phrases.append(f"{cost} {unit}")
    if "strength" in given:
        phrases.append(f"strength {given['strength']}")
    does = given.get(f"does_{kind}", ())
    phrases += _doings(does, given)
    for limit in _LIMITS:
        if terms := [f"{it} {given.get(f'{limit}_{it}', '')}" for it in given.get(limit, ())]:
            phrases.append(f"{limit} {' or '.join(terms)}")
    if kind is Kind.ANIMAL:
        phrases += [value for name, value in given.items() if name.startswith("trait_")]
        phrases += [*(f"not {word}" for word in _AT_ONCE if word not in does), "?"]
    return ", ".join(phrases)


def _doings(does: Iterable[str], given: dict[str, Any]) -> Iterator[str]:
    for what in does:
        amount = given.get(f"amount_{what}")
        if what in MODIFIERS and "condition" in given:
            yield f"{what} {amount:+d} if {' or '.join(given['condition'])}"
        elif amount:
            yield f"{what} {amount:{'+d' if what in _SIGNED else 'd'}}"
        else:
            yield {"grants": f"grants {given.get('grants')}", "other": 'other "?"'}.get(what, what)


def _effects_of(kind: Kind) -> list[str]:
    whats = (*MODIFIERS, *EFFECTS)
    known = [it for it in whats if Card("", kind=kind, effects=(Effect(it),)).is_modelled]
    return [*known, *(["builds"] if kind in _GROWN else []), "other"]


def _of_kinds(kinds: Iterable[Kind]) -> list[str]:
    return [f"kind={kind}" for kind in kinds]


def _title(word: str) -> str:
    """Where the notation's word says too little by itself."""
    titles = {
        "allows-extinct": _("allows extinct animals"),
        "grants": _("gives an ability"),
        "income": _("more Ap each turn"),
        "stops": _("stops an attack"),
        "other": _("does something else"),
    }
    return titles.get(word) or translate(word, language())


def _words(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(word), translate(str(word), language())) for word in words]


def _select(label: Any, choices: list[tuple[str, str]]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", "?"), *choices], required=False)


def _ticks(label: str, choices: list[tuple[str, str]]) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, required=False)
