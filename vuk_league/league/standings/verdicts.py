"""Feeds rows to the pure matching and judging, and stores what each row is worth."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, Min, Q
from django.db.models.functions import Coalesce

from vuk_league.league.chunks import chunks
from vuk_league.league.models import (
    ADMITTED,
    Booklet,
    Decision,
    Mention,
    Pin,
    Player,
    Pupil,
    Row,
    Season,
    Verdict,
    Voiding,
)
from vuk_league.league.standings.storing import store_changes
from vuk_league.results.games import Game, Medium, Result, Seat, Source, Telling
from vuk_league.results.judging import Reason, Spans, Status, judge, judge_retelling
from vuk_league.results.matching import match
from vuk_league.results.retelling import Retold, pair

_UNSCORED: dict[str, Any] = {
    "outcome": "",
    "land": 0,
    "points": Decimal(0),
    "opponents": [],
    "game": None,
    "counted_with_id": None,
    "odd_sum": False,
}
_FIELDS = ("season_id", "pupil_id", "status", "reason", *_UNSCORED)
_LOOKUP_CHUNK = 5000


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
    former_code: int
    table: int


class _Person(NamedTuple):
    pupil_id: int
    code: int
    registered: bool
    disqualified: bool


def update(season: Season, pupil_ids: Collection[int]) -> set[int]:
    """Judge every game that these pupils are in. Returns the owners of the changed rows."""
    facts = _rows_involving(season, pupil_ids)
    people = _people(
        season, {code for f in facts.values() for code in (f.owner, *(s[0] for s in f.against))}
    )
    fresh: dict[int, dict[str, Any]] = {}
    tellings: dict[int, Telling] = {}
    stuck: list[Telling] = []
    for fact in facts.values():
        if obstacle := _obstacle(fact, people):
            fresh[fact.id] = _unscored(*obstacle)
            stuck.append(_telling(fact, people={}))
        else:
            tellings[fact.id] = _telling(fact, people)

    decided: list[Game] = []
    void: set[int] = set()
    apart: set[int] = set()
    for kind, pins in _decisions_in_force(facts):
        if kind == Decision.Kind.VOID:
            void |= pins.keys() & facts.keys()
        elif kind == Decision.Kind.APART:
            apart |= pins.keys()
        elif pins.keys() <= tellings.keys():
            decided += _decided_games(kind, pins, tellings)

    retold = pair(tellings.values(), decided, void=void, apart=apart)
    others = {found.lead.id: found.others for found in retold}
    aside = void | {telling.id for found in retold for telling in found.others}
    retold_stuck = pair(stuck, void=void, apart=apart)
    discredited = _discredited(facts, people, [*retold, *retold_stuck])
    spans = _spans({person.pupil_id for person in people.values() if not person.disqualified})
    for game in match(
        (telling for telling in tellings.values() if telling.id not in aside),
        (replace(g, tellings=tuple(t for t in g.tellings if t.id not in aside)) for g in decided),
    ):
        fresh.update(_scored(game, others, season, spans, discredited))
    for row_id in (void | discredited) & others.keys():
        fresh.update((t.id, _retold(t, row_id, Reason.TOLD_TWICE)) for t in others[row_id])
    for found in retold_stuck:
        fresh.update(_stuck_together(found, fresh[found.lead.id]))
    fresh.update(dict.fromkeys(void | discredited, _unscored(Status.VOID, Reason.DECIDED)))

    changed: list[int] = []
    for chunk in chunks(fresh, _LOOKUP_CHUNK):
        values = {
            row_id: fresh[row_id] | {"season_id": season.pk, "pupil_id": facts[row_id].pupil_id}
            for row_id in chunk
        }
        stored = Verdict.objects.filter(row__in=chunk)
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
        Coalesce("booklet__former_code", "former_code", 0),
        Coalesce("table", 0),
    )
    # Two queries, because with OR neither database would use the indexes.
    found = (*rows.filter(pupil__in=pupil_ids), *rows.filter(pk__in=naming.values("row")))
    return {row[0]: _Fact(*row) for row in found}


def _people(season: Season, codes: set[int]) -> dict[int, _Person]:
    people = {}
    for chunk in chunks(codes, _LOOKUP_CHUNK):
        pupils = list(
            Pupil.objects.filter(code__in=chunk)
            .order_by()
            .values_list(
                "code", Coalesce("merged_into", "pk"), Coalesce("merged_into__code", "code")
            )
        )
        registered = dict(
            Player.objects.filter(
                season=season, admission__in=ADMITTED, pupil__in=[pupil[1] for pupil in pupils]
            ).values_list("pupil", "disqualification")
        )
        for code, pupil_id, own_code in pupils:
            disqualified = registered.get(pupil_id) is not None
            people[code] = _Person(pupil_id, own_code, pupil_id in registered, disqualified)
    return people


def _discredited(
    facts: Mapping[int, _Fact], people: Mapping[int, _Person], retold: Sequence[Retold]
) -> set[int]:
    """The rows that a sanction makes void. They are still matched, so that no opponent loses.

    Of a game that is told twice it is the lead, whichever telling the sanction names.
    """
    named = {fact.id for fact in facts.values() if people[fact.owner].disqualified}
    for chunk in chunks(facts, _LOOKUP_CHUNK):
        named.update(Voiding.objects.filter(rows__in=chunk).values_list("rows", flat=True))
    lead_of = {telling.id: found.lead.id for found in retold for telling in found.others}
    return {lead_of.get(row_id, row_id) for row_id in named}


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


def _telling(fact: _Fact, people: dict[int, _Person]) -> Telling:
    """A code that is not among the `people` stays as it was written."""
    seats = [
        Seat(people[code].code if code in people else code, land, conceded)
        for code, land, conceded in fact.against
    ]
    result = Result.of([Seat(fact.owner, fact.land, fact.conceded), *seats])
    medium = Medium.RECORD if fact.table else Medium.BOOKLET if fact.serial else Medium.IMPORT
    place = fact.played_on, fact.serial, fact.number
    source = Source(medium, fact.former_code)
    return Telling(fact.id, fact.owner, *place, result, source, fact.table)


def _decisions_in_force(row_ids: Collection[int]) -> Iterator[tuple[str, dict[int, bool]]]:
    """The decisions on these rows: the kind, and for each row whether its version stands."""
    for_rows: dict[int, list[tuple[Any, ...]]] = {}
    for chunk in chunks(row_ids, _LOOKUP_CHUNK):
        pins = Pin.objects.filter(
            decision__in=Pin.objects.filter(row__in=chunk, decision__undone_at=None).values(
                "decision"
            )
        ).values_list("decision", "decision__kind", "row", "stands", "row_version", "row__version")
        found = defaultdict(list)
        for decision_id, *pin in pins:
            found[decision_id].append(tuple(pin))
        for_rows.update(found)
    for decision in for_rows.values():
        if all(pinned == current for *_, pinned, current in decision):
            yield decision[0][0], {row: stands for _, row, stands, *_ in decision}


def _decided_games(kind: str, pins: dict[int, bool], tellings: dict[int, Telling]) -> list[Game]:
    """Takes the decision's rows out of `tellings`."""
    named = [tellings.pop(row_id) for row_id in pins]
    if kind == Decision.Kind.SEPARATE:
        return [Game((telling,), telling.result, frozenset([telling.id])) for telling in named]
    version = next(telling.result for telling in named if pins[telling.id])
    return [Game(tuple(named), version, frozenset(pins))]


