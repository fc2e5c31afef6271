"""Filling parcels, and the slips that go into them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.hungarian.text import clean
from vuk_league.league.models import Award, League, Parcel, Season
from vuk_league.league.parcels import contents, holding, marking, stock
from vuk_league.league.parcels.addresses import clubs_without, give_address
from vuk_league.league.search import matching, school_columns
from vuk_league.web.guards import SignedInRequest, packer_page
from vuk_league.web.parcels.page import PARCELS_A_PAGE, render_tab, report, ticked_awards
from vuk_league.web.refusals import refusal_as_message
from vuk_league.web.search import SearchForm

_STATE_IN_TAB = {
    "packing": Award.State.EARNED,
    "posting": Award.State.PACKED,
    "posted": Award.State.POSTED,
}


@packer_page
def packing(request: SignedInRequest, season: Season) -> HttpResponse:
    owed, search = Award.objects.to_pack(), SearchForm(request.GET)
    clubs = contents.clubs_with(owed).filter(matching(search.text, *school_columns("school")))
    page = Paginator(clubs, PARCELS_A_PAGE).get_page(request.GET.get("page"))
    waiting = holding.parcels_to_post().filter(club__in=[club.pk for club in page])
    context = {
        "search": search,
        "page": page,
        "parcels": contents.to_pack_for(page),
        "pick_list": contents.pick_list(owed),
        "on_hold": Award.objects.on_hold().filter(packed_at=None).count(),
        "shortages": stock.shortages(),
        "waiting_parcels": set(waiting.values_list("club", flat=True)),
    }
    return render_tab(request, "packing", context)


@packer_page
def addresses(request: SignedInRequest, season: Season) -> HttpResponse:
    lacking = clubs_without().select_related("school").prefetch_related("managers")
    page = Paginator(lacking, PARCELS_A_PAGE).get_page(request.GET.get("page"))
    return render_tab(request, "addresses", {"page": page})


@packer_page
@require_POST
def fill_in_address(request: SignedInRequest, season: Season) -> HttpResponse:
    club_id, address = clean(request.POST.get("club", "")), request.POST.get("address", "")
    with refusal_as_message(request):
        club = give_address(actor=request.user, club_id=club_id, address=address)
        messages.success(request, _("The address of %s has been saved.") % club)
    return redirect("desk:addresses", season.slug)


@packer_page
@require_POST
def slips(request: SignedInRequest, season: Season) -> HttpResponse:
    """By POST only because the ids of a few thousand cards do not fit in an address."""
    tab = request.POST.get("tab", "")
    tab = tab if tab in _STATE_IN_TAB else "packing"
    ticked = ticked_awards(request)
    awards = [a for a in ticked if a.state == _STATE_IN_TAB[tab] and not a.is_on_hold]
    if held := [award for award in ticked if award.is_on_hold]:
        _warn_of(request, held)
    if left_out := len(ticked) - len(awards) - len(held):
        text = ngettext(
            "%s card has been packed, posted or withdrawn meanwhile, and gets no slip here.",
            "%s cards have been packed, posted or withdrawn meanwhile, and get no slip here.",
            left_out,
        )
        messages.warning(request, text % left_out)
    elif not ticked:
        messages.warning(request, _("Tick at least one parcel first."))
    if not awards:
        return redirect(f"desk:{tab}", season.slug)
    return _render_slips(request, tab, awards)


@packer_page
@require_POST
def readdress(request: SignedInRequest, season: Season) -> HttpResponse:
    """Answers with the new slip."""
    parcel = Parcel.objects.filter(public_id=request.POST.get("parcel", "")).first() or Parcel()
    with refusal_as_message(request):
        marking.readdress_parcel(actor=request.user, parcel=parcel)
        if awards := list(contents.whole(Award.objects.to_post().filter(parcel=parcel))):
            return _render_slips(request, "posting", awards)
    return redirect("desk:posting", season.slug)


@packer_page
@require_POST
def set_aside(request: SignedInRequest, season: Season) -> HttpResponse:
    """Answers with the new slips of the parcels that the cards were in."""
    parcels = marking.set_aside(actor=request.user, awards=ticked_awards(request))
    if awards := list(contents.whole(Award.objects.to_post().filter(parcel__in=parcels))):
        messages.success(request, _("Set aside. Put a new slip in place of the old one."))
        return _render_slips(request, "posting", awards)
    if not parcels:
        messages.warning(request, _("These cards no longer need to be set aside."))
    return redirect("desk:posting", season.slug)


def _warn_of(request: SignedInRequest, held: list[Award]) -> None:
    text = ngettext(
        "This card now waits for an organiser. Keep it out of the envelope, and use a slip "
        "without it: %s",
        "These cards now wait for an organiser. Keep them out of the envelopes, and use slips "
        "without them: %s",
        len(held),
    )
    cards = (f"{award.face} · {award.holder.private_name} · {award.destination}" for award in held)
    messages.warning(request, text % "; ".join(cards))


def _render_slips(request: SignedInRequest, tab: str, awards: list[Award]) -> HttpResponse:
    parcels = contents.by_parcel(awards)
    context = {
        "season": request.season,
        "tab": tab,
        "back": f"desk:{tab}",
        "league": League.get(),
        "parcels": parcels,
        "pick_list": contents.totals_of(parcels),
        "digest": contents.digest_of(awards),
    }
    return render(request, "parcels/slips.html", context)


@packer_page
@require_POST
def pack(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        ticked = ticked_awards(request)
        count, changed = marking.pack_as_shown(
            actor=request.user,
            awards=ticked,
            shown=set(request.POST["shown"].split()) if "shown" in request.POST else None,
            slips=request.POST.get("slips", ""),
        )
        for each in changed:
            text = _(
                "A pupil's prize card in the parcel for %s has changed meanwhile, so it was not "
                "marked. Print its slip again."
            )
            messages.warning(request, text % each.parcel)
        if held := [award for award in ticked if award.is_on_hold and not award.packed_at]:
            _warn_of(request, held)
        left = {*held, *(award for each in changed for award in each.awards)}
        done = ngettext("%s card marked as packed.", "%s cards marked as packed.", count)
        report(request, count, done, explained=len(left))
    more = Award.objects.to_pack().exists()
    return redirect("desk:packing" if more else "desk:posting", season.slug)


@packer_page
@require_POST
def unpack(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.unpack_awards(actor=request.user, awards=ticked_awards(request))
    done = ngettext("%s card marked as unpacked.", "%s cards marked as unpacked.", count)
    report(request, count, done)
    return redirect("desk:posting", season.slug)
