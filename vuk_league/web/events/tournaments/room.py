"""What the room sees: the standings, the projector, and paper."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from vuk_league.league.events import listings
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.seatings import StaleRound
from vuk_league.league.models import Event
from vuk_league.printing import documents
from vuk_league.printing import tournaments as papers
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.refusals import refusal_as_message


@tournament_page
def standings(request: SignedInRequest, event: Event) -> HttpResponse:
    progress = Progress(event)
    return show(request, "standings", progress, _standings(progress))


@tournament_page
def projector(request: SignedInRequest, event: Event) -> HttpResponse:
    progress = Progress(event)
    context = _standings(progress)
    if seated := progress.current:
        context |= {"round": seated.round, "missing": seated.missing}
        context["pairings"] = listings.pairings(progress, seated) if seated.missing else []
    return show(request, "projector", progress, context)


@tournament_page
@require_GET
def slips(request: SignedInRequest, event: Event, number: int) -> HttpResponseBase:
    def make(progress: Progress) -> bytes:
        seated = progress.seated(number)
        if seated is None or not seated.round.shown_at:
            raise StaleRound
        return papers.render_round(progress, seated)

    return _pdf(request, event, _("Round %(number)s") % {"number": number}, make)


@tournament_page
@require_GET
def certificates(request: SignedInRequest, event: Event) -> HttpResponseBase:
    everybody = "everybody" in request.GET
    return _pdf(
        request,
        event,
        _("Certificates"),
        lambda progress: papers.render_tournament_certificates(progress, everybody=everybody),
    )


def _pdf(
    request: SignedInRequest, event: Event, title: str, make: Callable[[Progress], bytes]
) -> HttpResponseBase:
    with refusal_as_message(request), documents.paper_in(request.LANGUAGE_CODE):
        name = slugify(f"{event.played_on} {title}")
        return FileResponse(BytesIO(make(Progress(event))), filename=f"{name}.pdf")
    return redirect("tournament:home", event.public_id)


def _standings(progress: Progress) -> dict[str, Any]:
    return {
        "players": listings.player_placings(progress),
        "teams": listings.team_placings(progress),
        "schools": listings.school_placings(progress),
    }