def _spans(pupil_ids: set[int]) -> Spans:
    spans = defaultdict(list)
    for chunk in chunks(pupil_ids, _LOOKUP_CHUNK):
        booklets = (
            Row.objects.filter(pupil__in=chunk, booklet__state=Booklet.State.ENTERED)
            .values_list("pupil__code", "booklet")
            .annotate(first=Min("played_on"), last=Max("played_on"))
        )
        for code, _, first, last in booklets:
            spans[code].append((first, last))
    return spans


def _scored(
    game: Game,
    others: Mapping[int, Sequence[Telling]],
    season: Season,
    spans: Spans,
    discredited: Collection[int],
) -> Iterator[tuple[int, dict[str, Any]]]:
    """`others` are the tellings that are counted with each of the game's own."""
    credited = [telling for telling in game.tellings if telling.id not in discredited]
    game_id = min((telling.id for telling in credited), default=None)
    scoring = season.scoring
    for telling in credited:
        judgement = judge(
            telling, game, spans, needs_witness=season.needs_witness, discredited=discredited
        )
        yield (
            telling.id,
            {
                "status": judgement.status.value,
                "reason": judgement.reason.value,
                "outcome": judgement.outcome.value,
                "land": judgement.land,
                "points": scoring.points(judgement.outcome, judgement.land),
                "opponents": telling.opponents,
                "game": game_id,
                "counted_with_id": None,
                "odd_sum": telling.id not in game.pinned and telling.result.exceeds_start,
            },
        )
        for other in others.get(telling.id, ()):
            reason = judge_retelling(other, telling, game)
            yield other.id, _retold(other, telling.id, reason) | {"game": game_id}


def _stuck_together(found: Retold, lead: dict[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """A held or waiting game is one case, however many sources tell of it."""
    case = {"game": min(telling.id for telling in (found.lead, *found.others)), "opponents": []}
    yield found.lead.id, lead | case
    for other in found.others:
        yield other.id, _retold(other, found.lead.id, Reason.TOLD_TWICE) | case


def _retold(telling: Telling, lead_id: int, reason: Reason) -> dict[str, Any]:
    told = {"opponents": telling.opponents, "counted_with_id": lead_id}
    return _unscored(Status.RETOLD, reason) | told


def _unscored(status: Status, reason: Reason) -> dict[str, Any]:
    return _UNSCORED | {"status": status.value, "reason": reason.value}
