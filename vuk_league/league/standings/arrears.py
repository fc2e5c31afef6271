"""The part of a large change that is derived after its transaction, a piece at a time.

The change stores its facts and its pieces together, so none is lost to a crash. Others save in
between, and derive from the facts as always. When the last piece is done, all equals a rebuild.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import jobs, planner
from vuk_league.league.collector import seldom_collecting
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Job, PendingPiece, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import steps
from vuk_league.league.standings.steps import Step

_RUNNER, _RUNNER_SECONDS = "arrears-runner", 120
_is_allowed = ContextVar("is_allowed", default=False)


@contextmanager
def allowed() -> Iterator[None]:
    """For a caller that will `run` the arrears once its transaction is over."""
    outer = _is_allowed.set(True)
    try:
        yield
    finally:
        _is_allowed.reset(outer)


@contextmanager
def caught_up(job: Job | None = None) -> Iterator[None]:
    """For a job or a command: it works the arrears off itself, before it goes on."""
    with allowed():
        yield
    run(job)


def takes(pupil_ids: Ids) -> bool:
    """At once, every step is taken in one transaction, so far fewer than a piece's pupils fit."""
    return _is_allowed.get() and len(pupil_ids) > steps.MAX_PUPILS_A_STEP // 5


def add(season: Season, pupil_ids: Ids, due: Collection[Step]) -> None:
    assert_locked()
    pieces = list(steps.pieces(pupil_ids))
    PendingPiece.objects.bulk_create(
        PendingPiece(season=season, step=step, pupil_ids=piece) for step in due for piece in pieces
    )


def exists() -> bool:
    return bool(_any_piece())


@compiled
def _any_piece() -> QuerySet[PendingPiece, Any]:
    return PendingPiece.objects.order_by().values_list("pk")[:1]


def require_none() -> None:
    """Before anything that would make half-derived tables or cards last."""
    if exists():
        raise Refusal(
            _(
                "The points and cards are being worked out again after a large change. "
                "Try again when that has finished."
            )
        )


def run_leftovers(job: Job) -> None:
    """A chore, for what a killed command or a restored backup has left."""
    if not cache.get(_RUNNER):
        run(job)


@seldom_collecting()
def run(job: Job | None) -> None:
    """Should several run at once, each takes the next piece under the lock."""
    done = 0
    while left := PendingPiece.objects.count():
        if done % planner.PIECES_BETWEEN_LOOKS == 0:
            cache.set(_RUNNER, True, _RUNNER_SECONDS)
            planner.refresh_statistics()
        with write_lock():
            if job:
                jobs.report_progress(job, done, done + left)
            if piece := PendingPiece.objects.select_related("season").first():
                _work_off(piece)
        done += 1


def _work_off(piece: PendingPiece) -> None:
    planner.prefer_indexes()
    reached = steps.take(Step(piece.step), piece.season, piece.pupil_ids)
    piece.delete()
    for step, pupil_ids in reached.items():
        if pupil_ids:
            _add_missing(piece.season, step, pupil_ids)


def _add_missing(season: Season, step: Step, pupil_ids: set[int]) -> None:
    """The last piece is filled up first, or a few pupils at a time would make many."""
    waiting = list(season.arrears.filter(step=step))
    if missing := pupil_ids.difference(*(piece.pupil_ids for piece in waiting)):
        if waiting and len(waiting[-1].pupil_ids) < steps.MAX_PUPILS_A_STEP:
            missing.update(waiting[-1].pupil_ids)
            waiting[-1].delete()
        PendingPiece.objects.bulk_create(
            PendingPiece(season=season, step=step, pupil_ids=ids) for ids in steps.pieces(missing)
        )
