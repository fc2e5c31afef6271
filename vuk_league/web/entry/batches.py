"""The clubs' batches, at the desk."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.league.entry import acceptance, opponents, proposals, saving
from vuk_league.league.entry.scans.strips import strips_of
from vuk_league.league.models import Batch, Proposal, Season, Verdict
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.counts import sent_batches
from vuk_league.web.effects import long_changes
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
            if "look" in request.POST:
                return redirect(long_changes.address_of_preview(request, intent))
            if progress := long_changes.apply(request, intent, seen=request.POST.get("seen", "")):
                return redirect(progress)
            messages.success(request, _("The batch is accepted, and its rows count."))
            return redirect("desk:batches", season.slug)
        return redirect(request.path)

    context: dict[str, Any] = {"season": season, "batch": found, "return_form": return_form}
    intent = acceptance.accepting(actor=request.user, batch=found, version=found.version)
    try:
        context |= long_changes.foreseen(request, intent, may_order=False)
    except Refusal as refusal:
        context["refusal"] = refusal.message
    else:
        verdicts = context["preview"].result.verdicts if "preview" in context else {}
        pages = Paginator(acceptance.proposals_of(found), BOOKLETS_A_PAGE)
        page = pages.get_page(request.GET.get("page"))
        context |= {"page": page, "booklets": _named(request, season, page, verdicts)}
    return render(request, "entry/batch.html", context)


def _named(
    request: SignedInRequest,
    season: Season,
    shown: Iterable[Proposal],
    verdicts: Mapping[tuple[int, int], Verdict],
) -> list[tuple[object, ...]]:
    changes = {p: proposals.changes_of(p, saving.saved_lines(p.booklet)) for p in shown}
    lines = (line for own in changes.values() for it in own for line in (it.current, it.after))
    codes = (opponent.code for line in lines if line for opponent in line.opponents)
    people = opponents.identify(request.user, season, codes)
    strips = strips_of(proposal.booklet_id for proposal in changes)
    return [
        (
            proposal,
            [
                (
                    change,
                    named(change.current, people),
                    named(change.after, people),
                    verdicts.get((proposal.booklet_id, change.number)),
                    strips.get((proposal.booklet_id, change.number)),
                )
                for change in own
            ],
        )
        for proposal, own in changes.items()
    ]
