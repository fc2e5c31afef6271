"""The one-time link that makes the first organiser's account."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django import forms
from django.contrib import messages
from django.contrib.auth import password_validation
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from vuk_league.league.accounts.first_organiser import (
    create_first_organiser,
    is_first_organiser_token,
)
from vuk_league.league.models import User
from vuk_league.web.accounts.signup import SignupForm
from vuk_league.web.refusals import refusal_on


class FirstOrganiserForm(SignupForm):
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )
    password1 = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=password_validation.password_validators_help_text_html(),
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    # Without mail, nobody could give the only organiser a way past a mistyped password.
    password2 = forms.CharField(
        label=_("Password (again)"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise forms.ValidationError(_("You must type the same password each time."))
        return again


@never_cache
def create(request: HttpRequest, token: str) -> HttpResponse:
    if not is_first_organiser_token(token):
        taken = User.objects.filter(is_organiser=True).exists()
        template = "accounts/first_organiser_spent.html"
        return render(request, template, {"taken": taken}, status=410 if taken else 404)
    form = FirstOrganiserForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            user = _create_verified(token, form, get_language_from_request(request))
            get_adapter().login(request, user)
            messages.success(request, _("Your organiser's account is ready."))
            return redirect("desk:home")
    return render(request, "accounts/first_organiser.html", {"form": form})


@transaction.atomic
def _create_verified(token: str, form: FirstOrganiserForm, language: str) -> User:
    user = create_first_organiser(
        token=token,
        email=form.cleaned_data["email"],
        name=form.cleaned_data["name"],
        password=form.cleaned_data["password1"],
        language=language,
    )
    # Whoever signed up with this address earlier must keep no way into the account.
    Authenticator.objects.filter(user=user).delete()
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user
