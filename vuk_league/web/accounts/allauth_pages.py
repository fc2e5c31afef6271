"""django-allauth's own pages, in the site's frame and within its limits."""

from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.views import SignupView
from allauth.urls import urlpatterns as allauth_patterns
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path

from vuk_league.web.accounts import limits
from vuk_league.web.guards import View


class _SignupPage(SignupView):
    def form_valid(self, form: Form) -> HttpResponse:
        """The address was free a moment ago, but the same form may have come twice at once."""
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            form.add_error("email", get_adapter().validation_error("email_taken"))
            response = self.form_invalid(form)
        return response


def _with_our_site(view: View) -> View:
    """Drop allauth's `site` from the context, where it would hide the one that has the menus."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = limits.turn_away(request) or view(request, **kwargs)
        if isinstance(response, TemplateResponse) and response.context_data:
            response.context_data.pop("site", None)
        return response

    return wrapper


def _framed(patterns: list[URLPattern | URLResolver]) -> list[URLPattern | URLResolver]:
    return [
        URLResolver(each.pattern, _framed(each.url_patterns))
        if isinstance(each, URLResolver)
        else URLPattern(each.pattern, _with_our_site(each.callback), each.default_args, each.name)
        for each in patterns
    ]


urlpatterns = _framed(
    [path("signup/", _SignupPage.as_view(), name="account_signup"), *allauth_patterns]
)
