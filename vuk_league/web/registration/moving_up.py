"""The page on which a club moves up into a new season."""

import hashlib

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.hungarian.text import clean
from vuk_league.league.models import Club, Season
from vuk_league.league.registration import moving_up
from vuk_league.league.registration.moving_up import MoveChoice, Plan, YearStep
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message


@club_page
def move_up(request: SignedInRequest, club: Club, season: Season) -> HttpResponse:
    choices = _choices(request.POST)
    plan = moving_up.plan(club, season, choices)
    if "confirm" in request.POST and not plan.faults:
        if plan.size and request.POST.get("seen") != _surprises(plan):
            messages.warning(
                request, _("Your changes leave a team short. Check the preview again.")
            )
        else:
            with refusal_as_message(request):
                done = moving_up.move_up(
                    actor=request.user, club=club, season=season, choices=choices
                )
                messages.success(request, _outcome(done))
                return redirect(club_url(request, "overview"))
    context = {"club": club, "season": season, "plan": plan, "seen": _surprises(plan)}
    is_partial = "HX-Request" in request.headers
    return render(
        request, f"registration/{'parts/move_preview' if is_partial else 'move_up'}.html", context
    )


def _choices(data: QueryDict) -> dict[str, MoveChoice]:
    pupils = (key.removeprefix("step-") for key in data if key.startswith("step-"))
    return {
        pupil: MoveChoice(YearStep(step), clean(data.get(f"team-{pupil}", "")))
        for pupil in pupils
        if (step := data.get(f"step-{pupil}", "")) in tuple(YearStep)
    }


def _surprises(plan: Plan) -> str:
    """Stands for what the teacher did not ask for, and so must have seen before confirming."""
    unasked = [*plan.short_teams], [move.player.public_id for move in plan.stranded]
    return hashlib.sha256(repr(unasked).encode()).hexdigest()[:16]


def _outcome(plan: Plan) -> str:
    if not plan.size:
        return _("There was nobody to register, so nothing has changed.")
    return ngettext(
        "%(count)s pupil is registered, and waits for approval.",
        "%(count)s pupils are registered, and wait for approval.",
        plan.size,
    ) % {"count": plan.size}
