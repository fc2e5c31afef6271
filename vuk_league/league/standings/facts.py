"""Reading the facts that verdicts rest on."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, Min, QuerySet
from django.db.models.functions import Coalesce

from vuk_league.league import codes
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import (
    ADMITTED,
    Booklet,
    Mention,
    Pin,
    Player,
    Pupil,
    Row,
    Season,
    Voiding,
)
from vuk_league.results.judging import Spans


class RowFact(NamedTuple):
    id: int
    pupil_id: int
    owner: int
    played_on: date
    serial: int | None
    number: int
    land: int
    conceded: bool
    against: list[list[Any]]
    former_code: int | None
    table: int | None


class CodeOwner(NamedTuple):
    """Whom a written code names."""

    pupil_id: int
    code: int
    registered: bool
    disqualified: bool


def rows_involving(season: Season, pupil_ids: Ids) -> dict[int, RowFact]:
    """These pupils' rows and the rows that name them: all that their games can be made of."""
    # Two queries, because with OR neither database would use the indexes.
    own = _own_rows(pupil_ids, *season.span)
    naming = _rows_naming(codes.codes_of(pupil_ids), pupil_ids, *season.span)
    return {row[0]: RowFact._make(row) for row in (*own, *naming)}


def rows_between(season: Season, pupil_ids: Ids) -> dict[int, RowFact]:
    """Those of `rows_involving` that have two or more of these pupils at the table."""
    named = codes.codes_of(pupil_ids)
    rows = map(RowFact._make, _rows_naming(named, (), *season.span))
    return {
        row.id: row
        for row in rows
        if (row.owner in named) + sum(seat[0] in named for seat in row.against) > 1
    }


def owners(season: Season, written: Ids) -> dict[int, CodeOwner]:
    pupils = _pupils(written)
    registered = {
        pupil_id: disqualification is not None
        for pupil_id, season_id, admission, disqualification in _players([p[1] for p in pupils])
        if season_id == season.pk and admission in ADMITTED
    }
    return {
        code: CodeOwner(pk, own_code, pk in registered, registered.get(pk, False))
        for code, pk, own_code in pupils
    }


def voided(row_ids: Ids) -> set[int]:
    return {row_id for (row_id,) in _voided(row_ids)}


def decisions_in_force(row_ids: Ids) -> Iterator[tuple[str, dict[int, bool]]]:
    """The decisions on these rows: the kind, and for each row whether its version stands."""
    decisions = defaultdict(list)
    for decision_id, *pin in _pins(row_ids):
        decisions[decision_id].append(pin)
    for pins in decisions.values():
        if all(pinned == current for *_, pinned, current in pins):
            yield pins[0][0], {row: stands for _, row, stands, *_ in pins}


def spans(pupil_ids: Ids) -> Spans:
    found = defaultdict(list)
    for code, _booklet, first, last in _entered_booklets(pupil_ids):
        found[code].append((first, last))
    return found


def _rows(first: date, last: date) -> QuerySet[Row, Any]:
    return Row.objects.filter(played_on__gte=first, played_on__lte=last).values_list(
        "pk",
        "pupil",
        "pupil__code",
        "played_on",
        "booklet__serial",
        "number",
        "land",
        "conceded",
        "against",
        Coalesce("booklet__former_code", "former_code"),
        "table",
    )


@compiled
def _own_rows(pupil_ids: Ids, first: date, last: date) -> QuerySet[Row, Any]:
    return _rows(first, last).filter(pupil__among=pupil_ids)


@compiled
def _rows_naming(named: Ids, but: Ids, first: date, last: date) -> QuerySet[Row, Any]:
    mentions = Mention.objects.filter(code__among=named)
    return _rows(first, last).filter(pk__in=mentions.values("row")).exclude(pupil__among=but)


@compiled
def _pupils(written: Ids) -> QuerySet[Pupil, Any]:
    kept = Coalesce("merged_into", "pk"), Coalesce("merged_into__code", "code")
    return Pupil.objects.filter(code__among=written).order_by().values_list("code", *kept)


@compiled
def _players(pupil_ids: Ids) -> QuerySet[Player, Any]:
    players = Player.objects.filter(pupil__among=pupil_ids)
    return players.values_list("pupil", "season", "admission", "disqualification")


@compiled
def _voided(row_ids: Ids) -> QuerySet[Any, Any]:
    return Voiding.rows.through.objects.filter(row__among=row_ids).values_list("row")


@compiled
def _pins(row_ids: Ids) -> QuerySet[Pin, Any]:
    standing = Pin.objects.filter(row__among=row_ids, decision__undone_at=None)
    return Pin.objects.filter(decision__in=standing.values("decision")).values_list(
        "decision", "decision__kind", "row", "stands", "row_version", "row__version"
    )


@compiled
def _entered_booklets(pupil_ids: Ids) -> QuerySet[Row, Any]:
    rows = Row.objects.filter(pupil__among=pupil_ids, booklet__state=Booklet.State.ENTERED)
    return rows.values_list("pupil__code", "booklet").annotate(Min("played_on"), Max("played_on"))
