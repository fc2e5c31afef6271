"""What the address of a table may ask for."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.classes import MAX_GRADE
from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import LAST_TEAM_GRADE, PublicTable, Season
from vuk_league.league.public.leaderboards import Filters

GRADES = {
    PublicTable.TEAMS: range(1, LAST_TEAM_GRADE + 1),
    PublicTable.INDIVIDUALS: range(LAST_TEAM_GRADE + 1, MAX_GRADE + 1),
    PublicTable.SCHOOLS: range(0),
}


def table_named(division: str) -> PublicTable:
    try:
        return PublicTable(division)
    except ValueError:
        raise Http404 from None


class TableQuery(forms.Form):
    q = forms.CharField(label=_("Search"), max_length=300, required=False)
    county = forms.CharField(label=_("County"), required=False)
    grade = forms.IntegerField(label=_("Grade"), min_value=1, max_value=MAX_GRADE, required=False)
    school = forms.SlugField(label=_("School"), max_length=12, required=False)
    age_group = forms.CharField(label=_("Age group"), required=False)

    def __init__(self, data: Any, season: Season | None = None, division: str = "") -> None:
        super().__init__(data)
        self._season, self._division = season, division

    def clean(self) -> None:
        season = self.cleaned_data.get("season", self._season)
        groups = season.groups_of(self._division) if season else {}
        if (key := self.cleaned_data.get("age_group")) and key not in groups:
            self.add_error("age_group", _("This leaderboard has no such age group."))

    def clean_county(self) -> str:
        county: str = self.cleaned_data["county"]
        if county and county not in COUNTIES:
            raise forms.ValidationError(_("There is no such county."))
        return county

    def filters(self) -> Filters:
        """Of the fields that are in order."""
        self.is_valid()
        asked = self.cleaned_data.get
        picking = asked("grade"), asked("school", ""), asked("q", "")
        return Filters(asked("county", ""), *picking, asked("age_group", ""))


class PageQuery(TableQuery):
    me = forms.SlugField(label=_("Highlighted line"), max_length=40, required=False)


class OutsideQuery(TableQuery):
    """For another site, which need not change its addresses every September."""

    season = forms.CharField(label=_("Season"), required=False)

    def clean_season(self) -> Season | None:
        slug = self.cleaned_data["season"].replace("/", "-")
        if not slug:
            return Season.objects.current()
        if season := Season.objects.filter(slug=slug).first():
            return season
        raise forms.ValidationError(_("There is no such season."))


class JsonQuery(OutsideQuery):
    page = forms.IntegerField(min_value=1, required=False)
    size = forms.IntegerField(min_value=1, max_value=1000, required=False)


class EmbedQuery(OutsideQuery):
    size = forms.IntegerField(label=_("Lines"), min_value=1, max_value=100, required=False)
    lang = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, required=False)


def parameters(filters: Filters) -> dict[str, Any]:
    """The query that asks for these filters again."""
    every = {
        "q": filters.search,
        "county": filters.county,
        "age_group": filters.age_group,
        "grade": filters.grade,
        "school": filters.school,
    }
    return {name: value for name, value in every.items() if value}
