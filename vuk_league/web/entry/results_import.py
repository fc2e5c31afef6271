"""Results from a spreadsheet, with a preview.

The file is never stored: it stays in the browser's form, and comes again with the confirmation.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.league.effects import previews
from vuk_league.league.effects.previews import LookAgain
from vuk_league.league.entry.opponents import identify
from vuk_league.league.entry.results_import import ResultsImported, as_line, importing
from vuk_league.league.models import Season
from vuk_league.league.refusals import LineRefusals, Refusal, refusing_unreadable
from vuk_league.league.review.counts import sent_batches
from vuk_league.sheets.reading import Table, read_file, read_text
from vuk_league.web.effects import effect_context
from vuk_league.web.entry.lines import named
from vuk_league.web.guards import SignedInRequest, organiser_page

MAX_BYTES = 5_000_000
MAX_LINES = 10_000
"""More would keep a request, and everybody else who saves, waiting for too long."""
MAX_LISTED = 100


@organiser_page
def upload(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        return _preview_or_import(request, season)
    context = {
        "season": season,
        "sent_batches": sent_batches(season),
        "megabytes": MAX_BYTES // 1_000_000,
        "max_lines": MAX_LINES,
    }
    return render(request, "entry/results_import.html", context)


def _preview_or_import(request: SignedInRequest, season: Season) -> HttpResponse:
    context: dict[str, Any] = {}
    try:
        with refusing_unreadable():
            intent = importing(actor=request.user, season=season, table=_read(request))
        if "seen" in request.POST:
            try:
                return _imported(request, season, previews.apply(intent, seen=request.POST["seen"]))
            except LookAgain as refusal:
                context["look_again"] = refusal.message
        preview = previews.preview(intent)
    except LineRefusals as refusal:
        context |= {"faults": refusal.faults[:MAX_LISTED], "fault_count": len(refusal.faults)}
    except Refusal as refusal:
        context["refusal"] = refusal.message
    else:
        context |= effect_context(request, preview) | {"season": season}
        context |= {"report": preview.result, "lines": _sample(request, season, preview.result)}
    return render(request, "entry/results_preview.html", context)


def _read(request: SignedInRequest) -> Table:
    if file := request.FILES.get("file"):
        content = file.read(MAX_BYTES + 1)
        table = read_file(content, max_bytes=MAX_BYTES)
    else:
        table = read_text(request.POST.get("pasted", ""))
    if max(len(sheet.rows) for sheet in (table, *table.other_sheets)) > MAX_LINES + 1:
        raise Refusal(_("The file has more than %s lines. Split it into several.") % MAX_LINES)
    return table


def _sample(
    request: SignedInRequest, season: Season, report: ResultsImported
) -> list[tuple[object, ...]]:
    sample = report.sample(MAX_LISTED)
    codes = (code for w in sample for code in (w.player, *(side.code for side in w.opponents)))
    people = identify(request.user, season, codes)
    return [(w, people[w.player], named(as_line(w), people)) for w in sample]


def _imported(request: SignedInRequest, season: Season, report: ResultsImported) -> HttpResponse:
    message = _(
        "The file is imported. New rows: %(added)s, changed: %(changed)s, removed: %(removed)s."
    )
    messages.success(request, message % vars(report))
    return JsonResponse({"next": reverse("desk:review", args=[season.slug])})
