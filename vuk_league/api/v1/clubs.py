"""Schools to pick from, and clubs."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league.api import fields, querysets
from vuk_league.api.errors import Refused
from vuk_league.api.resources import Data, PrivateResource, write
from vuk_league.hungarian.text import clean
from vuk_league.league.clubs import founding
from vuk_league.league.models import Club, School, User
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools import editing, finding


def _every_school(user: User) -> QuerySet[School]:
    return School.objects.all()


class SchoolReference(fields.Reference):
    """A merged school's id stands for the school that stayed."""

    def to_internal_value(self, data: Any) -> str:
        return finding.present_id(clean(super().to_internal_value(data)))


class SchoolSerializer(serializers.Serializer):
    id = fields.public_id(read_only=True)
    name = serializers.CharField()
    settlement = serializers.CharField()
    county = fields.county(default=None, help_text="Unless given, that of the settlement.")


class SchoolQuery(serializers.Serializer):
    search = serializers.CharField(max_length=300, help_text="Name and town, even half typed.")


class ClubSerializer(serializers.Serializer):
    id = fields.public_id()
    school = SchoolSerializer()
    recipient = serializers.CharField()
    address = serializers.CharField()


class NewClubSerializer(serializers.Serializer):
    school = SchoolReference(_every_school)
    address = serializers.CharField(help_text="Where the cards are posted to.")
    recipient = serializers.CharField(default="", allow_blank=True, help_text="You, unless given.")


class ClubFilter(django_filters.FilterSet):
    school = django_filters.CharFilter(method="at_school", help_text="An id.")

    def at_school(self, clubs: QuerySet[Club], name: str, school: str) -> QuerySet[Club]:
        return clubs.filter(school__public_id=finding.present_id(school))


class Schools(PrivateResource):
    visible_to = staticmethod(_every_school)
    serializer_class = SchoolSerializer

    @extend_schema(summary="Find a school", parameters=[SchoolQuery])
    def list(self, request: Request) -> Response:
        """The few best matches, the best first."""
        search = self.read(SchoolQuery, request.query_params)["search"]
        return self.page_of(finding.search_schools(search))

    @extend_schema(summary="Add a school")
    @write(SchoolSerializer, SchoolSerializer, status=201)
    def create(self, data: Data) -> int:
        """If the town has a school of this name, however it is accented, you get that one."""
        try:
            return editing.add_school(**data | {"county": data["county"] or ""}).pk
        except Refusal as refusal:
            field = "name" if refusal.field == "school" else refusal.field
            raise Refused([(field, refusal.message)]) from refusal


@extend_schema_view(
    list=extend_schema(summary="List your clubs"), retrieve=extend_schema(summary="Read a club")
)
class Clubs(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.clubs)
    serializer_class = ClubSerializer
    filterset_class = ClubFilter
    lookup_url_kwarg = "club"

    @extend_schema(summary="Start a club")
    @write(NewClubSerializer, ClubSerializer, status=201)
    def create(self, data: Data) -> int:
        """It is new and empty, and you look after it."""
        return founding.found_club(actor=self.actor, **data).pk
