"""One team, player or school, as its public page tells of it."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league.api import fields
from vuk_league.api.resources import PublicResource
from vuk_league.api.v1.seasons import PlaceSerializer, PublicSchoolSerializer, TotalsSerializer
from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import CardKind, Season, Verdict
from vuk_league.league.public import profiles
from vuk_league.league.schools.finding import present_id
from vuk_league.results.judging import SCORING_STATUSES

_COUNTY_KEYS = {name: key for key, name in COUNTIES.items()}


class EarnedCardSerializer(serializers.Serializer):
    name = serializers.CharField()
    kind = serializers.ChoiceField(CardKind.values)
    copies = serializers.IntegerField()


class ProgressSerializer(serializers.Serializer):
    day = serializers.DateField(help_text="For a team or a school, the first day of a month.")
    points = fields.points(source="total", help_text="The total at the end of that day or month.")


class PublicNameSerializer(serializers.Serializer):
    id = fields.public_id("key")
    name = serializers.CharField()


class PublicMemberSerializer(PublicNameSerializer):
    points = fields.points(help_text="Earned for this team.")
    has_left = serializers.BooleanField()


class SeatSerializer(PublicNameSerializer):
    land = serializers.IntegerField()


class GameSerializer(serializers.Serializer):
    played_on = serializers.DateField()
    player = SeatSerializer()
    opponents = SeatSerializer(many=True)
    unnamed_opponents = serializers.IntegerField(help_text="How many more, without consent.")
    outcome = serializers.ChoiceField(list(Verdict.OUTCOMES))
    status = serializers.ChoiceField(sorted(status.value for status in SCORING_STATUSES))
    points = fields.points()
    counts = serializers.BooleanField(
        help_text="False once the opponents were met too often, or the day was full."
    )
    counts_for_rank = serializers.BooleanField(help_text="False also outside the best games.")


class SchoolProfileSerializer(serializers.Serializer):
    id = fields.public_id("line.key")
    name = serializers.CharField(source="line.name")
    settlement = serializers.CharField(source="line.school.settlement")
    county = fields.county(source="line.county")
    place = PlaceSerializer(source="line")
    totals = TotalsSerializer(source="line")
    progress = ProgressSerializer(source="steps", many=True)
    cards = EarnedCardSerializer(many=True, help_text="Those of pupils with consent.")


class TeamProfileSerializer(serializers.Serializer):
    id = fields.public_id("line.key")
    name = serializers.CharField(source="line.name")
    county = fields.county(source="line.county")
    school = PublicSchoolSerializer(source="line.school")
    grade = serializers.IntegerField(source="line.grade")
    members = PublicMemberSerializer(many=True)
    unnamed_members = serializers.IntegerField(help_text="How many more, without consent.")
    place = PlaceSerializer(source="line")
    totals = TotalsSerializer(source="line")
    progress = ProgressSerializer(source="steps", many=True)
    cards = EarnedCardSerializer(many=True, help_text="Those of members with consent.")


class PlayerProfileSerializer(serializers.Serializer):
    id = serializers.CharField(source="key")
    name = serializers.CharField()
    is_alias = serializers.BooleanField(help_text="No consent: only county and totals are told.")
    county = serializers.SerializerMethodField()
    school = PublicSchoolSerializer(allow_null=True)
    grade = serializers.IntegerField(allow_null=True)
    teams = PublicNameSerializer(many=True)
    place = PlaceSerializer(source="line", allow_null=True, help_text="Only for an individual.")
    totals = TotalsSerializer()
    progress = ProgressSerializer(source="steps", many=True)
    cards = EarnedCardSerializer(many=True)

    @extend_schema_field(fields.county())
    def get_county(self, profile: profiles.PlayerProfile) -> str | None:
        return _COUNTY_KEYS.get(profile.county)


class _Profiles(PublicResource):
    lookup_url_kwarg: str

    def find(self, season: Season, key: str) -> Any:
        raise NotImplementedError

    def get_object(self) -> Any:
        season = get_object_or_404(Season, slug=self.kwargs["season"])
        if profile := self.find(season, self.kwargs[self.lookup_url_kwarg]):
            return profile
        raise Http404

    def retrieve(self, request: Request, **address: str) -> Response:
        return self.one(self.get_object())

    @extend_schema(responses=GameSerializer(many=True))
    @action(detail=True, serializer_class=GameSerializer)
    def games(self, request: Request, **address: str) -> Response:
        """Only the games of pupils with consent, the latest first."""
        if (games := self.get_object().games) is None:
            raise Http404
        return self.page_of(games)


@extend_schema_view(
    retrieve=extend_schema(summary="Read a team's public page"),
    games=extend_schema(summary="List a team's games"),
)
class PublicTeams(_Profiles):
    serializer_class = TeamProfileSerializer
    lookup_url_kwarg = "team"

    def find(self, season: Season, key: str) -> profiles.TeamProfile | None:
        profile = profiles.team_profile(key)
        return profile if profile and profile.season == season else None


@extend_schema_view(
    retrieve=extend_schema(summary="Read a player's public page"),
    games=extend_schema(summary="List a player's games"),
)
class PublicPlayers(_Profiles):
    serializer_class = PlayerProfileSerializer
    lookup_url_kwarg = "player"
    lookup_value_converter = "slug"

    def find(self, season: Season, key: str) -> profiles.PlayerProfile | None:
        return profiles.player_profile(season, key)


@extend_schema_view(
    retrieve=extend_schema(summary="Read a school's public page"),
    games=extend_schema(summary="List a school's games"),
)
class PublicSchools(_Profiles):
    serializer_class = SchoolProfileSerializer
    lookup_url_kwarg = "school"

    def find(self, season: Season, key: str) -> profiles.SchoolProfile | None:
        return profiles.school_profile(season, present_id(key))
