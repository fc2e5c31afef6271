"""Finding a club by its town, and asking it."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import clean
from vuk_league.league.alone import asking, listings
from vuk_league.league.clubs import households
from vuk_league.league.models import LAST_TEAM_GRADE, ClubRequest, Pupil
from vuk_league.web.alone.lookups import go_home
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.refusals import refusal_on

CLUBS_A_PAGE = 30
NOT_ENTERED = "other"


class ClubRequestForm(forms.Form):
    pupil = forms.ChoiceField(label=_("For whom?"), widget=forms.RadioSelect)
    grade = forms.IntegerField(
        label=_("The child's grade"), min_value=1, max_value=asking.MAX_GRADE, required=False
    )
    wish = forms.ChoiceField(
        label=_("What would you like?"),
        choices={
            ClubRequest.Wish.VISIT: _("To visit for a club day or a tournament"),
            ClubRequest.Wish.JOIN: _("To join the club"),
        },
        widget=forms.RadioSelect,
    )
    message = forms.CharField(
        label=_("A few words to the teacher"),
        help_text=_("Say which days would suit you, for example. Leave the child's name out."),
        max_length=asking.MAX_MESSAGE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, request: SignedInRequest) -> None:
        self.pupils = {each.public_id: each for each in households.entered_pupils(request.user)}
        choices = {key: pupil.name for key, pupil in self.pupils.items()}
        if not request.user.is_pupil:
            choices[NOT_ENTERED] = str(_("a child who is not entered"))
        initial = {"pupil": next(iter(choices), None), "grade": _grade(request)}
        if initial["grade"] and NOT_ENTERED in choices:
            initial |= {"pupil": NOT_ENTERED, "wish": ClubRequest.Wish.JOIN}
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self.fields["pupil"].choices = choices  # type: ignore[attr-defined]
        if len(choices) < 2:
            self.fields["pupil"].widget = forms.HiddenInput()
        if not self.pupils:
            self.fields["wish"].widget = forms.HiddenInput()
            self.initial["wish"] = ClubRequest.Wish.JOIN

    def clean_pupil(self) -> Pupil | None:
        return self.pupils.get(self.cleaned_data["pupil"])


def clubs(request: HttpRequest) -> HttpResponse:
    town, grade = clean(request.GET.get("town", ""))[:100], _grade(request)
    found = listings.clubs_in(town) if town else listings.listed_clubs().none()
    page = Paginator(found, CLUBS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "town": town,
        "grade": grade,
        "is_too_young": grade is not None and grade <= LAST_TEAM_GRADE,
        "page": page,
        "towns": [] if page.paginator.count else listings.towns(),
    }
    return render(request, "alone/clubs.html", context)


@signed_in_page
def ask(request: SignedInRequest, club: str) -> HttpResponse:
    found = listings.listed_clubs().filter(public_id=club).first()
    if found is None:
        messages.error(request, _("This club no longer takes requests."))
        return redirect("alone:clubs")
    form = ClubRequestForm(request)
    if form.is_valid():
        with refusal_on(form):
            asking.ask_club(actor=request.user, club=found, **form.cleaned_data)
            messages.success(request, _("The request is sent. The answer will be on this page."))
            return go_home()
    return render(request, "alone/ask.html", {"listed": found, "form": form})


def _grade(request: HttpRequest) -> int | None:
    """The three questions pass it on for a child who is too young to enter alone."""
    with suppress(ValueError):
        if 1 <= (grade := int(request.GET.get("grade", "")[:2])) <= asking.MAX_GRADE:
            return grade
    return None
