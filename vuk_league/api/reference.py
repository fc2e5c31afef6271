"""The API's description of itself, and the answer at an address that it lacks."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from vuk_league.league.models import League


class _Open(APIView):
    schema = None
    permission_classes = []

    def perform_authentication(self, request: Request) -> None:
        """Not asking for a token leaves the session's user in place, for the page's menu."""


class Schema(_Open):
    def get(self, request: Request) -> Response:
        schema = _schema()
        with translation.override("en"):
            info = schema["info"] | {"title": f"{League.get().name} API"}
        return Response(schema | {"info": info}, headers={"Access-Control-Allow-Origin": "*"})


class Page(_Open):
    def get(self, request: Request) -> HttpResponse:
        return render(request._request, "api/reference.html")


class Entrance(_Open):
    def get(self, request: Request) -> HttpResponse:
        return redirect("api:docs")


class Nowhere(_Open):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise NotFound(_("The API has no such address. Each of its addresses ends in a slash."))


@cache
def _schema() -> Any:
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)
