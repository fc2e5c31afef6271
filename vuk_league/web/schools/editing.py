"""Correcting a school, and loading a register of them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.account_messages import OpenQuestions
from vuk_league.league.clubs import directory
from vuk_league.league.models import School
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools import counties, editing
from vuk_league.league.schools.register import LIMITS, load_register
from vuk_league.sheets.accounting import Account
from vuk_league.web.accounting import answers_in, show_account
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.uploads import read_upload


class SchoolForm(forms.Form):
    name = forms.CharField(label=_("School's full name"), max_length=300)
    settlement = forms.CharField(label=_("Town or village"), max_length=100)
    county = forms.ChoiceField(
        label=_("County"),
        choices=[("", _("Tell from the settlement")), *COUNTIES.items()],
        required=False,
    )
    om_code = forms.CharField(label=_("OM code"), required=False)


@organiser_page
def school(request: SignedInRequest, school: str) -> HttpResponse:
    found = get_object_or_404(School, public_id=school)
    form = SchoolForm(request.POST or None, initial=model_to_dict(found))
    if form.is_valid():
        with refusal_on(form):
            editing.change_school(actor=request.user, school=found, **form.cleaned_data)
            messages.success(request, _("The school is saved."))
            return redirect("desk:school", found.public_id)
    clubs = directory.find_clubs(actor=request.user, text="").filter(school=found)
    return render(request, "schools/school.html", {"school": found, "form": form, "clubs": clubs})


@organiser_page
def school_register(request: SignedInRequest) -> HttpResponse:
    context: dict[str, Any] = {"limits": LIMITS}
    if request.method == "POST":
        account = Account(answers_in(request.POST))
        try:
            table = read_upload(request, LIMITS)
            context["loading"] = load_register(actor=request.user, table=table, account=account)
        except OpenQuestions:
            pass
        except Refusal as refusal:
            context["refusal"] = refusal.message
        context["account"] = show_account(account)
    context["countyless"] = counties.without_county().count()
    return render(request, "schools/register.html", context)
