"""Checking what was read: the unsure rows one by one, and the sure ones together."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league.entry import opponents
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.scans import checking
from vuk_league.league.entry.scans.trays import Tray, line_of
from vuk_league.league.models import ScannedRow
from vuk_league.league.refusals import Refusal
from vuk_league.web.entry.lines import named
from vuk_league.web.entry.scans.pages import render_tray, tray_page, tray_url
from vuk_league.web.entry.scans.row_form import ScannedRowForm
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.refusals import refusal_as_message, refusal_on

SAMPLE = 8
_WHOLE = "booklet__player__pupil", "booklet__player__season", "booklet__player__club__school"


class SureRowsForm(forms.Form):
    read_by = forms.DateTimeField()


@tray_page
def next_row(request: SignedInRequest, tray: Tray) -> HttpResponse:
    return _go_on(tray, None)


@tray_page
def row_page(request: SignedInRequest, tray: Tray, scan: str) -> HttpResponse:
    found = tray.rows().select_related(*_WHOLE).filter(public_id=scan).first()
    if found is None:
        messages.warning(request, checking.gone())
        return _go_on(tray, None)
    is_sent = request.method == "POST"
    if "skip" in request.GET or (found.state not in ScannedRow.WAITING and not is_sent):
        return _go_on(tray, found)
    booklet = found.booklet
    lines = tray.contents(booklet).lines
    present = lines.get(found.number)
    is_dismissed = "dismiss" in request.POST
    form = ScannedRowForm(found, present, request.POST if is_sent and not is_dismissed else None)
    line = present or line_of(found)
    if form.is_bound:
        line = form.line() if form.is_valid() else None
    objections = [r for _n, r in tray.objections(booklet, lines, [line])] if line else []
    seen = request.POST.get("seen", "")
    if is_dismissed:
        with refusal_as_message(request):
            checking.decide_row(tray=tray, scan=found, line=None, seen=seen)
            return _go_on(tray, found)
    elif (
        is_sent and line and (not objections or request.POST.get("warned") == checking.stamp(line))
    ):
        with refusal_on(form):
            checking.decide_row(
                tray=tray, scan=found, line=replace(line, keep_codes=True), seen=seen
            )
            return _go_on(tray, found)

    reading = line_of(found)
    typed = [str(code.value()) for code, _land, _conceded in form.seats()]
    codes = {int(code) for code in typed if code.isdecimal() and len(code) < 10}
    codes |= {seat.code for each in (reading, present) if each for seat in each.opponents}
    people = opponents.identify(request.user, booklet.player.season, codes)
    by_text = {str(code): person for code, person in people.items()}
    context = {
        "scan": found,
        "booklet": booklet,
        "form": form,
        "seats": [
            (*seat, by_text.get(code)) for seat, code in zip(form.seats(), typed, strict=True)
        ],
        "objections": objections,
        "warned": checking.stamp(line),
        "seen": checking.stamp(present),
        "present": named(present, people),
        "reading": named(reading, people),
        "seems_no_game": not form.is_bound and _seems_no_game(found, present),
    }
    return render_tray(request, tray, "row", context | _standing(tray))


def _seems_no_game(scan: ScannedRow, present: Line | None) -> bool:
    """Then the one key leaves the row out. It never removes a game that the booklet has."""
    is_blank = scan.land is None and not any(code for code, *_figures in scan.against)
    return not present and (scan.look == ScannedRow.Look.STRUCK_OUT or is_blank)


def _go_on(tray: Tray, scan: ScannedRow | None) -> HttpResponse:
    """To the row after this one, so that a skipped row comes round again only at the end."""
    queue = checking.queue(tray)
    following = None
    if scan:
        later = Q(booklet=scan.booklet_id, number__gt=scan.number)
        following = queue.filter(later | Q(booklet__serial__gt=scan.booklet.serial)).first()
    if following := following or queue.first():
        return redirect(tray_url(tray, "scanned_row", following.public_id))
    return redirect(tray_url(tray, "sure_rows"))


@tray_page
@require_POST
def undo(request: SignedInRequest, tray: Tray, scan: str) -> HttpResponse:
    with refusal_as_message(request):
        if not (found := tray.rows().filter(public_id=scan).first()):
            raise Refusal(checking.gone())
        checking.reopen_row(tray=tray, scan=found)
        return redirect(tray_url(tray, "scanned_row", scan))
    return _go_on(tray, None)


@tray_page
def sure_rows(request: SignedInRequest, tray: Tray) -> HttpResponse:
    if (form := SureRowsForm(request.POST)).is_valid():
        return _accept(request, tray, form.cleaned_data["read_by"])
    rows = checking.sure_rows(tray)
    # Public ids are random, so each page of this order is a fair sample.
    shuffled = rows.select_related(*_WHOLE).order_by("public_id")
    page = Paginator(shuffled, SAMPLE).get_page(request.GET.get("page"))
    codes = {code for scan in page for code, *_figures in scan.against}
    people = {
        season: opponents.identify(request.user, season, codes)
        for season in {scan.booklet.player.season for scan in page}
    }
    context = {
        "page": page,
        "sample": [(s, named(line_of(s), people[s.booklet.player.season])) for s in page],
        "read_by": rows.aggregate(latest=Max("read_at"))["latest"],
        "job": checking.accepting(tray),
    }
    return render_tray(request, tray, "sure", context | _standing(tray))


def _accept(request: SignedInRequest, tray: Tray, read_by: datetime) -> HttpResponse:
    queued = checking.queue(tray).count()
    if checking.accepting(tray) or checking.accept_sure_rows(tray=tray, read_by=read_by):
        return redirect(request.path)
    if tray.at_desk:
        messages.success(request, _("The sure rows are accepted, and they count."))
    else:
        messages.success(request, _("The sure rows are in your batch now."))
    if checking.queue(tray).count() > queued:
        messages.warning(request, _("Some of them met a warning, and are among the rows to check."))
    return redirect(tray_url(tray, "scans"))


def _standing(tray: Tray) -> dict[str, Any]:
    return {"queued": checking.queue(tray).count(), "last": checking.last_decided(tray)}
