"""The print pages of a club and of a season."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access
from vuk_league.league.booklets import by_post, imprints, issuing
from vuk_league.league.models import Admission, Club, Job, Player, Season, Team
from vuk_league.league.registration import waiting
from vuk_league.printing import orders, selection
from vuk_league.web.guards import SignedInRequest, club_page, organiser_page
from vuk_league.web.printing.forms import (
    BookletsForm,
    ClubBookletsForm,
    NextBookletsForm,
    PaperForm,
)
from vuk_league.web.refusals import refusal_on

RECENT_JOBS = 30


@club_page
def for_club(request: SignedInRequest, club: Club) -> HttpResponse:
    preselected = _preselected(request, club)
    season = request.season = preselected.season if preselected else request.season
    if not season or not selection.players(season, club).exists():
        return render(request, "printing/club.html", {"club": club})

    players = selection.players(season, club)
    latest = list(selection.latest_booklets(players))
    returned = [booklet for booklet in latest if booklet.state in issuing.RETURNED]
    needs_next = [booklet for booklet in returned if preselected in (None, booklet.player)]
    booklets_form = ClubBookletsForm(
        _sent(request, ClubBookletsForm),
        teams=list(club.teams.filter(season=season, admission=Admission.APPROVED)),
        booklets=latest,
        initial={"only": preselected.public_id if preselected else ""},
    )
    next_form = NextBookletsForm(
        _sent(request, NextBookletsForm),
        booklets=latest,
        initial={"players": [booklet.serial for booklet in needs_next]},
    )
    return _page(
        request,
        "printing/club.html",
        season,
        club,
        {booklets_form: orders.order_booklets, next_form: orders.order_next_booklets},
        {
            "booklets_form": booklets_form,
            "next_form": next_form,
            "has_booklets": bool(latest),
            "by_post": by_post.news_for(club, season),
            "returned": len(returned),
            "waiting": players.filter(waiting.PLAYER_WAITS, booklets=None).count(),
        },
    )


@organiser_page
def for_season(request: SignedInRequest, season: Season) -> HttpResponse:
    form = BookletsForm(_sent(request, BookletsForm))
    context = {"booklets_form": form}
    return _page(
        request, "printing/season.html", season, None, {form: orders.order_booklets}, context
    )


def _page(
    request: SignedInRequest,
    template: str,
    season: Season,
    club: Club | None,
    use_cases: Mapping[Form, Callable[..., list[Job]]],
    context: Mapping[str, Any],
) -> HttpResponse:
    """Place the order of the form that was sent, or show the page."""
    paper_form = PaperForm(_sent(request, PaperForm))
    for form, use_case in {**use_cases, paper_form: orders.order_paper}.items():
        if form.is_valid():
            with refusal_on(form):
                jobs = use_case(actor=request.user, season=season, club=club, **form.cleaned_data)
                return _follow(request, jobs)
    booklets = selection.open_booklets(selection.players(season, club))
    return render(
        request,
        template,
        {
            **context,
            "club": club,
            "season": season,
            "missing": orders.missing_from_booklets(for_teacher=not request.user.is_organiser),
            "in_use": booklets.count(),
            "unprinted": booklets.filter(imprints.TO_PRINT).count(),
            "outdated": booklets.filter(imprints.OUTDATED).count(),
            "paper_form": paper_form,
            "papers": orders.papers_on_offer(season, club).items(),
            "recent": [
                (job, orders.Order.of(job))
                for job in orders.recent_jobs(request.user, season, club)[:RECENT_JOBS]
            ],
        },
    )


def _follow(request: SignedInRequest, jobs: list[Job]) -> HttpResponse:
    if len(jobs) > 1:
        messages.info(
            request,
            _("The booklets come in %(count)s files. The print page lists them all.")
            % {"count": len(jobs)},
        )
    return redirect("print:job", jobs[0].public_id)


def _sent(request: SignedInRequest, form: type[Form]) -> QueryDict | None:
    return request.POST if request.POST.get("form") == form.prefix else None


def _preselected(request: SignedInRequest, club: Club) -> Team | Player | None:
    if team := clean(request.GET.get("team", "")):
        return get_object_or_404(access.teams_of(club), public_id=team)
    if player := clean(request.GET.get("player", "")):
        return get_object_or_404(access.players_of(club), public_id=player)
    return None
