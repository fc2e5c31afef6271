"""The changes that `benchmarks.previews` times. It runs inside the generated league."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from typing import Any

from django.db import connection

from benchmarks.generated_league import SCHOOL_SIZE, code_of
from vuk_league.league import jobs
from vuk_league.league.effects import errands, previews
from vuk_league.league.effects.previews import Intent
from vuk_league.league.entry.acceptance import accepting
from vuk_league.league.entry.proposals import propose_rows
from vuk_league.league.entry.results_import import importing
from vuk_league.league.entry.rows import Line
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Batch, Booklet, Job, Opponent, Pupil, Season, User
from vuk_league.league.pupils.merging import merging_pupils
from vuk_league.league.seasons.closing import close_season, reopening
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import read_text

DAY = date(2027, 6, 1)
IMPORTED_LINES = 9_900
LARGE_CLUB = 300


def batch_of(actor: User, players: range, rows: int) -> Intent[Any]:
    """They are all moved into the first one's club."""
    club = [code_of(player) for player in players]
    pupils = Pupil.objects.filter(code__in=club)
    pupils.update(club=pupils.get(code=club[0]).club)
    for seat, own in enumerate(club):
        rivals = (
            club[(seat + step) % len(club)] for step in range(-rows // 2, rows // 2 + 1) if step
        )
        seats = (Opponent(rival, 20 if own < rival else 30) for rival in rivals)
        lines = [Line(n, DAY, 50 - seat.land, (seat,)) for n, seat in enumerate(seats, start=1)]
        booklet = Booklet.objects.get(player__pupil__code=own)
        typed: Any = {"lines": lines, "finished": False, "pass_warnings": True}
        propose_rows(actor=actor, booklet=booklet, version="0.0", **typed)
    batch = Batch.objects.latest("pk")
    return accepting(actor=actor, batch=batch, version=batch.version)


def intents(actor: User) -> Iterator[tuple[str, Intent[Any]]]:
    season, players = Season.objects.get(), Pupil.objects.count()
    yield "a batch of 16 booklets of 14 rows", batch_of(actor, range(SCHOOL_SIZE), 14)
    large = range(SCHOOL_SIZE, SCHOOL_SIZE + LARGE_CLUB)
    yield f"a batch of {LARGE_CLUB} booklets of 40 rows", batch_of(actor, large, 40)

    pairs = ((n % players, (n + 1 + n // players) % players) for n in range(IMPORTED_LINES))
    games = (f"{code_of(own)};2027-06-10;30;{code_of(rival)};20" for own, rival in pairs)
    table = read_text("\n".join(["player;date;land;opponent;opponent land", *games]))
    intent = importing(actor=actor, season=season, table=table, account=Account())
    yield f"an import of {IMPORTED_LINES} lines", intent

    keep, duplicate = Pupil.objects.filter(code__in=[code_of(0), code_of(1024)])
    yield "a merge of pupils", merging_pupils(actor=actor, keep=keep, duplicate=duplicate)

    measure("closing", partial(close_season, actor=actor, season=season))
    yield "reopening", reopening(actor=actor, season=season)


def longest_wait(stop: threading.Event) -> float:
    """Of a second connection, which takes the lock twice a second."""
    waits = [0.0]
    while not stop.wait(0.5):
        started = time.perf_counter()
        with write_lock():
            waits.append(time.perf_counter() - started)
    connection.close()
    return max(waits)


def measure(label: str, work: Callable[[], Any]) -> Any:
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        writer, started = pool.submit(longest_wait, stop), time.perf_counter()
        try:
            result = work()
        finally:
            stop.set()
        spent = time.perf_counter() - started
    print(f"{label:52}{spent:6.1f} s, the writer waited {writer.result():5.2f} s", flush=True)
    return result


def as_the_worker(job: Job) -> Job:
    jobs.run(job.pk)
    job.refresh_from_db()
    if job.state != Job.State.DONE:
        raise SystemExit(job.error)
    return job


def compare() -> None:
    actor = User.objects.get()
    for name, intent in intents(actor):
        if errand := intent.errand:
            job = errands.order_preview(actor=actor, errand=errand)
            job = measure(f"{name}: previewed", partial(as_the_worker, job))
            seen = errands.preview_of(job).fingerprint
            job = errands.order_change(actor=actor, errand=errand, seen=seen)
            measure(f"{name}: applied", partial(as_the_worker, job))
        else:
            seen = measure(f"{name}: previewed", partial(previews.preview, intent)).fingerprint
            measure(f"{name}: applied", partial(previews.apply, intent, seen=seen))
