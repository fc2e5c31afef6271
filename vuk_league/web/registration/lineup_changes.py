"""The page on which a team's past changes are moved to another day, or undone."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import formats
from django.utils.translation import gettext as _

from vuk_league.league.models import Club, Team
from vuk_league.league.registration import lineup_changes
from vuk_league.web.clubs.lookups import team_of
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.registration.forms import LineupChangeForm


@club_page
def correct(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    found = team_of(request, team)
    forms = [
        LineupChangeForm(request.POST, day=day, crossings=crossings)
        for day, crossings in lineup_changes.changes(found).items()
    ]
    sent = next((form for form in forms if form.is_bound), None)
    if sent and sent.is_valid():
        with refusal_on(sent):
            messages.success(request, _apply(request, found, sent))
            return redirect("club:team", club.public_id, team)
    elif request.method == "POST" and not sent:
        messages.error(
            request, _("The team has changed meanwhile, so nothing was done. Look at it again.")
        )
    context = {"club": club, "team": found, "forms": forms}
    return render(request, "registration/lineup_changes.html", context)


def _apply(request: SignedInRequest, team: Team, form: LineupChangeForm) -> str:
    actor, keys = request.user, form.cleaned_data["keys"]
    if form.is_undoing:
        lineup_changes.undo_change(actor=actor, team=team, day=form.day, keys=keys)
        return _("The change is undone, and the team's points are counted again.")
    on = lineup_changes.move_change(
        actor=actor, team=team, day=form.day, keys=keys, on=form.cleaned_data["on"]
    )
    return _("The team's points are counted again with the new day: %s") % formats.date_format(on)
