"""Checking a game log, and handing one in."""

from contextlib import suppress

import django_filters
from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league import engine
from vuk_league.api import fields, querysets, throttles
from vuk_league.api.errors import Refused
from vuk_league.api.resources import Data, PrivateResource, PublicResource, write
from vuk_league.league import access
from vuk_league.league.gamelogs import submission
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.checking import rulings_of
from vuk_league.league.models import GameLog, Season
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.results.games import MAX_PLAYERS

_THROTTLES = [throttles.Requests, throttles.LogRequests]


def _log_text() -> serializers.CharField:
    about = f"In the site's notation, up to {engine.MAX_BYTES // 1000} kB."
    return serializers.CharField(trim_whitespace=False, help_text=about)


class FindingSerializer(serializers.Serializer):
    severity = serializers.ChoiceField([it.value for it in engine.Severity])
    code = serializers.CharField()
    line = serializers.IntegerField()
    column = serializers.IntegerField()
    page = serializers.IntegerField(allow_null=True, help_text="Of the rulebook.")
    message = serializers.CharField()


class LogPlayerSerializer(serializers.Serializer):
    name = serializers.CharField()
    land = serializers.IntegerField()
    ap = serializers.IntegerField()
    out = serializers.BooleanField()


class LogCheckSerializer(serializers.Serializer):
    text = _log_text()
    season = fields.SeasonReference(
        required=False, help_text="Whose rulings apply. The current one, unless given."
    )
    lenient = serializers.BooleanField(
        default=False,
        help_text="As for a log that is handed in: a card that is described otherwise than in "
        "the catalogue is only a note, if the game goes the same either way.",
    )


class LogReportSerializer(serializers.Serializer):
    verdict = serializers.ChoiceField([it.value for it in engine.Verdict])
    finished = serializers.BooleanField()
    winners = serializers.ListField(child=serializers.CharField())
    players = LogPlayerSerializer(many=True, help_text="At the end, or where the replay stopped.")
    findings = FindingSerializer(many=True)
    engine_version = serializers.IntegerField(source="version")


class LogSerializer(serializers.Serializer):
    id = fields.public_id()
    pupil = fields.public_id("pupil.public_id")
    row = fields.public_id("row.public_id", allow_null=True)
    played_on = serializers.DateField()
    opponents = serializers.ListField(child=serializers.IntegerField())
    seat = serializers.IntegerField()
    text = serializers.CharField(help_text="With P1, P2… for the names, and without comments.")
    status = serializers.ChoiceField(GameLog.Status.values)
    explanation = serializers.CharField()
    submitted_at = serializers.DateTimeField()


class NewLogSerializer(serializers.Serializer):
    pupil = fields.Reference(access.pupils_of)
    text = _log_text()
    seat = serializers.IntegerField(help_text="The pupil's place in the turn order, from 0.")
    row = fields.Reference(access.rows_of, required=False, help_text="Its earlier log is replaced.")
    played_on = serializers.DateField(required=False, help_text="Needed without a `row`.")
    opponents = fields.BoundedList(
        child=serializers.IntegerField(),
        required=False,
        max_length=MAX_PLAYERS - 1,
        help_text="Needed without a `row`: their player codes, in turn order.",
    )


class LogFilter(django_filters.FilterSet):
    club = fields.by_id("pupil__club")
    pupil = fields.by_id("pupil")
    status = django_filters.ChoiceFilter(choices=GameLog.Status.choices)


class LogChecks(PublicResource):
    serializer_class = LogReportSerializer
    throttle_classes = _THROTTLES

    @extend_schema(
        summary="Check a game log", request=LogCheckSerializer, responses={200: LogReportSerializer}
    )
    def create(self, request: Request) -> Response:
        """Nothing is stored. A log that is unreadable or breaks a rule gets a report too."""
        data = self.read(LogCheckSerializer, request.data)
        rulings = rulings_of(data.get("season") or Season.objects.current())
        report = engine.check_log(
            data["text"], current_catalogue(), rulings, lenient=data["lenient"]
        )
        return self.one(report.as_json(get_language() or "hu"))


@extend_schema_view(
    list=extend_schema(summary="List your pupils' game logs"),
    retrieve=extend_schema(summary="Read a game log"),
)
class Logs(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.logs)
    serializer_class = LogSerializer
    filterset_class = LogFilter
    throttle_classes = _THROTTLES
    lookup_url_kwarg = "log"

    def replay_ahead(self) -> None:
        data, self.prepared = self.read(NewLogSerializer, self.request.data), None
        with suppress(Refusal):  # which `create` meets again, and tells
            day = data["row"].played_on if "row" in data else data.get("played_on")
            self.prepared = submission.prepare_log(data["text"], day)

    @extend_schema(summary="Hand a game log in")
    @write(NewLogSerializer, LogSerializer, status=201, ahead=replay_ahead)
    def create(self, data: Data) -> int:
        """It is stored without its names, checked, and linked to its row once that is typed."""
        try:
            return submission.submit_log(actor=self.actor, prepared=self.prepared, **data).pk
        except LineRefusals as refusal:
            faults = [("text", LineRefusals([fault]).message) for fault in refusal.faults]
            raise Refused(faults) from refusal
