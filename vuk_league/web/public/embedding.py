"""The one table that another site may frame, and the page that writes the line for it."""

from typing import Any

from csp.decorators import csp_replace
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.links import absolute
from vuk_league.league.models import League, PublicTable, School, Season
from vuk_league.league.models.scopes import group_name, scope_name
from vuk_league.league.public.leaderboards import (
    Leaderboard,
    leaves_out_aliases,
    listed_school,
    listed_schools,
)
from vuk_league.results.scopes import AgeGroup
from vuk_league.web.public.dressing import dress
from vuk_league.web.public.queries import EmbedQuery, parameters, table_named
from vuk_league.web.public.sharing import shared_by_all

_DEFAULT_SIZE = 10
_ROW_HEIGHT, _SCHOOL_HEIGHT, _FRAME_HEIGHT = 52, 56, 140
"""In pixels, as public-embed.css sets them: a frame cannot size itself without a script."""


class EmbeddingForm(forms.Form):
    division = forms.ChoiceField(label=_("Leaderboard"), choices=PublicTable.choices)
    season = forms.ModelChoiceField(
        Season.objects.all(),
        label=_("Season"),
        to_field_name="slug",
        empty_label=_("Always the current one"),
        required=False,
    )
    county = forms.ChoiceField(
        label=_("County"), choices=[("", _("Every county")), *COUNTIES.items()], required=False
    )
    age_group = forms.ChoiceField(label=_("Age group"), required=False)
    school = forms.SlugField(label=_("School"), max_length=12, required=False)
    size = forms.IntegerField(label=_("Lines"), min_value=1, max_value=100)
    lang = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        keys = {key for season in Season.objects.all() for key in season.age_groups}
        groups = {key: group_name(key) for key in sorted(keys, key=AgeGroup.of)}
        self.has_groups = bool(groups)
        field: Any = self.fields["age_group"]
        field.choices = {"": _("Every age group")} | groups

    def clean(self) -> None:
        chosen = self.cleaned_data
        season, key = chosen.get("season") or Season.objects.current(), chosen.get("age_group")
        if key and season and key not in season.groups_of(chosen.get("division", "")):
            self.add_error("age_group", _("This leaderboard has no such age group."))

    def clean_school(self) -> School | None:
        if not (key := self.cleaned_data["school"]):
            return None
        if school := listed_school(key):
            return school
        raise forms.ValidationError(_("No leaderboard has this school."))


@require_safe
def instructions(request: HttpRequest) -> HttpResponse:
    defaults = {"division": "teams", "size": _DEFAULT_SIZE, "lang": translation.get_language()}
    form = EmbeddingForm(defaults | request.GET.dict())
    schools = listed_schools().values_list("public_id", "name", "settlement")
    context: dict[str, Any] = {"form": form, "schools": schools}
    if not form.is_valid():
        return render(request, "public/embedding.html", context)
    chosen = form.cleaned_data
    division, size = chosen["division"], chosen["size"]
    which = {name: form.data[name] for name in ("season", "county", "age_group") if chosen[name]}
    if school := chosen["school"]:
        which["school"] = school.public_id
    path = reverse(
        "public:embed", args=[division], query=which | {"size": size, "lang": chosen["lang"]}
    )
    height = _FRAME_HEIGHT + size * _ROW_HEIGHT + (_SCHOOL_HEIGHT if school else 0)
    with translation.override(chosen["lang"]):
        title = f"{League.get().name}: {PublicTable(division).label}"
    if school:
        title += f", {school.name}"
    line = '<iframe src="{}" title="{}" width="100%" height="{}" style="border:0"></iframe>'
    context |= {
        "chosen_school": which.get("school"),
        "line": format_html(line, absolute(path), title, height),
        "preview": {"path": path, "title": title, "height": height},
        "json_url": absolute(reverse("public:json", args=[division], query=which)),
        "csv_url": absolute(reverse("public:csv", args=[division], query=which)),
    }
    return render(request, "public/embedding.html", context)


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
@shared_by_all
def table(request: HttpRequest, division: str) -> HttpResponse:
    """Rendered without the request, so that it can neither set a cookie nor know who is looking."""
    shown, query = table_named(division), EmbedQuery(request.GET, division=division)
    filters, asked = query.filters(), query.cleaned_data
    context: dict[str, Any] = {"division": shown, "query": query, "league": League.get()}
    with translation.override(language := asked.get("lang") or translation.get_language()):
        if query.is_valid() and (season := asked["season"]):
            lines = Leaderboard(season, shown, filters)[: asked["size"] or _DEFAULT_SIZE]
            whole = reverse("public:table", args=[season.slug, shown], query=parameters(filters))
            context |= {"season": season, "rows": dress(season, lines)}
            context |= {"whole": whole, "scope_name": scope_name(filters.scope)}
            context["lacks_aliases"] = leaves_out_aliases(season, shown, filters.scope)
            context["school"] = listed_school(filters.school)
        page = render_to_string("public/embed.html", context)
    status = 200 if query.is_valid() else 400
    return HttpResponse(page, status=status, headers={"Content-Language": language})
