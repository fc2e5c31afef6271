"""From a player's or a team's figures to their rows, and from a row to its history."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.entry import saving
from vuk_league.league.models import Pin, Player, Row, Season, Team, Verdict
from vuk_league.league.review import cases, inquiries, trail, voiding
from vuk_league.league.review.queue import lapsed_decisions
from vuk_league.results.games import starting_land
from vuk_league.web.entry.lines import in_words
from vuk_league.web.events.addresses import table_url
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.review.correction import RowCorrectionForm

PAGE_SIZE = 100


@organiser_page
def player_page(request: SignedInRequest, player: str) -> HttpResponse:
    players = Player.objects.select_related("pupil", "season", "club__school", "standing")
    found = get_object_or_404(players, public_id=player)
    removed = list(trail.removed_rows(found)[:PAGE_SIZE])
    context = _rows(request, found.season, lambda show: trail.rows_of_player(found, show)) | {
        "player": found,
        "voidings": voiding.voidings_of(found),
        "inquiries": inquiries.whole(access.inquiries_of(request.user).filter(player=found)),
        "standing": getattr(found, "standing", None),
        "memberships": found.memberships.select_related("team"),
        "booklets": found.booklets.all(),
        "awards": found.pupil.awards.filter(season=found.season)
        .granted()
        .select_related("prize_card"),
        "removed": list(zip(removed, in_words(request.user, found.season, removed), strict=True)),
    }
    return render(request, "review/player.html", context)


@organiser_page
def team_page(request: SignedInRequest, team: str) -> HttpResponse:
    teams = Team.objects.select_related("season", "club__school", "standing")
    found = get_object_or_404(teams, public_id=team)
    shares = trail.rows_of_team(found, "counted").order_by().values("pupil")
    ranked = Sum("points", filter=Q(is_outside_rank=False))
    by_pupil = {s["pupil"]: s for s in shares.annotate(games=Count("pk"), total=ranked)}
    memberships = found.memberships.select_related("player__pupil").order_by("pk")
    context = _rows(request, found.season, lambda show: trail.rows_of_team(found, show)) | {
        "team": found,
        "voidings": voiding.voidings_of(found),
        "inquiries": inquiries.whole(access.inquiries_of(request.user).filter(team=found)),
        "standing": getattr(found, "standing", None),
        "members": [(m, by_pupil.pop(m.player.pupil_id, None)) for m in memberships],
    }
    return render(request, "review/team.html", context)


@organiser_page
def row_page(request: SignedInRequest, row: str) -> HttpResponse:
    rows = Row.objects.select_related("verdict__season", "pupil__club", "booklet")
    found = get_object_or_404(rows, public_id=row)
    if not hasattr(found, "verdict"):  # it waits in the arrears, of which Today tells
        return redirect("desk:home")
    season = request.season = found.verdict.season
    form = RowCorrectionForm(found, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            version = form.cleaned_data["version"]
            saving.correct_row(actor=request.user, row=found, version=version, line=form.line())
            messages.success(request, _("The row is corrected."))
            return redirect("desk:row", row)

    history = list(found.history.select_related("history_user"))
    pins = list(
        Pin.objects.filter(row=found).select_related("decision__made_by", "decision__undone_by")
    )
    lapsed = set(lapsed_decisions().filter(pins__row=found))
    context = {
        "season": season,
        "row": found,
        "verdict": found.verdict,
        "player": season.players.filter(pupil=found.pupil_id).select_related("club").first(),
        "case": cases.load_case(request.user, season, cases.CaseSubject.GAME, found.pk),
        "history": list(zip(history, in_words(request.user, season, history), strict=True)),
        "pins": [(pin, pin.decision in lapsed) for pin in sorted(pins, key=lambda pin: -pin.pk)],
        "voidings": found.voidings.all(),
        "form": form,
        "table_url": found.table and table_url(found.table),
    }
    return render(request, "review/row.html", context)


def _rows(
    request: SignedInRequest, season: Season, select: Callable[[str], QuerySet[Verdict]]
) -> dict[str, Any]:
    request.season = season
    show = request.GET.get("show", "")
    show = show if show in trail.SELECTIONS else "all"
    verdicts = select(show)
    page = Paginator(verdicts, PAGE_SIZE).get_page(request.GET.get("page"))
    told = in_words(request.user, season, [verdict.row for verdict in page])
    counted = verdicts & select("best")
    return {
        "season": season,
        "selections": [
            (name, label)
            for name, (label, _filter) in trail.SELECTIONS.items()
            if name != "best" or season.best_games
        ],
        "show": show,
        "page": page,
        "rows": [
            (verdict, line, verdict.land - starting_land(len(verdict.opponents) + 1))
            for verdict, line in zip(page, told, strict=True)
        ],
        "total": counted.aggregate(points=Sum("points", default=0))["points"],
    }
