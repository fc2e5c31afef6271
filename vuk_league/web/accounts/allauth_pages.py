"""django-allauth's own pages, in the site's frame."""

from functools import wraps
from typing import Any

from allauth.urls import urlpatterns as allauth_patterns
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from vuk_league.web.guards import View


def _with_our_site(view: View) -> View:
    """Drop allauth's `site` from the context, where it would hide the one that has the menus."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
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


urlpatterns = _framed(allauth_patterns)
