"""What `benchmarks.tables` fills in and times. It runs inside the scratch league."""

import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from random import Random

from django.db import connection
from django.test import Client

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, Division, Player, Pupil, School, Season, Standing
from vuk_league.league.standings import places, public_groups, public_lines, tables
from vuk_league.results.scopes import group_of
from vuk_league.results.scoring import Totals

SCHOOL_SIZE = 25
ROUNDS = 25
LARGEST = "budapest"
_SCOPES = {
    "national": "",
    "age group": "age_group=7-8",
    "largest county": f"county={LARGEST}",
    "its age group": f"county={LARGEST}&age_group=7-8",
    "small county": "county=zala",
}


def compare(players: int) -> None:
    season = Season.objects.get()
    with write_lock():
        _fill(season, players)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "sqlite" else "VACUUM ANALYZE")

    client = Client(headers={"Host": "127.0.0.1"})
    tasks: dict[tuple[str, str], Callable[[], object]] = {}
    for scope, query in _SCOPES.items():
        count = client.get(f"/leaderboards/individuals.json?{query}").json()["count"]
        print(f"{scope}: {count} lines")
        for page, number in ("first", 1), ("middle", count // 50 or 1), ("last", "last"):
            address = f"/leaderboards/{season.slug}/individuals/?{query}&page={number}"
            tasks[scope, page] = partial(_fetch, client, address)
    last = season.standings.filter(county=LARGEST, age_group="7-8").earliest("merit")
    tasks["a child's", "national rank"] = partial(tables.ranked, [last])
    tasks["a child's", "other ranks"] = partial(tables.narrower_ranks, last)
    tasks["the largest county's", "aliases"] = partial(public_groups.update, season, [LARGEST])

    times = _fastest(tasks)
    for (scope, page), spent in times.items():
        plain = times.get(("national", page))
        print(f"{scope}, {page}: {spent:.1f} ms" + (f", {spent / plain:.2f}" if plain else ""))
    started = time.process_time()
    places.held_places(season)
    print(f"every table's top places: {time.process_time() - started:.2f} CPU seconds")


def _fetch(client: Client, address: str) -> None:
    if (status := client.get(address).status_code) != 200:
        raise SystemExit(f"{address} answered {status}")


def _fastest(tasks: dict[tuple[str, str], Callable[[], object]]) -> dict[tuple[str, str], float]:
    """In turns, so that other work on the machine falls on all of them alike."""
    # SQLite works in this process, so its CPU time is all the work, and none of the waiting.
    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    times = dict.fromkeys(tasks, float("inf"))
    for _ in range(ROUNDS):
        for name, task in tasks.items():
            started = clock()
            task()
            times[name] = min(times[name], (clock() - started) * 1000)
    return times


def _fill(season: Season, count: int) -> None:
    """All are aliases in one table, two thirds in grades 7 and 8, and a fifth in one county."""
    random = Random(1)
    counties = [*COUNTIES, *[LARGEST] * 4]
    schools = School.objects.bulk_create(
        School(name=f"Iskola {n}", settlement="Mintafalva", county=counties[n % len(counties)])
        for n in range(count // SCHOOL_SIZE + 1)
    )
    clubs = Club.objects.bulk_create(Club(school=school) for school in schools)
    pupils = Pupil.objects.bulk_create(
        (
            Pupil(name="Minta Diák", club=clubs[n // SCHOOL_SIZE], code=n, alias=f"Hiúz {n}")
            for n in range(count)
        ),
        batch_size=1000,
    )
    players = Player.objects.bulk_create(
        (
            Player(season=season, pupil=it, club=it.club, role="individual", grade=grade)
            for it, grade in zip(pupils, random.choices([7, 7, 8, 8, 9, 10], k=count), strict=True)
        ),
        batch_size=1000,
    )
    Standing.objects.bulk_create((_standing(random, it) for it in players), batch_size=1000)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    public_lines.update(season.standings.all())
    public_groups.update(season, COUNTIES)


def _standing(random: Random, player: Player) -> Standing:
    wins = random.randint(0, 20)
    points = Decimal(20 + 2 * wins)
    land = 25 * (2 * wins - 20) + random.randint(-80, 80)
    totals = Totals(points, wins, land, random.randint(3, 20), 20, points, points)
    return Standing(
        season=player.season,
        player=player,
        division=Division.INDIVIDUALS,
        grade=player.grade,
        county=player.club.school.county,
        age_group=group_of(player.grade, player.season.age_groups),
        merit=totals.merit,
        **totals._asdict(),
    )
