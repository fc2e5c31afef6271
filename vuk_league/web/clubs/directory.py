"""The desk's lists of clubs, pupils and schools, under one search box."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext

from vuk_league.hungarian.text import clean
from vuk_league.league.clubs import directory
from vuk_league.league.pupils.directory import find_pupils
from vuk_league.league.schools import finding
from vuk_league.web.guards import SignedInRequest, organiser_page

ROWS_A_PAGE = 50


@organiser_page
def clubs(request: SignedInRequest) -> HttpResponse:
    text = clean(request.GET.get("q", ""))
    found: dict[str, QuerySet[Any]] = {
        "clubs": directory.find_clubs(actor=request.user, text=text),
        "pupils": find_pupils(actor=request.user, text=text),
        "schools": finding.find_schools(text=text),
    }
    labels = {
        "clubs": pgettext("list at the desk", "Clubs"),
        "pupils": pgettext("list at the desk", "Pupils"),
        "schools": pgettext("list at the desk", "Schools"),
    }
    lists = {kind: Paginator(records, ROWS_A_PAGE) for kind, records in found.items()}
    shown = request.GET.get("show", "")
    if shown not in lists or ("search" in request.GET and not lists[shown].count):
        shown = next((kind for kind in lists if lists[kind].count), "clubs")
    context = {
        "q": text,
        "shown": shown,
        "tabs": [(kind, labels[kind], lists[kind].count) for kind in lists],
        "page": lists[shown].get_page(request.GET.get("page")),
    }
    return render(request, "clubs/directory.html", context)
