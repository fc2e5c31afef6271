"""What the views of public and of private resources have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from vuk_league.api import retries, throttles
from vuk_league.league.models import User

Data = dict[str, Any]
Written = int | dict[str, list[int]]
"""The primary key of what a write has made or changed, or lists of them by name."""
View = TypeVar("View", bound="PrivateResource")

_RETRY_KEY = OpenApiParameter(
    retries.HEADER,
    {"type": "string", "pattern": retries.KEY_PATTERN},
    OpenApiParameter.HEADER,
    description="A new UUID for each write, and the same one when you send that write again.",
)


class Resource(GenericViewSet):
    throttle_classes = [throttles.Requests]
    lookup_field = "public_id"
    lookup_value_converter = "id"

    def read(self, shape: type[Serializer], data: Any) -> Data:
        serializer = shape(data=data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def one(self, found: Any) -> Response:
        return Response(self.get_serializer(found).data)

    def page_of(self, found: Any) -> Response:
        page = self.paginate_queryset(found)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class PublicResource(Resource):
    permission_classes = [AllowAny]

    @property
    def default_response_headers(self) -> dict[str, str]:
        opened = {"Access-Control-Allow-Origin": "*", "X-Robots-Tag": "noindex"}
        return super().default_response_headers | opened


class PrivateResource(Resource):
    filter_backends = [DjangoFilterBackend]
    visible_to: Callable[[User], QuerySet]
    """A function of `querysets`. To this user, nothing else exists."""

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def get_queryset(self) -> QuerySet:
        # The schema is made without a request, and only wants to know the model.
        nobody = getattr(self, "swagger_fake_view", False)
        return self.visible_to(User(is_active=False) if nobody else self.actor)

    def filter_queryset(self, queryset: QuerySet) -> QuerySet:
        return super().filter_queryset(queryset) if self.action == "list" else queryset

    def recall(self, written: Any) -> Any:
        """What a write replies with. Read afresh, so a retry shows nothing erased or lost since."""
        if isinstance(written, int):
            return get_object_or_404(self.get_queryset(), pk=written)
        return {name: self.get_queryset().filter(pk__in=pks) for name, pks in written.items()}

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


def write(
    takes: type[Serializer] | None,
    gives: type[Serializer],
    *,
    status: int = 200,
    require: Callable[[User], None] | None = None,
    at: str | None = None,
    detail: bool = False,
    ahead: Callable[[View], None] | None = None,
) -> Callable[[Callable[[View, Data], Written]], Callable[..., Response]]:
    """Makes a handler that is safe to retry, from a method that calls a use case with the body.

    `require` is the check of `access` for a write that is not every user's.
    `at` gives it an address of its own, under the list's or, with `detail`, under an item's.
    `ahead` does slow work before the lock is taken, and must write nothing.
    """

    def decorate(perform: Callable[[View, Data], Written]) -> Callable[..., Response]:
        @wraps(perform)
        def handler(view: View, request: Request, **address: Any) -> Response:
            if require:
                require(view.actor)
            written = retries.once(
                request,
                view.actor,
                lambda: perform(view, view.read(takes, request.data) if takes else {}),
                ahead=lambda: ahead and ahead(view),
            )
            reply = gives(view.recall(written), context=view.get_serializer_context())
            return Response(reply.data, status)

        routed = action(["post"], detail=detail, url_path=at)(handler) if at else handler
        describe = extend_schema(request=takes, responses={status: gives}, parameters=[_RETRY_KEY])
        return describe(routed)

    return decorate
