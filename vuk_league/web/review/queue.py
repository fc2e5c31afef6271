"""The review queue. A case is settled and undone in its place, so the others do not move."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.hungarian.figures import read_code
from vuk_league.league.models import Row, Season
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.review import cases, queue, settling
from vuk_league.league.review.cases import CaseSubject
from vuk_league.league.review.settling import Choice
from vuk_league.league.review.suspects import clearings
from vuk_league.league.standings import screening
from vuk_league.web.guards import SignedInRequest, organiser_page

PAGE_SIZE = 20
RECENT = 10
MAX_KEY = 2**63 - 1


class CaseForm(forms.Form):
    subject = forms.TypedChoiceField(
        choices=[(s.value, s.value) for s in CaseSubject], coerce=CaseSubject
    )
    key = forms.IntegerField(min_value=0, max_value=MAX_KEY)
    row = forms.CharField(required=False)
    """Sent from a row's own page, which is then shown again."""


class SettleForm(CaseForm):
    seen = forms.CharField()
    choice = forms.RegexField(rf"^({'|'.join(Choice)})(:[0-9]{{1,9}})?$")
    reason = forms.CharField(required=False)
    code = forms.CharField(required=False)


@organiser_page
def queue_page(request: SignedInRequest, season: Season) -> HttpResponse:
    tickets = queue.tickets(season)
    counts = Counter(ticket.concern for ticket in tickets)
    only = request.GET.get("only")
    if only in counts:
        tickets = [ticket for ticket in tickets if ticket.concern == only]
    suspects = [ticket for ticket in tickets if ticket.concern in queue.SUSPICIONS]
    tickets = [t for t in suspects if str(t.subject) == request.GET.get("suspicion")] or tickets
    page = Paginator(tickets, PAGE_SIZE).get_page(request.GET.get("page"))
    recent = season.resolutions.filter(undone_at=None, decision__undone_at=None).select_related(
        "decision", "made_by", "row__pupil", "row__booklet", "player__pupil", "club__school"
    )
    context = {
        "season": season,
        "total": counts.total(),
        "concerns": [(c, label, counts[c]) for c, label in queue.CONCERNS.items() if counts[c]],
        "only": only if only in counts else None,
        "page": page,
        "cases": cases.cases_for(request.user, season, list(page)),
        "has_suspects": bool(suspects),
        "has_clearings": clearings(season).exists(),
        "is_unscreened": screening.is_unscreened(season),
        "recent": recent.order_by("-pk")[:RECENT],
    }
    return render(request, "review/queue.html", context)


@organiser_page
@require_POST
def settle(request: SignedInRequest, season: Season) -> HttpResponse:
    form = SettleForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(_("That is not one of this case's choices."))
    data = form.cleaned_data
    name, _colon, which = data["choice"].partition(":")
    try:
        resolution = settling.settle(
            actor=request.user,
            season=season,
            subject=data["subject"],
            key=data["key"],
            seen=data["seen"],
            choice=Choice(name),
            which=_typed_code(data["code"]) if data["choice"] == Choice.MEND else int(which or 0),
            reason=data["reason"],
        )
    except Refusal as refusal:
        return _answer(request, season, form, refusal=refusal.message)
    return _answer(request, season, form, resolution=resolution)


@organiser_page
@require_POST
def undo(request: SignedInRequest, season: Season, resolution: str) -> HttpResponse:
    found = get_object_or_404(season.resolutions, public_id=resolution)
    form = CaseForm(request.POST)
    try:
        settling.undo_resolution(actor=request.user, resolution=found)
    except Refusal as refusal:
        return _answer(request, season, form, refusal=refusal.message, resolution=found)
    return _answer(request, season, form, undone=_("Undone. %s") % found.summary)


def _typed_code(text: str) -> int:
    with refusing_unreadable(field="code"):
        return read_code(text)


def _answer(
    request: SignedInRequest, season: Season, form: CaseForm, **outcome: Any
) -> HttpResponse:
    """To the queue's script, the case as it is now; to a plain form, the page that it was on."""
    if form.is_valid() and request.headers.get("X-Requested-With"):
        subject, key = form.cleaned_data["subject"], form.cleaned_data["key"]
        case = cases.load_case(request.user, season, subject, key)
        context = {"season": season, "case": case, "typed": form.cleaned_data} | outcome
        template = "settled" if "resolution" in outcome else "case"
        return render(request, f"review/{template}.html", context)
    if "refusal" in outcome:
        messages.error(request, outcome["refusal"])
    if "undone" in outcome:
        messages.success(request, outcome["undone"])
    row = Row.objects.filter(public_id=form.cleaned_data.get("row", "")).first()
    if row:
        return redirect("desk:row", row.public_id)
    return redirect(reverse("desk:review", args=[season.slug], query=request.GET))
