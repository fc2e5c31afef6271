"""The forms of a season's rules. Each can say in words what it would change."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from vuk_league.engine import Rulings
from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import AwardRule, Season
from vuk_league.league.models.prize_cards import MAX_CARD_NAME_LENGTH
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.models.seasons import MAX_GAMES_IN_A_LIMIT
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.league.seasons.age_groups import read_groups, write_groups
from vuk_league.league.seasons.card_keys import WantedRule
from vuk_league.league.standings.places import BASIS_OF
from vuk_league.results.entitlements import PLACINGS, Basis
from vuk_league.results.scopes import EACH
from vuk_league.web.filters import points


class SettingChange(NamedTuple):
    label: str
    before: str
    after: str


class SettingsForm(forms.Form):
    """Its fields are named as the season's columns and the use case's arguments."""

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, initial=self.stored(season))

    @classmethod
    def stored(cls, season: Season) -> dict[str, Any]:
        return {name: getattr(season, name) for name in cls.base_fields}

    def show(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    def changes(self) -> Iterator[SettingChange]:
        for name, value in self.cleaned_data.items():
            if value != self.initial[name]:
                field = self.fields[name]
                yield SettingChange(
                    str(field.label), *(_shown(field, v) for v in (self.initial[name], value))
                )


def _shown(field: forms.Field, value: object) -> str:
    match value:
        case None:
            return str(_("every game"))
        case bool():
            return str(_("yes") if value else _("no"))
        case Decimal():
            return points(value)
        case date():
            return date_format(value)
        case list() if isinstance(field, _GroupsField):
            return write_groups(value)
        case list():
            return "; ".join(_shown(field, each) for each in value)
    return str(dict(getattr(field, "choices", ())).get(value, value))


class _DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class _DaysInput(_DayInput):
    """A box for each day, and one more to fill in."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [value for value in data.getlist(name) if value]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = []
        for index, day in enumerate([*value, None]):
            further = {"id": f"{attrs['id']}_{index}", "aria-label": _("Another deadline")}
            boxes.append([super().render(name, day, attrs | further if index else attrs, renderer)])
        return format_html('<div class="cluster days">{}</div>', format_html_join("", "{}", boxes))


class _DaysField(forms.DateField):
    widget = _DaysInput

    def to_python(self, value: Any) -> Any:
        return sorted({day for day in map(super().to_python, value) if day})


