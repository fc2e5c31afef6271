"""Where the booklets are."""

import django_filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers

from vuk_league.api import fields, querysets
from vuk_league.api.resources import Data, PrivateResource, write
from vuk_league.api.v1.registration import PupilSerializer
from vuk_league.league import access
from vuk_league.league.booklets import check_in, issuing
from vuk_league.league.models import Booklet


class BookletSerializer(serializers.Serializer):
    serial = serializers.IntegerField()
    season = fields.season_id("player.season.slug")
    club = fields.public_id("player.club.public_id")
    player = fields.public_id("player.public_id")
    pupil = PupilSerializer(source="player.pupil")
    state = serializers.ChoiceField(Booklet.State.values)
    issued_at = serializers.DateTimeField()
    printed_at = serializers.DateTimeField(allow_null=True)
    received_at = serializers.DateTimeField(allow_null=True)
    entered_at = serializers.DateTimeField(allow_null=True)


class NewBookletSerializer(serializers.Serializer):
    player = fields.Reference(querysets.players)
    last_is_lost = serializers.BooleanField(default=False)
    after = serializers.IntegerField(
        required=False, help_text="The serial of the booklet that is full or lost."
    )


class BookletFilter(django_filters.FilterSet):
    season = fields.by_season("player__season")
    club = fields.by_club("player__")
    player = fields.by_id("player")
    state = django_filters.ChoiceFilter(choices=Booklet.State.choices)


@extend_schema_view(
    list=extend_schema(summary="List your clubs' booklets"),
    retrieve=extend_schema(summary="Read a booklet"),
)
class Booklets(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.booklets)
    serializer_class = BookletSerializer
    filterset_class = BookletFilter
    lookup_field = "serial"
    lookup_value_converter = "int"

    @extend_schema(summary="Issue a follow-up or a replacement")
    @write(NewBookletSerializer, BookletSerializer, status=201)
    def create(self, data: Data) -> int:
        """A player's first booklet comes with their approval.

        Asking twice gives the same booklet: always with `after`, and without it for ten minutes,
        while the new booklet is neither printed nor written in.
        """
        return issuing.issue_next_booklet(actor=self.actor, **data).pk

    @extend_schema(summary="Check a booklet in (organisers and typists)")
    @write(None, BookletSerializer, require=access.require_typist, at="check-in", detail=True)
    def check_in(self, data: Data) -> int:
        """The paper has arrived. Saying so again changes nothing."""
        booklet: Booklet = self.get_object()
        check_in.receive_booklet(actor=self.actor, booklet=booklet)
        return booklet.pk
