"""Feeds rows to the pure matching and judging, and stores what each row is worth."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, Min, Q
from django.db.models.functions import Coalesce

from vuk_league.league.chunks import batches
from vuk_league.league.models import (
    ADMITTED,
    Booklet,
    Mention,
    Pin,
    Player,
    Pupil,
    Row,
    Ruling,
    Season,
    Verdict,
)
from vuk_league.league.standings.storing import store_changes
from vuk_league.results.games import Game, Report, Result, Seat
from vuk_league.results.judging import Reason, Spans, Status, judge
from vuk_league.results.matching import match

_UNSCORED: dict[str, Any] = {
    "outcome": "",
    "land": 0,
    "points": Decimal(0),
    "opponents": [],
    "game": None,
    "odd_sum": False,
}
_FIELDS = ("season_id", "pupil_id", "status", "reason", *_UNSCORED)
_LOOKUP_BATCH = 5000


class _Fact(NamedTuple):
    id: int
    pupil_id: int
    owner: int
    played_on: date
    serial: int
    number: int
    land: int
    conceded: bool
    against: list[list[Any]]


class _Person(NamedTuple):
    pupil_id: int
    code: int
    registered: bool


def update(season: Season, pupil_ids: Collection[int]) -> set[int]:
    """Judge every game that these pupils are in. Returns the owners of the changed rows."""
    facts = _rows_involving(season, pupil_ids)
    people = _people(
        season, {code for f in facts.values() for code in (f.owner, *(s[0] for s in f.against))}
    )
    fresh: dict[int, dict[str, Any]] = {}
    reports: dict[int, Report] = {}
    for fact in facts.values():
        if obstacle := _obstacle(fact, people):
            fresh[fact.id] = _unscored(*obstacle)
        else:
            reports[fact.id] = _report(fact, people)

    ruled: list[Game] = []
    for kind, pins in _rulings_in_force(facts):
        if kind == Ruling.Kind.VOID:
            for row_id in pins.keys() & facts.keys():
                reports.pop(row_id, None)
                fresh[row_id] = _unscored(Status.VOID, Reason.RULED)
        elif pins.keys() <= reports.keys():
            ruled += _ruled_games(kind, pins, reports)

    spans = _spans({person.pupil_id for person in people.values()})
    for game in match(reports.values(), ruled):
        fresh.update(_scored(game, season, spans))

    changed: list[int] = []
    for batch in batches(fresh, _LOOKUP_BATCH):
        values = {
            row_id: fresh[row_id] | {"season_id": season.pk, "pupil_id": facts[row_id].pupil_id}
            for row_id in batch
        }
        stored = Verdict.objects.filter(row__in=batch)
        changed += store_changes(stored, values, key="row_id", fields=_FIELDS)
    return {facts[row_id].pupil_id for row_id in changed}


def park_new_rows(season: Season, pupil_ids: Collection[int]) -> None:
    """In a closed season, rows that have no verdict yet wait for it to be reopened."""
    rows = Row.objects.filter(pupil__in=pupil_ids, played_on__range=season.span, verdict=None)
    waiting = _unscored(Status.WAITING, Reason.SEASON_CLOSED)
    Verdict.objects.bulk_create(
        Verdict(row_id=row_id, season=season, pupil_id=pupil_id, **waiting)
        for row_id, pupil_id in rows.values_list("pk", "pupil")
    )


def _rows_involving(season: Season, pupil_ids: Collection[int]) -> dict[int, _Fact]:
    """These pupils' rows and the rows that name them: all that their games can be made of."""
    pupils = Pupil.objects.filter(Q(pk__in=pupil_ids) | Q(merged_into__in=pupil_ids))
    naming = Mention.objects.filter(code__in=list(pupils.values_list("code", flat=True)))
    rows = Row.objects.filter(played_on__range=season.span).values_list(
        "pk",
        "pupil",
        "pupil__code",
        "played_on",
        Coalesce("booklet__serial", 0),
        "number",
        "land",
        "conceded",
        "against",
    )
    # Two queries, because with OR neither database would use the indexes.
    found = (*rows.filter(pupil__in=pupil_ids), *rows.filter(pk__in=naming.values("row")))
    return {row[0]: _Fact(*row) for row in found}


