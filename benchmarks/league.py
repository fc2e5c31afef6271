"""A generated league under today's code, beside the same league under an earlier commit's.

python -m benchmarks.league --beside 73430fd --postgres postgres://user@127.0.0.1/postgres
python -m benchmarks.league --beside 73430fd --players 5000
"""

import argparse
import itertools
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from statistics import median, quantiles

from benchmarks import users
from benchmarks.generated_league import ROWS_A_PLAYER
from benchmarks.hosted_league import CHECKOUT, HostedLeague, checkout_of, empty_league

PAGE_ROUNDS = 25
DESK_ROUNDS = 3
READERS = 50
LOAD_SECONDS = 15

Leagues = Sequence[HostedLeague]
"""Today's comes last."""
Pile = Iterator[tuple[int, list[dict[str, object]]]]


def show(label: str, figures: Sequence[float], unit: str) -> None:
    cells = "".join(f"{figure:12.1f}" for figure in figures)
    ratio = f"   ×{figures[-1] / figures[0]:.2f}" if len(figures) > 1 else ""
    print(f"{label + ', ' + unit:58}{cells:>24}{ratio}", flush=True)


def show_costs(leagues: Leagues, command: str) -> None:
    costs = [league.costs[command] for league in leagues]
    show(command, [cost.seconds for cost in costs], "s")
    show(command, [cost.cpu_seconds for cost in costs], "s of CPU")
    show(command, [cost.megabytes for cost in costs], "MB")


