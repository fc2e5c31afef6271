"""The keypad grid, for the desk and for a club, and the requests that its script makes."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods

from vuk_league.league import access, codes
from vuk_league.league.entry import grid, opponents, proposals, saving
from vuk_league.league.entry.rows import MAX_ROW_NUMBER, Line
from vuk_league.league.entry.scans.coverage import waiting_rows
from vuk_league.league.entry.scans.strips import strips_of
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Booklet, Club, Pupil, Verdict
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.scanning.layout import DUEL_ROWS, GROUP_ROWS
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.entry.lines import in_words
from vuk_league.web.entry.scans.pages import tray_url
from vuk_league.web.guards import SignedInRequest, club_page, signed_in_page, typist_page

_MAX_CODES_TYPED = 300


@typist_page
@require_http_methods(["GET", "POST"])
def desk_grid(request: SignedInRequest, serial: int) -> HttpResponse:
    booklet = _booklet(request.user, serial)
    request.season = booklet.player.season
    back = reverse("desk:booklets", args=[request.season.slug])
    if request.method == "GET":
        return _page(request, booklet, back=back, provisional=False)
    return _save(request, booklet, back=back, provisional=False)


@club_page
@require_http_methods(["GET", "POST"])
def club_grid(request: SignedInRequest, club: Club, serial: int) -> HttpResponse:
    booklet = _booklet(club, serial)
    request.season = booklet.player.season
    back = club_url(request, "results")
    if request.method == "GET":
        return _page(request, booklet, back=back, provisional=True)
    return _save(request, booklet, back=back, provisional=True)


@signed_in_page
@require_GET
def look_up(request: SignedInRequest, serial: int) -> HttpResponse:
    """Who has the `code`, whom it may mean instead, and the games that their booklet offers.

    `met` lists the codes in the rows that have not been saved yet.
    """
    booklet = _booklet(request.user, serial)
    digits = request.GET.get("code", "")
    if not re.fullmatch("[0-9]{1,9}", digits):
        return HttpResponseBadRequest(_("A code is made of digits."))
    code, player = int(digits), booklet.player
    is_known = codes.is_player_code(code) and Pupil.objects.filter(code=code).exists()
    likely, offers = [], []
    if is_known:
        offers = opponents.offered_games(request.user, booklet, code)
    else:
        typed = re.findall(r"\b[0-9]{6,7}\b", request.GET.get("met", ""))[:_MAX_CODES_TYPED]
        met = codes.pupil_ids_by_code(map(int, typed)).keys() - {player.pupil.code}
        circle = opponents.circles(request.user, [player])[player]
        likely = opponents.likely_codes(digits, circle | met)
    named = {code, *likely, *(seat.code for line in offers for seat in line.opponents)}
    people = opponents.identify(request.user, player.season, named)
    return JsonResponse(
        {
            "people": [asdict(person) for person in people.values()],
            "likely": likely,
            "offers": [line.as_json() for line in offers],
        }
    )


def _booklet(viewer: access.Viewer, serial: int) -> Booklet:
    whole = "player__pupil", "player__season", "player__club__school"
    booklets = access.booklets_of(access.for_typing(viewer))
    return get_object_or_404(booklets.select_related(*whole), serial=serial)


def _page(
    request: SignedInRequest, booklet: Booklet, *, back: str, provisional: bool
) -> HttpResponse:
    player = booklet.player
    setup = {
        "draft": f"vuk-draft:{request.user.pk}:{booklet.serial}:{int(provisional)}",
        "lookUp": reverse("look_up", args=[booklet.serial]),
        "ownCode": str(player.pupil.code),
        "longCodes": Pupil.objects.filter(code__gte=10 ** codes.CODE_LENGTHS[0]).exists(),
        "season": [day.isoformat() for day in player.season.span],
        "duelRows": DUEL_ROWS,
        "groupRows": GROUP_ROWS,
        "lastRow": MAX_ROW_NUMBER,
        "sheet": _sheet(request, booklet, provisional=provisional),
        "strips": {
            scan.number: reverse("strip", args=[scan.public_id])
            for scan in strips_of([booklet.pk]).values()
        },
    }
    imported = grid.rows_without_booklet(booklet)
    told = in_words(request.user, player.season, [verdict.row for verdict in imported])
    tray = Tray(request.user, request.club if provisional else None)
    context = {
        "imported": list(zip(imported, told, strict=True)),
        "logged": booklet.rows.exclude(logs=None).order_by("number").prefetch_related("logs"),
        "booklet": booklet,
        "player": player,
        "setup": setup,
        "back": back,
        "provisional": provisional,
        "scans": tray_url(tray, "scans") if waiting_rows(tray).filter(booklet=booklet) else "",
        "proposal": proposals.proposal_of(booklet),
    }
    return render(request, "entry/grid.html", context)


def _save(
    request: SignedInRequest, booklet: Booklet, *, back: str, provisional: bool
) -> HttpResponse:
    save = proposals.propose_rows if provisional else saving.save_booklet
    try:
        typed = _typed(request.body, read_version=str if provisional else int)
    except ValueError:
        message = _("The rows could not be read. Reload the page: your draft is kept.")
        return JsonResponse({"message": message}, status=400)
    try:
        save(actor=request.user, booklet=booklet, as_printed=True, **typed)
    except saving.AlreadySaved as refusal:
        messages.success(request, refusal.message)
        return JsonResponse({"next": back}, status=409)
    except saving.StaleBooklet as refusal:
        sheet = _sheet(request, booklet, provisional=provisional)
        return JsonResponse({"message": refusal.message, "sheet": sheet}, status=409)
    except LineRefusals as refusal:
        faults = [{"number": n, "field": r.field, "message": r.message} for n, r in refusal.faults]
        passable = isinstance(refusal, saving.Warnings)
        return JsonResponse({"faults": faults, "passable": passable}, status=422)
    except Refusal as refusal:
        return JsonResponse({"message": refusal.message}, status=422)
    count = len(typed["lines"])
    message = ngettext(
        "Booklet %(serial)s is saved with %(count)s game.",
        "Booklet %(serial)s is saved with %(count)s games.",
        count,
    )
    messages.success(request, message % {"serial": booklet, "count": count})
    if not provisional and (count := grid.counted_once(booklet)):
        message = ngettext(
            "%s of them was in the league already, and counts once.",
            "%s of them were in the league already, and count once.",
            count,
        )
        messages.info(request, message % count)
    return JsonResponse({"next": back})


def _typed(body: bytes, *, read_version: Callable[[str], object]) -> dict[str, Any]:
    try:
        data = json.loads(body)
    except RecursionError as error:
        raise ValueError("This is nested too deeply.") from error
    match data:
        case {
            "version": str(version),
            "lines": list(lines),
            "finished": bool(finished),
            "pass_warnings": bool(pass_warnings),
        }:
            return {
                "version": read_version(version),
                "lines": [Line.from_json(line) for line in lines],
                "finished": finished,
                "pass_warnings": pass_warnings,
            }
    raise ValueError("This is not a booklet.")


def _sheet(request: SignedInRequest, booklet: Booklet, *, provisional: bool) -> dict[str, Any]:
    sheet = grid.open_grid(actor=request.user, booklet=booklet, provisional=provisional)
    linked = request.user.is_organiser and not provisional
    return {
        "version": sheet.version,
        "lines": [
            line.as_json() | _status(sheet.verdicts.get(line.number), linked=linked)
            for line in sheet.lines
        ],
        "people": [asdict(person) for person in sheet.opponents.values()],
    }


def _status(verdict: Verdict | None, *, linked: bool) -> dict[str, str]:
    if verdict is None:
        return {"status": "provisional", "label": _("provisional")}
    status = {"status": verdict.status, "label": verdict.get_status_display()}
    if linked:
        status["url"] = reverse("desk:row", args=[verdict.row.public_id])
    return status
