"""A team's page, and the changes made from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league.models import Admission, Club, Season
from vuk_league.league.pupils import corrections, overview, records
from vuk_league.league.registration import admissions, lineup_changes, lineups
from vuk_league.web.clubs.lookups import club_url, team_of
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.registration.forms import NewTeamForm, SubstitutionForm, TeamNameForm


@club_page
def show(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    found = team_of(request, team)
    form = TeamNameForm(
        request.POST if request.method == "POST" else None, initial={"team": found.name}
    )
    if form.is_valid():
        with refusal_on(form):
            corrections.rename_team(actor=request.user, team=found, name=form.cleaned_data["team"])
            messages.success(request, _("The correction is saved."))
            return redirect(request.path)
    context = {
        "club": club,
        "team": found,
        "line": overview.team_lines([found])[0],
        "narrower_ranks": overview.narrower_ranks(found),
        "shares": records.shares(found),
        "has_changes": bool(lineup_changes.changes(found)),
        "form": form,
    }
    return render(request, "registration/team.html", context)


@club_page
def substitute(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    found = team_of(request, team)
    form = SubstitutionForm(request.POST if request.method == "POST" else None, team=found)
    if form.is_valid():
        with refusal_on(form), form.asking():
            player = lineups.substitute(actor=request.user, team=found, **form.arguments())
            if player.admission == Admission.PENDING:
                messages.success(request, _("The new member waits for the organiser's approval."))
            else:
                messages.success(request, _("The team has its new member."))
            return redirect("club:team", club.public_id, team)
    return render(
        request, "registration/substitute.html", {"club": club, "team": found, "form": form}
    )


@club_page
def form_from_reserves(request: SignedInRequest, club: Club, season: Season) -> HttpResponse:
    form = NewTeamForm(request.POST if request.method == "POST" else None, club=club, season=season)
    if form.is_valid():
        with refusal_on(form):
            team = lineups.form_team(
                actor=request.user,
                club=club,
                season=season,
                name=form.cleaned_data["team"],
                players=list(form.cleaned_data["pupils"]),
            )
            messages.success(request, _("The new team waits for the organiser's approval."))
            return redirect("club:team", club.public_id, team.public_id)
    return render(
        request, "registration/new_team.html", {"club": club, "season": season, "form": form}
    )


@club_page
@require_POST
def take_back(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    found = team_of(request, team)
    with refusal_as_message(request):
        admissions.take_back(actor=request.user, entry=found)
        messages.success(request, _("The registration has been taken back."))
    return redirect(club_url(request, "overview"))


@club_page
@require_POST
def resubmit(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    with refusal_as_message(request):
        admissions.resubmit(actor=request.user, entry=team_of(request, team))
        messages.success(request, _("The registration is with the organiser again."))
    return redirect("club:team", club.public_id, team)


@club_page
@require_POST
def withdraw(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    with refusal_as_message(request):
        admissions.withdraw_team(actor=request.user, team=team_of(request, team))
        messages.success(request, _("The team has withdrawn."))
    return redirect("club:team", club.public_id, team)


@club_page
@require_POST
def reinstate(request: SignedInRequest, club: Club, team: str) -> HttpResponse:
    with refusal_as_message(request):
        admissions.reinstate(actor=request.user, entry=team_of(request, team))
        messages.success(request, _("The withdrawal is undone."))
    return redirect("club:team", club.public_id, team)