def compare_pages(leagues: Leagues) -> None:
    """In turns, so that a busy moment of the machine falls on all alike."""
    times: dict[str, dict[HostedLeague, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number, league in itertools.product(range(PAGE_ROUNDS), leagues):
        paths = {label: users.never_asked(at) for label, at in users.table_pages(league).items()}
        paths["rules page"] = users.RULES_PAGE
        paths["one alias, with the redirect"] = users.alias_search(league, number)
        paths["an unchanged table, again"] = users.INDIVIDUALS
        for label, path in paths.items():
            times[label][league].append(league.read(path))
    for _round, league in itertools.product(range(DESK_ROUNDS), leagues):
        for label, path in users.DESK_PAGES.items():
            times[f"desk: {label}"][league].append(league.at_desk(path).milliseconds)
    for label, by_league in times.items():
        show(label, [median(by_league[league]) for league in leagues], "ms")


def compare_saves(leagues: Leagues, piles: Sequence[Pile]) -> None:
    """The same players get a full booklet, then one more row, and today a recorded game too."""
    typed = [list(itertools.islice(pile, 2 * users.GROUP)) for pile in piles][-1]
    today = leagues[-1]
    saves: dict[str, list[list[Callable[[], float]]]] = defaultdict(list)
    for player, (own, lines) in enumerate(typed):
        rival = users.clubmate(player)
        longer = [*lines, users.line(41, 25, own, rival)]
        whole = [partial(users.save, league, own, lines) for league in leagues]
        one_more = [partial(users.save, league, own, longer, 1) for league in leagues]
        saves["a booklet of 40 rows"].append([*whole])
        saves["one more row"].append([*one_more])
        if len(leagues) > 1:  # against another row, as the earlier code cannot record games
            longest = [*longer, users.line(42, 28, own, rival)]
            row = partial(users.save, leagues[0], own, longest, 2)
            saves["one row / a recorded game"].append(
                [row, partial(users.record_game, today, own, rival)]
            )
        else:
            saves["a recorded game"].append([partial(users.record_game, today, own, rival)])
    for label, turns in saves.items():
        before = [league.web_cpu_seconds() for league in leagues]
        times = [[save() for save in turn] for turn in turns]
        used = [league.web_cpu_seconds() - at for league, at in zip(leagues, before, strict=True)]
        show(label, [median(own) for own in zip(*times, strict=True)], "ms")
        show(label, [1000 * seconds / len(turns) for seconds in used], "ms of CPU")


@contextmanager
def again_and_again(
    acts: Sequence[Callable[[], float]], *, pause: float = 0
) -> Iterator[list[Future[list[float]]]]:
    """Each in a thread of its own, until the block ends."""
    stop = threading.Event()

    def repeat(act: Callable[[], float]) -> list[float]:
        return [act() for _turn in iter(partial(stop.wait, pause), True)]

    with ThreadPoolExecutor(len(acts)) as pool:
        try:
            yield [pool.submit(repeat, act) for act in acts]
        finally:
            stop.set()


def reader(
    league: HostedLeague, number: int, disguise: Callable[[str], str]
) -> Callable[[], float]:
    pages = users.table_pages(league).values()
    paths = itertools.islice(itertools.cycle([*pages, users.alias_search(league, 0)]), number, None)
    return lambda: league.read(disguise(next(paths)))


def typist(league: HostedLeague, pile: Pile) -> Callable[[], float]:
    return lambda: users.save(league, *next(pile))


def under_load(league: HostedLeague, pile: Pile, disguise: Callable[[str], str]) -> list[float]:
    started = time.perf_counter()
    with (
        again_and_again([typist(league, pile)], pause=1) as (saves,),
        again_and_again([reader(league, n, disguise) for n in range(READERS)]) as readers,
    ):
        time.sleep(LOAD_SECONDS)
    times = [spent for each in readers for spent in each.result()]
    rate = len(times) / (time.perf_counter() - started)
    return [rate, quantiles(times, n=20)[-1], len(saves.result())]


def during_a_scoring_change(league: HostedLeague, pile: Pile) -> list[float]:
    """Four typists and four readers, who each pause for two seconds."""
    readers = [reader(league, n, users.never_asked) for n in range(4)]
    pile = iter(list(pile))  # a generator cannot serve several threads
    with (
        league.working() if league.is_todays else nullcontext(),
        again_and_again([typist(league, pile)] * 4, pause=2) as saves,
        again_and_again(readers, pause=2) as pages,
    ):
        started = time.perf_counter()
        users.change_scoring(league)
        spent = time.perf_counter() - started
    slowest = (max(ms for each in kind for ms in each.result()) for kind in (pages, saves))
    return [spent, *(milliseconds / 1000 for milliseconds in slowest)]


def compare(leagues: Leagues) -> None:
    for command in ("import_roster", "import_results", "rebuild"):
        show_costs(leagues, command)
    piles = [users.booklets(league) for league in leagues]
    compare_pages(leagues)
    compare_saves(leagues, piles)
    for label, disguise in (("readers", str), ("readers of new pages", users.never_asked)):
        found = [under_load(*each, disguise) for each in zip(leagues, piles, strict=True)]
        for unit, *figures in zip(("pages a second", "ms at p95", "saves"), *found, strict=True):
            show(f"{READERS} {label} and a typist", figures, unit)
    found = list(map(during_a_scoring_change, leagues, piles))
    for what, *figures in zip(("in all", "slowest page", "slowest save"), *found, strict=True):
        show(f"a scoring change: {what}", figures, "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[5_000, 50_000])
    parser.add_argument("--postgres", default="", help="a server to make scratch databases on")
    parser.add_argument("--beside", default="", help="the commit to compare with")
    options = parser.parse_args()
    for players in options.players:
        with ExitStack() as stack:
            earlier = [stack.enter_context(checkout_of(options.beside))] if options.beside else []
            leagues = [
                stack.enter_context(empty_league(players, options.postgres, checkout))
                for checkout in (*earlier, CHECKOUT)
            ]
            with ExitStack() as sites:
                for league in leagues:
                    league.build()
                for league in leagues:
                    sites.enter_context(league.serving())
                print(
                    f"{players:,} players, {players * ROWS_A_PLAYER:,} rows: {options.beside} today"
                )
                compare(leagues)
            today = leagues[-1]
            today.manage("backup", str(today.backup))
            today.manage("restore", str(today.backup), "--replace")
            show_costs([today], "backup")
            show_costs([today], "restore")


if __name__ == "__main__":
    main()
