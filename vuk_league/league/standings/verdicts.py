"""Feeds rows to the pure matching and judging, and stores what each row is worth."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from vuk_league.league import bulk
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import Decision, Row, Season, Verdict
from vuk_league.league.standings import facts
from vuk_league.league.standings.facts import CodeOwner, RowFact
from vuk_league.league.standings.scoresheets import UNMARKED
from vuk_league.results.games import Game, Medium, Outcome, Result, Seat, Source, Telling
from vuk_league.results.judging import Reason, Spans, Status, judge, judge_retelling
from vuk_league.results.matching import match
from vuk_league.results.retelling import Retold, pair

_People = Mapping[int, CodeOwner]


class _Worth(NamedTuple):
    """The columns of a verdict that follow from its own game."""

    status: str
    reason: str
    outcome: str = ""
    land: int = 0
    points: Decimal = Decimal(0)
    opponents: list[int] = []
    game: int | None = None
    counted_with: int | None = None
    odd_sum: bool = False


_FIELDS = ("row", "season", "pupil", *_Worth._fields)


def update(season: Season, rows: Mapping[int, RowFact]) -> set[int]:
    """Returns the owners of the changed rows. With any row, all of the same players must come."""
    stored = {verdict[0]: verdict for verdict in _stored(rows)}
    fresh = (
        (row_id, season.pk, rows[row_id].pupil_id, *worth)
        for row_id, worth in _judged(season, rows).items()
    )
    changed = [verdict for verdict in fresh if stored.get(verdict[0]) != verdict]
    _store(changed)
    return {pupil_id for _row, _season, pupil_id, *_worth in changed}


def park_new_rows(season: Season, pupil_ids: Ids) -> None:
    """In a closed season, rows that have no verdict yet wait for it to be reopened."""
    rows = Row.objects.filter(pupil__among=pupil_ids, played_on__range=season.span, verdict=None)
    waiting = _Worth(Status.WAITING, Reason.SEASON_CLOSED)
    _store([(pk, season.pk, owner, *waiting) for pk, owner in rows.values_list("pk", "pupil")])


def _store(verdicts: Sequence[tuple[Any, ...]]) -> None:
    """Without their marks, which adding up gives again to those that still count."""
    records = [(*verdict, *UNMARKED) for verdict in verdicts]
    bulk.insert(Verdict, [*_FIELDS, *UNMARKED._fields], records, over="row")


@compiled
def _stored(row_ids: Ids) -> QuerySet[Verdict, Any]:
    return Verdict.objects.filter(row__among=row_ids).values_list(*_FIELDS)


def _judged(season: Season, rows: Mapping[int, RowFact]) -> dict[int, _Worth]:
    named = {seat[0] for row in rows.values() for seat in row.against}
    people = facts.owners(season, named | {row.owner for row in rows.values()})
    fresh: dict[int, _Worth] = {}
    tellings: dict[int, Telling] = {}
    stuck: list[Telling] = []
    for row in rows.values():
        if obstacle := _obstacle(row, people):
            fresh[row.id] = obstacle
            stuck.append(_telling(row, people={}))
        else:
            tellings[row.id] = _telling(row, people)

    decided: list[Game] = []
    void: set[int] = set()
    apart: set[int] = set()
    for kind, pins in facts.decisions_in_force(rows):
        if kind == Decision.Kind.VOID:
            void |= pins.keys() & rows.keys()
        elif kind == Decision.Kind.APART:
            apart |= pins.keys()
        elif pins.keys() <= tellings.keys():
            decided += _decided_games(kind, pins, tellings)

    retold = pair(tellings.values(), decided, void=void, apart=apart)
    others = {found.lead.id: found.others for found in retold}
    aside = void | {telling.id for found in retold for telling in found.others}
    retold_stuck = pair(stuck, void=void, apart=apart)
    discredited = _discredited(rows, people, [*retold, *retold_stuck])
    games = match(
        (telling for telling in tellings.values() if telling.id not in aside),
        (g._replace(tellings=tuple(t for t in g.tellings if t.id not in aside)) for g in decided),
    )
    spans, points = _spans(games, people), cache(season.scoring.points)
    for game in games:
        fresh.update(_scored(game, others, points, season.needs_witness, spans, discredited))
    for row_id in (void | discredited) & others.keys():
        fresh.update((t.id, _retold(t, row_id, Reason.TOLD_TWICE)) for t in others[row_id])
    for found in retold_stuck:
        fresh.update(_stuck_together(found, fresh[found.lead.id]))
    return fresh | dict.fromkeys(void | discredited, _Worth(Status.VOID, Reason.DECIDED))


def _discredited(
    rows: Mapping[int, RowFact], people: _People, retold: Sequence[Retold]
) -> set[int]:
    """The rows that a sanction makes void. They are still matched, so that no opponent loses.

    Of a game that is told twice it is the lead, whichever telling the sanction names.
    """
    named = facts.voided(rows) | {r.id for r in rows.values() if people[r.owner].disqualified}
    lead_of = {telling.id: found.lead.id for found in retold for telling in found.others}
    return {lead_of.get(row_id, row_id) for row_id in named}


def _spans(games: Sequence[Game], people: _People) -> Spans:
    """They matter only where no opponent tells of the game."""
    alone = (game.tellings[0] for game in games if len(game.tellings) == 1)
    silent = {people[code] for telling in alone for code in telling.opponents}
    return facts.spans([each.pupil_id for each in silent if not each.disqualified])


def _obstacle(row: RowFact, people: _People) -> _Worth | None:
    if not people[row.owner].registered:
        return _Worth(Status.WAITING, Reason.NOT_REGISTERED)
    seated, are_registered = {row.owner}, True
    for code, _land, _conceded in row.against:
        if (opponent := people.get(code)) is None:
            return _Worth(Status.HELD, Reason.UNKNOWN_CODE)
        seated.add(opponent.code)
        are_registered &= opponent.registered
    if not are_registered:
        return _Worth(Status.HELD, Reason.OPPONENT_NOT_REGISTERED)
    if len(seated) <= len(row.against):
        return _Worth(Status.HELD, Reason.SAME_PLAYER_TWICE)
    return None


def _telling(row: RowFact, people: _People) -> Telling:
    """A code that is not among the `people` stays as it was written."""
    row_id, _pupil, owner, played_on, serial, number, land, conceded, against, former, table = row
    seats = [Seat(owner, land, conceded)]
    for code, land, conceded in against:
        seats.append(Seat(people[code].code if code in people else code, land, conceded))
    source = _source(bool(table), bool(serial), former or 0)
    result = Result.of(seats)
    return Telling(row_id, owner, played_on, serial or 0, number, result, source, table or 0)


@cache
def _source(is_recorded: bool, has_booklet: bool, former_code: int) -> Source:
    medium = Medium.RECORD if is_recorded else Medium.BOOKLET if has_booklet else Medium.IMPORT
    return Source(medium, former_code)


def _decided_games(kind: str, pins: dict[int, bool], tellings: dict[int, Telling]) -> list[Game]:
    """Takes the decision's rows out of `tellings`."""
    named = [tellings.pop(row_id) for row_id in pins]
    if kind == Decision.Kind.SEPARATE:
        return [Game((telling,), telling.result, frozenset([telling.id])) for telling in named]
    version = next(telling.result for telling in named if pins[telling.id])
    return [Game(tuple(named), version, frozenset(pins))]


