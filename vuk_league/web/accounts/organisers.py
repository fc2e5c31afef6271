"""The organiser's details."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.validators import URLValidator
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from vuk_league.league.accounts import organisers
from vuk_league.league.models import League
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_on


def _web_address(label: Any) -> forms.URLField:
    return forms.URLField(
        label=label,
        max_length=500,
        required=False,
        assume_scheme="https",
        validators=[URLValidator(schemes=["http", "https"])],
        help_text=_("Optional. The pages that teach the game link to it."),
    )


class OrganiserDetailsForm(forms.Form):
    organiser_name = forms.CharField(
        label=_("Organiser's name"),
        max_length=120,
        help_text=_("The publisher or society that runs the league. Every page shows it."),
    )
    return_address = forms.CharField(
        label=_("Return address"),
        max_length=300,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Where booklets are posted back. It is printed in each, under your name."),
    )
    contact_email = forms.EmailField(
        label=_("Contact e-mail address"),
        max_length=254,
        required=False,
        help_text=_("Optional, and public. Replies to the site's mail come here."),
    )
    contact_phone = forms.CharField(
        label=_("Contact phone number"),
        max_length=40,
        required=False,
        widget=forms.TelInput,
        help_text=_("Optional."),
    )
    rulebook_url = _web_address(_("Web address of the rulebook"))
    lexicon_url = _web_address(_("Web address of the VUK Lexikon"))


@organiser_page
def details(request: SignedInRequest) -> HttpResponse:
    league = League.get()
    form = OrganiserDetailsForm(request.POST or None, initial=model_to_dict(league))
    if form.is_valid():
        with refusal_on(form):
            organisers.set_details(actor=request.user, **form.cleaned_data)
            messages.success(request, _("The organiser's details have been saved."))
            return redirect("desk:settings" if league.return_address else "desk:home")
    return render(request, "accounts/organiser_details.html", {"form": form})
