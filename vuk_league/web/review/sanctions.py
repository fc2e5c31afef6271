"""Making many rows void, disqualifying and lifting. Each shows its effect before it is done."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league import mail
from vuk_league.league.effects import previews
from vuk_league.league.effects.previews import Intent
from vuk_league.league.models import Club, Player, Season, Team, Voiding
from vuk_league.league.review import disqualifying, voiding
from vuk_league.web.effects.showing import effect_context
from vuk_league.web.entry.lines import in_words
from vuk_league.web.guards import SignedInRequest, View, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.review.forms import DisqualificationForm, RowFilter, VoidingForm


def entry_page(view: View) -> View:
    """A season's `player` or `team` public id becomes the `entry`."""

    @wraps(view)
    def found(
        request: SignedInRequest, season: Season, player: str = "", team: str = "", **rest: str
    ) -> HttpResponseBase:
        entries: Any = season.players if player else season.teams
        return view(request, entry=get_object_or_404(entries, public_id=player or team), **rest)

    return organiser_page(found)


def entry_url(entry: Player | Team) -> str:
    route = "desk:player_rows" if isinstance(entry, Player) else "desk:team_rows"
    return reverse(route, args=[entry.public_id])


def entry_context(entry: Player | Team) -> dict[str, Any]:
    is_team = isinstance(entry, Team)
    return telling_context(disqualifying.club_of(entry)) | {
        "season": entry.season,
        "entry": entry,
        "team": entry if is_team else None,
        "name": entry.pupil.private_name if isinstance(entry, Player) else entry.name,
        "entry_url": entry_url(entry),
    }


def telling_context(club: Club) -> dict[str, Any]:
    return {
        "told_club": club,
        "pupil_reads": any(user.is_pupil for user in club.managers.all()),
        "can_tell": mail.can_tell(club),
    }


@entry_page
def void_rows(request: SignedInRequest, entry: Player | Team) -> HttpResponse:
    filters = RowFilter(request.GET)
    filters.is_valid()
    offered = voiding.voidable(entry, **filters.cleaned_data)
    verdicts = list(offered[: voiding.MAX_ROWS])
    rows = [verdict.row for verdict in verdicts]
    form = VoidingForm(request.POST or None, offered=rows)
    context = entry_context(entry) | {"form": form}
    if "back" not in request.POST and form.is_valid():
        intent = voiding.voiding_rows(actor=request.user, **form.cleaned_data)
        with refusal_on(form):
            if _applied(request, intent):
                messages.success(request, _("The rows are void. You can undo that below."))
                return redirect(entry_url(entry))
            return _preview(request, "void_effect", intent, context)
    context |= {
        "filters": filters,
        "rows": list(zip(verdicts, in_words(request.user, entry.season, rows), strict=True)),
        "ticked": set(request.POST.getlist("rows")),
        "more": offered.count() - len(rows),
    }
    return render(request, "review/sanctions/void_rows.html", context)


@entry_page
@require_POST
def undo_voiding(request: SignedInRequest, entry: Player | Team) -> HttpResponse:
    sent = request.POST.get("voiding")
    found: list[Voiding] = [each for each in voiding.voidings_of(entry) if each.public_id == sent]
    if not found:
        messages.error(request, _("This has been undone already."))
    for each in found:
        with refusal_as_message(request):
            voiding.undo_voiding(actor=request.user, voiding=each)
            messages.success(request, _("Undone: those rows are judged like any other again."))
    return redirect(entry_url(entry))


@entry_page
def disqualify(request: SignedInRequest, entry: Player | Team) -> HttpResponse:
    with refusal_as_message(request):
        disqualifying.require_disqualifiable(entry)
        return _disqualify(request, entry)
    return redirect(entry_url(entry))


def _disqualify(request: SignedInRequest, entry: Player | Team) -> HttpResponse:
    form = DisqualificationForm(request.POST or None, entry=entry)
    context = entry_context(entry) | {"form": form}
    if "back" not in request.POST and form.is_valid():
        intent = disqualifying.disqualifying(actor=request.user, entry=entry, **form.cleaned_data)
        with refusal_on(form):
            if _applied(request, intent):
                messages.success(request, _("The disqualification is in force."))
                return redirect(entry_url(entry))
            return _preview(request, "disqualify_effect", intent, context)
    return render(request, "review/sanctions/disqualify.html", context)


@entry_page
def lift(request: SignedInRequest, entry: Player | Team) -> HttpResponse:
    intent = disqualifying.lifting(actor=request.user, entry=entry)
    with refusal_as_message(request):
        if not _applied(request, intent):
            return _preview(request, "lift", intent, entry_context(entry))
        messages.success(request, _("The disqualification is lifted."))
    return redirect(entry_url(entry))


def _applied(request: SignedInRequest, intent: Intent[Any]) -> bool:
    """Whether the preview was confirmed, and still held."""
    if "seen" not in request.POST:
        return False
    try:
        previews.apply(intent, seen=request.POST["seen"])
    except previews.LookAgain as refusal:
        messages.error(request, refusal.message)
        return False
    return True


def _preview(
    request: SignedInRequest, page: str, intent: Intent[Any], context: dict[str, Any]
) -> HttpResponse:
    context = context | effect_context(request, previews.preview(intent))
    return render(request, f"review/sanctions/{page}.html", context)
