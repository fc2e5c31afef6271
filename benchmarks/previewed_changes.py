"""The changes that `benchmarks.previews` times. It runs inside the generated league."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from django.db import connection, transaction

from benchmarks.generated_league import SCHOOL_SIZE, code_of
from vuk_league.league.access import SHELL
from vuk_league.league.effects.previews import Intent, apply, preview
from vuk_league.league.entry.acceptance import accepting
from vuk_league.league.entry.proposals import propose_rows
from vuk_league.league.entry.results_import import importing
from vuk_league.league.entry.rows import Line
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Batch, Booklet, League, Opponent, Pupil, Season
from vuk_league.league.pupils.merging import merging_pupils
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import read_text

DAY = date(2027, 6, 1)
IMPORTED_LINES = 1000


def intents() -> Iterator[tuple[str, Intent[Any]]]:
    season = Season.objects.get()
    club = [code_of(player) for player in range(SCHOOL_SIZE)]
    for own in club:
        seats = (Opponent(rival, 20 if own < rival else 30) for rival in club if rival != own)
        lines = [Line(n, DAY, 50 - seat.land, (seat,)) for n, seat in enumerate(seats, start=1)]
        booklet = Booklet.objects.get(player__pupil__code=own)
        propose_rows(
            actor=SHELL,
            booklet=booklet,
            version="0.0",
            lines=lines,
            finished=False,
            pass_warnings=True,
        )
    batch = Batch.objects.get()
    yield "a club's batch", accepting(actor=SHELL, batch=batch, version=batch.version)

    games = (f"{code_of(n)};{DAY};30;{code_of(n + 1)};20" for n in range(IMPORTED_LINES))
    table = read_text("\n".join(["player;date;land;opponent;opponent land", *games]))
    yield "an import", importing(actor=SHELL, season=season, table=table, account=Account())

    keep, duplicate = Pupil.objects.filter(code__in=[code_of(0), code_of(1024)])
    yield "a merge of pupils", merging_pupils(actor=SHELL, keep=keep, duplicate=duplicate)

    def four_for_a_win() -> None:
        change_scoring(
            actor=SHELL,
            season=Season.objects.get(),
            win_points=Decimal(4),
            draw_points=season.draw_points,
            loss_points=season.loss_points,
            points_per_km2=season.points_per_km2,
            opponent_limit=season.opponent_limit,
            needs_witness=season.needs_witness,
        )

    yield "a change of scoring", Intent(four_for_a_win, terms=repr, rules_of=season)


@write_lock()
def rolled_back(change: Callable[[], object]) -> None:
    change()
    transaction.set_rollback(True)


def longest_wait(stop: threading.Event) -> float:
    """Of a second connection, which takes the lock and writes twenty times a second."""
    waits = [0.0]
    while not stop.wait(0.05):
        started = time.perf_counter()
        with write_lock():
            League.change(organiser_name=str(started))
        waits.append(time.perf_counter() - started)
    connection.close()
    return max(waits)


def measure(label: str, work: Callable[[], Any]) -> Any:
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(longest_wait, stop)
        started, cpu_started = time.perf_counter(), time.thread_time()
        try:
            result = work()
        finally:
            stop.set()
        spent, cpu = time.perf_counter() - started, time.thread_time() - cpu_started
    wait = writer.result()
    print(f"  {label:32}{spent:7.2f} s {cpu:7.2f} s of CPU, the writer waited {wait:6.2f} s")
    return result


def compare() -> None:
    for name, intent in intents():
        print(name)
        measure("under the lock, and rolled back", partial(rolled_back, intent.make))
        seen = measure("previewed", partial(preview, intent)).fingerprint
        measure("applied, with the check", partial(rolled_back, partial(apply, intent, seen=seen)))
