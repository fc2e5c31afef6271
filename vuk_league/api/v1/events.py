"""Tournaments: their players, rounds, results and standings."""

from dataclasses import asdict
from typing import Any

import django_filters
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league.api import fields, querysets
from vuk_league.api.resources import Data, PrivateResource, write
from vuk_league.league.events import recording, rounds, tournaments
from vuk_league.league.events.progress import Progress, SeatedRound, SeatedTable
from vuk_league.league.models import Event, EventTable, Round
from vuk_league.results.games import MAX_PLAYERS, Seat

MAX_CODE = 2**31 - 1


def _code() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_CODE)


def _codes(limit: int = tournaments.MAX_PARTICIPANTS, **options: Any) -> fields.BoundedList:
    return fields.BoundedList(child=_code(), max_length=limit, **options)


class NewEventSerializer(serializers.Serializer):
    season = fields.SeasonReference()
    club = fields.Reference(
        querysets.clubs, allow_null=True, default=None, help_text="Null for the organiser's own."
    )
    name = serializers.CharField(max_length=tournaments.MAX_NAME_LENGTH)
    played_on = serializers.DateField()
    format = serializers.ChoiceField(
        Event.Format.values, default=Event.Format.SWISS.value, help_text="`free` is seated by hand."
    )
    table_size = serializers.IntegerField(default=2, help_text=f"From 2 to {MAX_PLAYERS}.")
    players = _codes(default=list, help_text="Their codes.")


class EventSerializer(serializers.Serializer):
    id = fields.public_id()
    season = fields.season_id()
    club = fields.public_id("club.public_id", allow_null=True)
    name = serializers.CharField()
    played_on = serializers.DateField()
    format = serializers.ChoiceField(Event.Format.values)
    table_size = serializers.IntegerField()
    players = serializers.SerializerMethodField(help_text="Their codes, with those who have left.")

    def get_players(self, event: Event) -> list[int]:
        return [participant.pupil.code for participant in event.participants.all()]


class AttendanceSerializer(serializers.Serializer):
    code = _code()
    attendance = serializers.ChoiceField(
        [choice.value for choice in tournaments.Attendance],
        default=tournaments.Attendance.PLAYS.value,
        help_text="`sits_out` lasts for one round.",
    )


class NewRoundSerializer(serializers.Serializer):
    tables = fields.BoundedList(
        child=_codes(MAX_PLAYERS),
        max_length=tournaments.MAX_PARTICIPANTS,
        required=False,
        help_text="To seat the round by hand. At each table, the first code goes first.",
    )
    byes = _codes(required=False, help_text="In a round that is seated by hand.")
    draft = serializers.BooleanField(default=False, help_text="Do not show it yet.")
    despite_missing = serializers.BooleanField(
        default=False, help_text="Pair a Swiss round although the last one lacks results."
    )


class TableSeatSerializer(serializers.Serializer):
    code = _code()
    land = serializers.IntegerField(allow_null=True, help_text="Null until it has been played.")
    conceded = serializers.BooleanField(default=False)


class EventTableSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    state = serializers.ChoiceField(
        EventTable.State.values, help_text="`waiting` until the organiser accepts a club's game."
    )
    version = serializers.IntegerField()
    seats = TableSeatSerializer(many=True)


class PlayedSeatSerializer(TableSeatSerializer):
    land = serializers.IntegerField()


class TableResultSerializer(serializers.Serializer):
    seats = fields.BoundedList(child=PlayedSeatSerializer(), max_length=MAX_PLAYERS)
    version = serializers.IntegerField(
        required=False, help_text="The one that you read. Without it, any result is overwritten."
    )


class RoundSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    draft = serializers.BooleanField()
    byes = serializers.ListField(child=serializers.IntegerField())
    tables = EventTableSerializer(many=True)


class EventStandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField(help_text="Shared by those who are level in everything.")
    code = serializers.IntegerField()
    points = fields.points()
    opponents_points = fields.points()
    land_gained = serializers.IntegerField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()


class EventFilter(django_filters.FilterSet):
    season = fields.by_season()
    club = fields.by_id("club")


