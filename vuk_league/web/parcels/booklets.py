"""The booklets that clubs have asked for: printing, packing and posting them."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.hungarian.text import clean
from vuk_league.league import mail
from vuk_league.league.lock import write_lock
from vuk_league.league.models import BookletParcel, League, Season
from vuk_league.league.models.booklet_parcels import MAX_REASON_LENGTH
from vuk_league.league.models.parcels import MAX_TRACKING_LENGTH
from vuk_league.league.parcels import booklets
from vuk_league.league.parcels.booklets import Stack, State
from vuk_league.league.search import matching, school_columns
from vuk_league.printing import orders
from vuk_league.web.guards import SignedInRequest, packer_page
from vuk_league.web.parcels.page import PARCELS_A_PAGE, render_tab
from vuk_league.web.refusals import refusal_as_message
from vuk_league.web.search import SearchForm

RECENT_JOBS = 10


@packer_page
def listing(request: SignedInRequest, season: Season) -> HttpResponse:
    """What waits is listed from every season, and what is over from this one."""
    state = State.ASKED
    with suppress(ValueError):
        state = State(request.GET.get("state", ""))
    return _listing(request, state)


def _listing(request: SignedInRequest, state: State) -> HttpResponse:
    shown = BookletParcel.objects.waiting() | BookletParcel.objects.filter(season=request.season)
    counts = dict(shown.values_list("state").annotate(Count("pk")))
    search = SearchForm(request.GET)
    found = booklets.in_order(
        shown.filter(matching(search.text, *school_columns("club__school")), state=state)
    )
    if state not in BookletParcel.WAITING:
        found = found.order_by("-posted_at", "-declined_at", "-pk")
    page = Paginator(found, PARCELS_A_PAGE).get_page(request.GET.get("page"))
    jobs = orders.recent_jobs_by_post()[:RECENT_JOBS] if state == State.PACKED else []
    context = {
        "state": state,
        "states": [(each, counts.get(each, 0)) for each in State],
        "search": search,
        "page": page,
        "lines": [
            (stack, _tracking(request, stack.parcel.public_id), mail.can_tell(stack.parcel.club))
            for stack in booklets.stacks_of(page)
        ],
        "ticked": _ticked(request),
        "lacks_return_address": not League.get().return_address,
        "recent": [(job, orders.Order.of(job)) for job in jobs],
        "tracking_limit": MAX_TRACKING_LENGTH,
        "reason_limit": MAX_REASON_LENGTH,
    }
    return render_tab(request, "booklets", context)


@packer_page
@require_POST
def pack(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request), write_lock():
        stacks = booklets.pack_booklets(actor=request.user, parcel_ids=_ticked(request))
        return _print(request, stacks, otherwise=State.ASKED)
    return _back(request, State.ASKED)


@packer_page
@require_POST
def print_again(request: SignedInRequest, season: Season) -> HttpResponse:
    stacks = booklets.find_stacks(_ticked(request), State.PACKED)
    return _print(request, stacks, otherwise=State.PACKED)


def _print(request: SignedInRequest, stacks: list[Stack], *, otherwise: State) -> HttpResponse:
    _report(request, stacks)
    folded = request.POST.get("folded") != "no"
    jobs = orders.order_for_parcels(actor=request.user, stacks=stacks, folded=folded)
    if len(jobs) > 1:
        messages.info(
            request, _("The booklets come in %s files, which are listed here.") % len(jobs)
        )
        return _back(request, State.PACKED)
    return redirect("print:job", jobs[0].public_id) if jobs else _back(request, otherwise)


@packer_page
@require_POST
def slips(request: SignedInRequest, season: Season) -> HttpResponse:
    stacks = booklets.find_stacks(_ticked(request), State.PACKED, State.POSTED)
    _report(request, stacks)
    return _slips(request, stacks)


def _slips(request: SignedInRequest, stacks: list[Stack]) -> HttpResponse:
    if not stacks:
        return _back(request, State.PACKED)
    context = {"season": request.season, "stacks": stacks, "league": League.get()}
    return render(request, "parcels/booklet_slips.html", context)


@packer_page
@require_POST
def repack(request: SignedInRequest, season: Season) -> HttpResponse:
    """Answers with the new slip."""
    _report(request, booklets.repack_booklets(actor=request.user, parcel_ids=_ticked(request)))
    return _slips(request, booklets.find_stacks(_ticked(request), State.PACKED))


@packer_page
@require_POST
def unpack(request: SignedInRequest, season: Season) -> HttpResponse:
    stacks = booklets.unpack_booklets(actor=request.user, parcel_ids=_ticked(request))
    done = ngettext("%s parcel is a request again.", "%s parcels are requests again.", len(stacks))
    _report(request, stacks, done)
    return _back(request, State.ASKED)


@packer_page
@require_POST
def post(request: SignedInRequest, season: Season) -> HttpResponse:
    tracking = {parcel_id: _tracking(request, parcel_id) for parcel_id in _ticked(request)}
    with refusal_as_message(request):
        stacks = booklets.post_booklets(
            actor=request.user, tracking=tracking, as_packed="as_packed" in request.POST
        )
        done = ngettext("%s parcel marked as posted.", "%s parcels marked as posted.", len(stacks))
        _report(request, stacks, done)
        return _back(request, State.PACKED)
    return _listing(request, State.PACKED)  # with the numbers that were typed


@packer_page
@require_POST
def unpost(request: SignedInRequest, season: Season) -> HttpResponse:
    stacks = booklets.unpost_booklets(actor=request.user, parcel_ids=_ticked(request))
    done = ngettext(
        "%s parcel is back among the packed.", "%s parcels are back among the packed.", len(stacks)
    )
    _report(request, stacks, done)
    return _back(request, State.PACKED)


@packer_page
@require_POST
def retrack(request: SignedInRequest, season: Season) -> HttpResponse:
    parcel_id, tracking = clean(request.POST.get("parcel", "")), request.POST.get("tracking", "")
    with refusal_as_message(request):
        stack = booklets.retrack_booklets(
            actor=request.user, parcel_id=parcel_id, tracking=tracking
        )
        messages.success(request, _("The tracking number for %s has been saved.") % stack.parcel)
    return _back(request, State.POSTED)


@packer_page
@require_POST
def decline(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        stacks = booklets.decline_booklets(
            actor=request.user, parcel_ids=_ticked(request), reason=request.POST.get("reason", "")
        )
        done = ngettext("%s request declined.", "%s requests declined.", len(stacks))
        _report(request, stacks, done)
        return _back(request, State.ASKED)
    return _listing(request, State.ASKED)


def _ticked(request: SignedInRequest) -> set[str]:
    return set(map(clean, request.POST.getlist("parcel")))


def _tracking(request: SignedInRequest, parcel_id: str) -> str:
    return request.POST.get(f"tracking-{parcel_id}", "")


def _report(request: SignedInRequest, stacks: list[Stack], done: str = "") -> None:
    if stacks and done:
        messages.success(request, done % len(stacks))
    if passed_over := len(_ticked(request)) - len(stacks):
        text = ngettext(
            "%s parcel had been dealt with or taken back meanwhile, and was passed over.",
            "%s parcels had been dealt with or taken back meanwhile, and were passed over.",
            passed_over,
        )
        messages.warning(request, text % passed_over)
    elif not stacks:
        messages.warning(request, _("Tick at least one parcel first."))


def _back(request: SignedInRequest, state: State) -> HttpResponse:
    slug = request.season.slug
    return redirect(reverse("desk:booklet_parcels", args=[slug], query={"state": state}))
