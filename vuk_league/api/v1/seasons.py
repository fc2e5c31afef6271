"""The seasons and their public tables."""

from datetime import date
from functools import cached_property
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league.api import fields
from vuk_league.api.resources import PublicResource
from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import AwardRule, CardKind, PublicTable, Season
from vuk_league.league.public.leaderboards import Filters, Leaderboard
from vuk_league.results.scopes import EACH
from vuk_league.results.scoring import Criterion


class _AgeGroup(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def to_representation(self, value: str) -> Any:
        return value or None


class ScoringSerializer(serializers.Serializer):
    win_points = fields.points()
    draw_points = fields.points()
    loss_points = fields.points()
    points_per_km2 = fields.points()
    opponent_limit = serializers.IntegerField(help_text="Games that count against one opponent.")
    daily_limit = serializers.IntegerField(allow_null=True, help_text="Games that count in a day.")
    best_games = serializers.IntegerField(
        allow_null=True, help_text="Of each player, that count towards the rank. Null for all."
    )
    needs_witness = serializers.BooleanField(help_text="A game with no witness counts as doubted.")


class AwardRuleSerializer(serializers.Serializer):
    card = serializers.CharField()
    kind = serializers.ChoiceField(CardKind.values)
    basis = serializers.ChoiceField(list(AwardRule.BASES))
    threshold = serializers.IntegerField()
    county = fields.OptionalChoice([EACH, *COUNTIES], help_text="Where a placing is won.")
    age_group = _AgeGroup(help_text=f"In which a placing is won: a key, or `{EACH}`.")


class SeasonSerializer(serializers.Serializer):
    id = fields.season_id("slug")
    name = serializers.CharField()
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()
    registration_opens_on = serializers.DateField()
    registration_closes_on = serializers.DateField()
    return_deadlines = serializers.SerializerMethodField()
    is_current = serializers.SerializerMethodField()
    is_closed = serializers.BooleanField(help_text="Its tables are final.")
    scoring = ScoringSerializer(source="*")
    age_groups = serializers.ListField(
        child=serializers.CharField(), help_text="Each as its first and last grade: `3-4`."
    )
    award_rules = AwardRuleSerializer(many=True)

    def get_return_deadlines(self, season: Season) -> list[date]:
        return [deadline.due_on for deadline in season.deadlines.all()]

    def get_is_current(self, season: Season) -> bool:
        return season == self._current

    @cached_property
    def _current(self) -> Season | None:
        return Season.objects.current()


class PublicSchoolSerializer(serializers.Serializer):
    id = fields.public_id("key")
    name = serializers.CharField()
    settlement = serializers.CharField()


class TotalsSerializer(serializers.Serializer):
    points = fields.points(help_text="Of the games that count towards the rank.")
    games = serializers.IntegerField(help_text="All that count, among the best or not.")
    wins = serializers.IntegerField()
    land_gained = serializers.IntegerField()
    opponents = serializers.IntegerField(help_text="Different ones. Always 0 for a school.")


class PlaceSerializer(serializers.Serializer):
    rank = serializers.IntegerField(help_text="In the whole table, whatever the filters.")
    is_shared = serializers.BooleanField()
    decided_by = fields.OptionalChoice(
        [it.value for it in Criterion if it != Criterion.POINTS],
        help_text="What put it ahead of the next line, where the two are level on points.",
    )


class TableLineSerializer(serializers.Serializer):
    id = serializers.CharField(source="key", help_text="A player's changes with their consent.")
    name = serializers.CharField()
    is_alias = serializers.BooleanField(help_text="No consent: school and grade are withheld.")
    county = fields.county()
    school = PublicSchoolSerializer(allow_null=True)
    grade = serializers.IntegerField(allow_null=True)
    age_group = _AgeGroup(help_text="An alias's is withheld where few aliases share it.")
    place = PlaceSerializer(source="*")
    table_rank = serializers.IntegerField(
        source="in_table.number",
        help_text="Among the lines of the `county` and `age_group` asked for.",
    )
    table_is_shared = serializers.BooleanField(source="in_table.is_shared")
    totals = TotalsSerializer(source="*")


class TableParameters(serializers.Serializer):
    county = serializers.ChoiceField(list(COUNTIES), required=False)
    age_group = serializers.CharField(required=False, help_text="One of the season's.")
    grade = serializers.IntegerField(min_value=1, max_value=20, required=False)
    school = serializers.RegexField(fields.ID_PATTERN, required=False)
    search = serializers.CharField(
        max_length=300, required=False, help_text="Accents are optional."
    )


@extend_schema_view(
    list=extend_schema(summary="List the seasons, the latest first"),
    retrieve=extend_schema(summary="Read a season"),
)
class Seasons(mixins.ListModelMixin, mixins.RetrieveModelMixin, PublicResource):
    queryset = Season.objects.prefetch_related("deadlines", "award_rules")
    serializer_class = SeasonSerializer
    lookup_field = "slug"
    lookup_url_kwarg = lookup_value_converter = "season"


class Tables(PublicResource):
    serializer_class = TableLineSerializer

    @extend_schema(
        summary="Read a table, the best first",
        parameters=[
            OpenApiParameter("division", str, OpenApiParameter.PATH, enum=PublicTable.values),
            TableParameters,
        ],
    )
    def list(self, request: Request, season: str, division: str) -> Response:
        """A filter by school or grade never finds a pupil who is shown by alias."""
        if division not in PublicTable.values:
            raise Http404
        filters = Filters(**self.read(TableParameters, request.query_params))
        shown = get_object_or_404(Season, slug=season)
        if filters.age_group and filters.age_group not in shown.groups_of(division):
            message = _("This leaderboard has no such age group.")
            raise serializers.ValidationError({"age_group": [message]})
        return self.page_of(Leaderboard(shown, division, filters))