@extend_schema_view(
    list=extend_schema(summary="List the tournaments that you host"),
    retrieve=extend_schema(summary="Read a tournament"),
)
class Events(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.tournaments_with_players)
    serializer_class = EventSerializer
    filterset_class = EventFilter
    lookup_url_kwarg = "event"

    @extend_schema(summary="Set a tournament up")
    @write(NewEventSerializer, EventSerializer, status=201)
    def create(self, data: Data) -> int:
        return tournaments.create_tournament(actor=self.actor, **data).pk

    @extend_schema(summary="Enter a latecomer, or say that a player sits out or leaves")
    @write(AttendanceSerializer, EventSerializer, at="players", detail=True)
    def players(self, data: Data) -> int:
        """It holds from the next round that is shown."""
        event: Event = self.get_object()
        code, attendance = data["code"], tournaments.Attendance(data["attendance"])
        is_new = not event.participants.filter(pupil__code=code).exists()
        if is_new and attendance == tournaments.Attendance.PLAYS:
            tournaments.enter_players(actor=self.actor, event=event, players=[code])
        tournaments.set_attendance(
            actor=self.actor, event=event, player=code, attendance=attendance
        )
        return event.pk

    @extend_schema(summary="Read a tournament's standings", filters=False)
    @extend_schema(responses=EventStandingSerializer(many=True))
    @action(detail=True, serializer_class=EventStandingSerializer)
    def standings(self, request: Request, event: str) -> Response:
        """By points, then the opponents' points, then land gained."""
        progress = Progress(self.get_object())
        return self.page_of(
            [
                asdict(line) | {"code": progress.competitors[line.id].code}
                for line in progress.standings
            ]
        )


class _OfEvent(PrivateResource):
    visible_to = staticmethod(querysets.tournaments)
    filter_backends = []
    lookup_value_converter = "int"

    @property
    def event(self) -> Event:
        hosted = querysets.tournaments(self.actor)
        return get_object_or_404(hosted, public_id=self.kwargs["event"])

    @property
    def round(self) -> Round:
        return get_object_or_404(self.event.rounds, number=self.kwargs["round"])

    def seated(self, number: int) -> Data:
        progress = Progress(self.event)
        if (seated := progress.seated(number)) is None:
            raise Http404
        return _round(progress, seated)


class Rounds(_OfEvent):
    serializer_class = RoundSerializer
    lookup_url_kwarg = "round"

    @extend_schema(summary="List a tournament's rounds")
    def list(self, request: Request, event: str) -> Response:
        progress = Progress(self.event)
        return self.page_of([_round(progress, seated) for seated in progress.rounds])

    @extend_schema(summary="Read a round")
    def retrieve(self, request: Request, event: str, round: int) -> Response:
        return self.one(self.seated(round))

    def draw_ahead(self) -> None:
        self.drawn = None
        if not _is_by_hand(data := self.read(NewRoundSerializer, self.request.data)):
            self.drawn = rounds.draw_ahead(
                actor=self.actor, event=self.event, despite_missing=data["despite_missing"]
            )

    @extend_schema(summary="Pair the next round, or seat it by hand")
    @write(NewRoundSerializer, RoundSerializer, status=201, ahead=draw_ahead)
    def create(self, data: Data) -> int:
        """A Swiss tournament takes as many rounds as are asked for."""
        how = {"actor": self.actor, "event": self.event, "draft": data["draft"]}
        if _is_by_hand(data):
            made = rounds.seat_next_round(
                **how, tables=data.get("tables", []), byes=data.get("byes", [])
            )
        else:
            made = rounds.pair_next_round(
                **how, despite_missing=data["despite_missing"], drawn=self.drawn
            )
        return made.number

    @extend_schema(summary="Show a draft")
    @write(None, RoundSerializer, at="show", detail=True)
    def show(self, data: Data) -> int:
        """Its results can be entered from now on."""
        rounds.show_round(actor=self.actor, round=(round := self.round))
        return round.number

    def recall(self, written: int) -> Data:
        return self.seated(written)


class EventTables(_OfEvent):
    serializer_class = EventTableSerializer
    lookup_url_kwarg = "table"

    @extend_schema(summary="Enter or correct a table's result")
    @write(TableResultSerializer, EventTableSerializer)
    def update(self, data: Data) -> int:
        """An organiser's counts for the league at once; a club's, as the season's settings say."""
        table = get_object_or_404(self.round.tables, number=self.kwargs["table"])
        seats = [Seat(seat["code"], seat["land"], seat["conceded"]) for seat in data["seats"]]
        recording.record_result(
            actor=self.actor, table=table, seats=seats, version=data.get("version")
        )
        return table.pk

    def recall(self, written: int) -> Data:
        table = get_object_or_404(recording.with_seats(self.event.tables.all()), pk=written)
        seats = [
            {"code": seat.participant.pupil.code, "land": seat.land, "conceded": seat.conceded}
            for seat in table.seats.all()
        ]
        return _table(table, seats)


def _is_by_hand(data: Data) -> bool:
    return "tables" in data or "byes" in data


def _round(progress: Progress, seated: SeatedRound) -> Data:
    def seats(table: SeatedTable) -> list[Data]:
        return [
            {
                "code": progress.competitors[player].code,
                "land": land if table.is_played else None,
                "conceded": conceded,
            }
            for player, land, conceded in table.seats
        ]

    return {
        "number": seated.round.number,
        "draft": seated.round.shown_at is None,
        "byes": [progress.competitors[player].code for player in seated.byes],
        "tables": [_table(table, seats(table)) for table in seated.tables],
    }


def _table(table: EventTable | SeatedTable, seats: list[Data]) -> Data:
    return {"number": table.number, "state": table.state, "version": table.version, "seats": seats}
