"""The host's side of invitations: a link for other clubs, and the top of a table for a final."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from vuk_league.hungarian.classes import MAX_GRADE
from vuk_league.hungarian.text import fold
from vuk_league.league import access, links
from vuk_league.league.events import guests, qualifying, shortlists
from vuk_league.league.events.progress import Progress
from vuk_league.league.models import Division, Event, Qualifier, Shortlist
from vuk_league.league.refusals import Refusal
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.public.queries import GRADES
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.standings.scopes import ScopeForm

IN_LINE_SHOWN = 5


class PlacesForm(forms.Form):
    places = forms.IntegerField(
        label=gettext_lazy("Number of places"), min_value=1, max_value=shortlists.MAX_PLACES
    )


class TopForm(ScopeForm, PlacesForm):
    division = forms.ChoiceField(label=gettext_lazy("Leaderboard"), choices=Division.choices)
    grade = forms.IntegerField(
        label=gettext_lazy("Grade"),
        help_text=gettext_lazy("Empty for every grade."),
        min_value=1,
        max_value=MAX_GRADE,
        required=False,
    )
    answer_by = forms.DateField(
        label=gettext_lazy("Ask for an answer by"),
        help_text=gettext_lazy("Optional. You can answer for those who stay silent."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        required=False,
    )

    def clean(self) -> None:
        division, grade = self.cleaned_data.get("division"), self.cleaned_data.get("grade")
        if division and grade and grade not in GRADES[division]:
            self.add_error("grade", _("Teams play up to grade 6, and individuals from grade 7."))


@tournament_page
def invitations(request: SignedInRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _change_guests(request, event)
        return redirect(request.path)
    link = guests.guest_link_of(event)
    context = {
        "link": link and links.absolute(reverse("club:join_event", args=[link.token])),
        "guests": guests.guests_of(event),
        "shortlists": [_about(each) for each in event.shortlists.all()],
        "may_invite": event.is_ahead,
    }
    return show(request, "invitations", Progress(event), context)


@tournament_page
def invite_top(request: SignedInRequest, event: Event) -> HttpResponse:
    if event.club:
        raise Http404
    form = TopForm(
        request.POST or None,
        season=event.season,
        initial={"places": 8, "division": Division.INDIVIDUALS},
    )
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        if seen := request.POST.get("seen"):
            with refusal_on(form):
                shortlists.invite_top(
                    actor=request.user, event=event, seen=seen, **form.cleaned_data
                )
                return redirect("tournament:invitations", event.public_id)
        table = {
            name: form.cleaned_data[name]
            for name in ("division", "places", "county", "age_group", "grade")
        }
        try:
            context["selection"] = shortlists.select(event, **table)
        except Refusal as refusal:
            if not form.errors:
                form.add_error(None, refusal.message)
    return show(request, "invite_top", Progress(event), context)


@tournament_page
@require_POST
def change_shortlist(request: SignedInRequest, event: Event) -> HttpResponse:
    key = fold(request.POST.get("shortlist", ""))
    with refusal_as_message(request):
        shortlist = event.shortlists.filter(public_id=key).first()
        if shortlist is None:
            raise Refusal(_("These invitations have been withdrawn."))
        if "withdraw" in request.POST:
            shortlists.withdraw_shortlist(actor=request.user, shortlist=shortlist)
            messages.success(request, _("These invitations have been withdrawn."))
        elif (form := PlacesForm(request.POST)).is_valid():
            places = form.cleaned_data["places"]
            moved = shortlists.change_places(actor=request.user, shortlist=shortlist, places=places)
            _say_who_moved_up(request, moved)
        else:
            raise Refusal(_("Give 1 to %s places.") % shortlists.MAX_PLACES)
    return redirect("tournament:invitations", event.public_id)


@tournament_page
@require_POST
def answer(request: SignedInRequest, event: Event) -> HttpResponse:
    with refusal_as_message(request):
        _qualifier, moved = take_answer(request, request.user, event)
        _say_who_moved_up(request, moved)
    return redirect("tournament:invitations", event.public_id)


def take_answer(
    request: SignedInRequest, viewer: access.Viewer, event: Event
) -> tuple[Qualifier, list[Qualifier]]:
    """The button `yes` or `no` has the qualifier as its value. Also gives those who move up."""
    key = fold(request.POST.get("yes") or request.POST.get("no", ""))
    qualifier = access.qualifiers_of(viewer).filter(shortlist__event=event, public_id=key).first()
    if qualifier is None:
        raise Refusal(_("This invitation is no longer open."))
    is_coming = "yes" in request.POST
    return qualifier, qualifying.answer(
        actor=request.user, qualifier=qualifier, is_coming=is_coming
    )


def _say_who_moved_up(request: SignedInRequest, moved: list[Qualifier]) -> None:
    if moved:
        names = ", ".join(each.name for each in moved[:20]) + (", …" if moved[20:] else "")
        messages.info(request, _("Moved up and invited: %s") % names)


def _change_guests(request: SignedInRequest, event: Event) -> None:
    if "revoke" in request.POST:
        guests.revoke_guest_link(actor=request.user, event=event)
        messages.success(request, _("The link no longer works."))
    elif "remove" in request.POST:
        guest = get_object_or_404(event.guests, club__public_id=fold(request.POST["remove"]))
        guests.remove_guest(actor=request.user, event=event, club=guest.club)
        messages.success(request, _("The club is no longer a guest, and the link is revoked."))
    else:
        guests.open_guest_link(actor=request.user, event=event)


def _about(shortlist: Shortlist) -> dict[str, Any]:
    settled = list(qualifying.whole(shortlist.qualifiers.exclude(state=Qualifier.State.IN_LINE)))
    states = [each.state for each in settled]
    line = qualifying.in_line(shortlist)
    return {
        "shortlist": shortlist,
        "qualifiers": sorted([*settled, *line[:IN_LINE_SHOWN]], key=lambda q: (q.rank, q.pk)),
        "coming": states.count(Qualifier.State.COMING),
        "silent": states.count(Qualifier.State.INVITED),
        "in_line": len(line),
    }
