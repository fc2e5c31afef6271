"""Results from a spreadsheet, with a preview.

The file is never stored: it stays in the browser's form, and comes again with the confirmation.
"""

from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.hungarian.problems import Unreadable
from vuk_league.league.imports.results import import_results
from vuk_league.league.models import Season
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.web.guards import SignedInRequest, organiser_page

MAX_BYTES = 5_000_000
MAX_LINES = 10_000
"""More would keep a request, and everybody else who saves, waiting for too long."""
MAX_LISTED = 100


@organiser_page
def upload(request: SignedInRequest, season: Season) -> HttpResponse:
    context: dict[str, Any] = {
        "season": season,
        "megabytes": MAX_BYTES // 1_000_000,
        "max_lines": MAX_LINES,
        "max_listed": MAX_LISTED,
    }
    if request.method != "POST":
        return render(request, "entry/spreadsheet.html", context)
    try:
        context |= _read(request, season)
    except Unreadable as error:
        context["refusal"] = describe(error.problem)
    except LineRefusals as refusal:
        context |= {"faults": refusal.faults[:MAX_LISTED], "fault_count": len(refusal.faults)}
    except Refusal as refusal:
        context["refusal"] = refusal.message
    if context.get("is_imported"):
        message = _(
            "The file is imported. New rows: %(added)s, changed: %(changed)s, removed: %(removed)s."
        )
        messages.success(request, message % vars(context["report"]))
        return HttpResponse(headers={"HX-Redirect": reverse("review:queue", args=[season.slug])})
    return render(request, "entry/spreadsheet_preview.html", context)


def _read(request: SignedInRequest, season: Season) -> dict[str, Any]:
    """Imports only the very content whose preview the organiser has confirmed."""
    if file := request.FILES.get("file"):
        content = file.read(MAX_BYTES + 1)
        table = read_file(content, max_bytes=MAX_BYTES)
    else:
        pasted = request.POST.get("pasted", "")
        content, table = pasted.encode(), read_text(pasted)
    if max(len(sheet.rows) for sheet in (table, *table.other_sheets)) > MAX_LINES + 1:
        raise Refusal(_("The file has more than %s lines. Split it into several.") % MAX_LINES)
    digest = sha256(content).hexdigest()
    is_confirmed = request.POST.get("confirmed") == digest
    report = import_results(
        actor=request.user, season=season, table=table, dry_run=not is_confirmed
    )
    remarks = [
        (_("An opponent is unknown or not registered, so these lines would be held:"), report.held),
        (_("The lands add up to more than the game began with in these lines:"), report.odd_sums),
        (_("These lines would wait until their season is reopened:"), report.waiting),
    ]
    return {"report": report, "remarks": remarks, "digest": digest, "is_imported": is_confirmed}
