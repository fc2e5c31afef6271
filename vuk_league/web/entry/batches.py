"""The clubs' batches, at the desk."""

from collections.abc import Collection

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.league.effects import previews
from vuk_league.league.entry import acceptance, opponents, proposals
from vuk_league.league.entry.scans.strips import strips_of
from vuk_league.league.models import Batch, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.counts import sent_batches
from vuk_league.web.effects import effect_context
from vuk_league.web.entry.lines import named
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on

PAGE_SIZE = 50
BOOKLETS_A_PAGE = 40


class AcceptForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)


class ReturnForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("What should the teacher mend?"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


@organiser_page
def batch_list(request: SignedInRequest, season: Season) -> HttpResponse:
    batches = (
        proposals.undecided_batches()
        .filter(season=season)
        .annotate(booklets=Count("proposals"), is_sent=Q(state=Batch.State.SENT))
        .filter(booklets__gt=0)
        .select_related("club__school")
        .order_by("-is_sent", F("sent_at").asc(nulls_last=True), "pk")
    )
    page = Paginator(batches, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"season": season, "page": page, "sent_batches": sent_batches(season)}
    return render(request, "entry/batches.html", context)


@organiser_page
def batch_page(request: SignedInRequest, season: Season, batch: str) -> HttpResponse:
    found = get_object_or_404(season.batches.select_related("club__school"), public_id=batch)
    return_form = ReturnForm(request.POST if "return" in request.POST else None)
    if return_form.is_valid():
        with refusal_on(return_form):
            acceptance.return_batch(actor=request.user, batch=found, **return_form.cleaned_data)
            messages.success(request, _("The batch has gone back to the club."))
            return redirect("desk:batches", season.slug)
    elif (accept_form := AcceptForm(request.POST)).is_valid():
        with refusal_as_message(request):
            version = accept_form.cleaned_data["version"]
            intent = acceptance.accepting(actor=request.user, batch=found, version=version)
            previews.apply(intent, seen=request.POST.get("seen", ""))
            messages.success(request, _("The batch is accepted, and its rows count."))
            return redirect("desk:batches", season.slug)
        return redirect(request.path)

    context: dict[str, object] = {"season": season, "batch": found, "return_form": return_form}
    intent = acceptance.accepting(actor=request.user, batch=found, version=found.version)
    try:
        preview = previews.preview(intent)
    except Refusal as refusal:
        context["refusal"] = refusal.message
    else:
        page = Paginator(preview.result, BOOKLETS_A_PAGE).get_page(request.GET.get("page"))
        context |= effect_context(request, preview)
        context |= {"page": page, "booklets": _named(request, season, list(page))}
    return render(request, "entry/batch.html", context)


def _named(
    request: SignedInRequest, season: Season, booklets: Collection[acceptance.BookletPreview]
) -> list[tuple[object, ...]]:
    changes = [change for booklet in booklets for change, _verdict in booklet.rows]
    lines = (line for change in changes for line in (change.current, change.after) if line)
    codes = (opponent.code for line in lines for opponent in line.opponents)
    people = opponents.identify(request.user, season, codes)
    strips = strips_of(booklet.proposal.booklet_id for booklet in booklets)
    return [
        (
            booklet.proposal,
            [
                (
                    change,
                    named(change.current, people),
                    named(change.after, people),
                    verdict,
                    strips.get((booklet.proposal.booklet_id, change.number)),
                )
                for change, verdict in booklet.rows
            ],
        )
        for booklet in booklets
    ]
