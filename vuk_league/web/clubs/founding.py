"""A teacher's way in: to their club, or to starting one."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from vuk_league.league.clubs import founding, households
from vuk_league.league.lock import write_lock
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.schools.choice import SchoolChoiceForm


@signed_in_page
def home(request: SignedInRequest) -> HttpResponse:
    if households.enters_alone(request.user):
        return redirect("alone:home")
    own = request.user.clubs.filter(is_household=False)
    clubs = list(own.select_related("school").order_by("school__sort_key", "pk"))
    if not clubs:
        return redirect("club:new")
    is_parent = households.pupils_at_home(request.user).exists()
    if len(clubs) == 1 and not is_parent:
        return redirect("club:overview", clubs[0].public_id)
    return render(request, "clubs/choice.html", {"clubs": clubs, "is_parent": is_parent})


class NewClubForm(SchoolChoiceForm):
    recipient = forms.CharField(label=_("Addressee"), max_length=120, required=False)
    address = forms.CharField(
        label=_("Postal address"),
        max_length=300,
        widget=forms.Textarea({"rows": 2, "autocomplete": "street-address"}),
        help_text=_("Postcode, town, street and number. Only the organisers see it."),
    )


@signed_in_page
def new_club(request: SignedInRequest) -> HttpResponse:
    if request.user.is_pupil:
        return redirect("alone:home")
    if request.method != "POST" or "find" in request.POST:
        form = NewClubForm(initial={"recipient": request.user.name} | request.POST.dict())
    else:
        form = NewClubForm(request.POST)
    if form.is_valid():
        with refusal_on(form), write_lock():
            club = founding.found_club(
                actor=request.user,
                school=form.chosen_school(),
                recipient=form.cleaned_data["recipient"],
                address=form.cleaned_data["address"],
            )
            return redirect("club:overview", club.public_id)
    return render(request, "clubs/new_club.html", {"form": form})
