"""Choosing the table of a county or an age group."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import Season
from vuk_league.league.models.scopes import group_name
from vuk_league.results.scopes import Scope


class ScopeForm(forms.Form):
    county = forms.ChoiceField(
        label=_("County"), choices={"": _("Every county"), **COUNTIES}, required=False
    )
    age_group = forms.ChoiceField(label=_("Age group"), required=False)

    def __init__(self, data: Any, *, season: Season, **options: Any) -> None:
        super().__init__(data, **options)
        self.has_groups = bool(season.age_groups)
        field: Any = self.fields["age_group"]
        groups = {key: group_name(key) for key in season.age_groups}
        field.choices = {"": _("Every age group")} | groups

    @property
    def scope(self) -> Scope:
        """Of the fields that are in order."""
        self.is_valid()
        return Scope(*(self.cleaned_data.get(name, "") for name in Scope._fields))
