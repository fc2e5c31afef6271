"""The page for the league's name and look, and the stylesheet of its colour."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from vuk_league.league import branding
from vuk_league.league.colours import Palette, palette_of
from vuk_league.league.models import League
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.pictures import PictureField
from vuk_league.web.refusals import refusal_on

_TEXTS = [
    f"{text}_{language}"
    for text in ("name", "introduction", "booklet_line")
    for language in ("hu", "en")
]
_FAR_TREES = "#c5d9b8"


class _TypedText(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        """A browser counts a line's end as one character, and sends it as two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class BrandingForm(forms.Form):
    logo = PictureField(label=_("New logo"), required=False)
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    colour = forms.CharField(
        label=_("Main colour"),
        max_length=20,
        required=False,
        widget=forms.TextInput({"placeholder": Palette.band, "spellcheck": "false"}),
        help_text=_("A colour that is too light to read is darkened, and this page says so."),
    )

    def __init__(self, data: Any, files: Any, *, league: League) -> None:
        initial = model_to_dict(league, [*_TEXTS, "colour"])
        for number, link in enumerate(league.links):
            initial |= {f"{part}_{number}": text for part, text in link.items()}
        super().__init__(data, files, initial=initial)
        self.fields |= forms.fields_for_model(
            League, _TEXTS, field_classes=dict.fromkeys(_TEXTS, _TypedText)
        )
        for name in ("introduction_hu", "introduction_en"):
            self.fields[name].widget.attrs["rows"] = 6
        for number in range(branding.MAX_LINKS):
            self.fields[f"label_{number}"] = forms.CharField(
                label=_("Text of the link"), max_length=branding.MAX_LABEL_LENGTH, required=False
            )
            self.fields[f"url_{number}"] = forms.URLField(
                label=_("Web address"),
                max_length=branding.MAX_URL_LENGTH,
                required=False,
                assume_scheme="https",
                widget=forms.TextInput({"inputmode": "url"}),  # type="url" turns www.pelda.hu away
            )

    def link_rows(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        for number in range(branding.MAX_LINKS):
            yield self[f"label_{number}"], self[f"url_{number}"]

    def chosen(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "texts": {name: data[name] for name in _TEXTS},
            "links": [(data[label.name], data[url.name]) for label, url in self.link_rows()],
            **{name: data[name] for name in ("colour", "logo", "remove_logo")},
        }


@organiser_page
def edit(request: SignedInRequest) -> HttpResponse:
    form = BrandingForm(request.POST or None, request.FILES or None, league=League.get())
    if form.is_valid():
        with refusal_on(form):
            league = branding.set_branding(actor=request.user, **form.chosen())
            messages.success(request, _("The name and look have been saved."))
            if league.colour_is_darkened:
                messages.warning(
                    request,
                    _("%(chosen)s is too light to read, so the site uses the darker %(used)s.")
                    % {"chosen": league.colour, "used": league.palette.band},
                )
            return redirect("desk:branding")
    if request.FILES and "logo" not in form.errors:
        form.add_error("logo", _("Nothing has been saved yet, so choose the file again."))
    return render(request, "branding/edit.html", {"form": form})


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def stylesheet(request: HttpRequest, colour: str) -> HttpResponse:
    """A file, because the content security policy allows no styles inside a page."""
    palette = palette_of(f"#{colour}")
    treeline = Path(settings.ASSET_DIR, "static", "img", "treeline.svg").read_text("utf-8")
    treeline = treeline.replace(Palette.pine_deep, palette.pine_deep)
    context = {"palette": palette, "treeline": treeline.replace(_FAR_TREES, palette.mist)}
    return HttpResponse(render_to_string("branding/colours.css", context), content_type="text/css")


def server_error(request: HttpRequest) -> HttpResponse:
    """Without the request, as Django's own, but under the league's name if that can be read."""
    try:
        league = League.get()
    except DatabaseError:
        league = League()
    return HttpResponse(render_to_string("500.html", {"site": {"league": league}}), status=500)
