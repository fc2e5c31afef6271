"""Picking a school as one types, or adding it: the first part of both forms that make a club."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.hungarian.schools import school_key
from vuk_league.league.models import School
from vuk_league.league.schools import counties, editing, finding
from vuk_league.web.guards import SignedInRequest, signed_in_page

NEW = "new"


class SchoolChoiceForm(forms.Form):
    q = forms.CharField(required=False)
    school = forms.CharField(required=False)
    school_name = forms.CharField(label=_("School's full name"), max_length=300, required=False)
    settlement = forms.CharField(label=_("Town or village"), max_length=100, required=False)
    county = forms.ChoiceField(
        label=_("County"),
        choices=[("", _("Tell from the settlement")), *COUNTIES.items()],
        required=False,
    )
    offered_for = forms.CharField(required=False)
    """The new name for which known schools were offered: sending it again means "none of these"."""

    offers: list[School] | None = None

    def typed(self, field: str) -> str:
        return str(self[field].value() or "").strip()

    @cached_property
    def picked(self) -> School | None:
        return finding.school_with_id(self.typed("school").replace("\0", ""))

    @property
    def is_adding(self) -> bool:
        return self.typed("school") == NEW

    @property
    def new_key(self) -> str:
        return school_key(f"{self.typed('school_name')} {self.typed('settlement')}")

    @cached_property
    def candidates(self) -> list[School]:
        found = self.offers or finding.search_schools(self.typed("q"))
        return found if self.picked is None or self.picked in found else [self.picked, *found]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.is_adding:
            if self.picked is None:
                self.add_error("school", _("Pick the school from the list, or add it."))
            return data
        for field in ("school_name", "settlement"):
            if data.get(field) == "":
                self.add_error(field, self.fields[field].error_messages["required"])
        name, settlement = data.get("school_name"), data.get("settlement")
        if settlement and data.get("county") == "" and not counties.evident_county(settlement):
            self.add_error("county", counties.county_needed(settlement).message)
        if name and settlement and data.get("offered_for") != self.new_key:
            self.offers = finding.schools_to_offer(name=name, settlement=settlement)
            if self.offers:
                self.add_error(
                    "school",
                    _("Is it one of these schools? Pick it if so. If not, send the form again."),
                )
        return data

    def chosen_school(self) -> School:
        """Adds the school if it is new."""
        data = self.cleaned_data
        return self.picked or editing.add_school(
            name=data["school_name"], settlement=data["settlement"], county=data["county"]
        )


@signed_in_page
def school_options(request: SignedInRequest) -> HttpResponse:
    """The list under the search box."""
    form = SchoolChoiceForm(initial={"q": request.GET.get("q", "")})
    return render(request, "schools/parts/options.html", {"form": form})
