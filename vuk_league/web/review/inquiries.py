"""A question from the desk to a club, and its answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league import access, mail
from vuk_league.league.models import Club, Inquiry, Player, Season, Team
from vuk_league.league.review import inquiries
from vuk_league.web.guards import SignedInRequest, club_page, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.review.forms import AnswerForm, QuestionForm
from vuk_league.web.review.sanctions import entry_context, entry_page, entry_url, telling_context

PAGE_SIZE = 20


@entry_page
def ask(request: SignedInRequest, entry: Player | Team) -> HttpResponse:
    return _ask(request, partial(inquiries.ask_club, entry=entry), entry_context(entry))


@organiser_page
def ask_about_club(request: SignedInRequest, season: Season, club: str) -> HttpResponse:
    found = get_object_or_404(Club, public_id=club)
    review = reverse("desk:review", args=[season.slug])
    context = telling_context(found) | {"season": season, "name": found, "entry_url": review}
    return _ask(request, partial(inquiries.ask_about_club, season=season, club=found), context)


def _ask(
    request: SignedInRequest, send: Callable[..., Inquiry], context: dict[str, Any]
) -> HttpResponse:
    form = QuestionForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            inquiry = send(actor=request.user, **form.cleaned_data)
            if mail.can_tell(inquiry.club):
                messages.success(request, _("The question is on the club's page. A mail says so."))
            else:
                messages.success(request, _("The question is on the club's page. No mail went."))
            return redirect(context["entry_url"])
    return render(request, "review/sanctions/ask.html", context | {"form": form})


@organiser_page
def inquiry_list(request: SignedInRequest, season: Season) -> HttpResponse:
    """The answers to read come first, and then the questions that wait for one."""
    found = inquiries.whole(access.inquiries_of(request.user).filter(season=season)).order_by(
        F("closed_at").desc(nulls_first=True), F("answered_at").asc(nulls_last=True), "pk"
    )
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "review/sanctions/inquiries.html", {"season": season, "page": page})


@organiser_page
@require_POST
def close(request: SignedInRequest, season: Season, inquiry: str) -> HttpResponse:
    found = get_object_or_404(season.inquiries, public_id=inquiry)
    with refusal_as_message(request):
        inquiries.close_inquiry(
            actor=request.user, inquiry=found, has_read_answer="read" in request.POST
        )
        messages.success(request, _("The question is closed."))
    if "listed" in request.POST or found.entry is None:
        return redirect("desk:inquiries", season.slug)
    return redirect(entry_url(found.entry))


@club_page
def answer(request: SignedInRequest, club: Club, inquiry: str) -> HttpResponse:
    found = get_object_or_404(inquiries.whole(access.inquiries_of(club)), public_id=inquiry)
    request.season = found.season
    form = AnswerForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            inquiries.answer_inquiry(actor=request.user, inquiry=found, **form.cleaned_data)
            messages.success(request, _("Thank you. The organiser has your answer."))
            return redirect(request.path)
    context = {"club": club, "inquiry": found, "form": form}
    return render(request, "review/sanctions/answer.html", context)
