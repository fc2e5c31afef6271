"""The list of organisers, typists and packers."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from vuk_league.league.accounts import staff
from vuk_league.league.models import Duty, User
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on


class DutyForm(forms.Form):
    duty = forms.TypedChoiceField(choices=Duty.choices, coerce=Duty)


class AppointmentForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "off"}),
        help_text=_(
            "An account that has this address, but has not confirmed it, loses its password "
            "and gets a link for a new one."
        ),
    )
    # The form's first version added organisers only, and sends no duty.
    duty = forms.TypedChoiceField(
        label=_("Job"),
        choices=Duty.choices,
        coerce=Duty,
        initial=Duty.TYPIST,
        required=False,
        empty_value=Duty.ORGANISER,
        widget=forms.RadioSelect,
    )


@organiser_page
def member_list(request: SignedInRequest) -> HttpResponse:
    form = AppointmentForm(request.POST or None)
    context: dict[str, object] = {}
    if form.is_valid():
        with refusal_on(form):
            added, path = staff.appoint(
                actor=request.user, language=request.LANGUAGE_CODE, **form.cleaned_data
            )
            link = path and request.build_absolute_uri(settings.SITE_URL + path)
            context, form = {"added": added, "link": link}, AppointmentForm()
    members = list(staff.members())
    organisers = [each for each in members if each.is_organiser and each.has_usable_password()]
    context |= {
        "form": form,
        "members": members,
        "duties": list(Duty),
        "last_organiser": organisers[0] if len(organisers) == 1 else None,
    }
    return render(request, "accounts/staff.html", context)


@organiser_page
@require_POST
def change(request: SignedInRequest, organiser: str) -> HttpResponse:
    if not (form := DutyForm(request.POST)).is_valid():
        messages.error(request, _("Choose a job from the list."))
        return redirect("desk:organisers")
    return _change(request, organiser, form.cleaned_data["duty"])


@organiser_page
@require_POST
def remove(request: SignedInRequest, organiser: str) -> HttpResponse:
    return _change(request, organiser, None)


def _change(request: SignedInRequest, member: str, duty: Duty | None) -> HttpResponse:
    user = get_object_or_404(User, public_id=member)
    with refusal_as_message(request):
        staff.change_duty(actor=request.user, user=user, duty=duty)
        if duty:
            done = _("%(name)s now has this job: %(duty)s.") % {"name": user, "duty": duty.label}
        else:
            done = _("%s is no longer on the staff.") % user
        messages.success(request, done)
        if user == request.user and not user.is_organiser:
            return redirect("desk:home" if duty else "profile")
    return redirect("desk:organisers")
