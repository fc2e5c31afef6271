"""The club's side: whether it can be found, and its answers to those who ask."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from vuk_league.league.alone import answering, asking, listings
from vuk_league.league.models import Club, ClubRequest, Event
from vuk_league.league.refusals import Refusal
from vuk_league.web.alone.forms import sent
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_on

ANSWERS_A_PAGE = 20


class ListingForm(forms.Form):
    is_listed = forms.BooleanField(label=_("Let families find this club"), required=False)
    listing_note = forms.CharField(
        label=_("A note for them"),
        help_text=_("When you meet, and whom you can take. It is public, so name nobody."),
        max_length=listings.MAX_NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class ClubAnswerForm(forms.Form):
    day = forms.DateField(
        label=_("The club day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    event = forms.ChoiceField(label=_("Or a tournament"), required=False)
    reply = forms.CharField(
        label=_("Your answer"),
        help_text=_("Only the asker reads it. Say when and where to come."),
        max_length=asking.MAX_MESSAGE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: QueryDict | None, asked: ClubRequest, events: list[Event]) -> None:
        super().__init__(data, auto_id=f"{asked.public_id}-%s")
        self.asked, self.events = asked, {event.public_id: event for event in events}
        self.fields["event"].choices = [("", "–")] + [  # type: ignore[attr-defined]
            (event.public_id, f"{event.name}, {date_format(event.played_on)}") for event in events
        ]
        if asked.wish != ClubRequest.Wish.VISIT:
            del self.fields["day"], self.fields["event"]
        elif not events:
            del self.fields["event"]

    def clean_event(self) -> Event | None:
        return self.events.get(self.cleaned_data["event"])


@club_page
def requests(request: SignedInRequest, club: Club) -> HttpResponse:
    listing = ListingForm(
        sent(request, "list"),
        initial={"is_listed": club.is_listed, "listing_note": club.listing_note},
    )
    if listing.is_valid():
        with refusal_on(listing):
            listings.change_listing(actor=request.user, club=club, **listing.cleaned_data)
            messages.success(request, _("The club's details are saved."))
            return redirect(club_url(request, "requests"))
    return _page(request, listing)


@club_page
def answer(request: SignedInRequest, club: Club, asked: str) -> HttpResponse:
    found = get_object_or_404(club.requests, public_id=asked)
    if request.method != "POST":
        return redirect(club_url(request, "requests"))
    form = ClubAnswerForm(request.POST, found, list(answering.tournaments_to_visit(club)))
    if form.is_valid():
        with refusal_on(form):
            return _answer(request, form)
    if not club.requests.waiting().contains(found):
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return redirect(club_url(request, "requests"))
    initial = {"is_listed": club.is_listed, "listing_note": club.listing_note}
    return _page(request, ListingForm(initial=initial), form)


def _answer(request: SignedInRequest, form: ClubAnswerForm) -> HttpResponse:
    actor, asked, given = request.user, form.asked, form.cleaned_data
    if "accept" in request.POST:
        answering.accept_request(actor=actor, request=asked, **given)
    elif "decline" in request.POST:
        answering.decline_request(actor=actor, request=asked, reply=given["reply"])
    elif "call_off" in request.POST:
        answering.call_off_visit(actor=actor, request=asked, reply=given["reply"])
    else:
        raise Refusal(str(_("Choose one.")))
    if "accept" in request.POST and asked.wish == ClubRequest.Wish.JOIN and asked.pupil:
        messages.success(request, _("The pupil is in this club now. Please check the class."))
        return redirect(club_url(request, "pupil", asked.pupil.public_id))
    messages.success(request, _("Your answer is on the asker's page."))
    return redirect(club_url(request, "requests"))


def _page(
    request: SignedInRequest, listing: ListingForm, refused: ClubAnswerForm | None = None
) -> HttpResponse:
    club = request.club
    events = list(answering.tournaments_to_visit(club))
    answered = club.requests.exclude(answered_at=None).select_related("pupil", "event")
    context = {
        "club": club,
        "listing": listing,
        "forms": [
            refused if refused and refused.asked == asked else ClubAnswerForm(None, asked, events)
            for asked in club.requests.waiting().reverse()
        ],
        "welcome": list(club.requests.welcome_visits()),
        "page": Paginator(answered, ANSWERS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "alone/requests.html", context)