def _people(season: Season, codes: set[int]) -> dict[int, _Person]:
    people = {}
    for batch in batches(codes, _LOOKUP_BATCH):
        pupils = list(
            Pupil.objects.filter(code__in=batch)
            .order_by()
            .values_list(
                "code", Coalesce("merged_into", "pk"), Coalesce("merged_into__code", "code")
            )
        )
        registered = set(
            Player.objects.filter(
                season=season, admission__in=ADMITTED, pupil__in=[pupil[1] for pupil in pupils]
            ).values_list("pupil", flat=True)
        )
        for code, pupil_id, own_code in pupils:
            people[code] = _Person(pupil_id, own_code, pupil_id in registered)
    return people


def _obstacle(fact: _Fact, people: dict[int, _Person]) -> tuple[Status, Reason] | None:
    if not people[fact.owner].registered:
        return Status.WAITING, Reason.NOT_REGISTERED
    if any(seat[0] not in people for seat in fact.against):
        return Status.HELD, Reason.UNKNOWN_CODE
    opponents = [people[seat[0]] for seat in fact.against]
    if not all(opponent.registered for opponent in opponents):
        return Status.HELD, Reason.OPPONENT_NOT_REGISTERED
    if len({fact.owner, *(opponent.code for opponent in opponents)}) <= len(opponents):
        return Status.HELD, Reason.SAME_PLAYER_TWICE
    return None


def _report(fact: _Fact, people: dict[int, _Person]) -> Report:
    seats = [Seat(people[code].code, land, conceded) for code, land, conceded in fact.against]
    result = Result.of([Seat(fact.owner, fact.land, fact.conceded), *seats])
    return Report(fact.id, fact.owner, fact.played_on, fact.serial, fact.number, result)


def _rulings_in_force(row_ids: Collection[int]) -> Iterator[tuple[str, dict[int, bool]]]:
    """The rulings on these rows: the kind, and for each row whether its version stands."""
    for_rows: dict[int, list[tuple[Any, ...]]] = {}
    for batch in batches(row_ids, _LOOKUP_BATCH):
        pins = Pin.objects.filter(
            ruling__in=Pin.objects.filter(row__in=batch, ruling__undone_at=None).values("ruling")
        ).values_list("ruling", "ruling__kind", "row", "stands", "row_version", "row__version")
        found = defaultdict(list)
        for ruling_id, *pin in pins:
            found[ruling_id].append(tuple(pin))
        for_rows.update(found)
    for ruling in for_rows.values():
        if all(pinned == current for *_, pinned, current in ruling):
            yield ruling[0][0], {row: stands for _, row, stands, *_ in ruling}


def _ruled_games(kind: str, pins: dict[int, bool], reports: dict[int, Report]) -> list[Game]:
    """Takes the ruling's rows out of `reports`."""
    named = [reports.pop(row_id) for row_id in pins]
    if kind == Ruling.Kind.SEPARATE:
        return [Game((report,), report.result, frozenset([report.id])) for report in named]
    version = next(report.result for report in named if pins[report.id])
    return [Game(tuple(named), version, frozenset(pins))]


def _spans(pupil_ids: set[int]) -> Spans:
    spans = defaultdict(list)
    for batch in batches(pupil_ids, _LOOKUP_BATCH):
        booklets = (
            Row.objects.filter(pupil__in=batch, booklet__state=Booklet.State.ENTERED)
            .values_list("pupil__code", "booklet")
            .annotate(first=Min("played_on"), last=Max("played_on"))
        )
        for code, _, first, last in booklets:
            spans[code].append((first, last))
    return spans


def _scored(game: Game, season: Season, spans: Spans) -> Iterator[tuple[int, dict[str, Any]]]:
    game_id = min(report.id for report in game.reports)
    scoring = season.scoring
    for report in game.reports:
        judgement = judge(report, game, spans, needs_witness=season.needs_witness)
        yield (
            report.id,
            {
                "status": judgement.status.value,
                "reason": judgement.reason.value,
                "outcome": judgement.outcome.value,
                "land": judgement.land,
                "points": scoring.points(judgement.outcome, judgement.land),
                "opponents": [code for code in report.result.players if code != report.owner],
                "game": game_id,
                "odd_sum": report.id not in game.pinned and report.result.exceeds_start,
            },
        )


def _unscored(status: Status, reason: Reason) -> dict[str, Any]:
    return _UNSCORED | {"status": status.value, "reason": reason.value}
