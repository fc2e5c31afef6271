"""A booklet's rows, and the batches in which a club's provisional ones reach the organiser."""

from collections.abc import Sequence
from typing import Any

import django_filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from vuk_league.api import fields, querysets
from vuk_league.api.errors import Refused
from vuk_league.api.resources import Data, PrivateResource, write
from vuk_league.league import access, codes
from vuk_league.league.entry import grid, proposals, saving
from vuk_league.league.entry.rows import MAX_ROW_NUMBER, Line
from vuk_league.league.models import Batch, Booklet, Opponent, Verdict
from vuk_league.league.refusals import LineRefusals
from vuk_league.results.games import MAX_PLAYERS


class OpponentSerializer(serializers.Serializer):
    code = serializers.IntegerField()
    land = serializers.IntegerField()
    conceded = serializers.BooleanField(default=False)


class VerdictSerializer(serializers.Serializer):
    row = fields.public_id("row.public_id", help_text="The id to hand a game log in for.")
    status = serializers.ChoiceField(list(Verdict.STATUSES))
    reason = fields.OptionalChoice(Verdict.REASONS)
    outcome = fields.OptionalChoice(Verdict.OUTCOMES)
    points = fields.points()
    counted_with = fields.public_id(
        "counted_with.public_id",
        allow_null=True,
        help_text="Of a `retold` row: the same player's row that counts in its place.",
    )
    counts = serializers.BooleanField(help_text="Whether its points are part of the totals.")


class RowSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    played_on = serializers.DateField()
    land = serializers.IntegerField()
    conceded = serializers.BooleanField(default=False)
    opponents = fields.BoundedList(child=OpponentSerializer(), max_length=MAX_PLAYERS - 1)
    keep_codes = serializers.BooleanField(
        default=False, help_text="The child wrote a code whose check digit is wrong: keep it."
    )
    verdict = VerdictSerializer(
        read_only=True, allow_null=True, help_text="Null while the row is provisional."
    )


class RowsSerializer(serializers.Serializer):
    version = serializers.CharField(max_length=40, help_text="Send back the one that you read.")
    finished = serializers.BooleanField(help_text="All of the booklet has been typed.")
    rows = fields.BoundedList(child=RowSerializer(), max_length=MAX_ROW_NUMBER)
    pass_warnings = serializers.BooleanField(
        default=False, write_only=True, help_text="Save what is odd but possible."
    )


class BatchSerializer(serializers.Serializer):
    id = fields.public_id()
    season = fields.season_id()
    club = fields.public_id("club.public_id")
    state = serializers.ChoiceField(Batch.State.values)
    note = serializers.CharField(help_text="Why it was returned.")
    sent_at = serializers.DateTimeField(allow_null=True)
    decided_at = serializers.DateTimeField(allow_null=True)


class BatchFilter(django_filters.FilterSet):
    season = fields.by_season()
    club = fields.by_id("club")
    state = django_filters.ChoiceFilter(choices=Batch.State.choices)


class Rows(PrivateResource):
    visible_to = staticmethod(querysets.booklets)
    serializer_class = RowsSerializer
    lookup_field = "serial"

    @extend_schema(summary="Read a booklet's rows")
    def retrieve(self, request: Request, serial: int) -> Response:
        """The desk gets the rows that count; a teacher, also the club's provisional ones."""
        return self.one(self._sheet(self.get_object()))

    @extend_schema(summary="Replace a booklet's rows")
    @write(RowsSerializer, RowsSerializer)
    def update(self, data: Data) -> int:
        """A row that is left out is removed.

        An organiser's or a typist's rows count at once. A teacher's are provisional, in the club's
        batch.
        """
        booklet: Booklet = self.get_object()
        lines = [
            Line(**row | {"opponents": tuple(Opponent(**seat) for seat in row["opponents"])})
            for row in data.pop("rows")
        ]
        save = proposals.propose_rows if self._is_provisional else saving.save_booklet
        if not self._is_provisional:
            if not data["version"].isdecimal():
                raise saving.StaleBooklet
            data["version"] = int(data["version"])
        try:
            save(actor=self.actor, booklet=booklet, lines=lines, **data)
        except LineRefusals as refusal:
            raise _at_their_rows(refusal, lines) from refusal
        return booklet.pk

    def recall(self, written: int) -> Data:
        return self._sheet(super().recall(written))

    @property
    def _is_provisional(self) -> bool:
        return not access.may_type(self.actor)

    def _sheet(self, booklet: Booklet) -> Data:
        provisional = self._is_provisional
        sheet = grid.open_grid(actor=self.actor, booklet=booklet, provisional=provisional)
        proposal = proposals.proposal_of(booklet) if provisional else None
        return {
            "version": sheet.version,
            "finished": proposals.is_finished(booklet, proposal),
            "rows": [_row(line, sheet.verdicts.get(line.number)) for line in sheet.lines],
        }


def _row(line: Line, verdict: Verdict | None) -> dict[str, Any]:
    # Only where it is needed, or a row that is read, edited and sent back would skip the check.
    keep_codes = not all(codes.is_player_code(seat.code) for seat in line.opponents)
    return line.as_json() | {
        "opponents": line.opponents,
        "keep_codes": keep_codes,
        "verdict": verdict,
    }


def _at_their_rows(refusal: LineRefusals, lines: Sequence[Line]) -> Refused:
    paths = {line.number: f"rows.{index}" for index, line in enumerate(lines)}
    faults = []
    for number, fault in refusal.faults:
        if number in paths:
            faults.append((".".join(filter(None, [paths[number], fault.field])), fault.message))
        else:  # a row that may not be removed
            faults.append(("rows", LineRefusals([(number, fault)]).message))
    code = "warning" if isinstance(refusal, saving.Warnings) else "refused"
    return Refused(dict.fromkeys(faults), code)


@extend_schema_view(
    list=extend_schema(summary="List your clubs' batches of provisional rows"),
    retrieve=extend_schema(summary="Read a batch"),
)
class Batches(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.batches)
    serializer_class = BatchSerializer
    filterset_class = BatchFilter
    lookup_url_kwarg = "batch"

    @extend_schema(summary="Send a batch to the organiser")
    @write(None, BatchSerializer, at="send", detail=True)
    def send(self, data: Data) -> int:
        """The organiser accepts or returns it at the desk. An accepted one stays as it is."""
        batch: Batch = self.get_object()
        if batch.state != Batch.State.ACCEPTED:
            proposals.send_batch(actor=self.actor, club=batch.club, season=batch.season)
        return batch.pk
