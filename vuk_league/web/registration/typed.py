"""Registering by typing into boxes: one team, one individual or one reserve."""

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import clean
from vuk_league.league.models import TEAM_SIZE, Club
from vuk_league.league.registration import previews
from vuk_league.league.registration.class_lists import ClassList, ListLine, Place
from vuk_league.league.registration.previews import ListPreview
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.registration.class_lists import RegistrationPage


def _name_field(label: object) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})
    return forms.CharField(label=str(label), required=False, widget=widget)


class TypedForm(forms.Form):
    """No field checks anything: it becomes a class list, and shows that list's faults."""

    def __init__(self, request: SignedInRequest, way: str) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        self.way = way
        self.suffixes = [str(n + 1) for n in range(TEAM_SIZE)] if way == "team" else [""]
        if way == "team":
            self.fields["team"] = _name_field(_("Team's name"))
            self.fields["team"].help_text = _("It is public, so put no pupil's name in it.")
        for suffix in self.suffixes:
            label = _("Player %s") % suffix if suffix else _("Pupil's name")
            self.fields[f"name{suffix}"] = _name_field(label)
            self.fields[f"class_label{suffix}"] = forms.CharField(
                label=_("Class"),
                required=False,
                widget=forms.TextInput({"placeholder": "8.b" if way == "individual" else "5.a"}),
            )

    def pupils(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{suffix}"], self[f"class_label{suffix}"]) for suffix in self.suffixes]

    def _filled(self) -> list[str]:
        return [s for s in self.suffixes if (self[f"name{s}"].data or "").strip()] or self.suffixes[
            :1
        ]

    def class_list(self) -> ClassList:
        data, class_list = self.cleaned_data, ClassList()
        place = class_list.add_team(data["team"]) if self.way == "team" else self.way
        for suffix in self._filled():
            name, class_label = clean(data[f"name{suffix}"]), data[f"class_label{suffix}"]
            class_list.add_line(ListLine(name, class_label, place))
        return class_list

    def show_faults(self, preview: ListPreview) -> None:
        for team in preview.teams:
            for about, message in team.faults.items():
                self.add_error("team" if about == "team" else None, message)
        for suffix, row in zip(self._filled(), preview.rows, strict=True):
            for about, message in row.faults.items():
                self.add_error(f"{'name' if about == 'name' else 'class_label'}{suffix}", message)


@club_page
def team(request: SignedInRequest, club: Club) -> HttpResponse:
    return _register(request, club, "team")


@club_page
def individual(request: SignedInRequest, club: Club) -> HttpResponse:
    return _register(request, club, Place.INDIVIDUAL)


@club_page
def reserve(request: SignedInRequest, club: Club) -> HttpResponse:
    return _register(request, club, Place.RESERVE)


def _register(request: SignedInRequest, club: Club, way: str) -> HttpResponse:
    page, form = RegistrationPage(request, club), TypedForm(request, way)
    if page.season and form.is_valid():
        class_list = form.class_list()
        preview = previews.preview_list(**page.about(class_list))
        if any(row.recognition.is_asked for row in preview.rows):
            return page.to_preview(class_list)
        form.show_faults(preview)
        if not form.errors:
            with refusal_on(form):
                return page.done(previews.register_list(**page.about(class_list)))
    return page.render("typed", form=form, way=way)