class _PointsField(forms.DecimalField):
    """Takes a decimal comma or point, whichever the page's language."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "class": "figure"})
        super().__init__(min_value=0, max_value=1000, decimal_places=2, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return points(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        return super().to_python((value or "").replace(",", "."))


class _GamesField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_GAMES_IN_A_LIMIT, **options)


class DatesForm(SettingsForm):
    starts_on = forms.DateField(label=_("First day of the season"), widget=_DayInput)
    ends_on = forms.DateField(label=_("Last day of the season"), widget=_DayInput)
    registration_opens_on = forms.DateField(label=_("First day of registration"), widget=_DayInput)
    registration_closes_on = forms.DateField(label=_("Last day of registration"), widget=_DayInput)
    deadlines = _DaysField(
        label=_("Booklets due back"),
        required=False,
        help_text=_("Fill in the empty box to add a deadline. Clear a box to remove one."),
    )

    @classmethod
    def stored(cls, season: Season) -> dict[str, Any]:
        return super().stored(season) | {"deadlines": [d.due_on for d in season.deadlines.all()]}


class ScoringForm(SettingsForm):
    win_points = _PointsField(label=_("Points for a win"))
    draw_points = _PointsField(label=_("Points for a shared top"))
    loss_points = _PointsField(label=_("Points for any other game"))
    points_per_km2 = _PointsField(
        label=_("Points per km²"),
        help_text=_("For the land held at the end of a game; 0 for none."),
    )
    best_games = _GamesField(
        label=_("Best games that count towards the rank"),
        required=False,
        help_text=_(
            "Of each player, so that playing well beats playing much. The other games still count "
            "towards cards. Leave it empty to count every game."
        ),
    )
    daily_limit = _GamesField(
        label=_("Games that count in a day"),
        required=False,
        help_text=_(
            "A player's further games on that day earn nothing, also at a tournament. Leave it "
            "empty for no limit."
        ),
    )
    opponent_limit = _GamesField(
        label=_("Games that count against one opponent"),
        help_text=_("So that two friends cannot climb the table on each other alone."),
    )
    needs_witness = forms.BooleanField(
        label=_("Treat a game with no witness as doubted"),
        required=False,
        help_text=_("It then scores as a lost game until an opponent's booklet confirms it."),
    )


class _GroupsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return write_groups(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        try:
            return read_groups(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


class AgeGroupsForm(SettingsForm):
    age_groups = _GroupsField(
        label=_("Age groups"),
        max_length=100,
        required=False,
        help_text=_("By grade, for example 1-2, 3-4, 5-6, 7-8, 9+. Leave it empty for none."),
    )


class CountingForm(SettingsForm):
    games_count_at_once = forms.BooleanField(
        label=_("Recorded games count at once"),
        required=False,
        help_text=_("Otherwise they wait until you accept them. A club can have its own setting."),
    )


def _ruling(label: Any, **choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), widget=forms.RadioSelect)


class RulingsForm(SettingsForm):
    tie = _ruling(
        _("A fight between equals"), both_survive=_("Both survive"), both_die=_("Both die")
    )
    weaker_attacker = _ruling(
        _("A weaker attacker"),
        forbidden=_("May not attack, as in the rulebook’s example"),
        dies=_("Dies in the fight"),
        survives=_("Survives the fight"),
    )
    free_defender = _ruling(
        _("A defender blocks the way"),
        until_fought=_("Until it has fought in that turn"),
        until_destroyed=_("As long as it lives"),
    )
    overshoot = _ruling(
        _("The last capture of a game brings"),
        what_is_left=_("Only the land that the loser had left"),
        full_strength=_("The attacker's full strength in land"),
    )

    @classmethod
    def stored(cls, season: Season) -> dict[str, Any]:
        return asdict(Rulings.of(season.rulings))

    @classmethod
    def in_words(cls, season: Season) -> list[tuple[str, str]]:
        chosen = cls.stored(season)
        return [(str(f.label), _shown(f, chosen[name])) for name, f in cls.base_fields.items()]


class AwardRuleForm(forms.Form):
    key = forms.SlugField(required=False, widget=forms.HiddenInput)
    card = forms.CharField(label=_("Card"), max_length=MAX_CARD_NAME_LENGTH)
    basis = forms.TypedChoiceField(
        label=_("Earned by"), choices=[("", "—"), *AwardRule.BASES.items()], coerce=Basis
    )
    threshold = forms.IntegerField(label=_("Threshold"), min_value=1)
    county = forms.ChoiceField(
        label=_("County"),
        choices=[("", _("The whole country")), (EACH, _("Each county")), *COUNTIES.items()],
        required=False,
    )
    age_group = forms.ChoiceField(label=_("Age group"), required=False)
    remove = forms.BooleanField(label=_("Remove"), required=False)
    is_same_card = forms.TypedChoiceField(
        label=_("Is it the same card?"),
        choices=[
            ("yes", _("The same card: whoever has had it gets no other")),
            ("no", _("Another card: everybody who has earned it gets one")),
        ],
        coerce=lambda answer: answer == "yes",
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, *, season: Season, **options: Any) -> None:
        super().__init__(**options)
        self.is_new = not self["key"].value()
        self.has_tables = self.is_new or self["basis"].value() in PLACINGS
        groups = {
            key: name
            for division, basis in BASIS_OF.items()
            if self.is_new or basis == self["basis"].value()
            for key, name in season.groups_of(division).items()
        }
        self.has_groups = bool(groups)
        every = {"": _("All ages together"), EACH: _("Each age group")} | groups
        self.fields["age_group"].choices = every.items()  # type: ignore[attr-defined]
        self.empty_permitted = self.is_new
        if not self.is_new:
            self.fields["basis"].widget = forms.HiddenInput()
            self.basis_label = AwardRule.BASES.get(self["basis"].value(), "")
        for field in self.fields.values():
            field.required &= not self["remove"].value()
            if not field.widget.is_hidden and field is not self.fields["is_same_card"]:
                field.widget.attrs["aria-label"] = field.label


_RuleFormSet: Any = forms.formset_factory(AwardRuleForm, extra=2, max_num=100, validate_max=True)


class AwardRulesForm(_RuleFormSet):
    """No stored rule is a form's `initial` once it is posted: the rules may have changed since."""

    def __init__(self, data: Any, *, season: Season) -> None:
        self.stored = {rule.key: rule for rule in season.award_rules.all()}
        initial = [vars(rule) for rule in self.stored.values()]
        super().__init__(data, initial=None if data else initial, form_kwargs={"season": season})

    @property
    def kept(self) -> list[AwardRuleForm]:
        return [form for form in self if form.cleaned_data and not form.cleaned_data["remove"]]

    @property
    def rules(self) -> list[WantedRule]:
        return [
            WantedRule(*(f.cleaned_data[name] for name in WantedRule._fields)) for f in self.kept
        ]

    def show(self, refusal: Refusal) -> None:
        if not isinstance(refusal, LineRefusals):
            self.non_form_errors().append(refusal.message)
            return
        kept = self.kept
        for number, fault in refusal.faults:
            kept[number - 1].add_error(fault.field, fault.message)

    def changes(self) -> Iterator[SettingChange]:
        gone = dict(self.stored)
        for wanted in self.rules:
            old = gone.pop(wanted.key, None)
            before, after = old and _in_words(old), _in_words(wanted)
            if before != after:
                yield SettingChange(
                    str(_("Changed card") if old else _("New card")), before or "", after
                )
        for old in gone.values():
            yield SettingChange(str(_("Removed card")), _in_words(old), "")


def _in_words(rule: AwardRule | WantedRule) -> str:
    condition = f"{AwardRule.BASES[rule.basis]}: {rule.threshold}", scope_name(rule.scope)
    return f"{rule.card} ({' · '.join(filter(None, condition))})"
