"""The public privacy notice, and the organiser's page for it and for retention."""

from itertools import groupby

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import League
from vuk_league.league.privacy import policy, retention
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_on

MAX_NOTICE_LENGTH = 50_000
_MARKS = {"# ": "heading", "- ": "list"}


def _notice_field(label: object, language: str) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": 16, "lang": language})
    return forms.CharField(label=label, required=False, max_length=MAX_NOTICE_LENGTH, widget=widget)  # type: ignore[arg-type]


class PolicyForm(forms.Form):
    retention_seasons = forms.IntegerField(
        label=_("Seasons to keep a pupil after their last one"),
        help_text=_("Leave it empty to erase nobody automatically."),
        required=False,
        min_value=1,
        max_value=retention.MAX_SEASONS,
    )
    notice_hu = _notice_field(_("The notice in Hungarian"), "hu")
    notice_en = _notice_field(_("The notice in English"), "en")


def notice(request: HttpRequest) -> HttpResponse:
    league = League.get()
    blocks = _blocks(policy.notice(league, get_language() or "hu"))
    return render(request, "privacy/notice.html", {"league": league, "blocks": blocks})


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """Runs of lines: "heading", "list" or "paragraph"."""
    lines = (line.strip() for line in text.splitlines())
    return [
        (kind, [line if kind == "paragraph" else line[2:] for line in run])
        for kind, run in groupby(lines, lambda line: line and _MARKS.get(line[:2], "paragraph"))
        if kind
    ]


@organiser_page
def settings(request: SignedInRequest) -> HttpResponse:
    league = League.get()
    form = PolicyForm(
        request.POST if request.method == "POST" else None,
        initial={
            "retention_seasons": league.retention_seasons,
            "notice_hu": policy.notice(league, "hu"),
            "notice_en": policy.notice(league, "en"),
        },
    )
    to_confirm = 0
    if form.is_valid():
        seasons = form.cleaned_data["retention_seasons"]
        to_confirm = retention.overdue(seasons).count()
        if not to_confirm or request.POST.get("erase") == f"{seasons}:{to_confirm}":
            with refusal_on(form):
                policy.set_policy(actor=request.user, **form.cleaned_data)
                messages.success(request, _("The privacy settings are saved."))
                return redirect(request.path)
    context = {
        "form": form,
        "to_confirm": to_confirm,
        "outlook": [(seasons, retention.overdue(seasons).count()) for seasons in (1, 2, 3, 5)],
    }
    return render(request, "privacy/settings.html", context)
