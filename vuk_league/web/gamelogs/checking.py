"""The public page that checks a log. It stores nothing."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from vuk_league import engine
from vuk_league.hungarian.problems import Unreadable
from vuk_league.league.gamelogs.scorekeeping import RunningGame
from vuk_league.sheets.decoding import decode
from vuk_league.web.gamelogs import limits
from vuk_league.web.gamelogs.board import language
from vuk_league.web.gamelogs.guide import FIRST_GAME
from vuk_league.web.gamelogs.replay import Replay

_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\xff\xd8\xff", b"\x89PNG")


class LogForm(forms.Form):
    """A log, typed or as a file. Either way it ends up in `text`."""

    text = forms.CharField(
        label=_("The game log"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 10, "class": "log-text", "spellcheck": "false", "autocapitalize": "off"}
        ),
    )
    file = forms.FileField(label=_("Or a text file"), required=False)

    def clean(self) -> dict[str, Any]:
        if upload := self.cleaned_data.get("file"):
            self.cleaned_data["text"] = _text_of(upload)
            self.data = {**dict(self.data.items()), "text": self.cleaned_data["text"]}
        if not self.errors and not self.cleaned_data["text"].strip():
            self.add_error("text", _("Write or paste a log here, or choose a file."))
        return self.cleaned_data


class StepForm(forms.Form):
    text = forms.CharField(strip=False)
    step = forms.IntegerField()
    day = forms.DateField(required=False)


@never_cache
@limits.rate_limited
def check(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = LogForm(request.POST, request.FILES)
    elif "example" in request.GET:
        blank = RunningGame(engine.RULEBOOK_CARDS, engine.Rulings(), language())
        form = LogForm({"text": blank.resume(FIRST_GAME).text})
    else:
        form = LogForm()
    replay = Replay(form.cleaned_data["text"]) if form.is_valid() else None
    context = {"log_form": form, "replay": replay}
    return render(request, "gamelogs/check.html", context)


@require_POST
@never_cache
@limits.rate_limited
def step(request: HttpRequest) -> HttpResponse:
    """The table at one step of a replay."""
    form = StepForm(request.POST)
    if not form.is_valid():
        raise Http404
    replay = Replay(form.cleaned_data["text"], form.cleaned_data["day"])
    if not replay.length:
        raise Http404
    context = {"replay": replay, "moment": replay.moment(form.cleaned_data["step"])}
    return render(request, "gamelogs/replay/moment.html", context)


def _text_of(upload: UploadedFile) -> str:
    data = upload.read(2 * engine.MAX_BYTES + 3)  # UTF-16 takes two bytes a letter
    not_text = _("This is not a plain text file. Save the log as .txt, or paste it in the box.")
    if data.startswith(_NOT_TEXT):
        raise forms.ValidationError({"file": not_text})
    if upload.read(1):
        message = _("This file is too big: a log may have %(kilobytes)s kB.") % limits.STATED
        raise forms.ValidationError({"file": message})
    try:
        return decode(data)
    except Unreadable as error:
        raise forms.ValidationError({"file": not_text}) from error
