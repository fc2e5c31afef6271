"""Password reset links that an organiser hands over, for when mail cannot bring one."""

from datetime import timedelta

from allauth.mfa.models import Authenticator
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vuk_league.league.accounts.staff import password_path
from vuk_league.league.models import User
from vuk_league.web.guards import organiser_page


class ResetLinkForm(forms.Form):
    email = forms.EmailField(
        label=_("The account's e-mail address"),
        widget=forms.EmailInput(attrs={"autocomplete": "off"}),
    )
    lost_phone = forms.BooleanField(
        label=_("Also turn off their two-step sign-in"),
        help_text=_("Only if they have lost both their phone and their recovery codes."),
        required=False,
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        try:
            self.owner = User.objects.get(email__iexact=email, is_active=True)
        except User.DoesNotExist:
            raise forms.ValidationError(_("No account has this e-mail address.")) from None
        return email


@organiser_page
def create(request: HttpRequest) -> HttpResponse:
    form = ResetLinkForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/reset_links.html", {"form": form})
    if form.cleaned_data["lost_phone"]:
        Authenticator.objects.filter(user=form.owner).delete()
    context = {
        "form": ResetLinkForm(),
        "owner": form.owner,
        "two_step_is_off": form.cleaned_data["lost_phone"],
        "link": request.build_absolute_uri(settings.SITE_URL + password_path(form.owner)),
        "expires": timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT),
    }
    return render(request, "accounts/reset_links.html", context)
