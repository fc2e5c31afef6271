"""From the request to the stored round, in a large Swiss: `python -m benchmarks.pairing`.

It exits 1 if a round takes more CPU time than its target.
"""

import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any, NamedTuple

from benchmarks.generated_league import FIRST_DAY, code_of
from benchmarks.scratch_site import scratch_site

TARGETS = {400: 0.5, 1000: 3.0}
"""Seconds, by the number of players."""
ROUNDS = 7


class Timing(NamedTuple):
    cpu: float
    wall: float
    locked: float
    """CPU time from taking the write lock to the answer."""


def measure(players: int, table_size: int) -> list[Timing]:
    # These import models, which needs Django to be set up.
    from django.db import connection
    from django.test import Client
    from django.urls import reverse
    from django.utils import timezone

    from vuk_league.league.events.tournaments import create_tournament
    from vuk_league.league.models import EventTable, League, Season, TableSeat, User

    host, _new = User.objects.get_or_create(email="host@example.com", is_organiser=True)
    client = Client(headers={"Host": "localhost"})
    client.force_login(host)
    event = create_tournament(
        actor=host,
        season=Season.objects.get(),
        club=None,
        name="Döntő",
        played_on=FIRST_DAY,
        players=[code_of(player) for player in range(players)],
        table_size=table_size,
    )
    client.get(reverse("tournament:settings", args=[event.public_id]))
    random, timings, locked_at = Random(players), [], []

    def note_lock(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if League._meta.db_table in sql:
            locked_at.append(time.process_time())
        return execute(sql, *rest)

    for number in range(1, ROUNDS + 1):
        locked_at.clear()
        cpu, wall = time.process_time(), time.perf_counter()
        with connection.execute_wrapper(note_lock):
            client.post(reverse("tournament:add_round", args=[event.public_id, number]))
        ended = time.process_time()
        timings.append(Timing(ended - cpu, time.perf_counter() - wall, ended - locked_at[0]))
        # The results go straight into the tables: pairing does not read the league's rows.
        seats = list(TableSeat.objects.filter(table__event=event, table__round__number=number))
        assert len(seats) == players
        for seat in seats:
            seat.land = random.randint(1, 25)
        TableSeat.objects.bulk_update(seats, ["land"], batch_size=100)
        event.tables.update(state=EventTable.State.COUNTED)
        event.rounds.update(shown_at=timezone.now())
    return timings


def main() -> None:
    is_met = True
    with scratch_site(max(TARGETS)):
        for players, target in TARGETS.items():
            for size in (2, 4):
                cpu, wall, locked = zip(*measure(players, size), strict=True)
                is_met &= max(cpu) <= target
                print(
                    f"{players} players at tables of {size}: median {median(cpu):.2f} s, "
                    f"slowest {max(cpu):.2f} s (target {target}), {max(locked):.2f} s under the "
                    f"lock; slowest by the clock {max(wall):.2f} s",
                    flush=True,
                )
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
