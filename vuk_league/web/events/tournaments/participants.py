"""Who is here: latecomers, leavers and those who sit a round out."""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from vuk_league.league.events import days, listings, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.tournaments import Attendance
from vuk_league.league.models import Event, Player
from vuk_league.league.search import matching, school_columns
from vuk_league.web.events.forms import code_field
from vuk_league.web.events.tournaments.forms import ParticipantsForm
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.search import SearchForm

MAX_FOUND = 200


class AttendanceForm(forms.Form):
    player = code_field()
    attendance = forms.TypedChoiceField(choices=[(a, a) for a in Attendance], coerce=Attendance)


@tournament_page
def players(request: SignedInRequest, event: Event) -> HttpResponse:
    if (attendance := AttendanceForm(request.POST)).is_valid():
        with refusal_as_message(request):
            tournaments.set_attendance(actor=request.user, event=event, **attendance.cleaned_data)
        return redirect(f"{request.path}#player-{attendance.cleaned_data['player']}")
    form = ParticipantsForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            if codes := form.cleaned_data["players"]:
                tournaments.enter_players(actor=request.user, event=event, players=codes)
                return redirect("tournament:home", event.public_id)
            messages.error(request, _("Tick at least one pupil first."))
            return redirect(request.get_full_path())
    progress, search = Progress(event), SearchForm(request.GET)
    offered = list(_offered(request, event, search.text)[: None if event.club else MAX_FOUND + 1])
    schools = listings.school_names(progress)
    context = {
        "form": form,
        "search": search,
        "offered": offered if event.club else offered[:MAX_FOUND],
        "has_more": not event.club and len(offered) > MAX_FOUND,
        "entered": [
            (each, schools.get(each.school_id, "") if len(schools) > 1 else "")
            for each in progress.by_name(progress.competitors)
        ],
    }
    return show(request, "players", progress, context)


def _offered(request: SignedInRequest, event: Event, text: str) -> QuerySet[Player]:
    if event.club:
        found = days.choosable(event.club, event.season)
    elif text:
        columns = "pupil__folded", *school_columns("club__school")
        found = (
            days.choosable(request.user, event.season)
            .filter(matching(text, *columns, numbers=("pupil__code",)))
            .select_related("club__school")
        )
    else:
        return Player.objects.none()
    return found.exclude(pupil__participations__event=event)
