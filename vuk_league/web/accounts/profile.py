"""A user's own name, language and e-mail address."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.decorators import rate_limit
from allauth.mfa.utils import is_mfa_enabled
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from vuk_league.league.models import User
from vuk_league.web.guards import SignedInRequest, signed_in_page


class ProfileForm(forms.ModelForm):
    language = forms.ChoiceField(
        label=_("Language"),
        help_text=_("For the pages, and for the mail that you get from us."),
        choices=settings.LANGUAGES,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = User
        fields = ["name", "language"]
        labels = {"name": _("Your name")}
        widgets = {"name": forms.TextInput(attrs={"autocomplete": "name"})}


class NewEmailForm(forms.Form):
    email = forms.EmailField(
        label=_("New e-mail address"),
        max_length=254,
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        self.user = user

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email == self.user.email.lower():
            raise forms.ValidationError(_("This is your address already."))
        if User.objects.filter(email__iexact=email).exists():
            raise get_adapter().validation_error("email_taken")
        return email


@csrf_exempt
@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    """A page that all visitors share has no token, and needs none to set the language's cookie."""
    if request.POST.get("language") not in dict(settings.LANGUAGES):
        return redirect("/")
    return _switch_own(request) if request.user.is_authenticated else set_language(request)


@csrf_protect
def _switch_own(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    request.user.language = request.POST["language"]
    request.user.save(update_fields=["language"])
    return set_language(request)


@signed_in_page
def edit(request: SignedInRequest) -> HttpResponse:
    # A copy, because a form with errors still writes to its instance.
    user = User.objects.get(pk=request.user.pk)
    form = ProfileForm(request.POST or None, instance=user)
    if not settings.MAIL_IS_SET_UP:
        form.fields["language"].help_text = ""
    if form.is_valid():
        form.save()
        with translation.override(user.language):
            messages.success(request, gettext("Your details are saved."))
        response = redirect("profile")
        response.cookies.update(set_language(request).cookies)
        return response
    context = {"form": form, "two_step": is_mfa_enabled(user), "unconfirmed": _unconfirmed(user)}
    return render(request, "accounts/profile.html", context)


@signed_in_page
@require_POST
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def send_confirmation(request: SignedInRequest) -> HttpResponse:
    if address := _unconfirmed(request.user):
        address.send_confirmation(request)
        messages.success(request, _("We have sent a link to %(email)s.") % {"email": address.email})
    return redirect("profile")


def _unconfirmed(user: User) -> EmailAddress | None:
    """The address that a link by mail could confirm."""
    return EmailAddress.objects.get_new(user) if settings.MAIL_IS_SET_UP else None


@signed_in_page
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def change_email(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = NewEmailForm(request.POST or None, user=user)
    if not form.is_valid():
        return render(request, "account/email_change.html", {"form": form})
    email = form.cleaned_data["email"]
    if settings.MAIL_IS_SET_UP:
        EmailAddress.objects.add_new_email(request, user, email)
    else:
        _replace_email(user, email)
        messages.success(request, _("From now on you sign in as %(email)s.") % {"email": email})
    return redirect("profile")


@transaction.atomic
def _replace_email(user: User, email: str) -> None:
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=email, primary=True)
    user.email = email
    user.save(update_fields=["email"])
