"""The organiser pastes a message, says whose it is, and goes on to that club's preview."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import clean
from vuk_league.league.clubs import directory, founding
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club
from vuk_league.league.registration.from_email import MessageSender, compare, read_sender
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.schools.choice import SchoolChoiceForm

_CLUBS_OFFERED = 5


class MessageForm(forms.Form):
    text = forms.CharField(
        label=_("The whole message"),
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false"}),
        help_text=_("With its greeting and signature. It is kept only while you check the list."),
    )


class SenderForm(SchoolChoiceForm):
    text = forms.CharField(strip=False, widget=forms.HiddenInput)
    contact_email = forms.EmailField(
        label=_("Teacher's e-mail address"),
        required=False,
        max_length=254,
        help_text=_("If the site sends mail, it writes here until the teacher has an account."),
    )
    recipient = forms.CharField(label=_("Addressee"), max_length=120, required=False)
    address = forms.CharField(
        label=_("Postal address"),
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


@organiser_page
def from_email(request: SignedInRequest) -> HttpResponse:
    if "club" in request.POST:
        return _use_known_club(request)
    if "q" in request.POST:
        return _name_the_sender(request)
    form = MessageForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            text = form.cleaned_data["text"]
            return _ask(request, SenderForm(initial=_guesses(read_sender(text), text)))
    return render(request, "registration/from_email.html", {"form": form})


def _guesses(sender: MessageSender, text: str) -> dict[str, str]:
    return {
        "text": text,
        "q": f"{sender.school} {sender.settlement}".strip(),
        "school_name": sender.school,
        "settlement": sender.settlement,
        "contact_email": sender.email,
        "address": sender.address,
    }


def _use_known_club(request: SignedInRequest) -> HttpResponse:
    club = get_object_or_404(Club, public_id=clean(request.POST["club"]))
    accepted = {name: request.POST.get(name, "") for name in ("address", "contact_email")}
    with refusal_as_message(request):
        founding.take_details(actor=request.user, club=club, **accepted)
        if any(accepted.values()):
            messages.success(request, _("The club's details are saved."))
    return _preview(club)


def _preview(club: Club) -> HttpResponse:
    # The browser posts the message on to the club's page, which reads it.
    return redirect("club:register", club.public_id, preserve_request=True)


def _name_the_sender(request: SignedInRequest) -> HttpResponse:
    if "find" in request.POST:
        return _ask(request, SenderForm(initial=request.POST.dict()))
    form = SenderForm(request.POST)
    if form.is_valid():
        with refusal_on(form), write_lock():
            details = {f: form.cleaned_data[f] for f in ("contact_email", "recipient", "address")}
            club = founding.open_club(actor=request.user, school=form.chosen_school(), **details)
            return _preview(club)
    return _ask(request, form)


def _ask(request: SignedInRequest, form: SenderForm) -> HttpResponse:
    clubs: list[Club] = []
    if email := form.typed("contact_email"):
        clubs += directory.clubs_reached_at(actor=request.user, email=email)[:_CLUBS_OFFERED]
    at_school = directory.find_clubs(actor=request.user, text="").filter(
        school__in=form.candidates[:1]
    )
    clubs += [club for club in at_school[:_CLUBS_OFFERED] if club not in clubs]
    known = [compare(club, address=form.typed("address"), email=email) for club in clubs]
    return render(request, "registration/sender.html", {"form": form, "known_clubs": known})
