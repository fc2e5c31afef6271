"""Packing and posting.

A parcel's checkbox holds the ids of the cards shown in it, and those are what gets marked.
"""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.hungarian.text import words
from vuk_league.league.models import Award, League, Season
from vuk_league.league.parcels import contents, marking
from vuk_league.league.parcels.marking import MAX_TRACKING_LENGTH
from vuk_league.league.search import matching, school_columns
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message
from vuk_league.web.search import SearchForm

PARCELS_A_PAGE = 50
MAX_WARNINGS = 100


@organiser_page
def packing(request: SignedInRequest, season: Season) -> HttpResponse:
    owed = Award.objects.to_pack()
    context = _parcel_page(request, owed)
    context["pick_list"] = contents.pick_list(owed)
    context["waiting_parcels"] = set(
        Award.objects.to_post()
        .filter(pupil__club__in=[parcel.club for parcel in context["parcels"]])
        .values_list("pupil__club", flat=True)
    )
    return _render(request, "packing", context)


@organiser_page
def posting(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        postings = [
            marking.Posting(awards, request.POST.get(f"tracking-{club}", ""))
            for club, awards in _by_club(_chosen(request))
        ]
        with refusal_as_message(request):
            count = marking.post_parcels(actor=request.user, postings=postings)
            done = ngettext("%s card marked as posted.", "%s cards marked as posted.", count)
            _report(request, count, done)
            return redirect(request.get_full_path())
    context = _parcel_page(request, Award.objects.in_parcels())
    context["lines"] = [
        (parcel, request.POST.get(f"tracking-{parcel.club.public_id}", ""))
        for parcel in context["parcels"]
    ]
    context |= {"ticked": request.POST.getlist("awards"), "tracking_limit": MAX_TRACKING_LENGTH}
    return _render(request, "posting", context)


@organiser_page
def posted(request: SignedInRequest, season: Season) -> HttpResponse:
    search = SearchForm(request.GET)
    sent = _of_schools(season.awards.all(), search)
    page = Paginator(contents.postings(sent), PARCELS_A_PAGE).get_page(request.GET.get("page"))
    groundless = Award.objects.to_note()
    context = {
        "search": search,
        "page": page,
        "parcels": contents.posted_parcels(page),
        "groundless": _some(groundless),
    }
    return _render(request, "posted", context)


@organiser_page
def addresses(request: SignedInRequest, season: Season) -> HttpResponse:
    clubs = contents.clubs_with(Award.objects.owed())
    lacking = clubs.filter(address="").select_related("school").prefetch_related("managers")
    page = Paginator(lacking, PARCELS_A_PAGE).get_page(request.GET.get("page"))
    return _render(request, "addresses", {"page": page})


@organiser_page
@require_POST
def slips(request: SignedInRequest, season: Season) -> HttpResponse:
    """By POST only because the ids of a few thousand cards do not fit in an address."""
    awards = [award for award in _chosen(request) if award.state != Award.State.WITHDRAWN]
    if not awards:
        messages.warning(request, _("Tick at least one parcel first."))
        return redirect("desk:packing", season.slug)
    chosen = contents.as_parcels(awards)
    context = {
        "season": season,
        "league": League.get(),
        "parcels": chosen,
        "pick_list": contents.totals_of(chosen),
        "unpacked": [award for award in awards if award.state == Award.State.EARNED],
    }
    return render(request, "parcels/slips.html", context)


@organiser_page
@require_POST
def pack(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.pack_awards(actor=request.user, awards=_chosen(request))
    _report(
        request, count, ngettext("%s card marked as packed.", "%s cards marked as packed.", count)
    )
    more = Award.objects.to_pack().exists()
    return redirect("desk:packing" if more else "desk:posting", season.slug)


@organiser_page
@require_POST
def unpack(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.unpack_awards(actor=request.user, awards=_chosen(request))
    done = ngettext("%s card marked as unpacked.", "%s cards marked as unpacked.", count)
    _report(request, count, done)
    return redirect("desk:posting", season.slug)


@organiser_page
@require_POST
def post_anyway(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        count = marking.post_awards(
            actor=request.user,
            awards=_chosen(request),
            tracking=request.POST.get("tracking", ""),
            with_withdrawn=True,
        )
        done = ngettext("%s card marked as posted.", "%s cards marked as posted.", count)
        _report(request, count, done)
    return redirect("desk:posting", season.slug)


@organiser_page
@require_POST
def unpost(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.unpost_awards(actor=request.user, awards=_chosen(request))
    done = ngettext(
        "%s card is back among the packed.", "%s cards are back among the packed.", count
    )
    _report(request, count, done)
    return redirect("desk:posting", season.slug)


@organiser_page
@require_POST
def note(request: SignedInRequest, season: Season) -> HttpResponse:
    marking.note_groundless(actor=request.user, awards=_chosen(request))
    return redirect("desk:posted", season.slug)


def _ticked_ids(request: SignedInRequest) -> set[str]:
    return {each for parcel in request.POST.getlist("awards") for each in words(parcel)}


def _chosen(request: SignedInRequest) -> list[Award]:
    return contents.find_awards(_ticked_ids(request))


def _by_club(awards: Iterable[Award]) -> list[tuple[str, Iterable[Award]]]:
    return [(parcel.club.public_id, parcel.awards) for parcel in contents.as_parcels(awards)]


def _report(request: SignedInRequest, count: int, done: str) -> None:
    passed_over = len(_ticked_ids(request)) - count
    if count:
        messages.success(request, done % count)
    if passed_over:
        text = ngettext(
            "%s card had been dealt with meanwhile, and was left as it is.",
            "%s cards had been dealt with meanwhile, and were left as they are.",
            passed_over,
        )
        messages.warning(request, text % passed_over)
    elif not count:
        messages.warning(request, _("Tick at least one parcel first."))


def _of_schools(awards: QuerySet[Award], search: SearchForm) -> QuerySet[Award]:
    return awards.filter(matching(search.text, *school_columns("pupil__club__school")))


def _parcel_page(request: SignedInRequest, awards: QuerySet[Award]) -> dict[str, Any]:
    search = SearchForm(request.GET)
    clubs = contents.clubs_with(_of_schools(awards, search))
    page = Paginator(clubs, PARCELS_A_PAGE).get_page(request.GET.get("page"))
    return {"search": search, "page": page, "parcels": contents.parcels_for(page, awards)}


def _some(awards: QuerySet[Award]) -> list[Award]:
    """The rest come up once these have been dealt with."""
    return list(awards.select_related("season", "pupil__club__school")[:MAX_WARNINGS])


def _render(request: SignedInRequest, tab: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"parcels/{tab}.html", context | tabs(request.season, tab))


def tabs(season: Season, current: str) -> dict[str, Any]:
    """What every page about parcels shows at its top."""
    return {
        "season": season,
        "tab": current,
        "to_pack": contents.clubs_with(Award.objects.to_pack()).count(),
        "to_post": contents.clubs_with(Award.objects.to_post()).count(),
        "to_unpack": _some(Award.objects.to_unpack()),
    }
