"""A user's tokens for the API."""

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import clean
from vuk_league.league import links
from vuk_league.league.accounts import api_tokens
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.refusals import refusal_on


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("The token's name"),
        help_text=_("Which program will use it, such as “Label printer”."),
        max_length=60,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@signed_in_page
def listing(request: SignedInRequest) -> HttpResponse:
    tokens = api_tokens.tokens_of(request.user)
    if request.method != "POST":
        return render(request, "accounts/tokens.html", {"tokens": tokens})
    if token := tokens.filter(public_id=clean(request.POST.get("revoke", ""))).first():
        api_tokens.revoke_token(actor=request.user, token=token)
        messages.success(request, gettext("The token “%s” is revoked.") % token.name)
    return redirect("api_tokens")


@signed_in_page
@reauthentication_required  # type: ignore[untyped-decorator]
def new(request: SignedInRequest) -> HttpResponse:
    """Asks for the password: a token outlives a session that was left open at school."""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            secret = api_tokens.create_token(actor=request.user, **form.cleaned_data)
            # No redirect, since the secret would have to wait in a cookie or the session.
            context = {"secret": secret, "site_url": links.absolute("")}
            return render(request, "accounts/token_made.html", context)
    return render(request, "accounts/new_token.html", {"form": form})
