"""A small and a national league side by side: pages, saves, imports, rebuilds and load.

python -m benchmarks.league --postgres postgres://user@127.0.0.1/postgres
python -m benchmarks.league --players 5000
"""

import argparse
import itertools
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median, quantiles
from urllib.parse import quote

from benchmarks.generated_league import ROWS_A_PLAYER, code_of
from benchmarks.hosted_league import HostedLeague, hosted_league

RULES_PAGE = "/scoring/"
TABLES = "/leaderboards/2026-27"
PAGE_ROUNDS = 25
GROUP = 21
"""Playing each other twice, they fill 40 rows each."""
READERS = 50
LOAD_SECONDS = 20


def pages(league: HostedLeague) -> dict[str, str]:
    individuals = f"{TABLES}/individuals/"
    return {
        "rules page": RULES_PAGE,
        "individuals, first page": individuals,
        "individuals, middle page": f"{individuals}?page={league.players // 100}",
        "individuals, last page": f"{individuals}?page=last",
        "individuals of a county": f"{individuals}?county=pest",
        "individuals of a county, last page": f"{individuals}?county=pest&page=last",
        "individuals of a grade, last page": f"{individuals}?grade=8&page=last",
        "individuals of a school": f"{individuals}?school={league.facts['school']}",
        "search with many hits": f"{individuals}?q=hiuz",
        "one alias, with the redirect": f"{individuals}?q={quote(league.facts['alias'])}",
        "teams, first page": f"{TABLES}/teams/",
        "teams, last page": f"{TABLES}/teams/?page=last",
        "schools, last page": f"{TABLES}/schools/?page=last",
    }


def booklets(league: HostedLeague) -> Iterator[tuple[str, object]]:
    """Full booklets, group after group. Within a group, each has more witnesses than the last."""
    for first in range(0, league.players - GROUP, GROUP):
        group = [code_of(player) for player in range(first, first + GROUP)]
        for own in group:
            games = itertools.product((5, 20), (code for code in group if code != own))
            lines = [
                {
                    "number": number,
                    "played_on": f"2026-11-{day:02}",
                    "land": 30 if own < rival else 20,
                    "conceded": False,
                    "opponents": [[rival, 20 if own < rival else 30, False]],
                    "keep_codes": False,
                }
                for number, (day, rival) in enumerate(games, 1)
            ]
            sheet = {"version": "0", "lines": lines, "finished": True, "pass_warnings": True}
            yield f"/desk/booklets/{league.facts['serials'][str(own)]}/", sheet


def show(label: str, cells: Sequence[str]) -> None:
    print(f"{label:42}" + "".join(f"{cell:>30}" for cell in cells), flush=True)


def compare_commands(leagues: Sequence[HostedLeague]) -> None:
    for command in ("import_roster", "import_results", "rebuild", "backup"):
        costs = [league.costs[command] for league in leagues]
        cells = [
            f"{c.seconds:.0f} s ({c.cpu_seconds:.0f} CPU), {c.megabytes:.0f} MB" for c in costs
        ]
        small, large = costs[0], costs[-1]
        wall, cpu = large.seconds / small.seconds, large.cpu_seconds / small.cpu_seconds
        show(command, [*cells, f"×{wall:.1f} (×{cpu:.1f} CPU)"])


def compare_pages(leagues: Sequence[HostedLeague]) -> None:
    """In turns, so that a busy moment of the machine falls on all alike."""
    times: dict[tuple[str, int], list[float]] = {}
    for _ in range(PAGE_ROUNDS):
        for league in leagues:
            for label, path in pages(league).items():
                times.setdefault((label, league.players), []).append(league.request(path))
    for label in pages(leagues[0]):
        medians = [
            [median(times[page, e.players]) for page in (label, "rules page")] for e in leagues
        ]
        show(label, [f"{page:.1f} ms, ×{page / rules:.1f} rules" for page, rules in medians])


def compare_saves(leagues: Sequence[HostedLeague], piles: Sequence[Iterator]) -> None:
    turns = [
        [league.request(*next(pile)) for league, pile in zip(leagues, piles, strict=True)]
        for _ in range(2 * GROUP)
    ]
    medians = [median(times) for times in zip(*turns, strict=True)]
    cells = [f"{milliseconds:.0f} ms" for milliseconds in medians]
    show("saving a booklet of 40 rows", [*cells, f"×{medians[-1] / medians[0]:.2f}"])


def under_load(league: HostedLeague, pile: Iterator) -> str:
    stop = threading.Event()
    paths = list(pages(league).values())[1:]

    def read(reader: int) -> list[float]:
        turns = itertools.islice(itertools.cycle(paths), reader, None)
        return [
            league.request(path) for path in itertools.takewhile(lambda _: not stop.is_set(), turns)
        ]

    def type_in() -> int:
        return len(
            [league.request(*b) for b in itertools.takewhile(lambda _: not stop.wait(1), pile)]
        )

    with ThreadPoolExecutor(READERS + 1) as pool:
        started = time.perf_counter()
        typist, readers = pool.submit(type_in), [pool.submit(read, n) for n in range(READERS)]
        time.sleep(LOAD_SECONDS)
        stop.set()
        times = [spent for reader in readers for spent in reader.result()]
        rate = len(times) / (time.perf_counter() - started)
    return f"{rate:.0f}/s p95 {quantiles(times, n=20)[-1]:.0f} ms {typist.result()} saves"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[5_000, 50_000])
    parser.add_argument("--postgres", default="", help="a server to make scratch databases on")
    options = parser.parse_args()
    with ExitStack() as stack:
        leagues = [stack.enter_context(hosted_league(n, options.postgres)) for n in options.players]
        piles = [booklets(league) for league in leagues]
        sizes = [f"{n:,} / {n * ROWS_A_PLAYER:,}" for n in options.players]
        show("players / rows", [*sizes, "larger to smaller"])
        compare_commands(leagues)
        compare_pages(leagues)
        compare_saves(leagues, piles)
        show(f"{READERS} readers and a typist", list(map(under_load, leagues, piles)))


if __name__ == "__main__":
    main()
