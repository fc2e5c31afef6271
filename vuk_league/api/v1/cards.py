"""The cards that game logs are checked with."""

from functools import cached_property

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league import engine
from vuk_league.api import fields
from vuk_league.api.resources import PublicResource
from vuk_league.league.gamelogs import catalogue


class CardSerializer(serializers.Serializer):
    name = serializers.CharField()
    number = serializers.IntegerField(allow_null=True)
    kind = fields.OptionalChoice([kind.value for kind in engine.Kind])
    phrases = serializers.SerializerMethodField(help_text="What it does, in the log's notation.")
    is_invented = serializers.SerializerMethodField(help_text="A sample, not of the real game.")

    def get_phrases(self, card: engine.Card) -> str:
        return engine.write_phrases(card, get_language() or "hu")

    def get_is_invented(self, card: engine.Card) -> bool:
        return card.key in self._invented

    @cached_property
    def _invented(self) -> set[str]:
        return catalogue.invented_keys()


class CardQuery(serializers.Serializer):
    search = serializers.CharField(
        max_length=100, required=False, help_text="A number, or words of the name or the phrases."
    )


class Cards(PublicResource):
    serializer_class = CardSerializer

    @extend_schema(summary="List the cards that the league knows", parameters=[CardQuery])
    def list(self, request: Request) -> Response:
        search = self.read(CardQuery, request.query_params).get("search", "")
        return self.page_of(catalogue.search_cards(catalogue.current_catalogue(), search))
