"""What signing up asks beyond an address and a password. allauth's own form inherits from it."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import User


class SignupForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=User._meta.get_field("name").max_length,
        widget=forms.TextInput(attrs={"autocomplete": "name"}),
    )

    field_order = ["name", "email", "password1", "password2"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.language = get_language_from_request(request)
        # The page's tabs put it in the address, to which the form is sent.
        if request.GET.get("as") in User.EntersAs.values:
            user.enters_as = request.GET["as"]
        user.save(update_fields=["name", "language", "enters_as"])