def _scored(
    game: Game,
    others: Mapping[int, Sequence[Telling]],
    points: Callable[[Outcome, int], Decimal],
    needs_witness: bool,
    spans: Spans,
    discredited: Collection[int],
) -> Iterator[tuple[int, _Worth]]:
    """`others` are the tellings that are counted with each of the game's own."""
    credited = [telling for telling in game.tellings if telling.id not in discredited]
    game_id = min(credited).id if credited else None
    for telling in credited:
        status, reason, outcome, land = judge(
            telling, game, spans, needs_witness=needs_witness, discredited=discredited
        )
        is_odd = telling.id not in game.pinned and telling.result.exceeds_start
        figures = outcome, land, points(outcome, land)
        yield telling.id, _Worth(status, reason, *figures, telling.opponents, game_id, None, is_odd)
        for other in others.get(telling.id, ()):
            reason = judge_retelling(other, telling, game)
            yield other.id, _retold(other, telling.id, reason)._replace(game=game_id)


def _stuck_together(found: Retold, lead: _Worth) -> Iterator[tuple[int, _Worth]]:
    """A held or waiting game is one case, however many sources tell of it."""
    game_id = min(telling.id for telling in (found.lead, *found.others))
    yield found.lead.id, lead._replace(game=game_id)
    told = _Worth(Status.RETOLD, Reason.TOLD_TWICE, game=game_id, counted_with=found.lead.id)
    yield from ((other.id, told) for other in found.others)


def _retold(telling: Telling, lead_id: int, reason: Reason) -> _Worth:
    return _Worth(Status.RETOLD, reason, opponents=telling.opponents, counted_with=lead_id)
