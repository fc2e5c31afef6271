"""How far a row can be believed, given its witnesses."""

from collections.abc import Container, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from vuk_league.results.games import Game, Outcome, Telling, starting_land

Spans = Mapping[int, Sequence[tuple[date, date]]]
"""For each player, the first and last date in each of their entered booklets."""


class Status(StrEnum):
    CONFIRMED = "confirmed"
    UNWITNESSED = "unwitnessed"
    DOUBTED = "doubted"
    HELD = "held"
    VOID = "void"
    WAITING = "waiting"
    RETOLD = "retold"


SCORING_STATUSES = (Status.CONFIRMED, Status.UNWITNESSED, Status.DOUBTED)


class Reason(StrEnum):
    NONE = ""
    DECIDED = "ruled"
    CONTRADICTED = "contradicted"
    MISSING = "missing"
    NO_WITNESS = "no_witness"
    UNKNOWN_CODE = "unknown_code"
    OPPONENT_NOT_REGISTERED = "opponent_not_registered"
    SAME_PLAYER_TWICE = "same_player_twice"
    NOT_REGISTERED = "not_registered"
    SEASON_CLOSED = "season_closed"
    TOLD_TWICE = "told_twice"
    TOLD_OTHERWISE = "told_otherwise"


class Judgement(NamedTuple):
    """`outcome` and `land` are what the row is scored by, which may be less than it claims."""

    status: Status
    reason: Reason
    outcome: Outcome
    land: int


def judge(
    telling: Telling,
    game: Game,
    spans: Spans,
    *,
    needs_witness: bool,
    discredited: Container[int] = (),
) -> Judgement:
    """A `discredited` telling can confirm this one, but cannot contradict it."""
    owner = telling.owner
    own = game.version_of(telling)
    outcome = own.outcome_of(owner)
    if telling.id in game.pinned:
        return Judgement(Status.CONFIRMED, Reason.DECIDED, outcome, own.land_of(owner))
    if telling.table:
        told = game.decided or own
        reason = Reason.DECIDED if told != own else Reason.NONE
        return Judgement(Status.CONFIRMED, reason, told.outcome_of(owner), told.land_of(owner))

    land, agreeing, contradicting = own.land_of(owner), 0, 0
    for other in game.tellings:
        if other is not telling:
            version = game.version_of(other)
            if version == own or version.outcome_of(owner) == outcome:
                agreeing += 1
            elif other.id in discredited:
                continue
            else:
                contradicting += 1
            land = min(land, version.land_of(owner))
    if contradicting:
        doubt = Reason.CONTRADICTED
    elif agreeing:
        return Judgement(Status.CONFIRMED, Reason.NONE, outcome, land)
    elif len(game.tellings) == 1 and _every_opponent_would_have_it(telling, spans):
        doubt = Reason.MISSING
    elif needs_witness:
        doubt = Reason.NO_WITNESS
    else:
        return Judgement(Status.UNWITNESSED, Reason.NONE, outcome, land)
    # A doubted claim of land must not win a tie-break or points per km² either.
    return Judgement(Status.DOUBTED, doubt, Outcome.LOSS, min(land, starting_land(len(own.seats))))


def judge_retelling(telling: Telling, lead: Telling, game: Game) -> Reason:
    """Of a telling that is counted with `lead`. Only an outcome that is news needs a look."""
    known = lead.outcome, game.version_of(lead).outcome_of(lead.owner)
    agrees = telling.id in game.pinned or telling.outcome in known
    return Reason.TOLD_TWICE if agrees else Reason.TOLD_OTHERWISE


def _every_opponent_would_have_it(telling: Telling, spans: Spans) -> bool:
    return all(
        any(first <= telling.played_on <= last for first, last in spans.get(player, ()))
        for player in telling.result.players
        if player != telling.owner
    )
