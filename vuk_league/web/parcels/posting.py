"""Parcels on their way to the post office, and those that have gone."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.league import mail
from vuk_league.league.models import Award, Parcel, Season
from vuk_league.league.models.parcels import MAX_TRACKING_LENGTH
from vuk_league.league.parcels import contents, holding, losses, marking
from vuk_league.league.search import matching, school_columns
from vuk_league.web.guards import SignedInRequest, organiser_page, packer_page
from vuk_league.web.parcels.page import (
    PARCELS_A_PAGE,
    first_few,
    named_parcel,
    render_tab,
    report,
    ticked_awards,
)
from vuk_league.web.refusals import refusal_as_message
from vuk_league.web.search import SearchForm


@packer_page
def posting(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        postings = [
            marking.Posting(each.awards, _tracking(request, each.parcel))
            for each in contents.by_parcel(ticked_awards(request))
        ]
        with refusal_as_message(request):
            _report_posted(request, marking.post_parcels(actor=request.user, postings=postings))
            return redirect(request.get_full_path())
    waiting = holding.parcels_to_post().order_by(
        "club__school__settlement_key", "club__school__sort_key", "pk"
    )
    context, parcels = _listing(request, waiting)
    context["lines"] = [(each, _tracking(request, each.parcel)) for each in parcels]
    context["untold"] = [each.parcel for each in parcels if not mail.can_tell(each.parcel.club)]
    context["kept_back"] = first_few(holding.kept_back())
    context["ticked"] = request.POST.getlist("awards")
    return render_tab(request, "posting", context)


@packer_page
@require_POST
def post_anyway(request: SignedInRequest, season: Season) -> HttpResponse:
    with refusal_as_message(request):
        count = marking.post_awards(
            actor=request.user,
            awards=ticked_awards(request),
            tracking=request.POST.get("tracking", ""),
            with_withdrawn=True,
            as_addressed=True,
        )
        _report_posted(request, count)
    return redirect("desk:posting", season.slug)


@packer_page
def posted(request: SignedInRequest, season: Season) -> HttpResponse:
    sent = Parcel.objects.posted().filter(pk__in=season.awards.values("parcel"))
    context, _parcels = _listing(request, sent.order_by("-posted_at", "-pk"))
    if request.user.is_organiser:
        context["groundless"] = first_few(Award.objects.to_note())
    context["lost"] = losses.lost_parcels(season)[:PARCELS_A_PAGE]
    return render_tab(request, "posted", context)


@packer_page
@require_POST
def retrack(request: SignedInRequest, season: Season) -> HttpResponse:
    parcel = named_parcel(request)
    with refusal_as_message(request):
        tracking = request.POST.get("tracking", "")
        if marking.correct_tracking(actor=request.user, parcel=parcel, tracking=tracking):
            done = _("The tracking number for %s has been saved, and the club is told.")
        else:
            done = _("The tracking number for %s has been saved.")
        messages.success(request, done % parcel)
    return redirect("desk:posted", season.slug)


@packer_page
@require_POST
def unpost(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.unpost_awards(actor=request.user, awards=ticked_awards(request))
    done = ngettext(
        "%s card is back among the packed.", "%s cards are back among the packed.", count
    )
    report(request, count, done)
    return redirect("desk:posting", season.slug)


@organiser_page
@require_POST
def note(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.note_groundless(actor=request.user, awards=ticked_awards(request))
    done = ngettext(
        "%s card noted. You can flag it again under “Every card”.",
        "%s cards noted. You can flag them again under “Every card”.",
        count,
    )
    report(request, count, done)
    return redirect("desk:posted", season.slug)


@organiser_page
@require_POST
def flag(request: SignedInRequest, season: Season) -> HttpResponse:
    count = marking.flag_groundless(actor=request.user, awards=ticked_awards(request))
    report(request, count, ngettext("%s card flagged again.", "%s cards flagged again.", count))
    return redirect("desk:posted", season.slug)


def _listing(
    request: SignedInRequest, parcels: QuerySet[Parcel]
) -> tuple[dict[str, object], list[contents.Contents]]:
    search = SearchForm(request.GET)
    found = parcels.filter(matching(search.text, *school_columns("club__school")))
    page = Paginator(found, PARCELS_A_PAGE).get_page(request.GET.get("page"))
    shown = contents.contents_of(page)
    context = {"search": search, "page": page, "parcels": shown}
    return context | {"tracking_limit": MAX_TRACKING_LENGTH}, shown


def _tracking(request: SignedInRequest, parcel: Parcel) -> str:
    return request.POST.get(f"tracking-{parcel.public_id}", "")


def _report_posted(request: SignedInRequest, count: int) -> None:
    done = ngettext("%s card marked as posted.", "%s cards marked as posted.", count)
    report(request, count, done)
