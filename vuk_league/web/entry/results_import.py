"""Results from a spreadsheet, with a preview."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.league.account_messages import OpenQuestions, SheetRefusals
from vuk_league.league.effects import previews
from vuk_league.league.effects.previews import Intent, LookAgain
from vuk_league.league.entry.opponents import identify
from vuk_league.league.entry.results_import import ResultsImported, as_line, importing
from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.counts import sent_batches
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.limits import Limits
from vuk_league.web.accounting import answers_in, show_account
from vuk_league.web.effects import long_changes
from vuk_league.web.entry.lines import named
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.uploads import go_on_to, read_upload

LIMITS = Limits(max_bytes=5_000_000, max_lines=10_000)
"""Its rows are stored in one transaction, and more would hold the typists up."""
MAX_LISTED = 100


@organiser_page
def upload(request: SignedInRequest, season: Season) -> HttpResponse:
    context: dict[str, Any] = {"season": season, "limits": LIMITS}
    if request.method == "POST" and (onwards := _preview_or_import(request, season, context)):
        return go_on_to(request, onwards)
    context["sent_batches"] = sent_batches(season)
    return render(request, "entry/results_import.html", context)


def _preview_or_import(
    request: SignedInRequest, season: Season, context: dict[str, Any]
) -> str | None:
    """Where to go on to; or nowhere, with the preview in the context."""
    account = Account(answers_in(request.POST))
    try:
        table = read_upload(request, LIMITS)
        intent = importing(actor=request.user, season=season, table=table, account=account)
        if "seen" in request.POST:
            try:
                return _import(request, intent, request.POST["seen"])
            except LookAgain as refusal:
                context["look_again"] = refusal.message
        context |= long_changes.foreseen(request, intent, may_order=True)
    except OpenQuestions:
        pass
    except SheetRefusals as refusal:
        context |= {"faults": refusal.faults[:MAX_LISTED], "fault_count": len(refusal.faults)}
    except Refusal as refusal:
        context["refusal"] = refusal.message
    else:
        if preview := context.get("preview"):
            context |= {"report": preview.result, "lines": _sample(request, season, preview.result)}
    context["account"] = show_account(account)
    return None


def _import(request: SignedInRequest, intent: Intent[ResultsImported], seen: str) -> str:
    if intent.errand:
        return long_changes.order_change(request, intent.errand, seen=seen)
    message = _(
        "The file is imported. New rows: %(added)s, changed: %(changed)s, removed: %(removed)s."
    )
    messages.success(request, message % vars(previews.apply(intent, seen=seen)))
    return reverse("desk:review", args=[request.season.slug])


def _sample(
    request: SignedInRequest, season: Season, report: ResultsImported
) -> list[tuple[object, ...]]:
    sample = report.sample(MAX_LISTED)
    codes = (code for w in sample for code in (w.player, *(side.code for side in w.opponents)))
    people = identify(request.user, season, codes)
    return [
        (w, people[w.player], named(as_line(w), people), report.warnings.get(w.spot, ()))
        for w in sample
    ]
