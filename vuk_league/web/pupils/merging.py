"""Likely duplicates, and the pages on which two records are compared and merged."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.effects import previews
from vuk_league.league.effects.previews import Intent
from vuk_league.league.models import Pupil, School
from vuk_league.league.pupils import directory, merging
from vuk_league.league.pupils.duplicates import likely_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools import finding
from vuk_league.league.schools import merging as school_merging
from vuk_league.league.schools.duplicates import likely_schools, mark_distinct
from vuk_league.web.effects.showing import effect_context
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message

PAIRS_A_PAGE = 25
Record = TypeVar("Record", Pupil, School)


@organiser_page
def duplicates(request: SignedInRequest) -> HttpResponse:
    pairs = [("schools", pair) for pair in likely_schools()]
    pairs += [("pupils", pair) for pair in likely_pupils()]
    page = Paginator(pairs, PAIRS_A_PAGE).get_page(request.GET.get("page"))
    ids = [public_id for _kind, pair in page for public_id in pair]
    records: dict[str, dict[str, Any]] = {
        "schools": _schools().in_bulk(ids, field_name="public_id"),
        "pupils": _pupils(request).in_bulk(ids, field_name="public_id"),
    }
    shown = [(kind, [records[kind][public_id] for public_id in pair]) for kind, pair in page]
    return render(request, "pupils/duplicates.html", {"page": page, "pairs": shown})


@organiser_page
def merge_pupils(request: SignedInRequest) -> HttpResponse:
    pair = _ticked(
        request,
        _pupils(request)
        .annotate(games=Count("rows", filter=Q(rows__verdict__counted_with=None)))
        .order_by("pk"),
    )
    obstacle = ""
    if len(pair) == 2:
        try:
            merging.check_mergeable(*pair)
        except Refusal as refusal:
            obstacle = refusal.message
    return _compare(request, "pupils", pair, merging.merging_pupils, obstacle)


@organiser_page
def merge_schools(request: SignedInRequest) -> HttpResponse:
    # The one from a register comes first, and so is the one proposed to stay.
    pair = _ticked(request, _schools().order_by("-om_code", "pk"))
    return _compare(request, "schools", pair, school_merging.merging_schools)


def _pupils(request: SignedInRequest) -> QuerySet[Pupil]:
    return directory.with_seasons(access.pupils_of(request.user))


def _schools() -> QuerySet[School]:
    return finding.find_schools(text="")


def _ticked(request: SignedInRequest, records: QuerySet[Record]) -> list[Record]:
    return list(records.filter(public_id__in=[clean(id_) for id_ in request.GET.getlist("id")]))


def _compare(
    request: SignedInRequest,
    kind: str,
    pair: Sequence[Record],
    merge: Callable[..., Intent[Record]],
    obstacle: str = "",
) -> HttpResponse:
    if len(pair) == 2 and "distinct" in request.POST:
        mark_distinct(actor=request.user, one=pair[0], other=pair[1])
        messages.success(request, _("These two will not be suggested again."))
        return redirect("desk:duplicates")
    context: dict[str, Any] = {"kind": kind, "pair": pair, "obstacle": obstacle}
    if len(pair) == 2 and request.POST.get("keep") in [record.public_id for record in pair]:
        duplicate, keep = sorted(pair, key=lambda record: record.public_id == request.POST["keep"])
        intent = merge(actor=request.user, keep=keep, duplicate=duplicate)
        if "seen" in request.POST and not obstacle:
            with refusal_as_message(request):
                previews.apply(intent, seen=request.POST["seen"])
                messages.success(request, _("The two are merged."))
                return redirect("desk:duplicates")
        try:
            context |= effect_context(request, previews.preview(intent))
        except Refusal as refusal:
            context["obstacle"] = refusal.message
        else:
            context |= {"keep": keep, "duplicate": duplicate}
            return render(request, "pupils/merge_effect.html", context)
    return render(request, "pupils/merge.html", context)
